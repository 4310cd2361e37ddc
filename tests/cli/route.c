#include "parser/map/bsp.h"
#include "tests/runtime/nav_plans.h"
#include "tests/support/map_files.h"

SUITE(route);

// Areas 1 to 5, then 6 to 10.
static const char plan[] = "..D.4\n"
                           ".~~.#\n";

static void write_arena(void)
{
    const EntityPair pairs[][3] = {
        {{STR("classname"), STR("worldspawn")}},
        {{STR("classname"), STR("info_player_deathmatch")}, {STR("origin"), STR("32 32 24")}},
        {{STR("classname"), STR("info_player_deathmatch")}, {STR("origin"), STR("32  96 24")}},
        {{STR("classname"), STR("item_quad")}, {STR("origin"), STR("288 32 50")}},
        {{STR("classname"), STR("target_position")},
         {STR("origin"), STR("224 32 24")},
         {STR("targetname"), STR("Hall\x1b")}},
        {{STR("classname"), STR("func_door")},
         {STR("origin"), STR("160 32 24")},
         {STR("model"), STR("*1")}},
    };
    Entity entities[COUNT_OF(pairs)];
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        entities[i] = (Entity){.pairs = pairs[i], .pair_count = COUNT_OF(pairs[i])};
    const Level level = {
        .is_compiled = true, .entities = entities, .entity_count = COUNT_OF(pairs)};
    write_bytes("a.mcb", plan_bundle(plan_areas(plan), &level, true));
}

static const char *route(const char *words)
{
    const Outcome outcome = shell(text_of("muster route a.mcb %s", words));
    return text_of("%s%sstatus %d", outcome.out, outcome.err, outcome.status);
}

Test(route, it_lists_each_move_between_two_entities)
{
    write_arena();
    expect_text(route("info_player_deathmatch item_quad --allow rocket-jump"),
                "From info_player_deathmatch:1 of 2, in area 1, at 32,32,24\n"
                "To   item_quad, in area 5, at 288,32,64\n"
                "\n"
                "Seconds  Move         Into area  At        Landing at\n"
                "   0.15  walk                 2  64,32,0\n"
                "   0.37  walk                 3  128,32,0\n"
                "   0.59  walk                 4  192,32,0\n"
                "   5.80  rocket-jump          5  256,32,0  256,32,64\n"
                "\n"
                "The fastest route takes 5.80 s: 296 units, through 5 areas.\n"
                "status 0");
}

Test(route, ends_are_areas_points_or_names)
{
    write_arena();
    expect_contains(route("1 4 --format json"), "{\"time\":56,\"areas\":[1,2,3,4],");
    expect_contains(route("-9,32,5 4 --format json"), "\"areas\":[1,2,3,4],");
    expect_contains(route("INFO_PLAYER_DEATHMATCH:2 1 --format json"), "\"areas\":[6,1],");
    expect_contains(route("1 'hall\x1b' --format json"), "\"areas\":[1,2,3,4],");
    expect_lacks(route("1 'hall\x1b'"), "\x1b");
    expect_contains(route("4 4 --format json"), "{\"time\":1,\"areas\":[4],");
}

Test(route, no_route_is_a_result_and_says_what_would_give_one)
{
    write_arena();
    expect_contains(route("1 5 --format json"), "{\"time\":null,\"areas\":[],");
    expect_contains(route("1 5"), "There is one with --allow rocket-jump.\nstatus 0");
    expect_contains(route("1 4 --off func_door --avoid water"), "with --allow water.");
    expect_contains(route("1 4 --off func_door --off 8"), "past what is off");
    expect_contains(route("1 10"), "No link leads into area 10");
}

Test(route, a_wrong_word_is_named)
{
    write_arena();
    expect_contains(route("1 11"),
                    "there is no area 11; the map has 10, numbered from 1\nstatus 2");
    expect_contains(route("1 item_qaud"), "did you mean 'item_quad'?");
    expect_contains(route("1 item_quad:2"), "the map has 1,");
    expect_contains(route("1 1,2"), "a point is three numbers");
    expect_contains(route("1 1,2,3,4"), "a point is three numbers");
    expect_contains(route("1 9000,0,0"), "nowhere for a bot");
    expect_contains(route("1 2 --avoid teleprot"), "did you mean 'teleport'?");
    expect_contains(route("1 ''"), "status 2");
    write_file("a.cpp", "class A {};");
    expect_contains(shell("muster route a.cpp 1 2").err, "there is no map");
}

Test(route, a_map_gives_the_same_route_from_any_of_its_forms)
{
    const Str bsp =
        small_bsp(WORLDSPAWN "}\n{\n\"classname\" \"item_quad\"\n\"origin\" \"9 0 0\"\n}\n");
    write_bytes("a.bsp", bsp);
    const Outcome bare = shell("muster route a.bsp 1 2");
    cr_expect(bare.status == 1);
    expect_contains(bare.err, "encloses no space");

    Level level;
    cr_assert(!bsp_read(test_arena(), bsp, STR(""), &level, NULL));
    write_bytes("a.aas", small_aas(5, level.checksum));
    write_pk3("b.pk3", {"maps/b.bsp", bsp}, {"maps/b.aas", small_aas(4, level.checksum)});
    cr_assert(shell("muster compile a.bsp -o a.mcb").status == 0);
    const char *from_bundle = shell("muster route a.mcb item_quad 2").out;
    expect_contains(from_bundle, "The fastest route takes");
    expect_text(shell("muster route a.bsp item_quad 2").out, from_bundle);
    expect_text(shell("muster route a.aas item_quad 2").out, from_bundle);
    expect_text(shell("muster route b.pk3 item_quad 2").out, from_bundle);
    expect_contains(shell("muster inspect a.mcb").out, "map a: 2 areas, 2 links");
}

Test(route, a_door_of_a_map_that_was_never_compiled_closes_from_wall_to_wall)
{
    const char *door = "{\n\"classname\" \"func_door\"\n{\n"
                       "( 300 0 0 ) ( 300 1 0 ) ( 300 0 1 ) common/caulk 0 0 0 1 1\n"
                       "( 316 0 0 ) ( 316 0 1 ) ( 316 1 0 ) common/caulk 0 0 0 1 1\n"
                       "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) common/caulk 0 0 0 1 1\n"
                       "( 0 512 0 ) ( 1 512 0 ) ( 0 512 1 ) common/caulk 0 0 0 1 1\n"
                       "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) common/caulk 0 0 0 1 1\n"
                       "( 0 0 192 ) ( 0 1 192 ) ( 1 0 192 ) common/caulk 0 0 0 1 1\n}\n}\n";
    write_file("a.map",
               text_of("%s%s", read_file(SOURCE_FOLDER "/examples/halls.map").start, door));
    const char *route = "muster route a.map info_player_deathmatch item_armor_body --format json";
    expect_lacks(shell(route).out, "\"time\":null");
    expect_contains(shell(text_of("%s --off func_door", route)).out, "\"time\":null");
}
