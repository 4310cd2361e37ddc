#include "tests/runtime/patrol_sets.h"

// Two camps for one place, a wreck, and one that is out of luck. Global is 9, or 1 past ten
// players.
static void set_up(void)
{
    enter_sandbox();
    const CategoryTable categories[] = {
        {STR("Global"), (const PlayerRange[]){{0, 10, 9}, {11, 0, 1}}, 2},
        {STR("Camp"), &(PlayerRange){0, 0, 1}, 1}};
    PatrolTable patrols[] = {plain_patrol(0), plain_patrol(1), plain_patrol(2), plain_patrol(4)};
    patrols[0].category = patrols[1].category = 1;
    patrols[2].name = STR("");
    patrols[2].object_class = STR("Wreck");
    patrols[3].name = STR("bell\a");
    patrols[3].chance = 0;
    const PatrolSet set = {.is_enabled = true,
                           .categories = categories,
                           .category_count = 2,
                           .quest = NO_CATEGORY,
                           .patrols = patrols,
                           .patrol_count = 4};
    write_bytes("a.mcb", bundle_bytes_of(&set));
}

TestSuite(run_patrols, .init = set_up, .fini = leave_sandbox, .timeout = 120);

Test(run_patrols, the_summary_says_why_a_patrol_is_not_up_and_what_was_assumed)
{
    const char *text =
        shell("muster run a.mcb --players 0:5,300:11 --objects wreck=2 | tr -s ' '").out;
    expect_contains(text, "Players online: 5, 11 from 300 s.");
    expect_contains(text, " Camp 0% 0 Camp cap (51%), Global cap (49%)\n");
    expect_contains(text, " 2 at Wreck Global ");
    expect_contains(text, " Global 0% 0 Chance of 0\n");
    expect_contains(text, "the map has 2 of Wreck");
    expect_contains(text, "0 quest patrols are up");
    expect_lacks(text, "\a");
    expect_contains(shell("muster run a.mcb --players 0").out, "no player near");
}

Test(run_patrols, json_has_the_shares_the_caps_and_the_assumptions)
{
    const char *json = shell("muster run a.mcb --quest-patrols 9 --objects 0 --format json").out;
    expect_contains(json, "\"objects\":[{\"class\":\"Wreck\",\"count\":0}],\"quest_patrols\":9}");
    expect_contains(json, "{\"name\":\"Global\",\"mean\":9,\"peak\":9,\"up\":9,\"cap\":9,");
    expect_contains(json, "\"up\":0,\"down\":{\"global_cap\":1}");
    expect_contains(json, "\"down\":{\"no_object\":1}");
}

Test(run_patrols, events_do_not_depend_on_the_step)
{
    const char *run = "muster run a.mcb --players 20.5:5,100.25:11,200:0 --events -";
    const char *events = shell(run).out;
    expect_contains(events, "{\"t\":110.25,\"event\":\"patrol-leave\",\"id\":");
    expect_contains(events, "\"index\":2,\"patrol\":\"\",\"category\":\"Global\"");
    expect_text(shell(text_of("%s --step 77", run)).out, events);
}

Test(run_patrols, wrong_options_are_named)
{
    const char *const cases[][2] = {
        {"--players 2.5", "a whole number"},
        {"--players 5,35", "later time than the one before"},
        {"--players 0:5,", "a whole number"},
        {"--players nan:5", "a time is"},
        {"--objects Wrek=2", "mean 'Wreck'"},
        {"--objects 1000000", "the limit"},
        {"--quest-patrols -1", "a whole number"},
        {"--set rain=1", "--set is for wildlife"},
        {"--only wildlife", "nothing to run"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = shell(text_of("muster run a.mcb %s", cases[i][0]));
        cr_expect(outcome.status == 2, "%s", cases[i][0]);
        expect_contains(outcome.err, cases[i][1]);
    }
}

Test(run_patrols, inspect_lists_a_bundles_patrols)
{
    expect_contains(shell("muster inspect a.mcb | tr -s ' '").out, " 2 Global Wreck 1 1\n");
    expect_contains(shell("muster inspect a.mcb --format json").out, "\"patrols\":[{\"index\":0,");
}

Test(run_patrols, settings_run_as_their_bundle_does_and_beside_wildlife)
{
    const char *server = "'" SOURCE_FOLDER "/examples/server'";
    const char *both = text_of("%s '" SOURCE_FOLDER "/examples/heath/config.cpp'", server);
    cr_assert(shell(text_of("muster compile %s -o both.mcb", both)).status == 0);
    const char *events = shell(text_of("muster run %s --events -", server)).out;
    expect_contains(events, "\"patrol\":\"Mill road\"");
    expect_text(shell("muster run both.mcb --only patrols --events -").out, events);

    const char *summary = shell(text_of("muster run %s --set meadow=1", both)).out;
    expect_contains(summary, "Rabbit_F");
    expect_contains(summary, "Mill road");
    expect_lacks(shell(text_of("muster run %s --only wildlife", both)).out, "Mill road");
}

Test(run_patrols, compile_names_no_worlds_for_a_server_whose_mods_have_none)
{
    write_file("s/AIPatrolSettings.json", "{\"m_Version\": 32, \"Patrols\": []}");
    write_file("s/@Mod/config.cpp", "class CfgPatches { class Mod { units[] = {}; }; };");
    expect_contains(shell("muster compile s -o s.mcb").err, "Wrote s.mcb: 0 patrols, ");
}

Test(run_patrols, one_of_several_settings_files_must_be_named)
{
    write_file("a/AIPatrolSettings.json", "{\"m_Version\": 32, \"Patrols\": []}");
    write_file("b/AIPatrolSettings.json", "{\"m_Version\": 32, \"Patrols\": []}");
    const Outcome outcome = shell("muster run a b");
    cr_expect(outcome.status == 2);
    expect_contains(outcome.err, "name one of them");
    expect_contains(shell("muster run a").out, "The settings have no patrols.");
}
