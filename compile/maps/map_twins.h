// Pairs the brushes and entities of a .bsp with those of its .map, by what and where they are. The
// two number them differently, and the .map may have been edited since.
#ifndef COMPILE_MAPS_MAP_TWINS_H
#define COMPILE_MAPS_MAP_TWINS_H

#include "compile/maps/geometry/map_space.h"

// NULL if `other` has none like it.
const Body *body_twin(const Body *body, const MapSpace *other);

// For each entity of `space`, its twin in `other` or NULL. NULL if memory ran out.
const Entity *const *entity_twins(Arena *arena, const MapSpace *space, const MapSpace *other);

#endif
