// The rules for scenarios and their terrains.
#include "validate/rules.h"

const Rule scenario_rules[] = {
    // Rules about heightmaps, masks and object lists.
    {RULE_TERRAIN_SYNTAX, "terrain/syntax", SEVERITY_ERROR,
     "a heightmap or an object list cannot be parsed",
     "Reading stops at the first such place, since a file that a program wrote has the same fault "
     "throughout. The usual one is the decimal comma, which some exporters take from the system's "
     "language.",
     EXAMPLE_PROSE, "12,5 13,0 13,4", "12.5 13.0 13.4"},

    {RULE_TERRAIN_GRID, "terrain/grid", SEVERITY_ERROR, "a heightmap is not a whole grid",
     "With a height too few or too many in one row, all that follow would shift sideways. The file "
     "was cut short, its header belongs to another grid, or the points of an XYZ file are not "
     "evenly spaced.",
     EXAMPLE_PROSE, "ncols 512, and a row of 511 heights", "ncols 512, and rows of 512 heights"},

    {RULE_TERRAIN_CELL_SIZE, "terrain/cell-size", SEVERITY_ERROR,
     "a heightmap's cells are not squares in metres",
     "Elevation data is often published in degrees. Read as metres, a whole province would be less "
     "than a metre wide. Project the grid to metres, or give 'cell_size' in the scenario.",
     EXAMPLE_PROSE, "cellsize 0.000277778", "cellsize 30"},

    {RULE_TERRAIN_NO_DATA, "terrain/no-data", SEVERITY_WARNING, "a heightmap has gaps",
     "A cell without data is taken to be sea, 10 m deep. That suits a survey that ends at the "
     "coast, but a gap on land becomes a pond.",
     EXAMPLE_PROSE, "12.5 -9999 13.4", "12.5 13.0 13.4"},

    {RULE_TERRAIN_MISSING_FILE, "terrain/missing-file", SEVERITY_ERROR,
     "a file of a terrain cannot be read",
     "A path starts from the scenario's own folder. It may have either kind of slash, and any "
     "letter case.",
     EXAMPLE_PROSE, "heightmap = \"P:\\heath\\heath.asc\";", "heightmap = \"source\\heath.asc\";"},

    {RULE_TERRAIN_LEGEND, "terrain/legend", SEVERITY_ERROR,
     "layers.cfg does not say which surface a colour is",
     "Each surface of the mask needs a colour of its own in 'Legend >> Colors'.", EXAMPLE_PROSE,
     "grass[] = {172, 211, 115};", "grass[] = {{172, 211, 115}};"},

    {RULE_TERRAIN_MASK_SIZE, "terrain/mask-size", SEVERITY_ERROR,
     "a mask has other proportions than its heightmap",
     "The mask is stretched over the whole terrain, so it may have any number of pixels to a cell. "
     "One of another shape was cropped, or belongs to another terrain.",
     EXAMPLE_PROSE, "5120 x 4096 pixels for 512 x 512 heights",
     "5120 x 5120 pixels for 512 x 512 heights"},

    {RULE_TERRAIN_MASK_COLOUR, "terrain/mask-colour", SEVERITY_WARNING,
     "much of a mask has colours that are not in its legend",
     "A pixel counts as the surface with the nearest colour, which is right for a soft edge. If a "
     "twentieth of the mask is far from every colour, the legend lacks a surface, or the picture "
     "is the satellite image.",
     EXAMPLE_PROSE, "mask = \"satellite_lco.png\";", "mask = \"mask_lco.png\";"},

    {RULE_TERRAIN_UNUSED_PATTERN, "terrain/unused-pattern", SEVERITY_WARNING,
     "a pattern for surfaces or models decides nothing",
     "It is misspelt, so that a forest or a village counts as meadow, or a wider pattern stands "
     "before it. The first one that matches a name decides.",
     EXAMPLE_PROSE, "models = { houses = [\"^land_\"]; churches = [\"^land_church\"]; };",
     "models = { churches = [\"^land_church\"]; houses = [\"^land_\"]; };"},

    {RULE_TERRAIN_OUTSIDE, "terrain/outside", SEVERITY_WARNING,
     "an object or a zone is off the terrain",
     "It has no effect. A zone counts from the terrain's south-west corner, without Terrain "
     "Builder's easting of 200000.",
     EXAMPLE_PROSE, "{ at = [200900, 400]; radius = 30; }", "{ at = [900, 400]; radius = 30; }"},

    // Rules about scenarios.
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
