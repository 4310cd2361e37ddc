#include "tests/support/patrols.h"
#include "tests/support/support.h"

SUITE(schema);

#define GRAMMARS SOURCE_FOLDER "/grammars/"
#define PATROLS "AIPatrolSettings"
#define LOCATIONS "AILocationSettings"

// Debian's own Python is the one that has the validator, which also checks the schema itself.
static bool is_valid(const char *name, const char *path)
{
    const Outcome outcome = shell(text_of(
        "/usr/bin/python3 -m jsonschema --instance '%s' '" GRAMMARS "%s.schema.json'", path, name));
    expect_lacks(outcome.err, "No module");
    return outcome.status == 0;
}

Test(schema, the_files_in_grammars_are_current)
{
    Str names = str_from(shell("'" BUILD_FOLDER "/json-schema'").out);
    cr_assert(names.length > 0);
    while (names.length > 0) {
        const Str name = str_cut(&names, '\n');
        const char *made = shell(text_of("'" BUILD_FOLDER "/json-schema' %.*s", STR_ARG(name))).out;
        const Str stored = read_file(text_of(GRAMMARS "%.*s.schema.json", STR_ARG(name)));
        cr_expect(strcmp(made, stored.start) == 0, "run 'make docs'");
    }
}

Test(schema, a_validator_agrees_with_the_rules)
{
    static const char *const patrols[] = {
        "'LootingBehaviour': 'DEFAULT | CLOTHING_BACK_LARGE', 'Formation': '', 'Persist': false, "
        "'AccuracyMin': -2, 'WaypointInterpolation': ''",
        "'LootingBehaviour': 'DEFAULT | CLOTHES'",
        "'Behaviour': 'PATROL'",
        "'Chance': 50",
        "'NumberOfAI': '3'",
        "'Persist': 2, 'Name': 'a'",
        "'Waypoints': [[1, 2, 3, 4]]",
        "'chance': 1"};
    for (size_t i = 0; i < COUNT_OF(patrols); i++) {
        write_file("a.json", patrol_settings("", NULL, patrols[i]));
        cr_expect(is_valid(PATROLS, "a.json") == (i == 0), "%s", patrols[i]);
        cr_expect((shell("muster check --strict a.json").status == 0) == (i == 0), "%s",
                  patrols[i]);
    }
    cr_expect(
        is_valid(PATROLS, SOURCE_FOLDER
                 "/examples/server/mpmissions/heath/expansion/settings/AIPatrolSettings.json"));
}

Test(schema, a_validator_agrees_about_locations)
{
    static const char *const areas[] = {"'Radius': 5, 'Height': 9", "'Radius': -5",
                                        "'Radius': 5, 'Enabled': 1"};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        write_file(
            LOCATIONS ".json",
            json_of(text_of("{'RoamingLocations': [], 'NoGoAreas': [{'Position': [1, 2, 3], %s}]}",
                            areas[i])));
        cr_expect(is_valid(LOCATIONS, LOCATIONS ".json") == (i == 0), "%s", areas[i]);
        cr_expect((shell("muster check --strict " LOCATIONS ".json").status == 0) == (i == 0), "%s",
                  areas[i]);
    }
}

Test(schema, a_validator_accepts_the_example_server)
{
    static const char *const files[][2] = {{"Loadout", "Loadouts/GarrisonLoadout"},
                                           {"LootDrop", "AI/LootDrops/Contraband"},
                                           {"AISettings", "Settings/AISettings"},
                                           {"Quest", "Quests/Quests/Smugglers"},
                                           {"QuestNPC", "Quests/NPCs/Warden"},
                                           {"AICampObjective", "Quests/Objectives/AICamp/Cove"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path =
            text_of(SOURCE_FOLDER "/examples/server/profiles/ExpansionMod/%s.json", files[i][1]);
        cr_expect(is_valid(files[i][0], path), "%s", path);
    }
    cr_expect(!is_valid("Loadout", write_file("a.json", json_of("{'Health': [{'Min': 70}]}"))));
}
