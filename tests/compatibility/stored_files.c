// Files that were written by or for version 1 still open, and still mean the same.
#include "tests/compatibility/fixtures.h"
#include "tests/support/configs.h"
#include "tests/support/map_files.h"

SUITE(stored_files);

// Rules that come later may find more in these files, so the tests ask only for the ones they know.
#define KNOWN_RULES                                                            \
    "config/base-case,config/stray-semicolon,config/missing-semicolon,config/" \
    "missing-brackets,custom,expr/unknown-variable"

// "line severity rule" for each finding.
static const char *levels_in(const char *arguments)
{
    return shell(text_of("muster check --notes --format gcc %s | "
                         "sed -E 's/^[^:]*:([0-9]+):[0-9]+: ([a-z]+): .*\\[(.*)\\]$/\\1 \\2 \\3/'",
                         arguments))
        .out;
}

// v1/program.c looks at what is in them.
Test(stored_files, the_bundles_have_every_section_and_still_run)
{
    copy_fixtures();
    static const char *const island_tags[] = {"UNIT", "EXPR", "AMBI", "FORM", "PTRL", "TERR"};
    for (size_t i = 0; i < COUNT_OF(island_tags); i++)
        cr_expect(str_find(read_file("island.mcb"), str_from(island_tags[i])));
    expect_contains(output_of("muster inspect --format json rooms.mcb | tr -d ' \\t'"),
                    "\"landmarks\":true");

    const char *events = output_of("muster run island.mcb --duration 60 --set sea=0 --events -");
    expect_contains(events, "\"species\":\"Rabbit_F\"");
    expect_contains(events, "\"patrol\":\"Shore\"");
}

Test(stored_files, the_scenarios_meet_their_expectations)
{
    copy_fixtures();
    expect_contains(output_of("muster run island.scenario --runs 3"), "Every key");
    expect_contains(output_of("muster run rooms.scenario --events -"), "door-open");
}

Test(stored_files, the_baseline_hides_its_finding)
{
    copy_fixtures();
    output_of("muster check mod --strict --select config/missing-brackets");
    write_file("mod/muster.baseline", "# muster baseline 1\n");
    expect_text(levels_in("mod --select config/missing-brackets"),
                "19 warning config/missing-brackets\n");
}

Test(stored_files, the_settings_set_levels_and_add_rules)
{
    copy_fixtures();
    expect_text(levels_in("mod --select " KNOWN_RULES), "11 warning config/base-case\n"
                                                        "12 note config/stray-semicolon\n"
                                                        "16 error custom/author\n"
                                                        "17 warning custom/no-todo\n"
                                                        "21 error config/missing-semicolon\n"
                                                        "29 error expr/unknown-variable\n");
    const char *all = reported("mod");
    expect_lacks(all, "config/empty-value");
    expect_lacks(all, "preprocessor/undef-unknown");
    expect_lacks(all, "vendor");
}

Test(stored_files, the_settings_supply_includes_macros_and_a_base)
{
    copy_fixtures();
    expect_text(output_of("muster get mod 'CfgVehicles >> Ferry >> seats'"), "12\n");
    expect_text(output_of("muster get mod 'CfgVehicles >> Ferry >> level'"), "2\n");
    expect_text(output_of("muster get mod 'CfgVehicles >> Ferry >> mass'"), "500\n");
}

// The rule finds something in the file, unless the settings are given.
static void expect_settings_to_answer(const char *rule, const char *path)
{
    expect_contains(shell(text_of("muster check --format json %s", path)).out, rule);
    const Outcome outcome =
        shell(text_of("muster check --format json --config mod/muster.conf %s", path));
    expect_contains(outcome.out, "diagnostics");
    expect_lacks(outcome.out, rule);
}

Test(stored_files, the_settings_describe_a_server_and_a_maps_shaders)
{
    copy_fixtures();
    output_of("sed 's/\"East\"/\"Pirates\"/; s/10, \"MaxPlayers\": 0/10, \"MaxPlayers\": 40/' "
              "island/AIPatrolSettings.json >AIPatrolSettings.json");
    expect_settings_to_answer("patrol/unknown-faction", "AIPatrolSettings.json");
    expect_settings_to_answer("patrol/range-end", "AIPatrolSettings.json");
    write_file("mist.map", text_of(WORLDSPAWN "%s}\n", cube_text("rooms/mist", "rooms/mist")));
    expect_settings_to_answer("map/no-shaders", "mist.map");
}

Test(stored_files, the_settings_steer_the_spawner)
{
    copy_fixtures();
    const char *run = "muster run island/config.cpp --duration 5 --events -";
    const char *by_file = output_of(text_of("%s --config mod/muster.conf", run));
    cr_expect(strcmp(by_file, output_of(run)) != 0);
    expect_text(by_file,
                output_of(text_of("%s $(sed -n '/^spawner/,$s/^ *\\(.*\\) = "
                                  "\"*\\([^\"]*\\)\"*;/--assume \\1=\\2/p' mod/muster.conf)",
                                  run)));
}
