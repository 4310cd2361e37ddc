#include "tests/support/configs.h"
#include "tests/support/patrols.h"

SUITE(location_rules);

#define LOCATIONS "AILocationSettings.json"
#define MILL "'Name': 'Mill', 'Position': [4, 5, 6], 'Radius': 7, 'Type': 'Local'"

static const char *in_text(const char *text)
{
    return findings_in(write_file(LOCATIONS, json_of(text)));
}

static const char *in_location(const char *members)
{
    return in_text(text_of("{'m_Version': 4, 'RoamingLocations': [{\n%s}]}", members));
}

Test(location_rules, a_file_as_the_mod_writes_it_has_no_findings)
{
    expect_text(in_text("{'m_Version': 4, 'RoamingLocations': [{" MILL ", 'Enabled': 1}], "
                        "'ExcludedRoamingBuildings': ['Land_Boat_'], 'NoGoAreas': [{'Name': '', "
                        "'Position': [1.5, -2, 3], 'Radius': 50.0, 'Height': 0}]}"),
                "");
}

Test(location_rules, each_mistake_gives_one_finding)
{
    expect_cases(
        in_location, {"'enabled': 1, " MILL, "schema/unknown-key@" LOCATIONS ":2:1"},
        {"'Enabled': 2, " MILL, "schema/out-of-range@" LOCATIONS ":2:12"},
        {"'Enabled': '1', " MILL, "schema/wrong-type@" LOCATIONS ":2:12"},
        {MILL, "schema/missing-key@" LOCATIONS ":1:39"},
        {"'Position': [1, 2], 'Enabled': 1", "schema/bad-position@" LOCATIONS ":2:1"},
        {"'Position': [1, 7400, 3], 'Enabled': 1", "patrol/odd-waypoint@" LOCATIONS ":2:1"},
        {"'Position': [1, 7400, 3], 'Enabled': 0", ""});
    expect_text(in_text("[]"), "schema/wrong-type@" LOCATIONS ":1:1");
}

Test(location_rules, a_key_in_the_wrong_object_is_told_its_place)
{
    in_location(MILL ", 'Enabled': 1, 'Height': 20");
    expect_contains(shell("muster check " LOCATIONS).out, "it belongs in a no-go area");
}

Test(location_rules, the_file_beside_patrol_settings_is_checked_and_fixed)
{
    write_file("AIPatrolSettings.json", patrol_settings("", NULL, ""));
    write_file(LOCATIONS, json_of("{'RoamingLocations': [], 'nogoareas': []}"));
    expect_text(findings_in("AIPatrolSettings.json"), "schema/unknown-key@" LOCATIONS ":1:26");
    shell("muster check --fix .");
    expect_text(read_file(LOCATIONS).start, json_of("{'RoamingLocations': [], 'NoGoAreas': []}"));
}
