#include "runtime/terrain/path_regions.h"

#include <limits.h>
#include <stdlib.h>

// Floods
//
// Sweeps over the region, forwards and backwards in turn, until no cost falls. That does more sums
// than a search with a queue, but for all sources at once and with few branches.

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

// Regions

typedef struct {
    Memory *memory;
    const Ground *ground;
    Region *regions;
    VEC(Gate) gates;
    VEC(Portal) portals;
} Builder;

// The cells of a region along its east or north edge, and the move that leads over it.
typedef struct {
    Cell first;
    Cell along, over;
} Border;

static Cell moved(Cell cell, Cell move, uint32_t count)
{
    return (Cell){cell.x + move.x * count, cell.y + move.y * count};
}

// A bit for each cell at which a zone starts or ends, on either side.
static uint32_t zone_edges(const Ground *ground, Border border)
{
    const Terrain *terrain = ground->terrain;
    const double side = (double)terrain->cell;
    const Cell end = moved(moved(border.first, border.along, REGION_SIDE), border.over, 2);
    uint32_t edges = 0;
    for (size_t i = 0; i < terrain->zone_count; i++) {
        const TerrainZone *zone = &terrain->zones[i];
        if (!zone_touches(zone, border.first.x * side, border.first.y * side, end.x * side,
                          end.y * side)) {
            continue;
        }
        for (uint32_t over = 0; over < 2; over++) {
            const Cell first = moved(border.first, border.over, over);
            uint32_t inside = 0;
            for (uint32_t j = 0; j < REGION_SIDE; j++)
                inside |= (uint32_t)ground_zone_has(ground, zone, moved(first, border.along, j))
                          << j;
            edges |= inside ^ inside << 1;
        }
    }
    return edges;
}

static void add_gate(Builder *b, uint32_t portal, size_t side, uint8_t place)
{
    Portal *owner = &b->portals.items[portal];
    if (VEC_PUSH(b->memory, &b->gates, (Gate){portal, place}))
        owner->gates[side] = (uint8_t)b->regions[owner->regions[side]].gate_count++;
}

static void add_portal(Builder *b, Cell near, Cell far)
{
    const Portal portal = {{region_of(b->ground, near), region_of(b->ground, far)}, {0}};
    if (VEC_PUSH(b->memory, &b->portals, portal))
        add_gate(b, (uint32_t)b->portals.count - 1, 0, place_in_region(near));
}

// Of the cells from `first` up to `end`: one that is quick to cross at, and near the middle.
static Cell best_crossing(const Ground *ground, Border border, uint32_t first, uint32_t end)
{
    Cell best = border.first;
    int least = INT_MAX;
    for (uint32_t i = first; i < end; i++) {
        const Cell near = moved(border.first, border.along, i);
        const int paces =
            *ground_byte(ground, near) + *ground_byte(ground, moved(near, border.over, 1));
        const int score = 2 * paces + abs((int)(2 * i + 1) - (int)(first + end));
        if (score >= least) continue;
        least = score;
        best = near;
    }
    return best;
}

static void add_portals(Builder *b, Border border)
{
    const uint32_t edges = zone_edges(b->ground, border);
    uint32_t length = 0;
    for (uint32_t i = 0; i <= REGION_SIDE; i++) {
        const Cell near = moved(border.first, border.along, i);
        const bool is_open = i < REGION_SIDE && *ground_byte(b->ground, near) != 0 &&
                             *ground_byte(b->ground, moved(near, border.over, 1)) != 0;
        if (length > 0 && (!is_open || edges >> i & 1)) {
            const Cell best = best_crossing(b->ground, border, i - length, i);
            add_portal(b, best, moved(best, border.over, 1));
            length = 0;
        }
        length += is_open;
    }
}

// Gives a region the portals that its neighbour to the west or the south has made to it.
static void take_portals(Builder *b, uint32_t region, uint32_t neighbour, Cell over)
{
    const Region *maker = &b->regions[neighbour];
    for (size_t i = 0; i < maker->gate_count; i++) {
        const Gate gate = b->gates.items[maker->first_gate + i];
        if (b->portals.items[gate.portal].regions[1] != region) continue;
        const Cell near = cell_in_region(b->ground, neighbour, gate.place);
        add_gate(b, gate.portal, 1, place_in_region(moved(near, over, 1)));
    }
}

static void add_gates(Builder *b, uint32_t region)
{
    const Cell east = {1, 0};
    const Cell north = {0, 1};
    const Ground *ground = b->ground;
    const Cell corner = cell_in_region(ground, region, 0);
    b->regions[region].first_gate = (uint32_t)b->gates.count;
    if (corner.x > 0) take_portals(b, region, region - 1, east);
    if (corner.y > 0) take_portals(b, region, region - ground->region_columns, north);
    if (corner.x / REGION_SIDE + 1 < ground->region_columns)
        add_portals(b, (Border){moved(corner, east, REGION_SIDE - 1), north, east});
    if (corner.y / REGION_SIDE + 1 < ground->region_rows)
        add_portals(b, (Border){moved(corner, north, REGION_SIDE - 1), east, north});
}

bool regions_start(RegionGraph *graph, Arena *arena, const Ground *ground)
{
    const uint32_t count = ground->region_columns * ground->region_rows;
    Builder b = {arena->memory, ground, .regions = ARENA_ARRAY(arena, Region, count)};
    uint32_t cost_count = 0;
    const bool has_room = b.regions && VEC_RESERVE(b.memory, &b.gates, 1);
    for (uint32_t i = 0; has_room && i < count; i++) {
        add_gates(&b, i);
        b.regions[i].first_cost = cost_count;
        cost_count += b.regions[i].gate_count * b.regions[i].gate_count;
    }
    *graph = (RegionGraph){ground, b.regions, .portal_count = (uint32_t)b.portals.count};
    graph->gates = arena_adopt(arena, b.gates.items);
    graph->portals = arena_adopt(arena, b.portals.items);
    graph->cost_count = cost_count;
    graph->costs = ARENA_ARRAY(arena, uint16_t, cost_count);
    if (arena->memory->exhausted) return false;
    for (uint32_t i = 0; i < count; i++) regions_update(graph, i);
    return true;
}

// Adds the half of a move that is in a cell.
static uint16_t with_half_move(const RegionGraph *graph, uint32_t region, uint8_t place,
                               uint16_t cost)
{
    const uint8_t pace = graph->ground->cells[(size_t)region * REGION_CELLS + place];
    return cost == NO_WAY ? NO_WAY : (uint16_t)(cost + pace * STRAIGHT_MOVE);
}

void regions_reach(const RegionGraph *graph, uint32_t region, const Flood *flood, size_t source,
                   uint16_t *costs)
{
    const Gate *gates = gates_of(graph, region);
    for (size_t i = 0; i < graph->regions[region].gate_count; i++) {
        costs[i] = with_half_move(graph, region, gates[i].place,
                                  flood_cost(flood, source, gates[i].place));
    }
}

void regions_update(const RegionGraph *graph, uint32_t region)
{
    const size_t count = graph->regions[region].gate_count;
    uint8_t places[MOST_GATES];
    for (size_t i = 0; i < count; i++) places[i] = gates_of(graph, region)[i].place;
    Flood flood;
    for (size_t i = 0; i < count; i++) {
        if (i % FLOOD_SOURCES == 0) {
            flood_region(&flood, graph->ground, region, &places[i],
                         count - i < FLOOD_SOURCES ? count - i : FLOOD_SOURCES);
        }
        uint16_t *row = &graph->costs[graph->regions[region].first_cost + i * count];
        regions_reach(graph, region, &flood, i % FLOOD_SOURCES, row);
        for (size_t j = 0; j < count; j++)
            row[j] = with_half_move(graph, region, places[i], row[j]);
    }
}
