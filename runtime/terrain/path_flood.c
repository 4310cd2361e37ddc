// Sweeps over the region, forwards and backwards in turn, until no cost falls. That does more sums
// than a search with a queue, but for all sources at once and with few branches.
#include "runtime/terrain/path_flood.h"

enum { UNREACHED = INT16_MAX - 2 * SLOWEST_PACE * DIAGONAL_MOVE };

static ptrdiff_t index_of(uint8_t place)
{
    return (place / REGION_SIDE + 1) * FLOOD_SIDE + place % REGION_SIDE + 1;
}

// Compilers make vector code of the loops over sources.
static ALWAYS_INLINE void lower(FloodCosts *costs, const FloodCosts *neighbour, int move)
{
    for (size_t i = 0; i < FLOOD_SOURCES; i++) {
        const int16_t through = (int16_t)(neighbour->from[i] + (int16_t)move);
        costs->from[i] = (int16_t)(through < costs->from[i] ? through : costs->from[i]);
    }
}

// Lowers a cell's costs by way of the four neighbours that the sweep has passed. A cell that is not
// open stays unreached, so only a diagonal move needs a test.
static ALWAYS_INLINE FloodCosts lowered(const uint8_t *pace, const FloodCosts *cell, ptrdiff_t way)
{
    const ptrdiff_t back = -way * FLOOD_SIDE;
    FloodCosts costs = *cell;
    lower(&costs, &cell[back], (*pace + pace[back]) * STRAIGHT_MOVE);
    if (pace[back] && pace[way])
        lower(&costs, &cell[back + way], (*pace + pace[back + way]) * DIAGONAL_MOVE);
    if (pace[back] && pace[-way])
        lower(&costs, &cell[back - way], (*pace + pace[back - way]) * DIAGONAL_MOVE);
    lower(&costs, &cell[-way], (*pace + pace[-way]) * STRAIGHT_MOVE);
    return costs;
}

// `way` is 1 or -1. Returns whether any cost fell.
static ALWAYS_INLINE bool sweep(Flood *flood, ptrdiff_t way)
{
    const ptrdiff_t first = index_of(way > 0 ? 0 : REGION_CELLS - 1);
    const ptrdiff_t last = index_of(way > 0 ? REGION_CELLS - 1 : 0);
    FloodCosts changes = {{0}};
    for (ptrdiff_t at = first; at != last + way; at += way) {
        if (flood->paces[at] == 0) continue;
        const FloodCosts costs = lowered(&flood->paces[at], &flood->costs[at], way);
        for (size_t i = 0; i < FLOOD_SOURCES; i++)
            changes.from[i] =
                (int16_t)(changes.from[i] | (costs.from[i] ^ flood->costs[at].from[i]));
        flood->costs[at] = costs;
    }
    return memcmp(&changes, &(FloodCosts){{0}}, sizeof changes) != 0;
}

void flood_region(Flood *flood, const Ground *ground, uint32_t region, const uint8_t *sources,
                  size_t source_count)
{
    memset(flood->paces, 0, sizeof flood->paces);
    for (size_t row = 0; row < REGION_SIDE; row++) {
        uint8_t paces[REGION_SIDE];
        memcpy(paces, &ground->cells[(size_t)region * REGION_CELLS + row * REGION_SIDE],
               sizeof paces);
        for (size_t i = 0; i < REGION_SIDE; i++) paces[i] = open_pace(paces[i]);
        memcpy(&flood->paces[(row + 1) * FLOOD_SIDE + 1], paces, sizeof paces);
    }
    for (size_t at = 0; at < COUNT_OF(flood->costs); at++) {
        for (size_t i = 0; i < FLOOD_SOURCES; i++) flood->costs[at].from[i] = UNREACHED;
    }
    for (size_t i = 0; i < source_count; i++) {
        const ptrdiff_t at = index_of(sources[i]);
        if (flood->paces[at] != 0) flood->costs[at].from[i] = INT16_MIN;
    }
    sweep(flood, 1);
    while (sweep(flood, -1) && sweep(flood, 1)) {
    }
}

uint16_t flood_cost(const Flood *flood, size_t source, uint8_t place)
{
    const int cost = flood->costs[index_of(place)].from[source];
    return cost == UNREACHED ? NO_WAY : (uint16_t)(cost - INT16_MIN);
}
