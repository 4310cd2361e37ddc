// The reachabilities between a map's areas: every way in which a bot can get from one to another.
#ifndef COMPILE_MAPS_REACHABILITIES_REACHABILITIES_H
#define COMPILE_MAPS_REACHABILITIES_REACHABILITIES_H

#include "compile/maps/areas/area_build.h"

// Fills `reachabilities` and each area's share of them, and flags the areas that rocket jumps aim
// at. It reads the areas, nodes, planes and faces. Faces may share edges or not, and wind either
// way. The result is the same on any number of threads. False if memory ran out.
bool reachabilities_build(Arena *arena, const MapSpace *space, AreaStyle style, Aas *aas,
                          const Workers *workers);

#endif
