// The costs from a few cells of a region to all its others, without leaving it.
#ifndef RUNTIME_TERRAIN_PATH_FLOOD_H
#define RUNTIME_TERRAIN_PATH_FLOOD_H

#include "runtime/terrain/path_ground.h"

enum {
    FLOOD_SOURCES = 8,
    FLOOD_SIDE = REGION_SIDE + 2, // with a rim that is never entered
    NO_WAY = UINT16_MAX,
};

// One cell's costs from each source. They count up from INT16_MIN, because vector units are best at
// signed numbers and the longest way through a region needs all 16 bits.
typedef struct {
    int16_t from[FLOOD_SOURCES];
} FloodCosts;

typedef struct {
    uint8_t paces[FLOOD_SIDE * FLOOD_SIDE];
    FloodCosts costs[FLOOD_SIDE * FLOOD_SIDE];
} Flood;

// Sources and places are as place_in_region gives them. A source that is not open reaches nothing.
void flood_region(Flood *flood, const Ground *ground, uint32_t region, const uint8_t *sources,
                  size_t source_count);

// Or NO_WAY.
uint16_t flood_cost(const Flood *flood, size_t source, uint8_t place);

#endif
