#include "tests/support/patrols.h"
#include "tests/support/support.h"

SUITE(schema);

#define SCHEMA SOURCE_FOLDER "/grammars/AIPatrolSettings.schema.json"

// Debian's own Python is the one that has the validator, which also checks the schema itself.
static bool is_valid(const char *path)
{
    const Outcome outcome =
        shell(text_of("/usr/bin/python3 -m jsonschema --instance '%s' '" SCHEMA "'", path));
    expect_lacks(outcome.err, "No module");
    return outcome.status == 0;
}

Test(schema, the_file_in_grammars_is_current)
{
    cr_expect(strcmp(shell("'" BUILD_FOLDER "/patrol-schema'").out, read_file(SCHEMA).start) == 0,
              "run 'make docs'");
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
        cr_expect(is_valid("a.json") == (i == 0), "%s", patrols[i]);
        cr_expect((shell("muster check --strict a.json").status == 0) == (i == 0), "%s",
                  patrols[i]);
    }
    cr_expect(
        is_valid(SOURCE_FOLDER
                 "/examples/server/mpmissions/heath/expansion/settings/AIPatrolSettings.json"));
}
