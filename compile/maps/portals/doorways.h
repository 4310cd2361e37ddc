// The candidates for a portal that nobody drew, by bspc's rule.
#ifndef COMPILE_MAPS_PORTALS_DOORWAYS_H
#define COMPILE_MAPS_PORTALS_DOORWAYS_H

#include "parser/map/aas.h"

// A doorway is a grounded area, with its lower neighbours, that touches no candidate and is open in
// just two planes. The two openings do not meet, and the areas beyond each are connected. Its
// areas get `contents`.
//
// Whether bspc finds one under an arch, or in a stretch of a longer corridor, depends on where it
// happens to cut. Such an area gets AREA_ROUTEPORTAL alone, and is no candidate.
void areas_mark_doorways(Memory *memory, Aas *aas, uint32_t contents);

#endif
