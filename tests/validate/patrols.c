#include "tests/support/patrols.h"
#include "tests/support/configs.h"

SUITE(patrol_rules);

#define RANGE(first, last, cap) \
    "{'MinPlayers': " #first ", 'MaxPlayers': " #last ", 'MaxPatrols': " #cap "}"

static const char *rules_in(const char *operands)
{
    return shell(text_of("muster check --format gcc %s | sed -E 's/.*\\[(patrol.)?(.*)\\]$/\\2/' | "
                         "paste -sd ' ' | tr -d '\\n'",
                         operands))
        .out;
}

static const char *in_text(const char *text)
{
    return rules_in(write_file("AIPatrolSettings.json", json_of(text)));
}

static const char *in_patrol(const char *members)
{
    return in_text(patrol_settings("", NULL, members));
}

static const char *in_file(const char *members)
{
    return in_text(patrol_settings(members, NULL, ""));
}

static const char *in_categories(const char *categories)
{
    return in_text(patrol_settings("", categories, ""));
}

static const char *said_of(const char *members, const char *categories, const char *patrols)
{
    write_file("a.json", patrol_settings(members, categories, patrols));
    return shell("muster check a.json").out;
}

Test(patrol_rules, types_are_judged_by_what_the_game_loads)
{
    expect_cases(in_patrol, {"'Persist': false, 'Chance': 1e0", ""},
                 {"'NumberOfAI': 2.5", "wrong-type"}, {"'NumberOfAI': 4294967297", "wrong-type"},
                 {"'Chance': 1e999", "wrong-type"}, {"'Chance': true", "wrong-type"},
                 {"'Faction': 3", "wrong-type"}, {"'Faction': null", "wrong-type"},
                 {"'Units': 'eAI_SurvivorM_Boris'", "wrong-type"}, {"'Units': [1]", "wrong-type"},
                 {"'Units': null", "odd-type"}, {"'UnlimitedReload': true", "odd-type"},
                 {"'Waypoints': {}", "wrong-type"}, {"'NumberOfAI': 2000000", "input/limit"},
                 {"'MaxDistRadius': '60'", "wrong-type"});
    expect_cases(in_file, {"'Patrols': [null]", "wrong-type"}, {"'Patrols': {}", "wrong-type"},
                 {"'m_Version': '32'", "wrong-type"});
    expect_cases(in_text, {"[]", "wrong-type"}, {"", "json/syntax"});
    expect_cases(in_categories, {"'Global': " RANGE(0, 0, 3), "wrong-type"},
                 {"'Global': [" RANGE(0, 9, 3) ", null]", "wrong-type"},
                 {"'Global': [" RANGE(0, '9', 3) "]", "wrong-type"});
}

Test(patrol_rules, numbers_have_their_ranges_at_each_level)
{
    expect_cases(
        in_patrol, {"'AccuracyMin': -2, 'DespawnRadius': -2.2, 'MaxDistRadius': 0", ""},
        {"'AccuracyMax': 80", "out-of-range"}, {"'Chance': -1", "out-of-range"},
        {"'RespawnTime': -3", "out-of-range"}, {"'Persist': -1, 'Name': 'a'", "out-of-range"},
        {"'HeadshotResistance': 2", "out-of-range"}, {"'UnlimitedReload': 32", "out-of-range"},
        {"'DefaultLookAngle': 270", "out-of-range"}, {"'DespawnTime': 1e10", "out-of-range"},
        {"'FormationLooseness': -1", "out-of-range"},
        {"'EnableFlankingOutsideCombat': 2", "out-of-range"});
    expect_cases(in_file, {"'AccuracyMin': -1", ""}, {"'DespawnTime': -1", "out-of-range"},
                 {"'MaxDistRadius': -1", "out-of-range"}, {"'RespawnTime': -2", "out-of-range"});
    expect_contains(said_of("", NULL, "'Chance': 25"), "for 25%, write 0.25");
}

Test(patrol_rules, one_mistake_in_a_key_gives_one_finding)
{
    expect_cases(in_patrol, {"'Chance': ~, 'chance': 1", "unknown-key"},
                 {"'Chance': ~, 'Chanse': 1", "unknown-key"},
                 {"'Chance': ~, 'Speed': ~", "missing-key"}, {"'Enabled': 1", "unknown-key"});
    expect_cases(in_file, {"'$schema': 'x'", ""}, {"'m_Version': ~", "no-version"},
                 {"'m_Version': 40, 'Novelty': 1", ""},
                 {"'m_Version': 40, 'enabled': 1", "unknown-key"},
                 {"'ObjectPatrols': []", "stale-key"}, {"'m_Version': 19", "stale-key"});
    expect_contains(said_of("'Chance': 1", NULL, ""), "it belongs in a patrol");
    expect_contains(said_of("", NULL, "'Speed': ~, 'Chance': ~"),
                    "without Chance, it never spawns");
    expect_contains(said_of("'m_Version': 23", NULL, "'FormationScale': 2"),
                    "is lost when the mod");
    expect_contains(said_of("'m_Version': 4", NULL, ""), "Patrols is not read before version 5");
}

Test(patrol_rules, names_are_matched_as_the_mod_matches_them)
{
    expect_cases(in_patrol, {"'LootingBehaviour': ' DEFAULT |UPGRADE| ', 'Formation': ''", ""},
                 {"'LootingBehaviour': 'DEFAULT | FOODS | clothing'", "unknown-name unknown-name"},
                 {"'Behaviour': 'HALT '", "unknown-name"}, {"'Behaviour': ''", "unknown-name"},
                 {"'UnderThreatSpeed': 'RUN'", "unknown-name"},
                 {"'Formation': 'Line'", "unknown-name"},
                 {"'WaypointInterpolation': 'catmullrom'", "unknown-name"},
                 {"'Faction': 'east'", "name-case"}, {"'Faction': ''", "unknown-faction"},
                 {"'Behaviour': 'H\\u0041LT'", ""}, {"'Behaviour': 'MIXED'", "no-effect"});
    expect_contains(said_of("", NULL, "'Speed': 'SPRNT'"), "did you mean 'SPRINT'?");
}

Test(patrol_rules, a_fault_that_patrols_inherit_is_reported_once)
{
    expect_text(in_text(patrol_settings("'MinDistRadius': 850", NULL, ";;;;")), "radius-order");
    expect_text(in_text(patrol_settings("'MinDistRadius': 850", NULL, "'MinDistRadius': 0")), "");
    expect_text(in_text(patrol_settings("'AccuracyMin': 0.5", NULL, "'AccuracyMax': 0.4")),
                "min-above-max");
    expect_text(in_text(patrol_settings("'EnableFlankingOutsideCombat': 1", NULL,
                                        "'EnableFlankingOutsideCombat': 0")),
                "no-effect");
    expect_contains(said_of("", NULL, "'MaxDistRadius': 60"), "inherits MinDistRadius from here");
}

Test(patrol_rules, routes_and_objects)
{
    expect_cases(
        in_patrol, {"'Waypoints': ~", "no-start"}, {"'Waypoints': [[0, 0, 0]]", "no-start"},
        {"'Waypoints': [[1, 2, 3], [0, 0, 0]]", "odd-waypoint"},
        {"'Waypoints': [1, 2, 3]", "bad-waypoint"}, {"'Waypoints': ['1 2 3']", "bad-waypoint"},
        {"'Waypoints': [[1, 2]]", "bad-waypoint"}, {"'Waypoints': [[1, 2, 1e20]]", "bad-waypoint"},
        {"'ObjectClassName': 'Barn', 'Waypoints': [[0, 0, 0]]", ""},
        {"'ObjectClassName': 'Barn'", "odd-waypoint"},
        {"'Waypoints': ~, 'ObjectClassName': 'Barn', 'Persist': 1", "persistence"},
        {"'Waypoints': ~, 'ObjectClassName': 'Barn';;'Waypoints': ~, 'ObjectClassName': 'BARN'",
         "shadowed-object"},
        {"'Name': 'a', 'Persist': 1;;'Name': 'a';;'Name': 'b', 'Persist': 1", ""},
        {"'Name': 'a', 'Persist': 1;;'Name': 'a', 'Persist': 1", "persistence"});
}

Test(patrol_rules, ranges_are_judged_by_what_they_come_to)
{
    expect_cases(
        in_categories, {"'Global': [" RANGE(11, -1, 2) "," RANGE(1, 10, 5) "]", ""},
        {"'Global': [" RANGE(5, 255, 5) "]", "range-gap"}, {"'Global': [" RANGE(0, 20, -1) "]", ""},
        {"'Global': [" RANGE(10, 20, 5) "," RANGE(0, 0, 2) "]", "range-overlap"},
        {"'Global': [" RANGE(0, 9, 5) "," RANGE(10, 0, 2) "," RANGE(5, 15, 1) "]",
         "range-shadowed"},
        {"'Global': [" RANGE(0, 9, 5) "," RANGE(20, 10, 2) "," RANGE(21, 0, 1) "]",
         "range-inverted"},
        {"'Global': [" RANGE(0, 2147483647, 5) "]", ""},
        {"'Global': [" RANGE(0, 9, 5) "," RANGE(10, 0, 0) "], 'Patrol': [" RANGE(0, 0, 5) "]", ""},
        {"'Global': [" RANGE(0, 9, 4) "," RANGE(10, 0, 0) "], 'Patrol': [" RANGE(0, 0, 5) "]",
         "cap-undercut"},
        {"'Patrol ': [" RANGE(0, 0, 5) "]", "category-case"},
        {"'Global': [" RANGE(0, 0, 5) "], 'Global': [" RANGE(0, 0, 6) "]", "duplicate-key"});
    expect_contains(said_of("", "'Global': [" RANGE(0, 15, 5) "," RANGE(20, 0, 2) "]", ""),
                    "holds with 16 to 19 players");
}

Test(patrol_rules, the_rest_is_checked_after_a_syntax_error)
{
    expect_text(in_patrol("'Speed': 'walk' 'Chance': 50"), "unknown-name json/comma out-of-range");
    expect_text(in_text("'LoadBalancingCategories': {'Global': [" RANGE(0, 30, 5) "]}"),
                "json/fragment range-end");
}

Test(patrol_rules, slips_in_names_are_fixed_and_nothing_else_changes)
{
    const char *global = "'%s': [" RANGE(0, 0, 9) "], 'Roads': [" RANGE(0, 0, 2) "]";
    write_file("a.json",
               patrol_settings("", text_of(global, "global"),
                               "'Speed': 'walk', 'Behaviour': 'HALT ', 'Faction': 'EAST', "
                               "'LootingBehaviour': 'DEFAULT | food', 'name': 'x', "
                               "'LoadBalancingCategory': 'roads '"));
    cr_expect(shell("muster check --fix a.json").status == 0);
    expect_text(read_file("a.json").start,
                patrol_settings("", text_of(global, "Global"),
                                "'Speed': 'WALK', 'Behaviour': 'HALT', 'Faction': 'East', "
                                "'LootingBehaviour': 'DEFAULT | FOOD', 'Name': 'x', "
                                "'LoadBalancingCategory': 'Roads'"));
}

static void write_server(const char *root, const char *patrol)
{
    write_file(text_of("%s/mpmissions/isle/expansion/settings/AIPatrolSettings.json", root),
               patrol_settings("", "'Global': [" RANGE(0, 30, 5) "]", patrol));
}

Test(patrol_rules, the_servers_slots_factions_and_loadouts_count)
{
    write_server("a", "'Faction': 'Gorka', 'Loadout': 'Snipr';;'Loadout': 'PoliceLoadout'");
    expect_text(rules_in("a"), "range-end unknown-faction");
    expect_contains(shell("muster check a").err, "Not checked: the patrols' loadouts");

    write_file("a/serverDZ.cfg",
               "hostname = \"x\"; // maxPlayers = 90;\r\nmaxPlayers = 30; // all\r\n");
    write_file("a/profiles/ExpansionMod/Loadouts/Sniper.json", "{}");
    expect_text(rules_in("a"), "unknown-faction missing-file");
    expect_contains(shell("muster check a").out, "did you mean 'Sniper'?");
    expect_text(rules_in("a/mpmissions/isle/expansion/settings/*.json"), "unknown-faction");

    write_server("b", "'Loadout': 'Medic'");
    expect_text(rules_in("."), "unknown-faction missing-file range-end");
    write_file("a/muster.conf", "slots = 60; factions = [\"Gorka\"];");
    expect_text(rules_in("a"), "range-end missing-file");
    write_file("a/muster.conf", "slots = 0.5;");
    expect_text(rules_in("a"), "input/settings");
}

Test(patrol_rules, settings_are_known_by_their_name_or_their_keys)
{
    const char *faulty = patrol_settings("", NULL, "'Chance': 50");
    write_file("tree/backup.JSON", faulty);
    write_file("tree/quests.json", json_of("{'m_Version': 3, 'Patrols': [{'Id': 1},]}"));
    write_file("tree/market.json", "not JSON");
    expect_text(rules_in("tree"), "out-of-range");
    expect_text(rules_in("tree/quests.json"), "json/comma");
    expect_text(rules_in(write_file("AIPatrolSettings.json.bak", faulty)), "out-of-range");
    expect_text(rules_in("- < tree/backup.JSON"), "out-of-range");
}

Test(patrol_rules, a_guess_at_one_value_gives_no_finding_about_another)
{
    expect_text(in_patrol("'MaxDistRadius': 1,000"), "json/decimal-comma");
    expect_text(
        in_categories(
            "'Global': [{'MinPlayers': 0, 'MaxPlayer': 9, 'MaxPatrols': 3}," RANGE(10, 0, 2) "]"),
        "unknown-key");
    expect_text(in_patrol("'Waypoints': ~, 'ObjectClassName': 'Barn '"), "no-effect");
    expect_text(in_text(patrol_settings("", "", "'LoadBalancingCategory': 'Military'")),
                "unknown-category");
}

Test(patrol_rules, no_fix_changes_what_a_file_means)
{
    const char *const texts[] = {patrol_settings("", "'patrol': [" RANGE(0, 0, 1) "]",
                                                 "'LoadBalancingCategory': 'patrol';;"),
                                 patrol_settings("", NULL, "'Waypoints': [[100,5 5,5 100,5]]")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        shell(text_of("muster check --fix %s", write_file("a.json", texts[i])));
        expect_text(read_file("a.json").start, texts[i]);
    }
}

Test(patrol_rules, the_diff_shows_all_that_fixing_does)
{
    write_file("a.json", patrol_settings("", NULL, "'Speed': ~, 'speed': 'walk'"));
    expect_contains(shell("muster check --diff a.json").out, "+\"Speed\": \"WALK\"");
    expect_contains(shell("muster check --diff - < a.json").out, "+\"Speed\": \"WALK\"");
}

static const char *old_file(size_t patrols)
{
    const char *text = patrol_settings("'m_Version': 22", "", repeated(";;", patrols - 1));
    return write_file("AIPatrolSettings.json", text);
}

Test(patrol_rules, an_old_file_is_told_of_the_caps_that_it_gets_if_they_matter)
{
    expect_text(rules_in(old_file(5)), "");
    expect_text(rules_in(old_file(6)), "built-in-caps");
    expect_contains(shell("muster check .").out, "'Patrol' allows 5 of its 6 patrols");
    write_file("muster.conf", "slots = 60;");
    expect_text(rules_in(old_file(1)), "built-in-caps");
    expect_contains(shell("muster check .").out, "from 51 players on");
}

Test(patrol_rules, a_loadout_is_found_in_any_letter_case_among_any_number)
{
    write_file("AIPatrolSettings.json",
               patrol_settings("", NULL, "'Loadout': 'ЯГЕР';;'Loadout': 'FreshSpawnLoadout'"));
    for (int i = 0; i < 1100; i++) write_file(text_of("Loadouts/%d.json", i), "{}");
    write_file("Loadouts/ягер.json", "{}");
    expect_text(rules_in("."), "name-case");
}
