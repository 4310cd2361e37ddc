// A DayZ server's JSON other than patrol settings, and the references between its files.
#include "tests/support/configs.h"
#include "tests/support/patrols.h"

SUITE(server_files);

#define MOD "config/ExpansionMod/"
#define SETTINGS "mpmissions/isle/expansion/settings/"
#define PATROLS SETTINGS "AIPatrolSettings.json"
#define AI MOD "Settings/AISettings.json"
#define KIT(name) MOD "Loadouts/" name ".json"
#define CAMP(name) MOD "Quests/Objectives/AICamp/" name ".json"
#define TRAVEL(name) MOD "Quests/Objectives/Travel/" name ".json"
#define QUEST(name) MOD "Quests/Quests/" name ".json"
#define SPAWN                                                                                      \
    "'Faction': 'West', 'NumberOfAI': 1, 'Behaviour': 'HALT', 'Speed': 'WALK', 'CanBeLooted': 1, " \
    "'Chance': 1, 'MinDistRadius': -1, 'DespawnTime': -1, 'RespawnTime': -2, "                     \
    "'Waypoints': [[1, 2, 3]]"

static const char *put(const char *path, const char *text)
{
    return write_file(path, json_of(text));
}

static const char *rules_in(const char *path)
{
    return checked(as_rules, .paths = STRINGS(path));
}

static const char *output_of(const char *arguments)
{
    const Outcome outcome = shell(text_of("muster check %s", arguments));
    return text_of("%s%s", outcome.out, outcome.err);
}

static void put_camp(const char *path, const char *top, const char *spawn)
{
    put(path, text_of("{'ConfigVersion': 28, 'ObjectiveType': 8, %s, 'AISpawns': [{" SPAWN "%s}]}",
                      top, spawn));
}

Test(server_files, the_example_is_checked_whole_and_has_no_findings)
{
    expect_text(output_of("--notes '" SOURCE_FOLDER "/examples/server'"),
                "Checked 8 files: 0 errors, 0 warnings, 0 notes.\n");
}

// Which files

Test(server_files, only_the_json_of_the_mod_and_the_mission_is_read)
{
    static const char *const read[] = {
        MOD "Market/Food.json", SETTINGS "MapSettings.json", "mpmissions/isle/expansion/a/b/c.json",
        "mpmissions/isle/cfgEffectArea.json", "mpmissions/isle/cfgother.json"};
    put("config/OtherMod/Loadouts/Kit.json", "{'Shirts': [1,]}");
    put("mpmissions/isle/custom/notes.json", "no JSON");
    put("old/Kit.json", "{'InventoryCargo': 1}");
    for (size_t i = 0; i < COUNT_OF(read); i++) {
        put(read[i], "[1,]");
        expect_text(rules_in("."), "json/comma");
        put(read[i], "[1]");
    }
    expect_text(output_of("."), "Checked 5 files: 0 errors, 0 warnings.\n");
}

Test(server_files, a_file_is_known_from_within_its_folder)
{
    put(KIT("A"), "{'Sets': 1}");
    expect_contains(shell("cd " MOD "Loadouts && muster check A.json").out, "Sets must be");
    expect_contains(shell("cd " MOD "Loadouts && muster check").out, "Sets must be");
}

static const char *in_loose_file(const char *text)
{
    return rules_in(put("copy.json", text));
}

Test(server_files, a_named_file_is_known_by_its_keys)
{
    expect_cases(
        in_loose_file, {"{'InventoryCargo': [], 'Sets': 1}", "schema/wrong-type"},
        {"[{'InventoryCargo': [], 'Chance': 5}]", "schema/out-of-range"},
        {"{'AccuracyMin': 40, 'Vaulting': 1}", "schema/out-of-range"},
        {"{'ConfigVersion': 22, 'Objectives': [], 'Title': 1}", "schema/wrong-type"},
        {"{'ClassName': '', 'NPCLoadoutFile': '', 'Active': 2}", "schema/out-of-range"},
        {"{'ConfigVersion': 28, 'ID': 1, 'ObjectiveType': 9, 'Position': [1]}",
         "schema/bad-position"},
        {"{'ConfigVersion': 28, 'ID': 1, 'ObjectiveType': 8, 'AISpawns': {}}", "schema/wrong-type"},
        {"{'ConfigVersion': 28, 'ID': 1, 'ObjectiveType': 7, 'AISpawn': {" SPAWN
         ", 'Formation': 'X'}}",
         "patrol/unknown-name"},
        {"{'Sets': 1}", ""});
}

Test(server_files, patrols_under_another_name_are_one_error)
{
    static const char *const paths[] = {SETTINGS "AILocationSettings.json",
                                        SETTINGS "SafeZoneSettings.json", AI, KIT("A")};
    write_file(PATROLS, patrol_settings("", NULL, ""));
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_file(paths[i], patrol_settings("", NULL, "'Speed': 'x'"));
        expect_text(rules_in("."), "patrol/wrong-file");
        expect_text(rules_in(paths[i]), "patrol/wrong-file");
        remove(paths[i]);
    }
    write_file(SETTINGS "Backup.json", patrol_settings("", NULL, ""));
    expect_text(rules_in("."), "");
    remove(PATROLS);
    expect_contains(output_of("."), "warning[patrol/wrong-file]");
}

Test(server_files, a_broken_loadout_does_not_stop_limits_or_a_run)
{
    write_file(PATROLS, patrol_settings("", NULL, ""));
    put(KIT("A"), "{'Sets': [");
    cr_expect(shell("muster check .").status == 1);
    cr_expect(shell("muster limits . && muster run . --duration 10").status == 0);
}

// Loadouts

static const char *in_loadout(const char *members)
{
    put(KIT("Other"), "{}");
    return rules_in(put(KIT("A"), text_of("{%s}", members)));
}

Test(server_files, each_mistake_in_a_loadout_gives_one_finding)
{
    expect_cases(
        in_loadout, {"'Health': [{'Min': 70, 'Max': 100}]", "schema/out-of-range"},
        {"'Health': [{'Min': 0.5e1, 'Max': 0.699999988079071}]", "schema/out-of-range"},
        {"'Health': [{'Min': 0.5e-1, 'Max': 1.0}]", ""},
        {"'Health': {'Min': 0, 'Max': 1}", "schema/wrong-type"},
        {"'Sets': [{'SlotName': 'Body', 'Items': []}]", "loadout/misplaced"},
        {"'InventoryAttachments': [{'ClassName': 'Cap', 'Chance': 1, 'Sets': []}]",
         "loadout/misplaced"},
        {"'Sets': [{'ClassName': 'a'}]", "schema/missing-key"}, {"'Sets': [{}]", ""},
        {"'Sets': [{'Chanse': 1}, {'Chanse': 1}]", "schema/unknown-key"},
        {"'Quantity': {'Min': 5, 'Max': 9}, 'Sets': [{'Chance': 1, 'Quantity': {'Max': 9}}]",
         "loadout/quantity"},
        {"'Include': 'Other'", ""}, {"'Include': 'WestLoadout'", ""},
        {"'Include': 'Otter'", "patrol/missing-file"},
        {"'Include': 'Other.json'", "patrol/missing-file"}, {"'Include': 'A'", "loadout/cycle"},
        {"'Shirts': [], 'Pants': [], 'Loot': []", "schema/unknown-key"});
}

Test(server_files, slips_are_fixed_in_every_kind)
{
    put(KIT("A"), "{'include': 'B.json',}");
    put(KIT("B"), "{}");
    put_camp(CAMP("Cove"), "'id': 1", ", 'UnderThreatSpeed': 'RANDOM-NONSTATIC '");
    cr_expect(shell("muster check --strict --fix .").status == 0);
    expect_text(read_file(KIT("A")).start, json_of("{'Include': 'B'}"));
    expect_contains(read_file(CAMP("Cove")).start, "\"RANDOM_NONSTATIC\"");
}

Test(server_files, a_circle_of_includes_is_one_finding)
{
    enum { LENGTH = 300 };
    for (int i = 0; i < LENGTH; i++)
        put(text_of(KIT("K%d"), i), text_of("{'Include': 'K%d'}", (i + 1) % LENGTH));
    put(KIT("Left"), "{'Include': 'K7', 'Sets': [{'Chance': 1, 'Include': 'K7'}]}");
    expect_text(rules_in("."), "loadout/cycle");
    expect_text(reported(KIT("K5")), "loadout/cycle@" KIT("K5") ":1");
    expect_text(rules_in(KIT("Left")), "");
    put(KIT("K9"), "{}");
    expect_text(rules_in("."), "");
    put(KIT("K9"), "{'Sets': [{'Chance': 0.5, 'Include': 'K8'}]}");
    expect_contains(output_of("."), "warning[loadout/cycle]: 'K8' and 'K9' include each other");
}

Test(server_files, npcs_and_the_dynamic_ai_add_on_name_loadouts)
{
    put(KIT("A"), "{}");
    put(MOD "Quests/NPCs/N.json", "{'NPCLoadoutFile': 'B'}");
    put(MOD "AI/Spatial/SpatialSettings.json",
        "{'Group': [{'Spatial_Loadout': 'A.json', 'Spatial_ZoneLoadout': ['C.json'], 'x': 'D'}]}");
    expect_text(rules_in("."), "patrol/missing-file patrol/missing-file");
}

// AISettings.json

static const char *in_ai_settings(const char *members)
{
    return rules_in(put(AI, text_of("{%s}", members)));
}

Test(server_files, an_unknown_key_is_a_note_unless_it_is_a_slip)
{
    expect_cases(in_ai_settings, {"'Swimming': 1", "schema/newer-key"},
                 {"'AcuracyMin': 0.5", "schema/unknown-key"},
                 {"'Manners': 1, 'MannersLevel': 2", "schema/newer-key"},
                 {"'m_Version': 21, 'vaulting': 1", "schema/newer-version schema/unknown-key"},
                 {"'AccuracyMin': 0.9, 'AccuracyMax': 0.5", "patrol/min-above-max"},
                 {"'AccuracyMin': 40, 'AccuracyMax': 0.5", "schema/out-of-range"});
}

Test(server_files, patrols_inherit_from_their_own_server_s_ai_settings)
{
    write_file("a/" PATROLS, patrol_settings("'AccuracyMax': -1", NULL, "'AccuracyMin': 0.9"));
    write_file("b/" PATROLS, patrol_settings("'AccuracyMax': -1", NULL, "'AccuracyMin': 0.9"));
    put("a/" AI, "{'AccuracyMax': 0.5}");
    put("b/" AI, "{'AccuracyMax': 0.95}");
    expect_text(rules_in("."), "patrol/min-above-max");
    expect_contains(output_of("."), "--> a/" AI ":1:17");
    put("a/" AI, "{'AccuracyMax': 0.5,}");
    expect_text(rules_in("."), "json/comma");
}

// Quests

static const char *in_spawn(const char *members)
{
    write_file(PATROLS, patrol_settings("", NULL, ""));
    put(KIT("A"), "{}");
    put_camp(CAMP("Cove"), "'ID': 1", text_of(", %s", members));
    return rules_in(".");
}

Test(server_files, a_spawn_is_under_the_rules_of_patrols)
{
    expect_cases(in_spawn, {"'Loadout': 'A'", ""}, {"'Loadout': 'Nobody'", "patrol/missing-file"},
                 {"'Loadout': 'Namalsk_NAC'", "loadout/add-on"},
                 {"'LoadoutFile': 'A'", "patrol/stale-key"},
                 {"'Formation': 'WEDGE'", "patrol/unknown-name"},
                 {"'MaxDistRadius': 100", "patrol/radius-order"},
                 {"'LoadBalancingCategory': 'Camps'", "patrol/unknown-category"},
                 {"'Diving': 1", "schema/newer-key"}, {"'TimeLimit': 1", "schema/newer-key"});
}

Test(server_files, what_a_spawn_inherits_is_not_guessed)
{
    in_spawn("'MaxDistRadius': 100, 'Loadout': 'Nobody'");
    expect_text(rules_in(CAMP("Cove")), "patrol/missing-file");
    expect_contains(output_of(CAMP("Cove")), "Not checked: what quest AI inherits");
}

Test(server_files, a_category_that_only_quest_ai_names_is_used)
{
    write_file(PATROLS, patrol_settings("", "'Camps': [{'MaxPlayers': 0, 'MaxPatrols': 2}]", ""));
    expect_text(rules_in("."), "patrol/unused-value");
    put_camp(CAMP("Cove"), "'ID': 1", ", 'LoadBalancingCategory': 'Camps'");
    expect_text(rules_in("."), "");
}

Test(server_files, an_old_or_inactive_objective_has_no_errors)
{
    put(CAMP("Old"),
        "{'ConfigVersion': 27, 'ID': 1, 'ObjectiveType': 8, 'AISpawns': [{'Speed': 2}]}");
    put_camp(CAMP("Off"), "'ID': 1, 'Active': 0", ", 'Formation': 'WEDGE'");
    expect_contains(output_of("."), "0 errors, 1 warning");
    expect_contains(output_of("."), "Not checked: the keys of 1 quest file of an older");
}

Test(server_files, ids_are_unique_within_a_type_and_a_server)
{
    put_camp(CAMP("Cove"), "'ID': 1", "");
    put_camp("second/" CAMP("Cove"), "'ID': 1", "");
    put(TRAVEL("Mill"), "{'ID': 1, 'ObjectiveType': 3}");
    put(QUEST("A"), "{'ID': 1}");
    expect_text(rules_in("."), "");
    put_camp(CAMP("Dune"), "'ID': 1", "");
    put(QUEST("B"), "{'ID': 1}");
    expect_text(reported("."),
                "quest/duplicate-id@" CAMP("Dune") ":1 quest/duplicate-id@" QUEST("B") ":1");
}

static const char *with_objective(const char *text)
{
    put(QUEST("A"), "{'ID': 1, 'Objectives': [{'ID': 5, 'ObjectiveType': 3}]}");
    put(TRAVEL("Mill"), text);
    return rules_in(".");
}

Test(server_files, an_objective_is_missing_only_if_all_were_read)
{
    expect_cases(with_objective, {"{'ID': 5, 'ObjectiveType': 3}", ""},
                 {"{'ID': 5, 'ObjectiveType': 3, 'Active': 0}", "quest/missing-objective"},
                 {"{'ID': 5, 'ObjectiveType': 2}", "quest/wrong-folder"}, {"", "json/syntax"},
                 {"{'ID': 6, 'ObjectiveType': 3}", "quest/missing-objective"});
    expect_text(rules_in(QUEST("A")), "");
    expect_contains(output_of("--exclude Mill ."), "Not checked: the objectives of 1 quest");
}

Test(server_files, a_random_speed_is_a_note_for_a_patrol_that_walks)
{
    write_file(
        PATROLS,
        patrol_settings("", NULL, "'Speed': 'RANDOM';; 'Speed': 'RANDOM', 'Behaviour': 'HALT'"));
    expect_text(rules_in("."), "patrol/may-stand-still");
}

// Players

#define STEAM "76561198012345678"
#define GAME "ANwBQqVVStKCILjNoABDu3SscjO3bFF-nGQjnjwyXYZ="

static void expect_no_players(const char *path, const char *text)
{
    static const char *const ways[] = {"", "--format json", "--format sarif", "--diff"};
    write_file(path, text);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const char *output = output_of(text_of("--notes --all %s %s", ways[i], path));
        cr_expect(!strstr(output, "8012345") && !strstr(output, "Zebe") &&
                      !strstr(output, "SscjO3"),
                  "%s\ngives\n%s", text, output);
    }
}

Test(server_files, no_output_has_a_player_s_id_or_name)
{
    static const char *const texts[] = {"{'Admins': ['" STEAM "'], 'vaulting': 1}",
                                        "{'Admins': [" STEAM "]}",
                                        "{'Admins': ['" STEAM "' '" STEAM "',]}",
                                        "{'Admins': [Zebedee, '" GAME "']}",
                                        "{'Admins': [\n'" STEAM
                                        "', // Zebedee\n'1'\n], 'manners': 1}",
                                        "{'Admins': 'Zebedee'}",
                                        "{'Admins' ['Zebedee']}",
                                        "{'Admins': ['Zebedee', 'Manners': 1}",
                                        "{'Admins': ['" STEAM "' Zebedee]}",
                                        "{'Admins': [], '" STEAM "': 1}",
                                        "{'Admins': ['" STEAM "'], 'Zebedee " STEAM "'}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) expect_no_players(AI, json_of(texts[i]));
    expect_no_players(AI, "{\"Admins\": ['Zebedee', '" STEAM "']}");
    expect_no_players(MOD "Sales.json", json_of("{'m_OwnerName': 'Zebedee' 'Price': 1}"));
    expect_no_players(MOD "Sales.json", json_of("{m_OwnerName': 'Zebedee'}"));
    expect_no_players(MOD "Sales.json", json_of("{'m_OwnerName': }'Zebedee'}"));
    expect_no_players(MOD "Sales.json", json_of("[{'Name': Zebedee, 'Id': '" GAME "',}]"));
}

Test(server_files, masking_leaves_the_rest_and_the_file_alone)
{
    put(AI, "{'Admins': ['" STEAM "'], 'vaulting': 0.7656119801234567}");
    expect_contains(output_of("."),
                    json_of("{'Admins': ['*****************'], 'vaulting': 0.76561198"));
    expect_contains(output_of("--diff ."), "are masked");
    shell("muster check --fix .");
    expect_contains(read_file(AI).start, json_of("['" STEAM "'], 'Vaulting'"));
}

Test(server_files, a_file_that_is_named_after_a_player_is_skipped_and_counted)
{
    put(MOD "ATM/" GAME ".json", "[1,]");
    put(KIT("A"), "{}");
    expect_lacks(output_of("."), GAME);
    expect_contains(output_of("."), "Not checked: 1 file with a player's id");
}

// Commands other than check

static void copy_example(void)
{
    cr_assert(shell("cp -r '" SOURCE_FOLDER "/examples/server' s").status == 0);
}

Test(server_files, a_loadout_that_cannot_be_opened_stops_nothing)
{
    copy_example();
    shell("ln -s gone s/profiles/ExpansionMod/Loadouts/Lost.json");
    const char *const commands[] = {"limits", "run", "advise --soldiers 20", "logs"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        cr_expect(shell(text_of("muster %s s", commands[i])).status == 0, "%s", commands[i]);
    const Outcome check = shell("muster check s");
    cr_expect(check.status == 1);
    expect_contains(check.out, "error[input/damaged]: this file cannot be read");
}

Test(server_files, patrols_in_the_profile_give_way_to_the_missions)
{
    copy_example();
    shell("cp s/mpmissions/*/expansion/settings/AIPatrolSettings.json "
          "s/profiles/ExpansionMod/Settings");
    cr_expect(shell("muster limits s").status == 0);
    const Outcome check = shell("muster check s");
    cr_expect(check.status == 0);
    expect_contains(check.out,
                    "warning[patrol/wrong-file]: the mod reads patrols from the mission's");
}

Test(server_files, advice_and_logs_say_what_of_the_world_is_left_out)
{
    copy_example();
    write_file("s/mpmissions/heath/db/events.xml", "<events><event>");
    expect_contains(shell("muster advise s --soldiers 20").err,
                    "events.xml', which cannot be read");
    expect_contains(shell("muster logs s").err, "events.xml', which cannot be read");
}

Test(server_files, a_quests_spawn_that_starts_in_gas_is_a_warning)
{
    copy_example();
    put("s/mpmissions/heath/cfgeffectarea.json",
        "{'Areas': [{'AreaName': 'Works', 'Type': 'ContaminatedArea_Static', "
        "'Data': {'Pos': [640, 0, 1420], 'Radius': 20}}]}");
    const char *out = shell("muster check s --format gcc").out;
    expect_contains(out, "Cove.json:25:");
    expect_contains(out, "'Works', so with the current mod it never spawns");
    shell("sed -i 's/\"Chance\"/\"CanSpawnInContaminatedArea\": 1, &/' "
          "s/profiles/ExpansionMod/Quests/Objectives/AICamp/Cove.json");
    expect_text(shell("muster check s --format gcc").out, "");
}
