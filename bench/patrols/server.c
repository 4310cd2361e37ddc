#include "bench/patrols/server.h"

#include "bench/harness.h"
#include "compile/bundle/bundle_writer.h"
#include "runtime/patrols/walk.h"

#define MAP_SIDE 15360.0
#define ROUTE_SIDE 400.0

enum { CATEGORIES = 6, WAYPOINTS = 6, SECONDS_PER_DEATH = 120, SECONDS_PER_LOGIN = 300 };

static muster_point anywhere(Random *random)
{
    const double x = MAP_SIDE * random_unit(random);
    return (muster_point){x, MAP_SIDE * random_unit(random), 0};
}

// The last two ranges part between 99 and 100 players, so every login sheds some patrols. All
// others are for counts that do not occur.
static CategoryTable make_category(Str name, ServerSize size, uint32_t cap)
{
    PlayerRange *ranges = bench_allocate(size.ranges, sizeof *ranges);
    for (uint32_t i = 0; i + 2 < size.ranges; i++)
        ranges[i] = (PlayerRange){(int32_t)(PLAYERS + 1 + i), (int32_t)(PLAYERS + 1 + i), 0};
    ranges[size.ranges - 2] =
        (PlayerRange){0, PLAYERS - 1, size.has_caps ? (int32_t)cap : NO_LIMIT};
    ranges[size.ranges - 1] =
        (PlayerRange){PLAYERS, PLAYERS, size.has_caps ? (int32_t)(cap * 9 / 10) : NO_LIMIT};
    return (CategoryTable){name, ranges, size.ranges};
}

static PatrolTable make_patrol(uint32_t index, Random *random)
{
    const muster_point corner = anywhere(random);
    Waypoint *waypoints = bench_allocate(WAYPOINTS, sizeof *waypoints);
    for (size_t i = 0; i < WAYPOINTS; i++) {
        waypoints[i].x = (float)(corner.x + ROUTE_SIDE * random_unit(random));
        waypoints[i].y = (float)(corner.y + ROUTE_SIDE * random_unit(random));
    }
    return (PatrolTable){.index = index,
                         .category = 1 + index % (CATEGORIES - 1),
                         .behaviour = index % 2 ? BEHAVIOUR_ALTERNATE : BEHAVIOUR_LOOP,
                         .pace = index % 3 ? PACE_WALK : PACE_JOG,
                         .fewest_soldiers = 1,
                         .most_soldiers = 4,
                         .chance = 1,
                         .min_distance = 400,
                         .max_distance = 1000,
                         .despawn_radius = 1100,
                         .despawn_time = 600,
                         .respawn_time = 600,
                         .waypoints = waypoints,
                         .waypoint_count = WAYPOINTS};
}

muster_bundle *server_bundle(ServerSize size)
{
    CategoryTable categories[CATEGORIES] = {make_category(STR("Global"), size, size.patrols / 3)};
    for (uint32_t i = 1; i < CATEGORIES; i++)
        categories[i] = make_category(STR("Area"), size, size.patrols * (i + 2) / 60);
    Random random = {1};
    PatrolTable *patrols = bench_allocate(size.patrols, sizeof *patrols);
    for (uint32_t i = 0; i < size.patrols; i++) {
        patrols[i] = make_patrol(i, &random);
        if (!size.is_triggered_by_ai) continue;
        patrols[i].is_triggered_by_ai = true;
        patrols[i].shape = SHAPE_RANDOM;
        patrols[i].formation_scale = 1;
        patrols[i].min_distance = i % 2 ? 0 : 400;
    }

    const PatrolSet set = {.is_enabled = true,
                           .categories = categories,
                           .category_count = CATEGORIES,
                           .quest = NO_CATEGORY,
                           .patrols = patrols,
                           .patrol_count = size.patrols};
    Buffer bytes = {.memory = bench_arena()->memory};
    bundle_write(&bytes, &(BundleContents){.patrols = &set});
    muster_bundle *bundle = NULL;
    const char *reason = NULL;
    if (muster_bundle_load(bytes.items, bytes.count, NULL, &bundle, &reason) != MUSTER_OK)
        bench_fail("cannot load the bundle: %s", reason);
    buffer_free(&bytes);
    return bundle;
}

Crowd crowd_start(Habit habit)
{
    Crowd crowd = {.habit = habit, .online = PLAYERS, .random = {2}};
    for (size_t i = 0; i < PLAYERS; i++) crowd.places[i] = crowd.goals[i] = anywhere(&crowd.random);
    return crowd;
}

// For the next 2 to 10 s, within a tenth of one of four speeds.
static void change_speed(Crowd *crowd, size_t player)
{
    static const double speeds[2][4] = {{0, 1.5, 4.1, 6.8}, {0, 10, 20, 30}};
    Random *random = &crowd->random;
    const muster_point from = crowd->places[player];
    muster_point *goal = &crowd->goals[player];
    while (point_distance(from, *goal) < ROUTE_SIDE) {
        *goal = anywhere(random);
        crowd->drives[player] = random_between(random, 1, 5) == 1;
    }
    const double usual = speeds[crowd->drives[player]][random_between(random, 0, 3)];
    const double part = usual * (0.9 + 0.2 * random_unit(random)) / point_distance(from, *goal);
    crowd->strides_left[player] = random_between(random, 2, 10);
    crowd->strides[player] =
        (muster_point){(goal->x - from.x) * part, (goal->y - from.y) * part, 0};
}

static void choose_goal(Crowd *crowd, size_t player)
{
    static const double on_foot[] = {1.5, 4.1, 6.8};
    const double speed = player % 20 == 0 ? 20 : on_foot[random_between(&crowd->random, 0, 2)];
    const muster_point from = crowd->places[player];
    const muster_point goal = anywhere(&crowd->random);
    const uint32_t strides = 1 + (uint32_t)(point_distance(from, goal) / speed);
    crowd->strides_left[player] = strides;
    crowd->strides[player] =
        (muster_point){(goal.x - from.x) / strides, (goal.y - from.y) / strides, 0};
}

void crowd_move(Crowd *crowd)
{
    crowd->seconds++;
    if (crowd->seconds % SECONDS_PER_LOGIN == 0)
        crowd->online = crowd->online == PLAYERS ? PLAYERS - 1 : PLAYERS;
    if (crowd->seconds % SECONDS_PER_DEATH == 0) {
        const uint32_t dead = random_between(&crowd->random, 0, PLAYERS - 1);
        crowd->places[dead] = anywhere(&crowd->random);
        crowd->strides_left[dead] = 0;
    }
    for (size_t i = 0; i < PLAYERS; i++) {
        if (crowd->strides_left[i] == 0)
            (crowd->habit == HABIT_STEADY ? choose_goal : change_speed)(crowd, i);
        crowd->strides_left[i]--;
        crowd->places[i].x += crowd->strides[i].x;
        crowd->places[i].y += crowd->strides[i].y;
    }
}
