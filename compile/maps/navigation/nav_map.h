// Turns a Quake 3 map into the runtime's, which knows nothing of that game.
#ifndef COMPILE_MAPS_NAVIGATION_NAV_MAP_H
#define COMPILE_MAPS_NAVIGATION_NAV_MAP_H

#include "compile/maps/map_model.h"
#include "runtime/navigation/nav_map.h"

// The model must have areas. The result has no guide. NULL if memory ran out.
NavMap *nav_map_build(Arena *arena, const MapModel *model);

// Adds a place for each entity that is somewhere. The map must have its areas.
void nav_map_add_places(NavMap *map, Arena *arena, const Level *level);

// The nearest point that a bundle can hold.
NavPoint nav_storable(Vec3 point);

#endif
