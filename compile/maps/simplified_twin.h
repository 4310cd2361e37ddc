// A simplified twin is a copy of a map with less detail, which a mapper compiles only for its
// areas. Its world and its func_static entities stand in for the map's. All else is the map's own,
// since that is what the game spawns: items, spawn points, triggers, movers and their keys.
#ifndef COMPILE_MAPS_SIMPLIFIED_TWIN_H
#define COMPILE_MAPS_SIMPLIFIED_TWIN_H

#include "compile/maps/geometry/map_space.h"

// Both are of a .bsp. Returns NULL, or the first thing that makes `twin` no twin of `map`, fit to
// follow "because ". Running out of memory is left to the caller.
const char *twin_difference(Arena *arena, const MapSpace *map, const MapSpace *twin);

// The map with the twin's geometry, for two that have no such difference. It has the map's
// checksum, and its entities keep their numbers. NULL if memory ran out.
const Level *level_simplified(Arena *arena, const MapSpace *map, const MapSpace *twin);

#endif
