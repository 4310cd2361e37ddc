#include "bench/areas/agreement.h"

#include <muster/navigation.h>
#include <stdlib.h>

#include "bench/harness.h"
#include "compile/bundle/bundle_writer.h"
#include "compile/maps/geometry/flight.h"

#define REACH 64.0 // from an entity to where a bot can stay

// The targets.
#define LEAST_PERCENT_CONNECTED 95.0
#define MOST_PERCENT_APART 15.0

typedef struct {
    muster_bundle *bundle;
    muster_navigator *navigator;
    muster_spot *spots; // for each entity; area 0 if it has none
} Router;

// Items fall to the floor unless they are suspended, and so do players.
static muster_point resting_point(const MapSpace *space, const Entity *entity)
{
    Vec3 at = vec3_add(entity_origin(entity), (Vec3){0, 0, 10});
    if (!entity_is_item(entity) || !entity_has_flag(entity, 1))
        space_drop(space, CROUCHED_BOX, at, MATTER_OBSTACLE, &at);
    return (muster_point){at.x, at.y, at.z + 1};
}

static Router router_open(Arena *arena, const MapSpace *space, const Aas *aas)
{
    const Level *level = space->level;
    Router router = {.spots = ARENA_ARRAY(arena, muster_spot, level->entity_count)};
    const MapModel model = {
        .files.name = STR("map"), .areas = aas, .judged = &(MapSpace){.level = level}};
    Buffer bytes = {.memory = arena->memory};
    bundle_write(&bytes, &(BundleContents){.map = &model, .omits_landmarks = true});
    if (!router.spots ||
        muster_bundle_load(bytes.items, bytes.count, NULL, &router.bundle, NULL) != MUSTER_OK ||
        muster_navigator_create(router.bundle, NULL, &router.navigator) != MUSTER_OK)
        bench_fail("cannot load a map's bundle");
    buffer_free(&bytes);
    for (size_t i = 0; i < level->entity_count; i++) {
        const Entity *entity = &level->entities[i];
        if ((!entity_is_item(entity) && !entity_is_spawn_point(entity)) ||
            muster_navigator_locate(router.navigator, resting_point(space, entity), REACH,
                                    MUSTER_TRAVEL_DEFAULT, &router.spots[i]) != MUSTER_OK)
            router.spots[i].area = 0;
    }
    return router;
}

static void router_close(const Router *router)
{
    muster_navigator_free(router->navigator);
    muster_bundle_free(router->bundle);
}

// A route ends on entering the last area, and ours differ in size from theirs. So the run from
// there to the item is added. Below 0 if there is no route.
static double seconds_between(const Router *router, size_t spawn, size_t item)
{
    const double run_speed = 100 / 0.33;
    const muster_spot from = router->spots[spawn];
    const muster_spot to = router->spots[item];
    int64_t time = 0;
    if (from.area == 0 || to.area == 0 ||
        muster_navigator_route(router->navigator, from, to, MUSTER_TRAVEL_DEFAULT, &time) !=
            MUSTER_OK)
        return -1;
    muster_point last = from.point;
    const muster_leg *leg = NULL;
    for (size_t i = 0; (leg = muster_navigator_leg(router->navigator, i)); i++) last = leg->end;
    const Vec3 rest = {to.point.x - last.x, to.point.y - last.y, to.point.z - last.z};
    return (double)time / 1e6 + vec3_length(rest) / run_speed;
}

static void add_pair(RouteAgreement *agreement, const Router *theirs, const Router *ours,
                     size_t spawn, size_t item)
{
    const double their_time = seconds_between(theirs, spawn, item);
    if (their_time <= 0) return;
    agreement->shipped_pairs++;
    const double our_time = ours ? seconds_between(ours, spawn, item) : -1;
    if (our_time >= 0)
        VEC_PUSH(bench_arena()->memory, &agreement->time_gaps, fabs(our_time / their_time - 1));
}

void agreement_add_map(RouteAgreement *agreement, const Level *level, const Aas *shipped,
                       const Aas *own)
{
    Arena arena = {.memory = bench_arena()->memory};
    const MapSpace *space = map_space_build(&arena, level);
    if (!space) bench_fail("out of memory");
    const Router theirs = router_open(&arena, space, shipped);
    const Router ours = own ? router_open(&arena, space, own) : (Router){0};
    for (size_t spawn = 0; spawn < level->entity_count; spawn++) {
        if (!entity_is_spawn_point(&level->entities[spawn])) continue;
        for (size_t item = 0; item < level->entity_count; item++) {
            if (entity_is_item(&level->entities[item]))
                add_pair(agreement, &theirs, own ? &ours : NULL, spawn, item);
        }
    }
    router_close(&theirs);
    router_close(&ours);
    arena_free(&arena);
}

static int compare_gaps(const void *a, const void *b)
{
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

void agreement_print_rows(RouteAgreement *agreement)
{
    const size_t count = agreement->time_gaps.count;
    if (count == 0) bench_fail("our areas connect no spawn point with an item");
    qsort(agreement->time_gaps.items, count, sizeof(double), compare_gaps);
    // Here more is better, so the last column is the other way up.
    const double connected = 100 * (double)count / (double)agreement->shipped_pairs;
    printf("pairs-connected\ttarget\t%.4g %%\t%.4g %%\t%.2f\n", connected, LEAST_PERCENT_CONNECTED,
           connected / LEAST_PERCENT_CONNECTED);
    bench_print_row("median-time-gap", "target", 100 * agreement->time_gaps.items[count / 2],
                    MOST_PERCENT_APART, "%");
    VEC_FREE(bench_arena()->memory, &agreement->time_gaps);
    agreement->shipped_pairs = 0;
}
