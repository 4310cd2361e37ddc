// The coarse graph of a terrain. A *portal* stands in each stretch along which two
// regions can be crossed between, and each region knows the costs between its portals.
//
// A stretch also ends at the edge of a zone. So it is always open or closed as a whole, and closing
// a zone changes costs but never the graph.
#ifndef RUNTIME_TERRAIN_PATH_REGIONS_H
#define RUNTIME_TERRAIN_PATH_REGIONS_H

#include "runtime/terrain/path_ground.h"

// The costs from a few cells of a region to all its others, without leaving it.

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

// Regions

enum { MOST_GATES = 4 * REGION_SIDE };

// A portal as one of its regions has it.
typedef struct {
    uint32_t portal;
    uint8_t place; // of the cell on this side
} Gate;

// It lies on the border, half a move from the cell on either side.
typedef struct {
    uint32_t regions[2];
    uint8_t gates[2]; // its number in each
} Portal;

typedef struct {
    uint32_t first_gate, gate_count;
    uint32_t first_cost; // of a row for each gate, with the cost to each gate
} Region;

typedef struct {
    const Ground *ground;
    Region *regions;
    Gate *gates;
    Portal *portals;
    uint32_t portal_count;
    uint16_t *costs; // or NO_WAY
    uint32_t cost_count;
} RegionGraph;

// False if memory ran out.
bool regions_start(RegionGraph *graph, Arena *arena, const Ground *ground);

// Works out a region's costs again, after its cells have changed.
void regions_update(const RegionGraph *graph, uint32_t region);

// Fills in the costs from a flood's source to each portal of its region, or NO_WAY.
void regions_reach(const RegionGraph *graph, uint32_t region, const Flood *flood, size_t source,
                   uint16_t *costs);

static inline const Gate *gates_of(const RegionGraph *graph, uint32_t region)
{
    return &graph->gates[graph->regions[region].first_gate];
}

#endif
