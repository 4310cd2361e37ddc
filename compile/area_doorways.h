// The candidates for a portal that bspc adds by itself.
#ifndef COMPILE_AREA_DOORWAYS_H
#define COMPILE_AREA_DOORWAYS_H

#include "compile/area_graph.h"

// A doorway is a grounded area, with its lower neighbours, that touches no candidate and is open in
// just two planes. The two openings do not meet, and the areas beyond each hang together.
//
// One with several lower neighbours is an arch. bspc mostly cuts those so finely that it misses the
// doorway, so an arch gets AREA_ROUTEPORTAL alone, and is no candidate.
void areas_mark_doorways(Memory *memory, Aas *aas);

#endif
