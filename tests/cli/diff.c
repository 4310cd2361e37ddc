#include "tests/support/patrols.h"
#include "tests/support/support.h"

SUITE(diff);

#define NOTHING "Nothing changes in effect.\n"

static const char *difference(const char *extension, const char *old, const char *new)
{
    write_file(text_of("old.%s", extension), old);
    write_file(text_of("new.%s", extension), new);
    const Outcome outcome = shell(text_of("muster diff old.%s new.%s", extension, extension));
    cr_expect(outcome.status == 0, "%s", outcome.err);
    return outcome.out;
}

static const char *of_patrols(const char *old, const char *new)
{
    return difference("json", patrol_settings("", NULL, old), patrol_settings("", NULL, new));
}

// Patrol settings

Test(diff, another_way_to_say_the_same_is_no_change)
{
    expect_text(of_patrols("'NumberOfAI': -4, 'RespawnTime': 900.0, 'Chance': 0.1, "
                           "'LootingBehaviour': 'FOOD | UPGRADE', 'LootDropOnDeath': 'a.json'",
                           "'LootDropOnDeath': 'a', 'LootingBehaviour': 'UPGRADE|FOOD', "
                           "'Chance': 0.10000000149011612, 'NumberOfAI': 1, 'NumberOfAIMax': 4, "
                           "'LoadBalancingCategory': 'Patrol'"),
                NOTHING);
    expect_text(difference("json", patrol_settings("", "'Global': [{'MaxPatrols': 2}]", ""),
                           patrol_settings("",
                                           "'Global': [{'MinPlayers': 9, 'MaxPatrols': 2}, "
                                           "{'MaxPlayers': 8, 'MaxPatrols': 2}], 'Idle': []",
                                           "")),
                NOTHING);
}

Test(diff, an_old_file_is_compared_after_its_upgrade)
{
    const char *out =
        difference("json", patrol_settings("'m_Version': 19", NULL, "'LoadoutFile': 'Rags'"),
                   patrol_settings("'m_Version': 20", "", "'LoadoutFile': 'Rags'"));
    expect_text(out, "Patrols >> #0\n  ~ Loadout: \"Rags\" -> \"\"\n\n1 change.\n");
}

Test(diff, an_inherited_change_is_counted_in_text_and_listed_in_json)
{
    const char *patrols = "'Name': 'a';;'Name': 'b';;'Name': 'c', 'RespawnTime': 5";
    expect_text(difference("json", patrol_settings("", NULL, patrols),
                           patrol_settings("'RespawnTime': 60", NULL, patrols)),
                "~ RespawnTime: 900 -> 60 (inherited by 2)\n\n"
                "1 change, and 2 more by inheritance, which --format json lists.\n");
    expect_contains(
        shell("muster diff old.json new.json --format json").out,
        json_of("{'changes':[{'path':'RespawnTime','old':900,'new':60},{'path':'Patrols "
                ">> a >> RespawnTime','old':900,'new':60,'inherited_from':'RespawnTime'}"));
    expect_contains(difference("json", patrol_settings("", NULL, "'RespawnTime': 5"),
                               patrol_settings("'RespawnTime': 60", NULL, "'RespawnTime': 5")),
                    NOTHING "The file's own RespawnTime goes from 900 to 60.");
}

#define AT(x) "'Waypoints': [[" #x ", 0, 50]]"

Test(diff, patrols_are_matched_by_name_or_place)
{
    const char *out = of_patrols(
        "'Name': 'moved', " AT(1) ";;'Name': 'was', " AT(2) ";;" AT(3) ";;'Speed': 'JOG', " AT(4),
        "'Faction': 'West', " AT(3) ";;'Name': 'is', " AT(2) ";;'Name': 'moved', " AT(9) ";;" AT(
            5));
    expect_contains(out,
                    "Patrols\n  - #3: 3 East soldiers at 4 50\n  + #3: 3 East soldiers at 5 50\n");
    expect_contains(out, "Patrols >> #0\n  ~ Faction: \"East\" -> \"West\"\n");
    expect_contains(out, "Patrols >> is\n  ~ Name: \"was\" -> \"is\"\n");
    expect_contains(out, "Patrols >> moved\n  ~ Waypoints: [[1, 0, 50]] -> [[9, 0, 50]]\n");
    expect_contains(out, "5 changes.\nThe patrols are in another order.");
}

Test(diff, caps_and_the_most_soldiers_are_given_by_players)
{
    expect_text(
        difference("json", patrol_settings("", "'Global': [{'MaxPatrols': 1}]", ";;"),
                   patrol_settings("", "'Global': [{'MaxPlayers': 9, 'MaxPatrols': 1}]", ";;")),
        "LoadBalancingCategories >> Global\n  ~ 10-255 players: 1 -> no limit\n\n"
        "Most patrols\n  ~ 10-255 players: 1 -> 2\n\n"
        "Most soldiers\n  ~ 10-255 players: 3 -> 6\n\n3 changes.\n");
}

Test(diff, servers_are_compared_with_their_slots_and_a_file_that_cannot_load_is_named)
{
    shell("cp -r '" SOURCE_FOLDER
          "/examples/server' a && cp -r a b && sed -i s/40/30/ b/serverDZ.cfg && "
          "sed -i 's/\"Enabled\": 1,/&,/' b/mpmissions/*/expansion/settings/AIPatrolSettings.json");
    expect_contains(shell("muster diff a b").out,
                    "~ Player slots: 40 -> 30\n\n1 change.\nThe game cannot load the new patrol");
}

#define PATROLS "/mpmissions/heath/expansion/settings/AIPatrolSettings.json"
#define AI "profiles/ExpansionMod/Settings/AISettings.json"
#define RATIONS "profiles/ExpansionMod/Loadouts/RationsLoadout.json"

// Between the example, in a, and its copy in b after a command has run there.
static const char *of_server_after(const char *command)
{
    const Outcome outcome =
        shell(text_of("rm -rf a b && cp -r '%s/examples/server' a && cp -r a b && "
                      "(cd b && %s) && muster diff a b",
                      SOURCE_FOLDER, command));
    cr_expect(outcome.status == 0, "%s", outcome.err);
    return outcome.out;
}

Test(diff, a_version_without_ai_settings_borrows_the_others)
{
    const char *out = of_server_after("rm " AI);
    expect_contains(out, "- " AI ": a file\n\n1 change.\nOnly the old version has an AISettings");
    expect_text(shell("muster diff a" PATROLS " a").out, NOTHING);
    expect_text(shell("muster diff a - <a" PATROLS).out, NOTHING);
}

Test(diff, a_change_in_ai_settings_is_shown_once)
{
    expect_text(of_server_after("sed -i s/0.35/0.25/ " AI),
                AI "\n  ~ AccuracyMin: 0.35 -> 0.25 (inherited by 7)\n\n"
                   "1 change, and 7 more by inheritance, which --format json lists.\n");
    expect_contains(shell("mv b/profiles b/config && muster diff a b").out,
                    "~ AccuracyMin: 0.35 -> 0.25 (inherited by 7)\n");
}

Test(diff, a_sound_loadout_that_includes_nothing_is_compared)
{
    expect_text(of_server_after("sed -i '0,/\"Chance\": 1.0/s//\"Chance\": 0.5/' " RATIONS),
                RATIONS "\n  ~ Chance: 1 -> 0.5\n\n1 change.\n");
    expect_text(of_server_after("rm " RATIONS), "- " RATIONS ": a file\n\n1 change.\n");
}

Test(diff, a_file_that_stops_loading_is_a_change)
{
    const char *const commands[] = {"sed -i '2s/,$//' " RATIONS, "echo '{{' >" RATIONS,
                                    "sed -i '1s/^/\xEF\xBB\xBF/' " RATIONS, "ln -sf gone " RATIONS};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_text(of_server_after(commands[i]),
                    "~ " RATIONS ": a file -> a file that cannot be loaded\n\n1 change.\n");
}

// Class configs

static const char *of_configs(const char *old, const char *new)
{
    return difference("cpp", old, new);
}

Test(diff, macros_order_case_and_restating_are_no_change)
{
    expect_text(
        of_configs("class A { x = 1; s = a; v[] = {1, 2}; class N { y = 1; }; };"
                   "class B: A { v[] += {3}; };",
                   "#define ONE 1.0\nclass Other; class a { v[] = {1, 2}; S = \"a\"; x = ONE;"
                   "class N { y = 1; }; }; class B: a { x = 1; v[] = {1, 2, 3};"
                   "class N: N {}; };"),
        NOTHING);
    shell("muster convert old.cpp --to bin -o a.bin; muster convert old.cpp --to json -o a.json");
    expect_text(shell("muster diff new.cpp a.bin").out, NOTHING);
    expect_text(shell("muster diff a.json new.cpp").out, NOTHING);
}

Test(diff, a_change_reaches_the_heirs_that_do_not_override_it)
{
    const char *heirs = "class B: A {}; class C: B {}; class D: B { x = 5; }; class E: D {};";
    expect_text(of_configs(text_of("class A { x = 1; }; %s", heirs),
                           text_of("class A { x = 2; }; %s", heirs)),
                "A\n  ~ x: 1 -> 2 (inherited by 2)\n\n"
                "1 change, and 2 more by inheritance, which --format json lists.\n");
    expect_contains(shell("muster diff old.cpp new.cpp --format json").out,
                    json_of("{'path':'C >> x','old':1,'new':2,'inherited_from':'A >> x'}]"));
}

Test(diff, another_base_changes_what_is_inherited)
{
    const char *bases =
        "class P { x = 1; class N { y = 1; }; }; class Q { z = 1; class N { y = 2; }; };";
    const char *out =
        of_configs(text_of("%s class A: P {};", bases), text_of("%s class A: Q {};", bases));
    expect_contains(out, "~ A: class A: P -> class A: Q\n");
    expect_contains(out, "  + z: 1\n");
    expect_contains(out, "  - x: 1\n");
    expect_contains(out, "A >> N\n  ~ y: 1 -> 2\n");
}

Test(diff, what_acts_on_a_config_that_is_not_loaded_counts)
{
    const char *out = of_configs("enum { K = 1 }; class A { v[] = {1}; };",
                                 "enum { K = 2 }; class A { v[] += {1}; delete Car; };");
    expect_contains(out, "  ~ v: [1] -> += {1}\n  + Car: deleted\n");
    expect_contains(out, "enum\n  ~ K: 1 -> 2\n");
}

Test(diff, a_list_shows_the_part_that_differs)
{
    expect_contains(of_configs("a[] = {1, 2, 3, 4, 5}; b[] = {p, q, r};",
                               "a[] = {1, 2, 9, 4, 5}; b[] = {p, r, s, t};"),
                    "~ a: [(2 same), 3, (2 same)] -> [(2 same), 9, (2 same)]\n"
                    "~ b: loses [\"q\"], gains [\"s\", \"t\"]\n");
}

Test(diff, a_class_that_holds_its_own_heir_and_a_long_chain_are_compared)
{
    const char *loop = "class P { x = 1; }; class Q { x = 2; };"
                       "class P { class N: P {}; }; class Q { class N: Q {}; };";
    expect_contains(
        of_configs(text_of("%s class A: P {};", loop), text_of("%s class A: Q {};", loop)),
        "  ~ x: 1 -> 2\n");

    Buffer chain = {.memory = test_arena()->memory};
    for (int i = 1; i <= 20000; i++)
        buffer_format(&chain, "class C%d: C%d { v%d = 1; };\n", i, i - 1, i);
    const char *heirs = buffer_finish(&chain, test_arena()).start;
    expect_contains(of_configs(text_of("class C0 { x = 1; }; %s", heirs),
                               text_of("class C0 { x = 2; }; %s", heirs)),
                    "(inherited by 20000)");
}

Test(diff, mods_are_compared_after_the_merge)
{
    write_file("a/one/config.cpp",
               "class CfgPatches { class one {}; class two { requiredAddons[] = "
               "{one}; }; }; class Car { seats = 4; speed = 90; };");
    write_file("b/z/config.cpp",
               "class CfgPatches { class one {}; }; class Car { seats = 2; speed = 80; };");
    write_file(
        "b/y/config.cpp",
        "class CfgPatches { class two { requiredAddons[] = {one}; }; }; class Car { seats = 4; };");
    write_file("a/trip/description.ext", "respawn = 1;");
    write_file("b/trip/description.ext", "respawn = 3;");
    expect_text(shell("muster diff a b/").out,
                "Car\n  ~ speed: 90 -> 80\n\n"
                "trip/description.ext\n  ~ respawn: 1 -> 3\n\n2 changes.\n");
}

// Other JSON

Test(diff, other_json_is_compared_by_keys_and_names_and_steam_ids_stay_out)
{
    const char *out = difference(
        "json",
        json_of("{'Admins': ['Ann'], 'Owner': 1, 'Sets': [{'ClassName': 'Hat', 'Chance': 1}, "
                "{'ClassName': 'Cap'}]}"),
        json_of("{'Sets': [{'ClassName': 'Cap'}, {'Chance': 0.5, 'ClassName': 'Hat'}], 'Admins': "
                "['Bob'], 'Owner': '76561190000000001'}"));
    expect_text(out, "Sets >> Hat\n  ~ Chance: 1 -> 0.5\n\n~ Admins: [(hidden)] -> [(hidden)]\n"
                     "~ Owner: 1 -> (hidden)\n\n3 changes.\n");
}

Test(diff, players_names_and_game_ids_stay_out)
{
    const char *out = difference(
        "json",
        json_of("{'m_OwnerName': 'Ann', 'Team': [{'Name': 'Cyd', 'Rank': 1}], "
                "'Admins': {'Dot': 1}, 'Last': 'AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA='}"),
        json_of("{'m_OwnerName': 'Bob', 'Team': [{'Name': 'Cyd', 'Rank': 2}], "
                "'Admins': {'Dot': 0}, 'Last': 'BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB='}"));
    expect_text(out,
                "~ m_OwnerName: (hidden) -> (hidden)\n\nTeam >> (hidden)\n  ~ Rank: 1 -> 2\n\n"
                "Admins\n  ~ (hidden): 1 -> 0\n\n~ Last: (hidden) -> (hidden)\n\n4 changes.\n");
}

Test(diff, what_cannot_be_compared_is_refused)
{
    write_file("a.json", patrol_settings("", NULL, ""));
    write_file("a.cpp", "class A {};");
    write_file("cut.cpp", "class A { class B {");
    shell("mkdir empty");
    const Outcome cut = shell("muster diff a.cpp cut.cpp");
    cr_expect(cut.status == 1 && !*cut.out);
    expect_contains(cut.err, "'cut.cpp' cannot be read past its errors");
    expect_contains(shell("muster diff a.json a.cpp").err, "so they cannot be compared");
    const char *const lines[] = {"a.json a.cpp", "a.cpp empty", "a.cpp gone.cpp", "- -", "a.cpp"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        cr_expect(shell(text_of("muster diff %s", lines[i])).status == 2, "%s", lines[i]);
}
