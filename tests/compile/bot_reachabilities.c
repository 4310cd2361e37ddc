// The reachabilities of our own files, where they differ from bspc's.
#include "compile/maps/aas_file.h"
#include "compile/maps/portals/portals.h"
#include "tests/support/budget.h"
#include "tests/support/halls.h"

SUITE(bot_reachabilities);

static const Aas *for_bots(const char *brushes, const char *entities)
{
    style = AREAS_FOR_BOTS;
    return areas_of(space_of(hall(brushes, entities)), 1);
}

static const char *bot_ways(const char *brushes, const char *entities)
{
    style = AREAS_FOR_BOTS;
    return ways(brushes, entities);
}

static size_t count_from(const Aas *aas, const AasArea *area, TravelType type)
{
    size_t count = 0;
    for (uint32_t i = 0; i < area->reachability_count; i++)
        count += aas->reachabilities[area->first_reachability + i].type == type;
    return count;
}

static const AasArea *area_of(const Aas *aas, double x, double y, double z)
{
    const uint32_t area = area_at(aas, (Vec3){x, y, z});
    cr_assert(area != 0, "%g %g %g is solid", x, y, z);
    return &aas->areas[area];
}

// The cheapest of that type.
static const AasReachability *find(const Aas *aas, TravelType type)
{
    const AasReachability *found = NULL;
    for (uint32_t i = 1; i < aas->reachability_count; i++) {
        const AasReachability *reach = &aas->reachabilities[i];
        if (reach->type == type && (!found || reach->time < found->time)) found = reach;
    }
    cr_assert(found != NULL, "there is no %s", travel_name(type));
    return found;
}

// Flights

Test(bot_reachabilities, a_gap_is_jumped_only_if_the_earliest_take_off_clears_it)
{
    // In the game, bots cross the first of these and never the second, which bspc links too.
    expect_contains(bot_ways(pit(186, 128, 128), ""), "jump");
    expect_lacks(bot_ways(pit(210, 128, 128), ""), "jump");
}

Test(bot_reachabilities, the_maps_gravity_counts)
{
    style = AREAS_FOR_BOTS;
    const char *map = hall(pit(300, 128, 128), "");
    const char *light = text_of("{\n\"gravity\" \"400\"\n%s", map + 2);
    expect_lacks(crossings(areas_of(space_of(map), 1), 0, 1), "jump");
    expect_contains(crossings(areas_of(space_of(light), 1), 0, 1), "jump");
}

Test(bot_reachabilities, a_jump_from_a_beam_costs_more_than_one_from_a_floor)
{
    const char *beam =
        JOIN(brush("wall", (Box){{-640, -2, 0}, {-95, 2, 128}}), block(95, 640, 128));
    const AasReachability *sure = find(for_bots(pit(160, 128, 128), ""), TRAVEL_JUMP);
    const Aas *aas = for_bots(beam, "");
    const AasArea *from = area_of(aas, -100, 0, 153);
    cr_assert(count_from(aas, from, TRAVEL_JUMP) == 1);
    for (uint32_t i = 0; i < from->reachability_count; i++) {
        const AasReachability *reach = &aas->reachabilities[from->first_reachability + i];
        cr_expect(reach->type != TRAVEL_JUMP || reach->time >= sure->time + 150);
    }
}

Test(bot_reachabilities, a_barrier_may_be_as_high_as_a_jump)
{
    expect_contains(bot_ways(block(15, 640, 44), ""), "barrier jump");
    expect_lacks(bot_ways(block(15, 640, 48), ""), "barrier jump");
}

Test(bot_reachabilities, a_ledge_is_also_left_at_a_run)
{
    const AasReachability *fall = find(for_bots(block(15, 640, 128), ""), TRAVEL_LEDGE);
    cr_expect(fall->end.x < -150, "it ends at %g", fall->end.x);
}

Test(bot_reachabilities, no_fall_leads_into_lava)
{
    const char *cliff = JOIN(block(15, 640, 128), slab("lava", -400, 15, 0, 32));
    expect_text(bot_ways(cliff, ""), "none / none");
}

Test(bot_reachabilities, a_bank_must_be_low_to_jump_out_of_water)
{
    const char *water = slab("water", -640, 640, 0, 200);
    expect_contains(bot_ways(JOIN(water, block(15, 640, 216)), ""), "water jump");
    expect_lacks(bot_ways(JOIN(water, block(15, 640, 232)), ""), "water jump");
}

// Pads, teleporters and platforms

Test(bot_reachabilities, each_area_of_a_pad_has_just_one_way_out)
{
    const char *pads[] = {pad(-300, -20), pad(-60, -60), pad(-15, 50), pad(-500, -500)};
    for (size_t i = 0; i < COUNT_OF(pads); i++) {
        const Aas *aas = for_bots(block(15, 200, 160), pads[i]);
        size_t count = 0;
        for (const AasArea *area = aas->areas; area < aas->areas + aas->area_count; area++) {
            if (!(area->contents & AREA_JUMPPAD)) continue;
            cr_expect(area->reachability_count == 1 && count_from(aas, area, TRAVEL_JUMP_PAD) == 1);
            count++;
        }
        cr_expect(count > 0);
        // All but the last are near enough to steer on to the block.
        const double height = find(aas, TRAVEL_JUMP_PAD)->end.z;
        cr_expect(fabs(height - (i < 3 ? 184 : 24)) < 1, "pad %zu leads to %g", i, height);
    }
}

Test(bot_reachabilities, each_area_of_a_pad_with_an_item_in_its_flight_has_a_way_in)
{
    // This cuts the top off the pad's area.
    const char *cut = slab("common/areaportal", -400, -200, 60, 70);
    const char *item = entity("item_quad", "\"origin\" \"-20 0 300\"\n\"spawnflags\" \"1\"\n");
    const Aas *aas = for_bots(cut, JOIN(pad(-300, -20), item));
    AreaGraph graph;
    cr_assert(area_graph_build(test_arena(), aas, &graph));
    size_t aloft = 0;
    for (uint32_t i = 1; i < aas->area_count; i++) {
        if (!(aas->areas[i].contents & AREA_JUMPPAD)) continue;
        aloft += !(aas->areas[i].flags & AREA_IS_GROUNDED);
        cr_expect(graph.first_in[i + 1] > graph.first_in[i], "area %u", i);
    }
    cr_expect(aloft > 0);
}

Test(bot_reachabilities, bot_notteam_bars_a_link_or_an_area)
{
    const char *box = brush("common/trigger", (Box){{-332, -32, 0}, {-268, 32, 8}});
    const char *keys = "\"bot_notteam\" \"2\"\n\"target\" \"target_position\"\n";
    const char *target = marker("target_position", 0, 300);
    const Aas *teleports = for_bots("", JOIN(entity("trigger_teleport", JOIN(keys, box)), target));
    cr_expect(find(teleports, TRAVEL_TELEPORT)->not_teams == 2);
    const Aas *throws = for_bots("", JOIN(entity("trigger_push", JOIN(keys, box)), target));
    cr_expect(find(throws, TRAVEL_JUMP_PAD)->not_teams == 2);
    const Aas *hurts = for_bots("", entity("trigger_hurt", JOIN(keys, box)));
    cr_expect(area_of(hurts, -300, 0, 25)->contents == AREA_NOT_TEAM_2);
}

Test(bot_reachabilities, a_bot_waits_beside_a_lift_and_rides_it_in_another_area)
{
    const char *lift =
        platform("func_plat", "\"height\" \"200\"\n", (Box){{-96, -48, 192}, {15, 48, 208}});
    const Aas *aas = for_bots(block(15, 640, 208), lift);
    const Vec3 start = find(aas, TRAVEL_ELEVATOR)->start;
    cr_expect(start.x < -111 || fabs(start.y) > 63, "he waits at %s", point_text(start));
    cr_expect(area_of(aas, -40, 0, 25) != area_of(aas, -40, 0, 233));
}

Test(bot_reachabilities, a_bobbing_platform_is_boarded_across_a_stride)
{
    const char *keys = "\"spawnflags\" \"1\"\n\"height\" \"100\"\n\"speed\" \"6\"\n";
    const char *ferry = platform("func_bobbing", keys, (Box){{-48, -48, 112}, {48, 48, 128}});
    expect_text(bot_ways(pit(340, 128, 128), ferry), "bobbing platform 600 / bobbing platform 600");
    // This one is in reach at the very end of the swing, but he sets off before that.
    expect_text(bot_ways(pit(400, 128, 128), ferry), "none / none");
}

Test(bot_reachabilities, a_stride_to_a_platform_is_shorter_in_high_gravity)
{
    style = AREAS_FOR_BOTS;
    const char *keys = "\"spawnflags\" \"1\"\n\"height\" \"100\"\n";
    const char *map = hall(pit(360, 128, 128),
                           platform("func_bobbing", keys, (Box){{-48, -48, 112}, {48, 48, 128}}));
    const char *heavy = text_of("{\n\"gravity\" \"6400\"\n%s", map + 2);
    expect_contains(crossings(areas_of(space_of(map), 1), 0, 1), "bobbing");
    expect_lacks(crossings(areas_of(space_of(heavy), 1), 0, 1), "bobbing");
}

Test(bot_reachabilities, a_slow_ride_does_not_overflow_the_games_sums)
{
    const char *keys = "\"height\" \"200\"\n\"speed\" \"0.1\"\n";
    const char *lift = platform("func_plat", keys, (Box){{-96, -48, 192}, {15, 48, 208}});
    cr_expect(find(for_bots(block(15, 640, 208), lift), TRAVEL_ELEVATOR)->time == 6000);
}

Test(bot_reachabilities, the_cuts_across_shafts_count_towards_the_limit_on_cells)
{
    const char *lifts = "";
    for (int i = 0; i < 40; i++) {
        const Box deck = {{-600, -100, 200 + 4 * i}, {600, 100, 208 + 4 * i}};
        lifts = JOIN(lifts, platform("func_plat", "\"height\" \"200\"\n", deck));
    }
    const AreaLimits limits = {.bodies = 100, .cells = 60, .areas = 1000};
    const MapSpace *space = space_of(hall("", lifts));
    const Workers workers = {1};
    cr_expect(areas_build_within(test_arena(), space, AREAS_LIKE_BSPC, &workers, limits).aas);
    cr_expect(areas_build_within(test_arena(), space, AREAS_FOR_BOTS, &workers, limits).outcome ==
              AREAS_TOO_INTRICATE);
}

Test(bot_reachabilities, a_hook_is_made_only_on_request_and_holds_in_a_wall)
{
    const char *tower = block(500, 640, 150);
    expect_lacks(crossings(for_bots(tower, ""), 400, 1), "grapple");
    style = AREAS_FOR_GRAPPLING_BOTS;
    const Aas *aas = areas_of(space_of(hall(tower, "")), 1);
    const AasReachability *hook = find(aas, TRAVEL_GRAPPLE);
    cr_expect(fabs(hook->end.x - HALL.high.x) < 1, "it holds at %s", point_text(hook->end));
    cr_expect(&aas->areas[hook->to] == area_of(aas, 600, 0, 175));
}

// Areas

Test(bot_reachabilities, a_bare_room_has_a_link)
{
    const Aas *aas = for_bots("", "");
    const AasArea *floor = area_of(aas, 0, 0, 25);
    cr_expect(floor->reachability_count == 1 && floor->cluster == 1);
    const Aas *stepped = for_bots(block(15, 640, 8), "");
    for (uint32_t i = 1; i < stepped->area_count; i++) {
        const AasArea *area = &stepped->areas[i];
        for (uint32_t j = 0; j < area->reachability_count; j++)
            cr_expect(stepped->reachabilities[area->first_reachability + j].to != i);
    }
}

Test(bot_reachabilities, a_suspended_item_out_of_reach_is_no_goal)
{
    const char *item = entity("item_quad", "\"origin\" \"0 0 200\"\n\"spawnflags\" \"1\"\n");
    cr_expect(area_of(for_bots("", item), 0, 0, 150)->reachability_count == 0);
}

Test(bot_reachabilities, trim_on_a_floor_leaves_no_sliver_under_items)
{
    const char *trim = brush("wall", (Box){{-600, -100, 0}, {500, 100, 0.125}});
    const Aas *aas = for_bots(trim, "");
    cr_expect(area_of(aas, 600, 0, 24.2)->flags & AREA_IS_GROUNDED);
    cr_expect(area_of(aas, 600, 0, 24.2) == area_of(aas, 0, 0, 24.2));
}

// Its top is not quite level, and so is not rounded.
static const char *tilted_trim(double x, double y)
{
    const char *level = brush("wall", (Box){{x - 600, y - 70, 0}, {x, y, 0.25}});
    const char *top = strstr(level, text_of("( %g %g 0.25 ) ( %g %g 0.25 )", x, y, x, y + 1));
    cr_assert(top != NULL, "%s", level);
    return text_of("%.*s( %g %g 0.25 ) ( %g %g 0.26 ) ( %g %g 0.25 )%s", (int)(top - level), level,
                   x, y, x, y + 1000, x + 1000, y, strstr(top, " wall"));
}

Test(bot_reachabilities, an_item_over_a_sliver_of_floor_can_be_reached_and_left)
{
    Random random = {1};
    size_t aloft = 0;
    for (int round = 0; round < 40; round++) {
        const char *brushes = "";
        for (int i = 0; i < 3; i++) {
            const double x = (double)random_below(&random, 900) - 400;
            const double y = (double)random_below(&random, 200) - 80;
            const Vec3 lamp = {x + 60, -y, 100};
            brushes =
                JOIN(brushes, tilted_trim(x, y), brush("wall", box_grown((Box){lamp, lamp}, 8)));
        }
        const Aas *aas = for_bots(brushes, marker("item_health", 540, 30));
        const AasArea *goal = area_of(aas, 540, 0, 24.4);
        aloft += !(goal->flags & AREA_IS_GROUNDED);
        cr_expect(goal->reachability_count > 0, "round %d", round);
    }
    cr_expect(aloft > 0);
}

Test(bot_reachabilities, a_long_border_is_crossed_in_several_places_unless_an_item_lies_by_it)
{
    const Aas *bare = for_bots(JOIN(block(15, 400, 8), block(400, 640, 16)), "");
    cr_expect(count_from(bare, area_of(bare, -100, 0, 25), TRAVEL_WALK) >= 3);
    const Aas *stocked = for_bots(block(15, 640, 8), "");
    cr_expect(count_from(stocked, area_of(stocked, -100, 0, 25), TRAVEL_WALK) == 1);
}

Test(bot_reachabilities, a_slot_in_the_floor_is_a_last_resort)
{
    const Aas *aas = for_bots(pit(4, 8, 8), "");
    const AasArea *from = area_of(aas, -100, 0, 33);
    cr_assert(from->reachability_count > 0);
    for (uint32_t i = 0; i < from->reachability_count; i++) {
        const AasReachability *reach = &aas->reachabilities[from->first_reachability + i];
        cr_expect(&aas->areas[reach->to] != area_of(aas, 0, 0, 25) || reach->time > 300);
    }
}

Test(bot_reachabilities, a_roof_keeps_only_a_way_down)
{
    const char *roof = brush("wall", (Box){{-100, -40, 300}, {100, 40, 316}});
    const Aas *aas = for_bots(roof, "");
    const AasArea *top = area_of(aas, 0, 0, 341);
    cr_expect(top->reachability_count == 1 && count_from(aas, top, TRAVEL_LEDGE) == 1);
    const Aas *with_prize = for_bots(roof, marker("item_health", 0, 340));
    cr_expect(area_of(with_prize, 0, 0, 341)->reachability_count > 1);
}

Test(bot_reachabilities, a_bot_who_is_trapped_above_a_pit_jumps_in)
{
    const char *floors = JOIN(block(-640, -400, 400), block(400, 640, 400), block(-40, 40, 100));
    const char *pit = entity("trigger_hurt", slab("common/trigger", -400, 400, 0, 16));
    const Aas *aas = for_bots(floors, pit);
    const AasArea *trap = area_of(aas, 0, 0, 125);
    cr_assert(trap->reachability_count == 1);
    const AasReachability *way = &aas->reachabilities[trap->first_reachability];
    cr_expect(way->type == TRAVEL_LEDGE && way->end.z < 100);
    cr_expect(&aas->areas[way->to] == area_of(aas, -600, 0, 425));
}

Test(bot_reachabilities, a_trapped_bot_is_not_left_with_only_a_grapple)
{
    style = AREAS_FOR_GRAPPLING_BOTS;
    const char *pit = entity("trigger_hurt", slab("common/trigger", -500, 500, 0, 16));
    const char *floors = JOIN(block(-640, -500, 300), block(500, 640, 300), block(-40, 40, 100));
    const Aas *aas = areas_of(space_of(hall(floors, pit)), 1);
    cr_expect(count_from(aas, area_of(aas, 0, 0, 125), TRAVEL_LEDGE) == 1);
}

Test(bot_reachabilities, a_portal_that_no_route_uses_is_not_called_one_sided)
{
    style = AREAS_FOR_BOTS;
    const char *attic =
        JOIN(slab("wall", -300, 300, 300, 316), slab("common/clusterportal", -8, 8, 316, 512));
    const MapSpace *space = space_of(hall(attic, ""));
    AreaGraph graph;
    cr_assert(area_graph_build(test_arena(), areas_of(space, 1), &graph));
    const PortalVerdicts verdicts = portals_judge(test_arena(), space, &graph);
    cr_assert(verdicts.count == 1);
    cr_expect(verdicts.items[0].cause == PORTAL_IS_UNUSED, "it is %d", verdicts.items[0].cause);
}

// Whole maps

Test(bot_reachabilities, each_has_a_length_and_starts_in_its_area_on_any_number_of_threads)
{
    style = AREAS_FOR_GRAPPLING_BOTS;
    for (uint64_t seed = 0; seed < 6; seed++) {
        const MapSpace *space = space_of(cluttered_hall(seed));
        const Aas *aas = areas_of(space, 1);
        const Aas *again = areas_of(space, 5);
        cr_assert(aas->reachability_count == again->reachability_count);
        cr_assert(aas->reachability_count > 200);
        for (const AasArea *area = aas->areas; area < aas->areas + aas->area_count; area++) {
            for (uint32_t i = area->first_reachability;
                 i < area->first_reachability + area->reachability_count; i++) {
                const AasReachability *reach = &aas->reachabilities[i];
                cr_expect(is_same_reachability(reach, &again->reachabilities[i]));
                cr_expect(vec3_distance(reach->start, reach->end) >= 1);
                cr_expect(box_holds(box_grown(area->bounds, 1), reach->start),
                          "seed %d: %s from %s", (int)seed, travel_name(reach->type),
                          point_text(reach->start));
            }
        }
    }
}

Test(bot_reachabilities, the_file_keeps_ladders_and_no_other_face)
{
    const char *ladder = brush("ladder", (Box){{15, -16, 0}, {31, 16, 192}});
    const Aas *built = for_bots(JOIN(ladder, block(31, 640, 192)), pad(-300, -20));
    Buffer out = {.memory = test_arena()->memory};
    cr_assert(aas_file_build(test_arena(), built, &out) == NULL);
    Aas read;
    cr_assert(aas_read(test_arena(), buffer_finish(&out, test_arena()), &read) == NULL);
    cr_expect(read.version == 5 && read.area_count == built->area_count &&
              read.reachability_count == built->reachability_count);
    cr_assert(read.face_count > 1);
    for (uint32_t i = 1; i < read.face_count; i++) {
        const AasFace *face = &read.faces[i];
        cr_expect(face->flags & FACE_LADDER && read.planes[face->plane].normal.z == 0);
        cr_expect(fabs(plane_offset(read.planes[face->plane], face_corner(&read, face, 1))) < 0.01);
    }
    Random random = {1};
    for (int i = 0; i < 1000; i++) {
        const Vec3 point = {(double)random_below(&random, 1280) - 639.7,
                            (double)random_below(&random, 256) - 127.7,
                            (double)random_below(&random, 512) + 0.3};
        cr_expect(area_at(&read, point) == area_at(built, point));
    }
}

Test(bot_reachabilities, running_out_of_memory_is_a_clean_failure)
{
    const char *lift =
        platform("func_plat", "\"height\" \"120\"\n", (Box){{0, -48, 112}, {63, 48, 128}});
    const MapSpace *space = space_of(hall(pit(96, 64, 128), JOIN(pad(-500, -500), lift)));
    bool is_done = false;
    for (size_t call = 1; !is_done; call++) {
        Budget budget = {.failing_call = call};
        Memory memory = {.reallocate = fail_once, .user = &budget};
        Arena arena = {.memory = &memory};
        Buffer out = {.memory = &memory};
        const Aas *aas = areas_build(&arena, space, AREAS_FOR_GRAPPLING_BOTS, &(Workers){1}).aas;
        cr_assert((aas != NULL) == !memory.exhausted);
        cr_assert(!aas || aas_file_build(&arena, aas, &out) == NULL || memory.exhausted);
        is_done = !memory.exhausted;
        buffer_free(&out);
        arena_free(&arena);
        cr_assert(budget.live_blocks == 0);
    }
}
