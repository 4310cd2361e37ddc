// Rules about scenarios.
#include "validate/families.h"

const Rule scenario_rules[] = {
    {RULE_SCENARIO_SYNTAX, "scenario/syntax", SEVERITY_ERROR, "a scenario cannot be parsed",
     "Scenarios are in libconfig's syntax, as muster.conf is. docs/settings.md gives the few "
     "differences.",
     EXAMPLE_SCENARIO, "title = \"A day;", "title = \"A day\";"},

    {RULE_SCENARIO_UNKNOWN_KEY, "scenario/unknown-key", SEVERITY_ERROR,
     "a scenario has a key that muster does not know",
     "A key that was ignored would quietly change the run, so nothing is run until it is right. "
     "docs/scenarios.md lists the keys.",
     EXAMPLE_SCENARIO, "durations = 60;", "duration = 60;"},

    {RULE_SCENARIO_BAD_VALUE, "scenario/bad-value", SEVERITY_ERROR,
     "a value in a scenario is of the wrong type, out of range or missing",
     "Times are seconds, or strings such as \"20 min\". Places are [x, y], [x, y, z] or a name on "
     "the map.",
     EXAMPLE_SCENARIO, "duration = \"a while\";", "duration = \"20 min\";"},

    {RULE_SCENARIO_BAD_EXPECTATION, "scenario/bad-expectation", SEVERITY_ERROR,
     "an expectation cannot be read",
     "It names a kind of subject, the subject, a measure, a comparison and a number. "
     "docs/scenarios.md lists the measures.",
     EXAMPLE_SCENARIO, "expect = [\"group alpha arrives within 90\"];",
     "expect = [\"group alpha arrival <= 90 s\"];"},

    {RULE_SCENARIO_UNKNOWN_NAME, "scenario/unknown-name", SEVERITY_ERROR,
     "a scenario names something that is not there",
     "Species, patrols, categories, formations and places are looked up in what the scenario "
     "loads.",
     EXAMPLE_SCENARIO, "events = ({ at = 5; group = \"alpha\"; formation = \"wedg\"; });",
     "events = ({ at = 5; group = \"alpha\"; formation = \"wedge\"; });"},

    {RULE_SCENARIO_MISSING_FILE, "scenario/missing-file", SEVERITY_ERROR,
     "a scenario loads something that is not there",
     "Paths start at the scenario's own folder, and may have either kind of slash.",
     EXAMPLE_SCENARIO, "load = [\"gone.cpp\"];", "load = [];"},

    {RULE_SCENARIO_NO_GROUND, "scenario/no-ground", SEVERITY_ERROR,
     "a group starts where nobody can stand",
     "It is in a wall, in the sea, on a cliff or in a closed zone, with no walkable ground within "
     "10 m. A goal that cannot be reached is no mistake: the run reports it.",
     EXAMPLE_PROSE, "a group at sea", "a group on the shore"},

    {RULE_SCENARIO_ODD_VALUE, "scenario/odd-value", SEVERITY_WARNING,
     "something in a scenario can hardly be meant",
     "An event or a player comes after the end, a place is off the terrain or in a wall, the "
     "weather goes beyond what the game has, or an expectation is about patrols that have no "
     "players or no objects.",
     EXAMPLE_SCENARIO, "weather = { rain = 50; };", "weather = { rain = 0.5; };"},

    {0},
};
