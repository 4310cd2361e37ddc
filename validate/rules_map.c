// Rules about how a Quake 3 map plays.
#include "validate/families.h"

const Rule map_rules[] = {
    {RULE_MAP_NO_AAS, "map/no-aas", SEVERITY_WARNING, "a .bsp has no .aas", "Bots cannot play it.",
     EXAMPLE_PROSE, "a .bsp alone", "the same with its .aas"},

    {0},
};
