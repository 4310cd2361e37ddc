// Routes over terrain.
#include "runtime/terrain/pathfinder.h"
#include "base/min_heap.h"
#include "tests/support/budget.h"
#include "tests/support/terrains.h"

SUITE(pathfinder);

#define PLAIN "heightmap = \"a.asc\"; "

enum { ON_FOOT = MUSTER_TRAVEL_DEFAULT };

static muster_bundle *bundle;
static muster_navigator *navigator;

static void open_terrain(const char *keys)
{
    bundle = loaded_terrain(keys);
    cr_assert(muster_navigator_create(bundle, NULL, &navigator) == MUSTER_OK);
}

static void close_terrain(void)
{
    muster_navigator_free(navigator);
    muster_bundle_free(bundle);
}

static muster_spot spot(double x, double y)
{
    const muster_point point = {x, y, 0};
    return (muster_spot){point, muster_navigator_area(navigator, point)};
}

static bool can_walk(muster_spot from, muster_spot to)
{
    return muster_navigator_can_walk(navigator, from.point, to.point, ON_FOOT);
}

// Also checks that the legs join up, and can be walked. -1 if there is no route.
static double seconds_between(muster_spot from, muster_spot to)
{
    int64_t time = 0;
    const muster_status status = muster_navigator_route(navigator, from, to, ON_FOOT, &time);
    cr_assert(status == MUSTER_OK || status == MUSTER_NOT_FOUND);
    if (status != MUSTER_OK) return -1;
    muster_leg last = {.end = from.point};
    for (size_t i = 0; muster_navigator_leg(navigator, i); i++) {
        const muster_leg leg = *muster_navigator_leg(navigator, i);
        cr_assert(hypot(leg.start.x - last.end.x, leg.start.y - last.end.y) < 1e-6);
        cr_assert(muster_navigator_can_walk(navigator, leg.start, leg.end, ON_FOOT));
        last = leg;
    }
    cr_assert(
        from.area == to.area ||
        (hypot(to.point.x - last.end.x, to.point.y - last.end.y) < 1e-6 && last.time == time));
    return (double)time / 1e6;
}

// A channel 0.4 m deep runs north at x = 205. A causeway crosses it from y = 300 to 330.
static double channel(const void *context, uint32_t x, uint32_t y)
{
    (void)context;
    return x == 20 && (y < 30 || y > 32) ? -0.4 : 0.5;
}

Test(pathfinder, level_ground_is_crossed_in_one_leg_at_walking_speed)
{
    write_plain(50, 40);
    open_terrain(PLAIN);
    cr_expect(fabs(seconds_between(spot(12, 13), spot(432, 328)) - 525 / 1.4) < 1e-3);
    cr_expect(muster_navigator_leg(navigator, 0)->end.z == 5 &&
              !muster_navigator_leg(navigator, 1));
    cr_expect(muster_navigator_metres_per_unit(navigator) == 1 && spot(500, 10).area == 0);
    cr_expect(muster_navigator_route(navigator, spot(5, 5), spot(-1, 5), ON_FOOT, NULL) ==
              MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_navigator_set_area(navigator, 1, false) == MUSTER_NOT_FOUND);
    close_terrain();
}

Test(pathfinder, water_is_gone_round_unless_it_can_be_waded)
{
    write_grid("a.asc", 40, 40, channel, NULL);
    open_terrain(PLAIN);
    cr_expect(!can_walk(spot(105, 55), spot(305, 55)) && can_walk(spot(105, 315), spot(305, 315)));
    const double seconds = seconds_between(spot(105, 55), spot(305, 55));
    cr_expect(seconds > 2 * hypot(100, 245) / 1.4 && seconds < 410, "%g", seconds);

    int64_t time = 0;
    const muster_leg first = *muster_navigator_leg(navigator, 0);
    muster_navigator_next_hop(navigator, spot(105, 55), spot(305, 55), ON_FOOT, &time);
    cr_expect((double)time / 1e6 == seconds && !muster_navigator_leg(navigator, 1) &&
              muster_navigator_leg(navigator, 0)->area == first.area);

    muster_spot found;
    cr_expect(muster_navigator_locate(navigator, spot(203, 55).point, 0, ON_FOOT, &found) ==
              MUSTER_NOT_FOUND);
    cr_expect(muster_navigator_locate(navigator, spot(203, 55).point, 1e9, ON_FOOT, &found) ==
              MUSTER_OK);
    cr_expect(fabs(found.point.x - 199) < 1e-9 && found.point.y == 55 && found.point.z > 0);
    close_terrain();

    open_terrain(PLAIN "wading_depth = 0.5;");
    cr_expect(can_walk(spot(105, 55), spot(305, 55)));
    close_terrain();
}

static double hillside(const void *context, uint32_t x, uint32_t y)
{
    (void)context;
    (void)y;
    return 1 + 5.0 * x;
}

Test(pathfinder, a_slope_slows_and_a_steep_one_bars)
{
    write_grid("a.asc", 20, 20, hillside, NULL);
    open_terrain(PLAIN "steepest = 27;");
    cr_expect(fabs(seconds_between(spot(15, 15), spot(155, 15)) - 250) < 1e-3);
    close_terrain();
    open_terrain(PLAIN "steepest = 26;");
    cr_expect(spot(15, 15).area == 0);
    close_terrain();
}

Test(pathfinder, a_closed_zone_can_be_left_but_not_entered)
{
    write_grid("a.asc", 40, 40, channel, NULL);
    open_terrain(PLAIN "zones = ({ name = \"gate\"; at = [205, 315]; radius = 30; open = true; },"
                       "{ from = [200, 290]; to = [205, 340]; });");
    const muster_place *gate = muster_navigator_place(navigator, 0);
    cr_expect(strcmp(gate->name, "gate") == 0 && gate->door == 1 &&
              !muster_navigator_place(navigator, 2));
    const muster_spot west = spot(105, 315);
    const muster_spot east = spot(305, 315);
    const muster_spot inside = spot(205, 315);
    cr_expect(seconds_between(west, east) < 0);

    muster_navigator_set_door(navigator, 1, false);
    muster_navigator_set_door(navigator, 2, true);
    cr_expect(seconds_between(west, east) < 0 && seconds_between(west, inside) < 0);
    cr_expect(seconds_between(inside, east) > 0 && can_walk(inside, east) &&
              !can_walk(east, inside));
    cr_expect(seconds_between(west, east) < 0);

    muster_navigator_set_door(navigator, 1, true);
    cr_expect(seconds_between(west, east) > 0);
    cr_expect(muster_navigator_set_door(navigator, 3, true) == MUSTER_NOT_FOUND);
    close_terrain();
}

// Walls of water with a gap at alternate ends, in a strip several windows long.
static double serpent(const void *context, uint32_t x, uint32_t y)
{
    (void)context;
    return x % 4 == 3 && y != (x % 8 == 3 ? 0 : 19) ? -0.01 : 1;
}

Test(pathfinder, a_long_winding_route_is_whole)
{
    write_grid("a.asc", 1203, 20, serpent, NULL);
    open_terrain(PLAIN);
    cr_expect(seconds_between(spot(5, 195), spot(12025, 5)) > 300 * 180 / 1.4);
    cr_expect(seconds_between(spot(12025, 5), spot(5, 195)) > 300 * 180 / 1.4);
    close_terrain();
}

// Against a search over all cells

enum { SIDE = 90, ZONES = 6 };

static double rough(const void *context, uint32_t x, uint32_t y)
{
    const uint64_t seed = *(const uint64_t *)context;
    const float lumps = random_draw(seed, y / 5 * SIDE + x / 5);
    return (double)(8 * lumps + 3 * random_draw(seed + 99, y * SIDE + x)) - 2.5;
}

static uint32_t pace_of(const Ground *ground, uint32_t x, uint32_t y)
{
    return x < SIDE && y < SIDE ? open_pace(*ground_byte(ground, (Cell){x, y})) : 0;
}

// One more than the cost to each cell, or 0.
static const uint32_t *costs_from(const Ground *ground, uint32_t start)
{
    uint32_t *costs = ARENA_ARRAY(test_arena(), uint32_t, (size_t)SIDE * SIDE);
    MinHeap heap = {0};
    heap_push(test_arena()->memory, &heap, 1, start);
    while (heap.count > 0) {
        const HeapEntry entry = heap_pop(&heap);
        if (costs[entry.item] != 0) continue;
        costs[entry.item] = (uint32_t)entry.key;
        const Cell at = {entry.item % SIDE, entry.item / SIDE};
        for (uint32_t i = 0; i < 9; i++) {
            const Cell to = {at.x + i % 3 - 1, at.y + i / 3 - 1};
            if (!pace_of(ground, to.x, to.y) || !pace_of(ground, at.x, to.y) ||
                !pace_of(ground, to.x, at.y))
                continue;
            const uint32_t paces = pace_of(ground, at.x, at.y) + pace_of(ground, to.x, to.y);
            heap_push(test_arena()->memory, &heap,
                      entry.key + paces * (i % 2 ? STRAIGHT_MOVE : DIAGONAL_MOVE),
                      to.y * SIDE + to.x);
        }
    }
    VEC_FREE(test_arena()->memory, &heap);
    return costs;
}

static const char *random_zones(Random *random)
{
    const char *text = "{ at = [450, 450]; radius = 70; }";
    for (size_t i = 1; i < ZONES; i++) {
        const size_t x = random_below(random, (size_t)10 * SIDE);
        const size_t y = random_below(random, (size_t)10 * SIDE);
        text = text_of("%s, { from = [%zu, %zu]; to = [%zu, %zu]; }", text, x, y, x + i % 2 * 500,
                       y + (1 - i % 2) * 500);
    }
    return text_of(PLAIN "zones = (%s);", text);
}

static muster_spot random_spot_in(Random *random, uint32_t cell)
{
    const uint32_t row = cell / SIDE;
    return spot(10 * (cell % SIDE + random_unit(random)), 10 * (row + random_unit(random)));
}

static void expect_dry_legs(void)
{
    for (size_t i = 0; muster_navigator_leg(navigator, i); i++) {
        const muster_leg leg = *muster_navigator_leg(navigator, i);
        for (int j = 0; j <= 50; j++) {
            cr_assert(muster_terrain_height(muster_bundle_terrain(bundle),
                                            leg.start.x + (leg.end.x - leg.start.x) * j / 50,
                                            leg.start.y + (leg.end.y - leg.start.y) * j / 50) >
                      -1e-9);
        }
    }
}

// Returns how many routes there were.
static size_t compare_routes(Pathfinder *pathfinder, Random *random)
{
    uint32_t start = 0;
    do {
        start = (uint32_t)random_below(random, (size_t)SIDE * SIDE);
    } while (!pace_of(&pathfinder->ground, start % SIDE, start / SIDE));
    const uint32_t *costs = costs_from(&pathfinder->ground, start);
    size_t count = 0;
    for (size_t i = 0; i < 12; i++) {
        const uint32_t goal = (uint32_t)random_below(random, (size_t)SIDE * SIDE);
        const muster_spot from = random_spot_in(random, start);
        const muster_spot to = random_spot_in(random, goal);
        int64_t time = 0;
        const bool exists = pathfinder_route(pathfinder, from.point, to.point, &time) == MUSTER_OK;
        cr_assert(exists == (costs[goal] != 0), "from %u to %u", start, goal);
        if (!exists) continue;
        cr_expect(pathfinder->path_cost + 1 >= costs[goal] &&
                      (double)pathfinder->path_cost <= 1.03 * costs[goal],
                  "from %u to %u: %zu for %u", start, goal, (size_t)pathfinder->path_cost,
                  costs[goal]);
        cr_expect(seconds_between(from, to) == (double)time / 1e6);
        expect_dry_legs();
        count++;
    }
    return count;
}

Test(pathfinder, routes_exist_when_they_should_and_are_nearly_the_cheapest_as_zones_change)
{
    size_t count = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        Random random = {seed};
        write_grid("a.asc", SIDE, SIDE, rough, &seed);
        open_terrain(random_zones(&random));
        Pathfinder pathfinder;
        cr_assert(pathfinder_start(&pathfinder, test_arena(), muster_bundle_terrain(bundle)));
        for (size_t turn = 0; turn < 12; turn++) {
            count += compare_routes(&pathfinder, &random);
            const uint32_t zone = (uint32_t)random_below(&random, ZONES);
            muster_navigator_set_door(navigator, zone + 1, !pathfinder.is_open[zone]);
            pathfinder_set_zone(&pathfinder, zone, !pathfinder.is_open[zone]);
        }
        close_terrain();
    }
    cr_expect(count > 200 && count < 700, "%zu", count);
}

Test(pathfinder, only_making_a_navigator_allocates_and_that_may_fail)
{
    write_grid("a.asc", 40, 40, channel, NULL);
    bundle = loaded_terrain(PLAIN "zones = ({ at = [205, 315]; radius = 30; });");
    muster_navigator_options options = muster_navigator_options_default();
    Budget budget = {0};
    options.allocator = (muster_allocator){fail_once, &budget};
    for (size_t call = 1; !navigator; call++) {
        budget = (Budget){.failing_call = call};
        const muster_status status = muster_navigator_create(bundle, &options, &navigator);
        cr_assert(status == MUSTER_OK ||
                  (status == MUSTER_OUT_OF_MEMORY && budget.live_blocks == 0));
    }
    const size_t calls = budget.calls;
    muster_navigator_set_door(navigator, 1, true);
    cr_expect(seconds_between(spot(105, 55), spot(305, 55)) > 0 && budget.calls == calls);
    close_terrain();
}
