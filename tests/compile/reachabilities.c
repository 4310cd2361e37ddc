#include "compile/maps/reachabilities/reachabilities.h"
#include "tests/support/budget.h"
#include "tests/support/halls.h"

SUITE(reachabilities);

// Each kind

Test(reachabilities, a_rise_is_a_step_or_a_barrier_or_a_wall_by_its_height)
{
    expect_text(ways(block(15, 640, 18), ""), "walk 0 / walk 1");
    expect_text(ways(block(15, 640, 19), ""), "barrier jump 100 / fall 71");
    expect_text(ways(block(15, 640, 32), ""), "barrier jump 100 / fall 72");
    expect_text(ways(block(15, 640, 48), ""), "none / fall 73");
}

Test(reachabilities, a_fall_that_hurts_costs_more_unless_it_ends_in_water)
{
    expect_text(ways(block(15, 640, 240), ""), "none / fall 85");
    expect_text(ways(block(15, 640, 256), ""), "none / fall 386");
    expect_text(ways(block(15, 640, 400), ""), "none / fall 895");
    expect_text(ways(JOIN(block(15, 640, 400), slab("water", -640, 15, 0, 64)), ""),
                "none / fall 95");
}

Test(reachabilities, a_player_falls_from_a_shelf_with_floor_under_it)
{
    expect_contains(ways(slab("wall", 15, 640, 144, 160), ""), "fall 80");
}

Test(reachabilities, ducking_costs_time_and_a_lower_gap_is_closed)
{
    expect_text(ways(slab("wall", 15, 400, 48, 512), ""), "walk 301 / walk 1");
    expect_text(ways(slab("wall", 15, 400, 36, 512), ""), "none / none");
}

Test(reachabilities, a_gap_is_run_over_or_jumped_or_too_wide)
{
    expect_text(ways(pit(40, 128, 128), ""), "fall 330 / fall 330");
    expect_text(ways(pit(200, 128, 128), ""), "jump 450 / jump 450");
    expect_text(ways(pit(230, 128, 128), ""), "none / none");
    expect_text(ways(pit(96, 256, 128), ""), "fall 420 / none");
}

Test(reachabilities, a_jump_needs_headroom_and_does_not_pass_a_clusterportal)
{
    const char *gap = pit(200, 128, 128);
    expect_text(ways(JOIN(gap, slab("wall", -640, 640, 192, 512)), ""), "none / none");
    expect_lacks(ways(JOIN(gap, slab("common/clusterportal", -8, 8, 0, 512)), ""), "jump");
}

Test(reachabilities, a_player_swims_where_the_water_is_deep_and_jumps_out_at_a_low_bank)
{
    const char *water = slab("water", -640, 640, 0, 200);
    expect_contains(ways(JOIN(water, slab("wall", 15, 64, 100, 512)), ""), "swim 1 / swim 1");
    expect_text(ways(JOIN(water, block(15, 640, 232)), ""), "water jump 400 / fall 84");
    expect_text(ways(JOIN(water, block(15, 640, 264)), ""), "none / fall 86");
}

Test(reachabilities, a_player_jumps_out_from_below_water_that_is_too_shallow_to_swim_in)
{
    const char *pool =
        JOIN(slab("water", -640, -25, 0, 200), slab("water", -25, 15, 0, 208), block(15, 640, 224));
    const Aas *aas = areas_of(space_of(hall(pool, "")), 1);
    const AasArea *deep = &aas->areas[area_at(aas, (Vec3){-8, 0, 210})];
    size_t water_jumps = 0;
    for (size_t i = 0; i < deep->reachability_count; i++)
        water_jumps += aas->reachabilities[deep->first_reachability + i].type == TRAVEL_WATER_JUMP;
    cr_expect(water_jumps == 1);
}

Test(reachabilities, a_ladder_leads_up_a_wall)
{
    const char *ladder = brush("ladder", (Box){{15, -16, 0}, {31, 16, 192}});
    expect_contains(ways(JOIN(ladder, block(31, 640, 192)), ""), "ladder 10 / ");
}

Test(reachabilities, a_teleporter_leads_one_way_and_not_into_lava)
{
    const char *wall = block(-16, 16, 512);
    const char *teleporter = JOIN(trigger("trigger_teleport", "misc_teleporter_dest", -300),
                                  marker("misc_teleporter_dest", 300, 24));
    expect_text(ways(wall, teleporter), "teleporter 50 / none");
    expect_text(ways(JOIN(wall, slab("lava", 16, 640, 0, 32)), teleporter), "none / none");
    expect_text(ways(wall, trigger("trigger_teleport", "nothing", -300)), "none / none");
}

Test(reachabilities, a_player_runs_on_from_a_destination_with_an_angle)
{
    const char *way_in = trigger("trigger_teleport", "exit", -300);
    const char *keys = "\"targetname\" \"exit\"\n\"origin\" \"20 0 24\"\n";
    const char *facing_west = JOIN(keys, "\"angle\" \"180\"\n");
    expect_contains(ways("", JOIN(way_in, entity("target_position", keys))), "teleporter");
    expect_lacks(ways("", JOIN(way_in, entity("target_position", facing_west))), "teleporter");
}

Test(reachabilities, a_pad_throws_a_player_who_can_steer_if_it_is_straight_up)
{
    const char *cliff = block(15, 640, 160);
    expect_text(ways(cliff, pad(-300, -20)), "jump pad 250 / fall 80");
    expect_text(ways(block(15, 200, 160), pad(-60, -60)), "jump pad 300 / fall 80");
    expect_text(ways(cliff, pad(-500, -500)), "none / fall 80");
    // This one throws him at the cliff, and he slides back down on to it.
    expect_text(ways(block(15, 200, 200), pad(-15, 50)), "none / fall 82");
}

Test(reachabilities, a_pad_is_the_only_way_out_of_its_areas)
{
    const Aas *aas = areas_of(space_of(hall("", pad(-300, 0))), 1);
    size_t count = 0;
    for (const AasArea *area = aas->areas; area < aas->areas + aas->area_count; area++) {
        for (size_t i = 0; area->contents & AREA_JUMPPAD && i < area->reachability_count;
             i++, count++)
            cr_expect(aas->reachabilities[area->first_reachability + i].type == TRAVEL_JUMP_PAD);
    }
    cr_expect(count > 0);
}

Test(reachabilities, a_lift_goes_up_from_where_it_waits)
{
    const Box deck = {{-96, -48, 192}, {15, 48, 208}};
    const char *cliff = block(15, 640, 208);
    expect_text(ways(cliff, platform("func_plat", "\"height\" \"200\"\n", deck)),
                "platform 150 / fall 83");
    expect_text(ways(cliff, platform("func_plat", "\"height\" \"100\"\n", deck)), "none / fall 83");
    // The floor's own rims are all far from this one.
    const char *shelf =
        JOIN(brush("wall", (Box){{15, -48, 192}, {200, 48, 208}}), block(500, 560, 512));
    expect_contains(ways(shelf, platform("func_plat", "\"height\" \"200\"\n", deck)), "platform");
}

Test(reachabilities, a_bobbing_platform_carries_a_player_both_ways)
{
    const Box deck = {{-48, -48, 112}, {48, 48, 128}};
    const char *keys = "\"spawnflags\" \"1\"\n\"height\" \"160\"\n";
    expect_text(ways(pit(400, 128, 128), platform("func_bobbing", keys, deck)),
                "bobbing platform 300 / bobbing platform 300");
    expect_text(ways(pit(400, 128, 128), platform("func_bobbing", "", deck)), "none / none");
}

Test(reachabilities, a_rocket_jump_is_made_only_for_a_prize_within_reach)
{
    const char *cliff = JOIN(block(-640, -300, 512), block(15, 640, 128));
    expect_text(ways(cliff, marker("item_quad", 100, 150)), "rocket jump 500 / fall 78");
    expect_text(ways(cliff, marker("ammo_shells", 100, 150)), "none / fall 78");
    expect_text(ways(cliff, marker("item_quad", 500, 150)), "none / fall 78");
}

// Whole maps

Test(reachabilities, they_are_the_same_on_any_number_of_threads)
{
    const MapSpace *space = space_of(cluttered_hall(1));
    const Aas *one = areas_of(space, 1);
    const Aas *many = areas_of(space, 5);
    cr_assert(one->reachability_count == many->reachability_count && one->reachability_count > 300);
    for (size_t i = 0; i < one->reachability_count; i++)
        cr_expect(is_same_reachability(&one->reachabilities[i], &many->reachabilities[i]),
                  "link %zu", i);
}

Test(reachabilities, they_survive_moving_mirroring_and_turning)
{
    for (int i = 0; i < 8; i++) {
        pose.mirrors = i & 1;
        pose.quarter_turns = i / 2;
        pose.offset = (Vec3){1000 * i + 3, -777 * i, 91 * i};
        expect_text(ways(block(15, 640, 32), ""), "barrier jump 100 / fall 72");
        expect_text(ways(block(15, 640, 160), pad(-300, -20)), "jump pad 250 / fall 80");
        // The only way over this gap is from corner to corner, exactly along an axis.
        const char *corners = JOIN(brush("wall", (Box){{-640, -128, 0}, {-95, -15, 128}}),
                                   brush("wall", (Box){{95, 15, 0}, {640, 128, 128}}));
        expect_contains(ways(corners, ""), "jump 420 / ");
    }
}

// He may step up on the way, and comes down at the end.
static bool can_follow(const MapSpace *space, Vec3 from, Vec3 to)
{
    const double top = fmax(from.z, to.z);
    const Vec3 path[] = {from, {from.x, from.y, top}, {to.x, to.y, top}, to};
    const Box box = box_grown(CROUCHED_BOX, -0.01);
    for (size_t i = 0; i + 1 < COUNT_OF(path); i++) {
        const Box here = box_moved(box, path[i]);
        if (space_find(space, here, MATTER_OBSTACLE, 0) ||
            space_sweep(space, here, vec3_subtract(path[i + 1], path[i]), MATTER_OBSTACLE).body)
            return false;
    }
    return true;
}

// The point that follows `key` in the JSON, which is moved on to there.
static Vec3 next_point(const char **json, const char *key)
{
    char *end = strstr(*json, key);
    cr_assert(end != NULL, "no %s in %s", key, *json);
    Vec3 point;
    point.x = strtod(strchr(end, '[') + 1, &end);
    point.y = strtod(end + 1, &end);
    point.z = strtod(end + 1, &end);
    *json = end;
    return point;
}

Test(reachabilities, a_box_can_follow_a_route_across_a_bare_map)
{
    size_t walks = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        const char *map = cluttered_hall(seed);
        const MapSpace *space = space_of(map);
        write_file("a.map", map);
        const char *json = shell("muster route a.map info_player_deathmatch item_quad"
                                 " --format json")
                               .out;
        Vec3 at = next_point(&json, "\"point\"");
        for (const char *leg; (leg = strstr(json, "\"kind\":"));) {
            const Vec3 start = next_point(&json, "\"start\"");
            const Vec3 end = next_point(&json, "\"end\"");
            const bool is_walk = str_starts_with(str_from(leg), STR("\"kind\":\"walk\""));
            cr_expect(can_follow(space, at, start), "seed %d, to %s", (int)seed, point_text(start));
            cr_expect(!is_walk || can_follow(space, start, end), "seed %d, from %s", (int)seed,
                      point_text(start));
            walks += is_walk;
            at = end;
        }
    }
    cr_expect(walks > 40, "only %zu", walks);
}

Test(reachabilities, running_out_of_memory_is_a_clean_failure)
{
    const MapSpace *space = space_of(hall(pit(96, 64, 128), pad(-300, -20)));
    Aas aas = *areas_of(space, 1);
    const uint32_t reachability_count = aas.reachability_count;
    bool is_done = false;
    for (size_t call = 1; !is_done; call++) {
        Budget budget = {.failing_call = call};
        Memory memory = {.reallocate = fail_once, .user = &budget};
        Arena arena = {.memory = &memory};
        is_done = reachabilities_build(&arena, space, AREAS_LIKE_BSPC, &aas, &(Workers){1});
        cr_assert(is_done == !memory.exhausted &&
                  (!is_done || aas.reachability_count == reachability_count));
        arena_free(&arena);
        cr_assert(budget.live_blocks == 0);
    }
}
