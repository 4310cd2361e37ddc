// Divides clusters that are too large, with no brush from the mapper.
#ifndef COMPILE_MAPS_PORTALS_DIVISION_H
#define COMPILE_MAPS_PORTALS_DIVISION_H

#include "parser/map/aas.h"
#include "parser/map/level.h"

// `aas` has the clusters of bspc's rule, and is left alone if none has over `largest` areas and the
// game can route by them. Otherwise it gets more clusters and portals, and its own portals stay.
// The game then still finds a route wherever the reachabilities give one. A rocket jump or grapple
// that starts in a portal may be removed, if there is another way. A cluster stays too large only
// where hundreds of areas must share one. If memory ran out it returns false, and `aas` is spoilt.
bool clusters_divide(Arena *arena, Aas *aas, const Level *level, uint32_t largest);

#endif
