// The slips that people make with a command, and what they are told.
#include <stdlib.h>

#include "tests/support/support.h"

#define EXAMPLES SOURCE_FOLDER "/examples/"
#define HALLS " '" EXAMPLES "halls.map' "
#define HEIGHTS " '" EXAMPLES "heath/heath.asc' "
#define WILDLIFE " '" EXAMPLES "heath/config.cpp' "

SUITE(slips);

static void expect_refusal(const char *line, const char *message)
{
    const Outcome outcome = shell(line);
    cr_expect(outcome.status == 2, "%s: status %d", line, outcome.status);
    expect_contains(outcome.err, message);
}

static const char *findings_in_scenario(const char *text)
{
    write_file("a.scenario", text);
    return shell("muster check --format gcc a.scenario").out;
}

Test(slips, a_long_option_with_one_dash_is_no_operand)
{
    expect_refusal("muster check -strict" WILDLIFE, "did you mean '--strict'?");
    expect_refusal("muster compile" WILDLIFE "-output a.mcb", "did you mean '--output'?");
    cr_expect(!file_exists("utput"));
}

Test(slips, an_output_is_not_written_under_the_name_of_another_format)
{
    expect_refusal("muster plot" HALLS "-o a.JPG", "a picture is SVG");
    expect_refusal("muster compile" HALLS "-o a.aas", "'muster aas' writes an .aas");
    cr_expect(!file_exists("a.JPG") && !file_exists("a.aas"));
}

Test(slips, a_file_of_another_kind_is_not_blamed_as_a_config)
{
    write_file("init.SQF", "hint \"hello\";\n");
    write_file("types.xml", "<types/>\n");
    expect_refusal("muster check init.SQF", "not scripts");
    expect_refusal("muster check types.xml", "does not read this kind of file");
    expect_refusal("muster check '" EXAMPLES "heath/mask.png'", "the 'terrain' group");
}

Test(slips, a_bundle_has_one_ground)
{
    expect_refusal("muster compile" HALLS HEIGHTS "-o a.mcb", "a map or a terrain, but not both");
    cr_expect(!file_exists("a.mcb"));
    shell("cp" HEIGHTS "a.asc && cp a.asc b.asc && cp" HALLS "a.map");
    const char *const several[] = {"load = [\"a.asc\", \"b.asc\"];",
                                   "load = [\"a.asc\", \"a.map\"];",
                                   "load = \"a.map\"; terrain = { heightmap = \"a.asc\"; };"};
    for (size_t i = 0; i < COUNT_OF(several); i++)
        expect_contains(findings_in_scenario(several[i]), "more than one map or terrain");
}

Test(slips, an_empty_bundle_is_pointed_out)
{
    write_file("config.cpp", "class A { x = 1; };\n");
    expect_contains(shell("muster compile config.cpp -o a.mcb").err, "the bundle is empty");
    expect_lacks(shell("muster compile" WILDLIFE "-o a.mcb").err, "empty");
}

Test(slips, several_patrol_files_are_listed_before_their_errors)
{
    write_file("a/AIPatrolSettings.json", "{\"m_Version\": 32, \"Patrols\": []}");
    write_file("b/AIPatrolSettings.json", "{\"m_Version\": 32, \"Patrols\": [}");
    expect_refusal("muster limits .", "there are 2 files of patrol settings");
    expect_refusal("muster run .", "there are 2 files of patrol settings");
}

Test(slips, inspect_says_what_it_was_given)
{
    expect_refusal("muster inspect '" EXAMPLES "two-addons'", "is a folder");
    expect_refusal("muster inspect '" EXAMPLES "wildlife.scenario'", "is a scenario");
    expect_contains(shell("muster inspect --format json" HALLS).out, "\"kind\":\"map\"");
    write_file("AIPatrolSettings.json", "{\"m_Version\": 32, \"Patrols\": []}");
    expect_contains(shell("muster inspect --format json AIPatrolSettings.json").out,
                    "\"kind\":\"patrols\"");
}

Test(slips, a_run_on_a_terrain_says_where_the_camera_is)
{
    expect_contains(shell("muster run" WILDLIFE HEIGHTS "--duration 1").out,
                    "It starts at 1000,1000, on land");
    const Outcome at_sea = shell("muster run" WILDLIFE HEIGHTS "--camera 30,40 --duration 2min");
    expect_contains(at_sea.out, "for 120 s");
    expect_contains(at_sea.out, "It starts at 30,40, over");
    expect_contains(at_sea.out, "Rabbit_F     0.0");
    expect_refusal("muster run" WILDLIFE "--camera 30", "--camera takes x,y");
}

Test(slips, a_pasted_waypoint_and_a_goal_at_sea_are_warned_of)
{
    const char *ground = "terrain = { heightmap = \"" EXAMPLES "heath/heath.asc\"; };\n";
    expect_contains(findings_in_scenario("load = \"" EXAMPLES "server\";\n"
                                         "players = ({ at = [4869, 25, 11000]; });\n"),
                    "this place is 11000 m up");
    const char *group = "groups = ({ name = \"a\"; size = 2; at = [420, 380]; goal = %s; });\n";
    expect_contains(findings_in_scenario(text_of("%s%s", ground, text_of(group, "[20, 20]"))),
                    "this goal is in the sea");
    expect_text(findings_in_scenario(text_of("%s%s", ground, text_of(group, "[1500, 500]"))), "");
}

Test(slips, a_speed_that_cannot_be_played_is_an_error)
{
    expect_contains(
        findings_in_scenario("groups = ({ name = \"a\"; size = 2; at = [0, 0]; speed = 1e-12; });"),
        "speed must be above 0");
}

Test(slips, two_rules_of_ones_own_may_have_one_message)
{
    write_file("config.cpp", "class A { x = \"TODO\"; };\n");
    write_file("muster.conf",
               "custom = ({ name = \"a\"; value = \"TODO\"; message = \"no\"; },\n"
               "  { name = \"b\"; value = \"TO\"; message = \"no\"; level = \"error\"; });\n");
    const Outcome outcome = shell("muster check --format gcc config.cpp");
    cr_expect(outcome.status == 1);
    expect_contains(outcome.out, "[custom/a]");
    expect_contains(outcome.out, "[custom/b]");
}

Test(slips, a_wipe_out_can_be_matched_with_its_spawn)
{
    const char *events = shell("muster run '" EXAMPLES "all.scenario' --events -").out;
    const char *wipe_out = strstr(events, "\"patrol-wipe-out\",\"patrol\":\"Pinewood\",\"id\":");
    cr_assert(wipe_out);
    const long id = strtol(strstr(wipe_out, "\"id\":") + strlen("\"id\":"), NULL, 10);
    expect_contains(events, text_of("\"patrol-spawn\",\"id\":%ld,\"index\":2,", id));
    expect_contains(wipe_out, text_of("\"id\":%ld,\"index\":2,\"category\":\"Patrol\"", id));
}

Test(slips, a_finding_points_at_its_own_key_in_a_crowded_line)
{
    const char *findings =
        findings_in_scenario("groups = ({ name = \"patrol\"; size = 2; at = [0, 0]; }, "
                             "{ name = \"gate\"; size = 2; at = 5; });");
    expect_contains(findings, "a.scenario:1:83: error");
}

Test(slips, a_misspelt_map_is_suggested)
{
    expect_refusal("muster inspect" HALLS "--map hals", "did you mean 'halls'?");
}

Test(slips, variables_in_one_argument_are_not_taken_for_a_decimal_comma)
{
    expect_refusal("muster run" WILDLIFE "--set meadow=1,trees=1", "an argument of its own");
}

Test(slips, a_point_with_terrain_builders_easting_is_recognised)
{
    expect_refusal("muster route" HEIGHTS "200400,400 200500,400", "easting of 200000");
    expect_lacks(shell("muster route" HEIGHTS "90000,400 500,400").err, "easting");
}

Test(slips, each_command_tells_its_doubts_about_a_map_once)
{
    shell("sed 's|common/clusterportal|liquids/odd_water|'" HALLS "> wet.map");
    const char *const lines[] = {
        "muster route wet.map info_player_deathmatch item_armor_body",
        "muster plot wet.map --from info_player_deathmatch --to item_armor_body -o a.svg",
        "muster compile wet.map -o a.mcb"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *prediction = strstr(shell(lines[i]).err, "this is a prediction");
        cr_assert(prediction, "%s", lines[i]);
        expect_lacks(prediction + 1, "this is a prediction");
        expect_contains(prediction, "some of its shaders are unknown");
    }
    expect_contains(shell("muster inspect wet.map").err, "some of its shaders are unknown");
    expect_lacks(shell("muster inspect" HALLS).err, "shaders");
}
