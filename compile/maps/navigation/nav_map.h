// Turns a Quake 3 map into the runtime's, which knows nothing of that game.
#ifndef COMPILE_MAPS_NAVIGATION_NAV_MAP_H
#define COMPILE_MAPS_NAVIGATION_NAV_MAP_H

#include "compile/maps/map_model.h"
#include "runtime/navigation/nav_map.h"

// The model must have areas. The result has no guide. NULL if memory ran out.
NavMap *nav_map_build(Arena *arena, const MapModel *model);

// Spends time now to save it in every query: picks a map's landmarks and marks its areas.
// The same graph always gives the same guide. NULL if memory ran out.
const NavGuide *nav_guide_build(Arena *arena, const NavGraph *graph);

#endif
