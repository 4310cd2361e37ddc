// Whether a .map has been edited since its .bsp was compiled.
#ifndef COMPILE_MAPS_MAP_EDITS_H
#define COMPILE_MAPS_MAP_EDITS_H

#include "compile/maps/geometry/map_space.h"

// Only what can change the areas or their reachabilities counts: new textures or lights do not.
// `twins` holds, for each entity of `compiled`, its twin in `source` or NULL.
bool map_is_edited(const MapSpace *source, const MapSpace *compiled, const Entity *const *twins);

#endif
