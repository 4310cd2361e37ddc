#include <muster/navigation.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "compile/bundle/bundle_writer.h"
#include "runtime/bundle_format.h"
#include "tests/runtime/nav_plans.h"

SUITE(navigation);

enum { TICK = 10000, USUAL = MUSTER_TRAVEL_DEFAULT, SIZE_OFFSET = 16 };

typedef struct {
    muster_bundle *bundle;
    muster_navigator *navigator;
} Loaded;

static Loaded load(Str bytes, const muster_navigator_options *options)
{
    Loaded loaded = {0};
    const char *reason = "";
    muster_bundle_load(bytes.start, bytes.length, NULL, &loaded.bundle, &reason);
    cr_assert(loaded.bundle, "%s", reason);
    cr_assert(muster_navigator_create(loaded.bundle, options, &loaded.navigator) == MUSTER_OK);
    return loaded;
}

static Loaded load_plan(const char *plan)
{
    return load(plan_bundle(plan_areas(plan), NULL, true), NULL);
}

static void unload(Loaded loaded)
{
    muster_navigator_free(loaded.navigator);
    muster_bundle_free(loaded.bundle);
}

static muster_point cell(double x, double y, double z)
{
    return (muster_point){(x + 0.5) * CELL, (y + 0.5) * CELL, z};
}

static muster_spot spot_at(Loaded map, double x, double y)
{
    return (muster_spot){cell(x, y, 0), muster_navigator_area(map.navigator, cell(x, y, 200))};
}

// The areas that the route enters, or "none".
static const char *way(Loaded map, muster_spot from, muster_spot to, uint32_t travel)
{
    if (muster_navigator_route(map.navigator, from, to, travel, NULL) != MUSTER_OK) return "none";
    const char *text = "";
    for (size_t i = 0; muster_navigator_leg(map.navigator, i); i++)
        text = text_of("%s %u", text, (unsigned)muster_navigator_leg(map.navigator, i)->area);
    return text;
}

Test(navigation, a_route_has_legs_with_kinds_points_and_times)
{
    const Loaded map = load_plan(".T#t.\n");
    int64_t time = 0;
    cr_assert(muster_navigator_route(map.navigator, spot_at(map, 0, 0), spot_at(map, 4, 0), USUAL,
                                     &time) == MUSTER_OK);
    cr_expect(time == (int64_t)(1 + 10 + 1 + 10 + 50 + 10 + 1) * TICK, "32 units take 10 ticks");
    const muster_leg leg = *muster_navigator_leg(map.navigator, 1);
    cr_expect(leg.kind == MUSTER_TRAVEL_TELEPORT && leg.area == 4);
    cr_expect(leg.start.x == 96 && leg.end.x == 224 && leg.time == (int64_t)72 * TICK);
    cr_expect(muster_navigator_leg(map.navigator, 2)->time == time);
    cr_expect(!muster_navigator_leg(map.navigator, 3));
    expect_text(way(map, spot_at(map, 4, 0), spot_at(map, 0, 0), USUAL), "none");
    expect_text(way(map, spot_at(map, 4, 0), spot_at(map, 4, 0), USUAL), "");
    cr_expect(muster_navigator_metres_per_unit(map.navigator) == 1.0 / 32);
    cr_expect(muster_bundle_metres_per_unit(map.bundle) == 1);
    unload(map);
}

Test(navigation, do_not_enter_is_entered_only_from_or_for_such_an_area)
{
    const Loaded map = load_plan(".xx.\n....\n");
    expect_text(way(map, spot_at(map, 0, 0), spot_at(map, 3, 0), USUAL), " 5 6 7 8 4");
    expect_text(way(map, spot_at(map, 0, 0), spot_at(map, 2, 0), USUAL), " 2 3");
    expect_text(way(map, spot_at(map, 1, 0), spot_at(map, 3, 0), USUAL), " 3 4");
    unload(map);
}

Test(navigation, a_closed_door_and_a_switched_off_area_are_independent)
{
    const Loaded map = load_plan(".D.\n");
    const muster_spot from = spot_at(map, 0, 0);
    const muster_spot to = spot_at(map, 2, 0);
    cr_expect(muster_navigator_next_hop(map.navigator, from, to, USUAL, NULL) == MUSTER_OK);
    cr_expect(muster_navigator_set_door(map.navigator, 1, false) == MUSTER_OK);
    cr_expect(muster_navigator_next_hop(map.navigator, from, to, USUAL, NULL) == MUSTER_NOT_FOUND);
    cr_expect(!muster_navigator_can_walk(map.navigator, from.point, to.point, USUAL));
    expect_text(way(map, spot_at(map, 1, 0), to, USUAL), " 3");
    muster_navigator_set_area(map.navigator, 2, false);
    muster_navigator_set_door(map.navigator, 1, true);
    expect_text(way(map, from, to, USUAL), "none");
    muster_navigator_set_area(map.navigator, 2, true);
    expect_text(way(map, from, to, USUAL), " 2 3");
    unload(map);
}

Test(navigation, a_point_is_located_on_the_nearest_ground_that_is_allowed)
{
    const Loaded map = load_plan(".#~.\n.###\n");
    muster_navigator *navigator = map.navigator;
    muster_spot spot;
    cr_expect(muster_navigator_locate(navigator, cell(0, 0, 9), 0, USUAL, &spot) == MUSTER_OK);
    cr_expect(spot.area == 1 && spot.point.z == 9);
    const muster_point in_wall = {120, 32, 9};
    cr_expect(muster_navigator_locate(navigator, in_wall, 7, USUAL, &spot) == MUSTER_NOT_FOUND);
    cr_expect(muster_navigator_locate(navigator, in_wall, 99, USUAL, &spot) == MUSTER_OK);
    cr_expect(spot.area == 3 && fabs(spot.point.x - 128) < 1 && spot.point.y == 32);
    muster_navigator_locate(navigator, in_wall, 99, MUSTER_TRAVEL_WALK, &spot);
    cr_expect(spot.area == 1 && muster_navigator_area(navigator, spot.point) == 1);
    unload(map);
}

Test(navigation, a_straight_walk_takes_steps_but_no_wall_drop_water_or_teleporter)
{
    const Loaded map = load_plan("0123\n"
                                 ".#..\n"
                                 "..~.\n"
                                 "t.T.\n");
    muster_navigator *navigator = map.navigator;
    const uint32_t walk = MUSTER_TRAVEL_WALK;
    cr_expect(muster_navigator_can_walk(navigator, cell(0, 0, 0), cell(3, 0, 60), walk));
    cr_expect(muster_navigator_can_walk(navigator, cell(3, 0, 48), cell(0, 0, 30), walk));
    cr_expect(muster_navigator_can_walk(navigator, cell(0, 1, 0), cell(1, 3, 0), walk));
    cr_expect(!muster_navigator_can_walk(navigator, cell(0, 1, 0), cell(2, 1, 0), walk));
    cr_expect(!muster_navigator_can_walk(navigator, cell(0, 1, 0), cell(1, 1.96, 0), walk),
              "it clips the wall's corner");
    cr_expect(!muster_navigator_can_walk(navigator, cell(3, 0, 48), cell(3, 1, 0), walk));
    cr_expect(!muster_navigator_can_walk(navigator, cell(3, 1, 0), cell(3, 0, 48), walk));
    cr_expect(!muster_navigator_can_walk(navigator, cell(0, 2, 0), cell(3, 2, 0), walk));
    cr_expect(muster_navigator_can_walk(navigator, cell(0, 2, 0), cell(3, 2, 0), USUAL));
    cr_expect(!muster_navigator_can_walk(navigator, cell(0, 3, 0), cell(3, 3, 0), USUAL));
    unload(map);
}

Test(navigation, wrong_arguments_get_a_status)
{
    const Loaded map = load_plan("..\n");
    const muster_spot good = spot_at(map, 0, 0);
    const muster_spot bad[] = {{good.point, 0}, {good.point, 3}, {{(double)NAN, 0, 0}, 1}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        cr_expect(muster_navigator_route(map.navigator, bad[i], good, USUAL, NULL) ==
                  MUSTER_INVALID_ARGUMENT);
        cr_expect(muster_navigator_next_hop(map.navigator, good, bad[i], USUAL, NULL) ==
                  MUSTER_INVALID_ARGUMENT);
    }
    cr_expect(muster_navigator_set_area(map.navigator, 3, false) == MUSTER_NOT_FOUND);
    cr_expect(muster_navigator_set_door(map.navigator, 0, false) == MUSTER_NOT_FOUND);
    unload(map);

    Buffer empty = {.memory = test_arena()->memory};
    bundle_write(&empty, &(BundleContents){0});
    Loaded none = {0};
    muster_bundle_load(empty.items, empty.count, NULL, &none.bundle, NULL);
    cr_expect(muster_navigator_create(none.bundle, NULL, &none.navigator) == MUSTER_NOT_FOUND);
    buffer_free(&empty);
    unload(none);
}

// Memory and damage

static void *limited(void *user, void *block, size_t size)
{
    size_t *allowed = user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    if (*allowed == 0) return NULL;
    --*allowed;
    return realloc(block, size);
}

static void ask_everything(muster_navigator *navigator, uint32_t area_count)
{
    for (uint32_t i = 0; i < area_count * area_count; i++) {
        const uint32_t first = i / area_count;
        muster_spot from = {cell(first, 0, 1), first + 1};
        const muster_spot to = {cell(i % area_count, 0, 1), i % area_count + 1};
        int64_t routed = 0;
        int64_t hopped = 0;
        muster_navigator_route(navigator, from, to, USUAL, &routed);
        muster_navigator_next_hop(navigator, from, to, USUAL, &hopped);
        if (routed != hopped) cr_assert_fail("the landmarks changed a time");
        muster_navigator_can_walk(navigator, from.point, to.point, USUAL);
        muster_navigator_locate(navigator, cell(first, 1, 1), 500, USUAL, &from);
    }
}

Test(navigation, any_allocation_may_fail_and_queries_make_none)
{
    const Str bytes = plan_bundle(plan_areas("..3.\n"), NULL, true);
    muster_status status = MUSTER_OUT_OF_MEMORY;
    for (size_t limit = 0; status != MUSTER_OK; limit++) {
        size_t allowed = limit;
        muster_navigator_options options = muster_navigator_options_default();
        options.allocator = (muster_allocator){limited, &allowed};
        Loaded map = {0};
        status =
            muster_bundle_load(bytes.start, bytes.length, &options.allocator, &map.bundle, NULL);
        if (map.bundle) status = muster_navigator_create(map.bundle, &options, &map.navigator);
        cr_assert(status == (map.navigator ? MUSTER_OK : MUSTER_OUT_OF_MEMORY));
        allowed = 1;
        if (map.navigator) ask_everything(map.navigator, 4);
        cr_expect(allowed == 1);
        unload(map);
    }
}

Test(navigation, an_altered_bundle_is_refused_or_still_routes_exactly)
{
    const Str bytes = plan_bundle(plan_areas("..3.\n"), NULL, true);
    muster_navigator_options options = muster_navigator_options_default();
    options.cache_bytes = 0;
    size_t misfits = 0;
    for (size_t i = (size_t)2 * SIZE_OFFSET; i < 2 * bytes.length; i++) {
        Buffer copy = {.memory = test_arena()->memory};
        buffer_append(&copy, bytes);
        copy.items[i / 2] ^= i % 2 ? 0x01 : 0x7C;
        bytes_patch_u32(&copy, BUNDLE_CHECKSUM_OFFSET,
                        bytes_crc32(str_skip(buffer_text(&copy), SIZE_OFFSET)));
        Loaded map = {0};
        const char *reason = NULL;
        muster_bundle_load(copy.items, copy.count, NULL, &map.bundle, &reason);
        misfits += reason && strstr(reason, "landmarks do not fit");
        if (muster_navigator_create(map.bundle, &options, &map.navigator) == MUSTER_OK)
            ask_everything(map.navigator, 4);
        unload(map);
        buffer_free(&copy);
    }
    cr_expect(misfits > 0);
}
