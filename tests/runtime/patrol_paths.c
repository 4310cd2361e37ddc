// Patrols on a terrain: their paths, the findings about them, and their pictures.
#include <math.h>

#include <muster/navigation.h>

#include "runtime/world.h"
#include "tests/runtime/patrol_sets.h"
#include "tests/support/budget.h"
#include "tests/support/patrols.h"
#include "tests/support/terrains.h"

SUITE(patrol_paths);

// 800 x 500 m. A bay from x = 200 to 300 reaches north to y = 400, and all east of x = 700 is an
// island beyond a strait from 550.
static double coast(const void *context, uint32_t x, uint32_t y)
{
    (void)context;
    const bool is_sea = (x >= 20 && x < 30 && y < 40) || (x >= 55 && x < 70);
    return is_sea ? -3 : 2 + (double)y / 10;
}

#define WEST "[100, 0, 100]"
#define EAST "[400, 0, 100]"
#define ISLAND "[750, 0, 100]"
#define AT_SEA "[625, 0, 100]"

static void write_server(const char *patrols, const char *zones)
{
    write_grid("a.asc", 80, 50, coast, NULL);
    write_file("a.json", patrol_settings("", NULL, patrols));
    write_file("a.scenario", text_of("load = [\"a.json\"]; terrain = { heightmap = \"a.asc\"; "
                                     "zones = (%s); };",
                                     zones));
}

static muster_bundle *server_bundle(const char *patrols, const char *zones)
{
    write_server(patrols, zones);
    const Outcome outcome = shell("muster compile a.scenario -o a.mcb");
    cr_assert(outcome.status == 0, "%s", outcome.err);
    const Str bytes = read_file("a.mcb");
    muster_bundle *bundle = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK);
    return bundle;
}

static muster_world *world_of(const muster_bundle *bundle, Budget *budget)
{
    muster_balancer_options balancer = muster_balancer_options_default();
    balancer.players_everywhere = true;
    muster_world_options options = muster_world_options_default();
    options.balancer = &balancer;
    if (budget) options.allocator = (muster_allocator){fail_once, budget};
    muster_world *world = NULL;
    cr_assert(muster_world_create(bundle, &options, &world) == MUSTER_OK);
    muster_world_set_players(world, 1, NULL, 0);
    muster_world_add_object(world, "Wreck", (muster_point){150, 50, MUSTER_ON_GROUND}, 90, NULL);
    cr_assert(muster_world_step(world, 11 * SECOND) == MUSTER_OK);
    return world;
}

// Where the first patrol has been in 40 minutes.
typedef struct {
    double east, north, lowest_ground, furthest_from_ground;
    size_t returns; // to its start
} Tour;

static Tour tour_of(const char *patrol, const char *zones)
{
    muster_bundle *bundle = server_bundle(patrol, zones);
    muster_world *world = world_of(bundle, NULL);
    const muster_point start = muster_world_live_patrol(world, 0)->leader;
    Tour tour = {.lowest_ground = HUGE_VAL};
    muster_point last = start;
    for (int i = 0; i < 2400; i++) {
        muster_world_step(world, SECOND);
        const muster_point at = muster_world_live_patrol(world, 0)->leader;
        const double ground = muster_terrain_height(bundle->terrain, at.x, at.y);
        cr_assert(point_distance(last, at) <= 1.36 + 1e-6);
        tour.east = fmax(tour.east, at.x);
        tour.north = fmax(tour.north, at.y);
        tour.lowest_ground = fmin(tour.lowest_ground, ground);
        tour.furthest_from_ground = fmax(tour.furthest_from_ground, fabs(at.z - ground));
        tour.returns += point_distance(start, at) < 5 && point_distance(start, last) >= 5;
        last = at;
    }
    muster_world_free(world);
    muster_bundle_free(bundle);
    return tour;
}

Test(patrol_paths, a_leader_goes_round_a_bay_on_the_ground)
{
    const Tour tour = tour_of("'Waypoints': [" WEST ", " EAST "]", "");
    cr_expect(tour.east > 399 && tour.north > 400 && tour.returns == 2);
    cr_expect(tour.lowest_ground > 0 && tour.furthest_from_ground < 0.5);
    const Tour guard =
        tour_of("'ObjectClassName': 'Wreck', 'Waypoints': [[0, 0, 0], [0, 0, 200]]", "");
    cr_expect(guard.east > 349 && guard.north > 400 && guard.lowest_ground > 0);
}

Test(patrol_paths, a_waypoint_without_a_way_is_skipped_and_one_near_the_shore_is_moved)
{
    const Tour tour = tour_of("'Waypoints': [" WEST ", " ISLAND ", " AT_SEA ", [570, 0, 100]]", "");
    cr_expect(tour.east > 530 && tour.east < 550 && tour.lowest_ground > 0 && tour.returns > 0);
    cr_expect(tour_of("'Waypoints': [" AT_SEA ", " EAST "]", "").east == 625);
    const char *fence = "{ from = [240, 390]; to = [260, 500]; }";
    cr_expect(tour_of("'Waypoints': [" WEST ", " EAST "]", fence).east == 100);
}

Test(patrol_paths, the_leader_takes_the_navigators_route)
{
    muster_bundle *bundle =
        server_bundle("'Waypoints': [" WEST ", " EAST "]", "{ at = [150, 250]; radius = 30; }");
    muster_navigator *navigator = NULL;
    cr_assert(muster_navigator_create(bundle, NULL, &navigator) == MUSTER_OK);
    muster_spot ends[] = {{.point = {100, 100, 0}}, {.point = {400, 100, 0}}};
    for (size_t i = 0; i < 2; i++) ends[i].area = muster_navigator_area(navigator, ends[i].point);
    cr_assert(muster_navigator_route(navigator, ends[0], ends[1], MUSTER_TRAVEL_DEFAULT, NULL) ==
              MUSTER_OK);
    muster_point corners[32];
    size_t count = 0;
    for (; count < COUNT_OF(corners) && muster_navigator_leg(navigator, count); count++)
        corners[count] = muster_navigator_leg(navigator, count)->end;

    // The navigator's zones are its own.
    muster_navigator_set_door(navigator, 1, true);
    muster_world *world = world_of(bundle, NULL);
    size_t passed = 0;
    for (int i = 0; i < 700 && passed < count; i++) {
        muster_world_step(world, SECOND);
        const muster_point at = muster_world_live_patrol(world, 0)->leader;
        while (passed < count && point_distance(at, corners[passed]) < 0.7) passed++;
    }
    cr_expect(count > 2 && passed == count, "%zu of %zu", passed, count);
    muster_world_free(world);
    muster_navigator_free(navigator);
    muster_bundle_free(bundle);
}

// More legs than the cache starts with, and ends that are not waypoints.
Test(patrol_paths, steps_allocate_nothing_and_neither_they_nor_the_cache_change_a_walk)
{
    muster_bundle *bundle = server_bundle(
        "'Speed': 'SPRINT', 'MaxSpreadRadius': 60, 'Waypoints': [" WEST ", " EAST ", " ISLAND
        ", [500, 0, 450], [20, 0, 20], [180, 0, 300], [320, 0, 30], [330, 0, "
        "480], [60, 0, 470], [520, 0, 20]]",
        "");
    Budget budget = {0};
    muster_world *fine = world_of(bundle, &budget);
    muster_world *coarse = world_of(bundle, NULL);
    Paths *paths = coarse->balancer.land.paths;
    const size_t calls = budget.calls;
    for (int i = 0; i < 40; i++) {
        for (int j = 0; j < 100; j++) {
            muster_world_step(fine, SECOND * 37 / 100);
            muster_world_live_patrol(fine, 0);
        }
        for (int j = 0; j < 20; j++) paths_find(paths, (Point){i, j}, (Point){50, 50});
        muster_world_step(coarse, 37 * SECOND);
        cr_assert(point_distance(muster_world_live_patrol(fine, 0)->leader,
                                 muster_world_live_patrol(coarse, 0)->leader) == 0);
    }
    cr_expect(budget.calls == calls);
    muster_world_free(fine);
    muster_world_free(coarse);
    muster_bundle_free(bundle);
}

// "column rule" for each finding of the two rules.
static const char *found_by(const char *operands)
{
    return shell(
               text_of("muster check --format gcc --select patrol/no-ground,patrol/no-way %s | "
                       "sed -E 's/^a.json:[0-9]+:([0-9]+): warning: .*\\[patrol.(.*)\\]$/\\1 \\2/'",
                       operands))
        .out;
}

Test(patrol_paths, check_points_at_each_bad_waypoint_but_only_with_a_terrain)
{
    write_server(
        "'Waypoints': [" WEST ", " AT_SEA ", [900, 0, 100], " ISLAND ", " ISLAND ", " EAST "]", "");
    const char *expected = "31 no-ground\n46 no-ground\n61 no-way\n";
    expect_text(found_by("a.json a.asc"), expected);
    expect_text(found_by("a.scenario"), expected);
    expect_text(found_by("a.json"), "");

    write_server("'Waypoints': [[900, 0, 100], [900, 0, 200]]", "");
    expect_text(found_by("a.scenario"), "16 no-ground\n");
    write_server("'Waypoints': [" WEST ", " EAST "]", "{ at = [400, 100]; radius = 80; }");
    expect_text(found_by("a.scenario"), "31 no-way\n");
}

Test(patrol_paths, check_skips_waypoints_that_are_not_walked_or_have_another_finding)
{
    write_server("'Waypoints': [" WEST ", " EAST "];;"
                 "'Behaviour': 'HALT', 'Waypoints': [" WEST ", " AT_SEA "];;"
                 "'Behaviour': 'ROAMING', 'Waypoints': [" WEST ", " ISLAND "];;"
                 "'Chance': 0, 'Waypoints': [" AT_SEA "];;"
                 "'ObjectClassName': 'Wreck', 'Waypoints': [[-5, 0, -5], [5, 0, 5]];;"
                 "'Waypoints': [" WEST ", [625, 4000, 100]]",
                 "");
    expect_text(found_by("a.scenario"), "");
}

#define MISSION "s/mpmissions/m.map/"

// "file:column rule" for each finding of the two rules.
static const char *found_in_server(const char *operands)
{
    return shell(
               text_of(
                   "muster check --format gcc --select patrol/no-ground,patrol/no-way %s | "
                   "sed -E 's/^.*\\/(.*).json:[0-9]+:([0-9]+): .*\\[patrol.(.*)\\]$/\\1:\\2 \\3/'",
                   operands))
        .out;
}

// The barns face east, so what is ahead of one is to its east.
Test(patrol_paths, check_reports_a_waypoint_that_misses_the_land_at_every_building_of_its_class)
{
    write_grid("a.asc", 80, 50, coast, NULL);
    write_file(MISSION "expansion/settings/AIPatrolSettings.json",
               patrol_settings("", NULL,
                               "'ObjectClassName': 'Land_Barn',\n"
                               "'Waypoints': [[0, 0, 0], [0, 0, 70], [0, 0, 170], [70, 0, 0]];;"
                               "'ObjectClassName': 'Land_Ship', 'Waypoints': [[5, 9, 5]]"));
    write_file(MISSION "mapgrouppos.xml",
               "<map><group name='Land_Barn' pos='180 7 100' rpy='0 0 90'/>"
               "<group name='Land_Barn' pos='500 7 100' rpy='0 0 90'/>"
               "<group name='Land_Ship' pos='625 0 100'/></map>");
    expect_text(found_in_server("s a.asc"), "AIPatrolSettings:27 no-ground\n");
    expect_text(found_in_server("s"), "");
}

Test(patrol_paths, check_holds_the_spawns_of_quests_against_the_terrain_too)
{
    write_grid("a.asc", 80, 50, coast, NULL);
    write_file("s/profiles/ExpansionMod/Quests/Objectives/AIPatrol/Raid.json",
               json_of("{'ConfigVersion': 28, 'ID': 1, 'ObjectiveType': 7, 'Active': 1, 'AISpawn': "
                       "{'NumberOfAI': 2, 'Chance': 1, 'Behaviour': 'LOOP', 'Speed': 'WALK', "
                       "'MinDistRadius': 50, 'MaxDistRadius': 900,\n"
                       "'Waypoints': [" WEST ", " AT_SEA ", " ISLAND "]}}"));
    expect_text(found_in_server("s a.asc"), "Raid:31 no-ground\nRaid:46 no-way\n");
    expect_text(found_in_server("s"), "");
}

Test(patrol_paths, a_report_draws_the_path_and_not_the_straight_leg)
{
    write_server("'Waypoints': [" WEST ", " EAST "]", "");
    cr_assert(shell("muster run a.scenario --duration 20 --report a.html").status == 0);
    const char *page = read_file("a.html").start;
    expect_contains(page, "M100 -100L");
    expect_lacks(page, "M100 -100L400 -100");
}
