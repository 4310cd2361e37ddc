// Rules about CfgWorlds >> world >> AmbientA3.
#include "validate/families.h"

const Rule ambient_rules[] = {
    {RULE_AMBIENT_MISSING_ENTRY, "ambient/missing-entry", SEVERITY_ERROR,
     "an entry that the spawner reads is missing",
     "Only minAlt and maxAlt are optional. This is reported only if no base class and no patched "
     "world could supply the entry.",
     EXAMPLE_AMBIENT,
     "maxCost = 100;\nclass Near {\n    areaSpawnRadius = 60; areaMaxRadius = 90; "
     "spawnCircleRadius = 15;\n    class Species {};\n};",
     "maxCost = 100;\nclass Near {\n    areaSpawnRadius = 60; areaMaxRadius = 90; "
     "spawnCircleRadius = 15;\n    spawnInterval = 2;\n    class Species {};\n};"},

    {RULE_AMBIENT_INCOMPLETE_PATCH, "ambient/incomplete-patch", SEVERITY_NOTE,
     "a block relies on a config that is not loaded",
     "A patch of a world need only give what it changes. It is checked as far as it goes, but it "
     "cannot be compiled or run without the config that it builds on.",
     EXAMPLE_FILE,
     "class CfgWorlds {\n    class CAWorld;\n    class Altis: CAWorld {\n        class AmbientA3 { "
     "maxCost = 90; class Radius6_10 { spawnInterval = 1; }; };\n    };\n};",
     "class CfgWorlds {\n    class CAWorld;\n    class Altis: CAWorld {\n        class AmbientA3 { "
     "maxCost = 90; delete Radius6_10; };\n    };\n};"},

    {RULE_AMBIENT_UNKNOWN_ENTRY, "ambient/unknown-entry", SEVERITY_WARNING,
     "an entry is not one that the spawner reads", "The game ignores it without a word.",
     EXAMPLE_SPECIES, "maxAltitude = 60;", "maxAlt = 60;"},

    {RULE_AMBIENT_WRONG_TYPE, "ambient/wrong-type", SEVERITY_ERROR,
     "an entry is not the number, expression or class that it must be",
     "Numbers may be written as arithmetic, but only maxCircleCount can use variables.",
     EXAMPLE_RING, "spawnInterval = 1,5;", "spawnInterval = 1.5;"},

    {RULE_AMBIENT_NEGATIVE_ENTRY, "ambient/negative-entry", SEVERITY_ERROR,
     "a radius, interval, count or cost is negative",
     "Only the altitudes can be negative, for a camera under water.", EXAMPLE_SPECIES,
     "maxWorldCount = -1;", "maxWorldCount = 0;"},

    {RULE_AMBIENT_ZERO_INTERVAL, "ambient/zero-interval", SEVERITY_ERROR, "spawnInterval is 0",
     "Zero switches other entries off, but here it means no time between runs.", EXAMPLE_RING,
     "spawnInterval = 0;", "spawnInterval = 0.1;"},

    {RULE_AMBIENT_FRACTIONAL_COUNT, "ambient/fractional-count", SEVERITY_WARNING,
     "maxWorldCount or spawnCount is not a whole number",
     "They count animals and are not chances. muster drops the fraction.", EXAMPLE_SPECIES,
     "spawnCount = 0.5;", "spawnCount = 1;"},

    {RULE_AMBIENT_NEVER_SPAWNS, "ambient/never-spawns", SEVERITY_WARNING,
     "maxCircleCount never reaches one animal",
     "Range analysis has proved this for all values of the variables. A plain 0, or a "
     "maxWorldCount or spawnCount of 0, is taken as switching the species off.",
     EXAMPLE_SPECIES, "maxCircleCount = \"0.4 * meadow\";", "maxCircleCount = \"4 * meadow\";"},

    {RULE_AMBIENT_REMOVED_ON_ARRIVAL, "ambient/removed-on-arrival", SEVERITY_WARNING,
     "areaMaxRadius is less than areaSpawnRadius",
     "Animals are created outside the circle that they are kept in, and removed at once.",
     EXAMPLE_RING, "areaSpawnRadius = 60; areaMaxRadius = 40;",
     "areaSpawnRadius = 60; areaMaxRadius = 90;"},

    {RULE_AMBIENT_CIRCLE_CROSSES_REMOVAL, "ambient/circle-crosses-removal", SEVERITY_WARNING,
     "testing circles reach beyond areaMaxRadius",
     "Animals placed in the outer part of a circle are removed at once, so those turns are wasted.",
     EXAMPLE_RING, "areaSpawnRadius = 60; spawnCircleRadius = 15; areaMaxRadius = 65;",
     "areaSpawnRadius = 60; spawnCircleRadius = 15; areaMaxRadius = 80;"},

    {RULE_AMBIENT_COST_OVER_BUDGET, "ambient/cost-over-budget", SEVERITY_WARNING,
     "one animal costs more than maxCost",
     "The budget is tested before a spawn, so the animal still appears. Then every ring of the "
     "world stands still until it is gone.",
     EXAMPLE_SPECIES, "cost = 150; // with maxCost = 100", "cost = 15;"},

    {RULE_AMBIENT_EMPTY_ALTITUDE_WINDOW, "ambient/empty-altitude-window", SEVERITY_WARNING,
     "minAlt is not below maxAlt",
     "The camera must be above minAlt and below maxAlt, so the species never appears.",
     EXAMPLE_SPECIES, "minAlt = 60; maxAlt = -5;", "minAlt = -5; maxAlt = 60;"},

    {RULE_AMBIENT_WRONG_HABITAT, "ambient/wrong-habitat", SEVERITY_WARNING,
     "a land animal is wanted at sea, or a fish on land",
     "The spawner does not look at the ground; the expression has to. This covers the game's own "
     "animals, and the message gives values for which it happens.",
     EXAMPLE_SPECIES, "maxCircleCount = \"4 * (1 - houses)\";",
     "maxCircleCount = \"4 * (1 - houses) * (1 - sea)\";"},

    {RULE_AMBIENT_PRIVATE_SPECIES, "ambient/private-species", SEVERITY_WARNING,
     "a species has scope 0 in CfgVehicles",
     "A private class cannot be created. The spawner tries again at every interval, and logs each "
     "failure.",
     EXAMPLE_FILE,
     "class CfgVehicles { class Rabbit_F { scope = 0; }; };\nclass CfgWorlds { class Altis { class "
     "AmbientA3 { class Far { class Species {\n    class Rabbit_F { maxWorldCount = 4; };\n}; }; "
     "}; }; };",
     "class CfgVehicles { class Rabbit_F { scope = 0; }; };\nclass CfgWorlds { class Altis { class "
     "AmbientA3 { class Far { class Species {\n    class Rabbit_F { maxWorldCount = 0; };\n}; }; "
     "}; }; };"},

    {RULE_AMBIENT_UNKNOWN_SPECIES, "ambient/unknown-species", SEVERITY_WARNING,
     "a species is no class of CfgVehicles or CfgNonAIVehicles",
     "The spawner cannot create it. This is checked only when the game's classes are loaded with "
     "--base.",
     EXAMPLE_MOD,
     "class CfgPatches { class isle {}; };\nclass CfgWorlds { class Altis { class AmbientA3 { "
     "class Far { class Species {\n    class Rabit_F { maxWorldCount = 4; };\n}; }; }; }; };\n//// "
     "base.cpp\nclass CfgVehicles { class Rabbit_F {}; };",
     "class CfgPatches { class isle {}; };\nclass CfgWorlds { class Altis { class AmbientA3 { "
     "class Far { class Species {\n    class Rabbit_F { maxWorldCount = 4; };\n}; }; }; }; "
     "};\n//// base.cpp\nclass CfgVehicles { class Rabbit_F {}; };"},

    {RULE_AMBIENT_GROUP_OVER_LIMIT, "ambient/group-over-limit", SEVERITY_NOTE,
     "spawnCount is above maxWorldCount",
     "muster assumes that the group is cut short. Livonia has seven such species.", EXAMPLE_SPECIES,
     "spawnCount = 8; maxWorldCount = 6;", "spawnCount = 3; maxWorldCount = 6;"},

    {0},
};
