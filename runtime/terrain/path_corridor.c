#include "runtime/terrain/path_corridor.h"

enum {
    LONGEST_STRETCH = 32, // in regions along either axis
    MARGIN = 2,           // regions that a window has around its stretch

    // A portal stands for a whole border, so the best cells may lie beside the chain. The corridor
    // reaches so many cells from each portal; further for a short route, where less evens out.
    USUAL_REACH = REGION_SIDE,
    WIDE_REACH = MARGIN * REGION_SIDE,
    SHORT_ROUTE = 24, // portals
};

#define UNREACHED UINT32_MAX

// East, north, west, south, and then the diagonal after each.
static const uint32_t moves_east[] = {1, 0, -1U, 0, 1, -1U, -1U, 1};
static const uint32_t moves_north[] = {0, 1, 0, -1U, 1, 1, -1U, -1U};

bool corridor_start(Corridor *corridor, Arena *arena, const PortalSearch *chain)
{
    const Ground *ground = chain->graph->ground;
    uint32_t side =
        ground->region_columns > ground->region_rows ? ground->region_columns : ground->region_rows;
    side = (side < LONGEST_STRETCH ? side : LONGEST_STRETCH) + 2 * MARGIN;
    *corridor = (Corridor){chain, side, .width = side * REGION_SIDE + 2};
    const size_t cells = (size_t)corridor->width * corridor->width;
    corridor->paces = ARENA_ARRAY(arena, uint8_t, cells);
    corridor->costs = NAV_SCRATCH(arena, uint32_t, cells);
    corridor->moves = ARENA_ARRAY(arena, uint8_t, cells);
    corridor->has_region = ARENA_ARRAY(arena, bool, side *(size_t)side);
    corridor->path = NAV_SCRATCH(arena, PathStep, cells);
    const size_t neighbour_pairs = 4 * cells; // each makes at most one offer
    return pathfinder_queue_start(&corridor->queue, arena, neighbour_pairs) &&
           !arena->memory->exhausted;
}

// The window

static Cell region_at(Cell cell)
{
    return (Cell){cell.x / REGION_SIDE, cell.y / REGION_SIDE};
}

static Cell portal_cell(const RegionGraph *graph, uint32_t number, size_t side)
{
    const Portal *portal = &graph->portals[number];
    const Gate *gate = &gates_of(graph, portal->regions[side])[portal->gates[side]];
    return cell_in_region(graph->ground, portal->regions[side], gate->place);
}

static uint32_t index_of(const Corridor *corridor, Cell cell)
{
    return (cell.y - corridor->origin.y * REGION_SIDE + 1) * corridor->width +
           (cell.x - corridor->origin.x * REGION_SIDE + 1);
}

static void add_region(Corridor *corridor, Cell region)
{
    const Ground *ground = corridor->chain->graph->ground;
    if (region.x >= ground->region_columns || region.y >= ground->region_rows) return;
    bool *is_added = &corridor->has_region[(region.y - corridor->origin.y) * corridor->side +
                                           (region.x - corridor->origin.x)];
    if (*is_added) return;
    *is_added = true;
    for (uint32_t row = 0; row < REGION_SIDE; row++) {
        const Cell first = {region.x * REGION_SIDE, region.y * REGION_SIDE + row};
        uint8_t paces[REGION_SIDE];
        memcpy(paces, ground_byte(ground, first), sizeof paces);
        for (size_t i = 0; i < REGION_SIDE; i++) paces[i] = open_pace(paces[i]);
        memcpy(&corridor->paces[index_of(corridor, first)], paces, sizeof paces);
        memset(&corridor->costs[index_of(corridor, first)], 0xFF, REGION_SIDE * sizeof(uint32_t));
    }
}

// Adds the regions within `reach` cells.
static void add_around(Corridor *corridor, Cell cell, uint32_t reach)
{
    const Cell low =
        region_at((Cell){cell.x > reach ? cell.x - reach : 0, cell.y > reach ? cell.y - reach : 0});
    const Cell high = region_at((Cell){cell.x + reach, cell.y + reach});
    for (uint32_t y = low.y; y <= high.y; y++) {
        for (uint32_t x = low.x; x <= high.x; x++) add_region(corridor, (Cell){x, y});
    }
}

static void clear_window(Corridor *corridor)
{
    for (size_t i = 0; i < (size_t)corridor->side * corridor->side; i++) {
        if (!corridor->has_region[i]) continue;
        corridor->has_region[i] = false;
        uint8_t *paces = &corridor->paces[(i / corridor->side * REGION_SIDE + 1) * corridor->width +
                                          i % corridor->side * REGION_SIDE + 1];
        for (size_t row = 0; row < REGION_SIDE; row++)
            memset(paces + row * corridor->width, 0, REGION_SIDE);
    }
}

// Grows a range of regions, both ends included, unless it would get longer than a stretch.
static bool take_in(CellRange *range, Cell cell)
{
    const Cell region = region_at(cell);
    CellRange grown = *range;
    if (region.x < grown.low.x) grown.low.x = region.x;
    if (region.y < grown.low.y) grown.low.y = region.y;
    if (region.x > grown.high.x) grown.high.x = region.x;
    if (region.y > grown.high.y) grown.high.y = region.y;
    const bool fits = grown.high.x - grown.low.x < LONGEST_STRETCH &&
                      grown.high.y - grown.low.y < LONGEST_STRETCH;
    if (fits) *range = grown;
    return fits;
}

// Places the window, and returns how many portals it has. `*last` is the last of them, or NO_PORTAL
// if they are all that is left.
static size_t place_window(Corridor *corridor, Cell from, uint32_t portal, uint32_t *last)
{
    const RegionGraph *graph = corridor->chain->graph;
    CellRange range = {region_at(from), region_at(from)};
    size_t count = 0;
    for (; portal != NO_PORTAL && take_in(&range, portal_cell(graph, portal, 0)) &&
           take_in(&range, portal_cell(graph, portal, 1));
         portal = corridor->chain->visits[portal].next) {
        *last = portal;
        count++;
    }
    if (portal == NO_PORTAL) *last = NO_PORTAL;
    corridor->origin = (Cell){range.low.x - MARGIN, range.low.y - MARGIN};
    return count;
}

// The search

static void offer(Corridor *corridor, uint32_t at, uint32_t cost, uint8_t move)
{
    if (cost >= corridor->costs[at]) return;
    nav_queue_add(&corridor->queue, at, cost);
    corridor->costs[at] = cost;
    corridor->moves[at] = move;
}

static void search_back(Corridor *corridor, uint32_t start, uint32_t end)
{
    const uint32_t width = corridor->width;
    const uint32_t backwards[] = {-1U, -width, 1, width};
    const uint8_t *paces = corridor->paces;
    nav_queue_clear(&corridor->queue);
    offer(corridor, end, 0, 0);
    while (corridor->queue.taken < corridor->queue.added) {
        const uint32_t at = nav_queue_take(&corridor->queue);
        if (at == start) return;
        const uint32_t cost = corridor->costs[at];
        if (cost != corridor->queue.key) continue; // a better offer has been taken
#pragma GCC unroll 4
        for (uint8_t move = 0; move < 4; move++) {
            const uint32_t beside = at + backwards[move];
            const uint32_t turn = backwards[(move + 1) % 4];
            if (paces[beside] == 0) continue;
            offer(corridor, beside, cost + (uint32_t)(paces[at] + paces[beside]) * STRAIGHT_MOVE,
                  move);
            if (paces[at + turn] == 0 || paces[beside + turn] == 0) continue;
            offer(corridor, beside + turn,
                  cost + (uint32_t)(paces[at] + paces[beside + turn]) * DIAGONAL_MOVE, move + 4);
        }
    }
}

static void trace(Corridor *corridor, Cell from)
{
    const uint32_t total = corridor->costs[index_of(corridor, from)];
    corridor->path_length = 0;
    for (Cell cell = from; total != UNREACHED;) {
        const uint32_t at = index_of(corridor, cell);
        corridor->path[corridor->path_length++] = (PathStep){cell, total - corridor->costs[at]};
        if (corridor->costs[at] == 0) return;
        cell.x += moves_east[corridor->moves[at]];
        cell.y += moves_north[corridor->moves[at]];
    }
}

void corridor_follow(Corridor *corridor, Cell from, uint32_t *portal, Cell goal)
{
    const RegionGraph *graph = corridor->chain->graph;
    uint32_t last = NO_PORTAL;
    const size_t count = place_window(corridor, from, *portal, &last);
    const Cell end = last == NO_PORTAL ? goal : portal_cell(graph, last, 0);
    add_around(corridor, from, USUAL_REACH);
    add_around(corridor, end, USUAL_REACH);
    for (size_t i = 0; i < count; i++) {
        const uint32_t reach = count <= SHORT_ROUTE ? WIDE_REACH : USUAL_REACH;
        add_around(corridor, portal_cell(graph, *portal, 0), reach);
        *portal = corridor->chain->visits[*portal].next;
    }
    search_back(corridor, index_of(corridor, from), index_of(corridor, end));
    trace(corridor, from);
    clear_window(corridor);
}
