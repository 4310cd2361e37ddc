// From a heightmap to the heights that a bundle holds.
#ifndef COMPILE_TERRAIN_TERRAIN_HEIGHTS_H
#define COMPILE_TERRAIN_TERRAIN_HEIGHTS_H

#include "parser/terrain/heightmap.h"
#include "runtime/terrain/terrain.h"

// How deep the sea is taken to be where there is no data, in metres.
#define NO_DATA_DEPTH 10.0

typedef struct {
    float lowest, highest; // infinite if there is no data at all
    size_t gap_count;
    size_t first_gap; // in the heightmap's order
} Relief;

Relief relief_of(const Heightmap *map);

// Completes the grid of a terrain that has its cell and sea level. Heights are kept to the
// centimetre if they span less than 655 m, and never cross the sea level. False if memory ran out.
bool terrain_set_heights(Terrain *terrain, Arena *arena, const Heightmap *map, Relief relief);

#endif
