#include "fuzz/systems.h"

#include <math.h>
#include <muster/terrain.h>

#include "base/limits.h"
#include "fuzz/fuzz.h"
#include "runtime/scenarios/play.h"

// Enough to reach every path, and few enough for thousands of inputs a second.
enum { MOST_OF_A_KIND = 4, MOST_OBJECTS = 8, MEMBERS = 5 };
enum { CROWD_STEPS = 6, SCENARIO_STEPS = 60, MANY_EVENTS = 2000 };

static size_t some_of(size_t count)
{
    return count < MOST_OF_A_KIND ? count : MOST_OF_A_KIND;
}

static bool is_finite(muster_point point)
{
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

static void run_expressions(const muster_bundle *bundle)
{
    static const float variables[LIMIT_EXPRESSION_VARIABLES] = {1, 0.5F, 0, -2};
    for (size_t i = 0; i < bundle->expression_count; i++)
        muster_expression_evaluate(&bundle->expressions[i], variables, i);
    for (size_t i = 0; i < some_of(bundle->path_count); i++)
        muster_bundle_expression(bundle, bundle->paths[i].path.start);
}

// Worlds

static void sample_meadow(void *user, double x, double y, float *variables)
{
    (void)user;
    variables[MUSTER_MEADOW] = x < y ? 1 : 0.5F;
    variables[MUSTER_SEA] = x > 2 * y ? 1 : 0;
}

// Returns how many there were. Every third thing that spawns is killed.
static size_t take_events(muster_world *world)
{
    size_t count = 0;
    for (const muster_event *event; (event = muster_world_event(world, count)); count++) {
        REQUIRE(isfinite(event->x) && isfinite(event->y), "'%s' is nowhere", event->name);
        const muster_patrol *patrol = muster_world_patrol(world, event->id);
        REQUIRE(!patrol || is_finite(patrol->leader), "the leader of '%s' is nowhere", event->name);
        if (event->id % 3 == 0) muster_world_remove(world, event->id);
    }
    return count;
}

static void read_summaries(muster_world *world)
{
    const muster_species_summary *species = NULL;
    for (size_t i = 0; (species = muster_world_species(world, i)); i++)
        REQUIRE(species->alive <= species->peak, "more of '%s' live than ever did", species->name);
    const muster_category *category = NULL;
    for (size_t i = 0; (category = muster_world_category(world, i)); i++)
        REQUIRE(category->up <= category->peak, "more of '%s' are up than ever", category->name);
    const muster_patrol_summary *patrol = NULL;
    for (size_t i = 0; (patrol = muster_world_patrol_summary(world, i)); i++) {
        REQUIRE(patrol->leaves <= patrol->spawns, "'%s' left without spawning", patrol->name);
        if (*patrol->object_class && i < MOST_OBJECTS)
            muster_world_add_object(world, patrol->object_class, (muster_point){9, 9, 0}, 30, NULL);
    }
}

static void run_world(const muster_bundle *bundle, const char *name, bool is_everywhere)
{
    static const int64_t steps[] = {50000, 1000000, 6000000, 15000000, 1, 60000000, 900000000};
    muster_balancer_options balancer = muster_balancer_options_default();
    balancer.players_everywhere = is_everywhere;
    muster_world_options options = muster_world_options_default();
    options.name = name;
    options.sample = sample_meadow;
    options.balancer = &balancer;
    muster_world *world = NULL;
    if (muster_world_create(bundle, &options, &world) != MUSTER_OK) return;

    read_summaries(world);
    for (uint32_t i = 0; i < COUNT_OF(steps); i++) {
        const muster_point player = {300.0 * i, 200.0 * i, 0};
        muster_world_set_camera(world, &(muster_camera){player.x, player.y, 1.8, 0, 1});
        muster_world_set_players(world, 1 + 9 * i, &player, 1);
        muster_world_step(world, steps[i]);
        if (take_events(world) > MANY_EVENTS) break;
    }
    read_summaries(world);
    muster_world_free(world);
}

// Routes and groups

static muster_point some_point(const muster_bundle *bundle, const muster_navigator *navigator,
                               size_t index)
{
    const muster_place *place = navigator ? muster_navigator_place(navigator, index) : NULL;
    if (place) return place->point;
    const muster_terrain *terrain = muster_bundle_terrain(bundle);
    if (!terrain) return (muster_point){200 + 350.0 * (double)index, 180, 24};
    const muster_extent *extent = muster_terrain_extent(terrain);
    const double x = extent->east * (double)(index + 2) / (MOST_OF_A_KIND + 3);
    return (muster_point){x, extent->north / 2,
                          muster_terrain_height(terrain, x, extent->north / 2)};
}

static void run_route(muster_navigator *navigator, muster_point from, muster_point to)
{
    const uint32_t travel = MUSTER_TRAVEL_DEFAULT;
    muster_navigator_can_walk(navigator, from, to, travel);
    muster_spot start;
    muster_spot goal;
    if (muster_navigator_locate(navigator, from, 300, travel, &start) != MUSTER_OK ||
        muster_navigator_locate(navigator, to, 300, travel, &goal) != MUSTER_OK)
        return;

    muster_navigator_next_hop(navigator, start, goal, travel, NULL);
    if (muster_navigator_route(navigator, start, goal, travel, NULL) != MUSTER_OK) return;
    int64_t time = 0;
    const muster_leg *leg = NULL;
    for (size_t i = 0; (leg = muster_navigator_leg(navigator, i)); i++) {
        REQUIRE(leg->time >= time && is_finite(leg->end), "leg %zu of a route is impossible", i);
        time = leg->time;
    }
}

static void run_group(const muster_bundle *bundle, muster_navigator *navigator,
                      const muster_pattern *pattern)
{
    muster_crowd_options options = muster_crowd_options_default();
    options.bundle = bundle;
    options.navigator = navigator;
    muster_crowd *crowd = NULL;
    REQUIRE(muster_crowd_create(&options, &crowd) == MUSTER_OK, "there is no crowd");

    muster_group_options squad = muster_group_options_default();
    squad.pattern = pattern;
    squad.count = MEMBERS;
    squad.anchor = some_point(bundle, navigator, 0);
    uint64_t group = 0;
    const bool is_added = muster_crowd_add_group(crowd, &squad, &group) == MUSTER_OK;
    if (is_added) muster_crowd_set_goal(crowd, group, some_point(bundle, navigator, 2));
    for (uint32_t i = 0; is_added && i < CROWD_STEPS; i++) {
        muster_crowd_step(crowd, 300000);
        REQUIRE(is_finite(muster_crowd_member(crowd, group, 0)->position), "a member is nowhere");
        if (navigator) muster_navigator_set_door(navigator, 1, i % 3 != 1);
    }
    muster_crowd_free(crowd);
}

static void run_navigator(const muster_bundle *bundle)
{
    muster_navigator_options options = muster_navigator_options_default();
    options.cache_bytes = 0;
    muster_navigator *navigator = NULL;
    if (muster_navigator_create(bundle, &options, &navigator) != MUSTER_OK) return;
    for (size_t i = 1; i < MOST_OF_A_KIND; i++)
        run_route(navigator, some_point(bundle, navigator, i - 1),
                  some_point(bundle, navigator, i));
    run_group(bundle, navigator, NULL);
    muster_navigator_free(navigator);
}

static void run_formations(const muster_bundle *bundle)
{
    size_t first = 0;
    while (muster_pattern_name(NULL, first)) first++;
    muster_pattern pattern = muster_pattern_default();
    for (size_t i = 0; i < MOST_OF_A_KIND && muster_pattern_name(bundle, first + i); i++) {
        pattern.name = muster_pattern_name(bundle, first + i);
        muster_vector offsets[4 * MEMBERS];
        muster_pattern_slots(bundle, &pattern, COUNT_OF(offsets), offsets);
        run_group(bundle, NULL, &pattern);
    }
    if (muster_bundle_patrol_pattern(bundle, 0, &pattern) == MUSTER_OK)
        run_group(bundle, NULL, &pattern);
}

void run_systems(const muster_bundle *bundle)
{
    run_expressions(bundle);
    for (size_t i = 0; i < some_of(bundle->ambient_count); i++)
        run_world(bundle, muster_bundle_world_name(bundle, i), false);
    if (bundle->patrols) {
        run_world(bundle, muster_bundle_world_name(bundle, 0), true);
        if (bundle->ambient_count == 0) run_world(bundle, NULL, false);
    }
    run_formations(bundle);
    run_navigator(bundle);
}

// Scenarios

// A valid scenario may ask for hours of work, so a crowded one is only started.
static bool is_crowded(const Scenario *scenario)
{
    uint64_t count = 0;
    for (size_t i = 0; i < scenario->group_count; i++) count += scenario->groups[i].size;
    for (size_t i = 0; i < scenario->band_count; i++) count += scenario->bands[i].count;
    for (size_t i = 0; i < scenario->object_count; i++) count += scenario->objects[i].count;
    return count > 200;
}

void play_scenario(const Scenario *scenario, const muster_bundle *bundle)
{
    const Str world = scenario->world.text;
    const PlayCast cast = {bundle,
                           bundle_find_ambient(bundle, world.length > 0 ? world.start : NULL),
                           bundle->patrols, muster_spawner_options_default(), true};
    Play play;
    muster_status status = play_start(&play, scenario, &cast, scenario->seed);
    const size_t steps = is_crowded(scenario) ? 0 : SCENARIO_STEPS;
    for (size_t i = 0; i < steps && status == MUSTER_OK && !play_is_over(&play); i++)
        status = play_step(&play);
    REQUIRE(status == MUSTER_OK || status == MUSTER_LIMIT_REACHED, "a sound scenario stops: %s",
            muster_status_text(status));
    for (size_t i = 0; i < scenario->expectation_count && status == MUSTER_OK && play.now > 0;
         i++) {
        const Expectation *expectation = &scenario->expectations[i];
        REQUIRE(!isnan(play_measure(&play, expectation->measure)), "'%s' has no number",
                expectation->text.text.start);
    }
    play_end(&play);
}
