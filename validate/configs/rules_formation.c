// Rules about cfgFormations >> side >> shape.
#include "validate/families.h"

#define SHAPE(parts)                                                         \
    "class cfgFormations {\n    class West {\n        class Queue {\n" parts \
    "        };\n    };\n};"
#define FIXED "            class Fixed { Leader[] = {-1, 0, 0, 0}; };\n"
#define PATTERN(items) "            class Pattern { Next[] = {" items "}; };\n"
#define SOUND SHAPE(FIXED PATTERN("-1, 0, -1, 0"))

const Rule formation_rules[] = {
    {RULE_FORMATION_MALFORMED_ENTRY, "formation/malformed-entry", SEVERITY_ERROR,
     "an entry of a formation is not four numbers",
     "An entry is {reference, x, z, angle}: the slot that it is placed from, how far to the right "
     "and ahead of that it is, and the way that its unit watches. A fifth item is allowed.",
     EXAMPLE_FILE, SHAPE(FIXED PATTERN("-1, 0, -1")), SOUND},

    {RULE_FORMATION_MISSING_PART, "formation/missing-part", SEVERITY_WARNING,
     "a formation lacks its class Fixed or Pattern",
     "Fixed places the first units, and the entries of Pattern repeat for all the others. The "
     "shape is left out of a bundle. One that may be a patch of the game's own is not reported.",
     EXAMPLE_FILE, SHAPE(FIXED), SOUND},

    {RULE_FORMATION_BAD_REFERENCE, "formation/bad-reference", SEVERITY_WARNING,
     "a slot is placed from one that does not come before it",
     "In Fixed a reference is a slot's number from 0, or -1 for the origin. In Pattern it counts "
     "from the first slot of each round, so -1 is the last of the round before. The shape is left "
     "out of a bundle.",
     EXAMPLE_FILE, SHAPE(FIXED PATTERN("0, 0, -1, 0")), SOUND},

    {RULE_FORMATION_SHARED_PLACE, "formation/shared-place", SEVERITY_WARNING,
     "two slots of a formation are in the same place",
     "Their units will jostle for it. The first 32 slots are compared.", EXAMPLE_FILE,
     SHAPE(FIXED PATTERN("-1, 0, 0, 0")), SOUND},

    {RULE_FORMATION_ANGLE_IN_DEGREES, "formation/angle-in-degrees", SEVERITY_WARNING,
     "a unit's angle is more than a full turn",
     "Unlike most angles in configs, this one is in radians, clockwise from the formation's "
     "direction.",
     EXAMPLE_FILE, SHAPE(FIXED PATTERN("-1, 0, -1, 45")),
     SHAPE(FIXED PATTERN("-1, 0, -1, 0.7854"))},

    {0},
};
