#include "runtime/terrain/pathfinder.h"

#include <math.h>

#include "base/limits.h"
#include "runtime/tables.h"

// The corridor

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

// False if memory ran out.
static bool corridor_start(Corridor *corridor, Arena *arena, const PortalSearch *chain)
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
    return nav_queue_start(&corridor->queue, arena, neighbour_pairs) && !arena->memory->exhausted;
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

// Finds the path from a cell along the chain from `*portal`, as far towards `goal` as the window
// allows. Moves `*portal` on to where the next stretch starts, or to NO_PORTAL at the goal.
static void corridor_follow(Corridor *corridor, Cell from, uint32_t *portal, Cell goal)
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

// Routes

// A straight leg may cost this much more than the path that it replaces. Costs on the grid take a
// diagonal to be 1% shorter than it is.
#define STRAIGHTENING_SLACK 1.011

// Zones

static void flag_zone(const Ground *ground, const TerrainZone *zone, CellRange within,
                      bool is_closed)
{
    CellRange range = ground_zone_range(ground, zone);
    if (range.low.x < within.low.x) range.low.x = within.low.x;
    if (range.low.y < within.low.y) range.low.y = within.low.y;
    for (uint32_t y = range.low.y; y < range.high.y && y < within.high.y; y++) {
        for (uint32_t x = range.low.x; x < range.high.x && x < within.high.x; x++) {
            if (!ground_zone_has(ground, zone, (Cell){x, y})) continue;
            uint8_t *byte = ground_byte(ground, (Cell){x, y});
            *byte = is_closed ? *byte | CELL_CLOSED : *byte & (uint8_t)~CELL_CLOSED;
        }
    }
}

static void update_regions(const RegionGraph *graph, CellRange range)
{
    for (uint32_t y = range.low.y / REGION_SIDE; y * REGION_SIDE < range.high.y; y++) {
        for (uint32_t x = range.low.x / REGION_SIDE; x * REGION_SIDE < range.high.x; x++)
            regions_update(graph, y * graph->ground->region_columns + x);
    }
}

void pathfinder_set_zone(Pathfinder *pathfinder, size_t zone, bool is_open)
{
    if (pathfinder->is_open[zone] == is_open) return;
    pathfinder->is_open[zone] = is_open;
    const Ground *ground = &pathfinder->ground;
    const Terrain *terrain = ground->terrain;
    const CellRange range = ground_zone_range(ground, &terrain->zones[zone]);
    flag_zone(ground, &terrain->zones[zone], range, !is_open);
    for (size_t i = 0; is_open && i < terrain->zone_count; i++) {
        if (!pathfinder->is_open[i]) flag_zone(ground, &terrain->zones[i], range, true);
    }
    update_regions(&pathfinder->graph, range);
}

// Starting

const PathTables *path_tables_build(Arena *arena, const Terrain *terrain)
{
    PathTables *tables = ARENA_NEW(arena, PathTables);
    if (!tables || !ground_start(&tables->ground, arena, terrain) ||
        !regions_start(&tables->graph, arena, &tables->ground) ||
        !landmarks_measure(&tables->landmarks, arena, &tables->graph)) {
        return NULL;
    }
    for (size_t i = 0; i < terrain->zone_count; i++) {
        if (terrain->zones[i].starts_open) continue;
        const CellRange range = ground_zone_range(&tables->ground, &terrain->zones[i]);
        flag_zone(&tables->ground, &terrain->zones[i], range, true);
        update_regions(&tables->graph, range);
    }
    return tables;
}

static muster_place place_of(const Terrain *terrain, uint32_t number)
{
    const TerrainZone *zone = &terrain->zones[number];
    const double x = ((double)zone->west + (double)zone->east) / 2;
    const double y = ((double)zone->south + (double)zone->north) / 2;
    return (muster_place){
        zone->name.start, "zone", {x, y, muster_terrain_height(terrain, x, y)}, number + 1};
}

bool pathfinder_start_fixed(Pathfinder *pathfinder, Arena *arena, const Terrain *terrain)
{
    const PathTables *tables =
        terrain->path_tables ? terrain->path_tables : path_tables_build(arena, terrain);
    if (!tables) return false;
    const size_t cells = (size_t)terrain->columns * terrain->rows;
    *pathfinder =
        (Pathfinder){.ground = tables->ground,
                     .graph = tables->graph,
                     .most_corners = (cells < LIMIT_TERRAIN_LEGS ? cells : LIMIT_TERRAIN_LEGS) + 1};
    pathfinder->graph.ground = &pathfinder->ground;
    pathfinder->corners = NAV_SCRATCH(arena, Corner, pathfinder->most_corners);
    pathfinder->is_open = ARENA_ARRAY(arena, bool, terrain->zone_count);
    pathfinder->places = ARENA_ARRAY(arena, muster_place, terrain->zone_count);
    if (arena->memory->exhausted ||
        !portal_search_start(&pathfinder->search, arena, &pathfinder->graph, tables->landmarks) ||
        !corridor_start(&pathfinder->corridor, arena, &pathfinder->search)) {
        return false;
    }
    for (uint32_t i = 0; i < terrain->zone_count; i++) {
        pathfinder->places[i] = place_of(terrain, i);
        pathfinder->is_open[i] = terrain->zones[i].starts_open;
    }
    return true;
}

bool pathfinder_start(Pathfinder *pathfinder, Arena *arena, const Terrain *terrain)
{
    if (!pathfinder_start_fixed(pathfinder, arena, terrain)) return false;
    if (!terrain->path_tables || terrain->zone_count == 0) return true;

    // A zone changes only the cells and the costs between portals.
    Ground *ground = &pathfinder->ground;
    RegionGraph *graph = &pathfinder->graph;
    ground->cells = arena_copy(arena, ground->cells,
                               (size_t)ground->region_columns * ground->region_rows, REGION_CELLS);
    graph->costs = arena_copy(arena, graph->costs, graph->cost_count, sizeof *graph->costs);
    return ground->cells && graph->costs;
}

// Points

static GroundPoint in_cells(const Pathfinder *pathfinder, muster_point point)
{
    const double cell = (double)pathfinder->ground.terrain->cell;
    return (GroundPoint){point.x / cell, point.y / cell};
}

static muster_point on_ground(const Pathfinder *pathfinder, double x, double y)
{
    return (muster_point){x, y, muster_terrain_height(pathfinder->ground.terrain, x, y)};
}

static muster_point in_metres(const Pathfinder *pathfinder, GroundPoint point)
{
    const double cell = (double)pathfinder->ground.terrain->cell;
    return on_ground(pathfinder, point.x * cell, point.y * cell);
}

// False if nobody could be there even with all zones open.
static bool find_cell(const Pathfinder *pathfinder, GroundPoint point, Cell *cell)
{
    return ground_cell_at(&pathfinder->ground, point, cell) &&
           (*ground_byte(&pathfinder->ground, *cell) & ~CELL_CLOSED) != 0;
}

static uint32_t area_at(const Pathfinder *pathfinder, GroundPoint point)
{
    Cell cell;
    return find_cell(pathfinder, point, &cell)
               ? cell.y * pathfinder->ground.terrain->columns + cell.x + 1
               : 0;
}

uint32_t pathfinder_area(const Pathfinder *pathfinder, muster_point point)
{
    return area_at(pathfinder, in_cells(pathfinder, point));
}

muster_spot pathfinder_locate(const Pathfinder *pathfinder, muster_point point, double reach)
{
    const GroundPoint given = in_cells(pathfinder, point);
    GroundPoint found;
    if (!ground_nearest(&pathfinder->ground, given,
                        reach / (double)pathfinder->ground.terrain->cell, &found))
        return (muster_spot){point, 0};
    const bool has_moved = found.x != given.x || found.y != given.y;
    return (muster_spot){has_moved ? in_metres(pathfinder, found)
                                   : on_ground(pathfinder, point.x, point.y),
                         area_at(pathfinder, found)};
}

bool pathfinder_can_walk(const Pathfinder *pathfinder, muster_point from, muster_point to)
{
    return ground_walk(&pathfinder->ground, in_cells(pathfinder, from), in_cells(pathfinder, to)) >=
           0;
}

bool pathfinder_connects(Pathfinder *pathfinder, muster_point from, muster_point to)
{
    Cell first;
    Cell last;
    uint32_t portal = NO_PORTAL;
    return find_cell(pathfinder, in_cells(pathfinder, from), &first) &&
           find_cell(pathfinder, in_cells(pathfinder, to), &last) &&
           portal_search_find(&pathfinder->search, first, last, &portal);
}

// Routes

// A stretch of the path, whose ends need not be the centres of their cells.
typedef struct {
    const Ground *ground;
    const PathStep *steps;
    size_t last;
    GroundPoint start, end;
} Stretch;

static GroundPoint centre_of(Cell cell)
{
    return (GroundPoint){cell.x + 0.5, cell.y + 0.5};
}

static GroundPoint point_of(const Stretch *stretch, size_t step)
{
    if (step == stretch->last) return stretch->end;
    return step == 0 ? stretch->start : centre_of(stretch->steps[step].cell);
}

static double leg_cost(const Stretch *stretch, size_t from, size_t to)
{
    return ground_walk(stretch->ground, point_of(stretch, from), point_of(stretch, to));
}

static double cost_to_centre(const Stretch *stretch, size_t step)
{
    if (step != 0 && step != stretch->last) return 0;
    return ground_walk(stretch->ground, point_of(stretch, step),
                       centre_of(stretch->steps[step].cell));
}

static bool is_short_cut(const Stretch *stretch, size_t from, size_t to)
{
    const double cost = leg_cost(stretch, from, to);
    const double path = stretch->steps[to].cost - stretch->steps[from].cost;
    return cost >= 0 && cost <= path * STRAIGHTENING_SLACK + cost_to_centre(stretch, from) +
                                    cost_to_centre(stretch, to);
}

// Doubles the leg while that works, and then halves the step. A longer leg may work where a shorter
// one fails, but looking for it would take quadratic time.
static size_t farthest_step(const Stretch *stretch, size_t from)
{
    size_t reached = from + 1;
    bool is_growing = true;
    for (size_t stride = 1; stride > 0 && reached < stretch->last;) {
        const size_t tried = reached + stride < stretch->last ? reached + stride : stretch->last;
        if (is_short_cut(stretch, from, tried)) {
            reached = tried;
        } else {
            is_growing = false;
        }
        stride = is_growing ? stride * 2 : stride / 2;
    }
    return reached;
}

// False if the route has too many.
static bool add_corners(Pathfinder *pathfinder, const Stretch *stretch)
{
    for (size_t from = 0; from < stretch->last;) {
        if (pathfinder->corner_count == pathfinder->most_corners) return false;
        const size_t to = farthest_step(stretch, from);
        const double before = pathfinder->corners[pathfinder->corner_count - 1].cost;
        pathfinder->corners[pathfinder->corner_count++] =
            (Corner){point_of(stretch, to), before + fmax(leg_cost(stretch, from, to), 0)};
        from = to;
    }
    return true;
}

static muster_status find_corners(Pathfinder *pathfinder, Cell from, Cell to, GroundPoint end)
{
    Corridor *corridor = &pathfinder->corridor;
    uint32_t portal = NO_PORTAL;
    if (!portal_search_find(&pathfinder->search, from, to, &portal)) return MUSTER_NOT_FOUND;
    do {
        corridor_follow(corridor, from, &portal, to);
        if (corridor->path_length == 0) return MUSTER_NOT_FOUND;
        const size_t last = corridor->path_length - 1;
        from = corridor->path[last].cell;
        pathfinder->path_cost += corridor->path[last].cost;
        const Stretch stretch = {&pathfinder->ground, corridor->path, last,
                                 pathfinder->corners[pathfinder->corner_count - 1].at,
                                 portal == NO_PORTAL ? end : centre_of(from)};
        if (!add_corners(pathfinder, &stretch)) return MUSTER_LIMIT_REACHED;
    } while (portal != NO_PORTAL);
    return MUSTER_OK;
}

// A closed zone can be left, so those around the start are open for the time of the search.
static muster_status find_way_out(Pathfinder *pathfinder, Cell from, Cell to, GroundPoint end)
{
    const Terrain *terrain = pathfinder->ground.terrain;
    uint8_t opened[LIMIT_TERRAIN_ZONES];
    size_t count = 0;
    for (size_t i = 0; i < terrain->zone_count; i++) {
        if (pathfinder->is_open[i] ||
            !ground_zone_has(&pathfinder->ground, &terrain->zones[i], from))
            continue;
        pathfinder_set_zone(pathfinder, i, true);
        opened[count++] = (uint8_t)i;
    }
    const muster_status status = find_corners(pathfinder, from, to, end);
    while (count > 0) pathfinder_set_zone(pathfinder, opened[--count], false);
    return status;
}

static int64_t time_of(const Pathfinder *pathfinder, double cost)
{
    const double metres = cost / FLAT_CELL_COST * (double)pathfinder->ground.terrain->cell;
    return (int64_t)(metres / WALKING_SPEED * MICROSECONDS_PER_SECOND + 0.5);
}

muster_status pathfinder_route(Pathfinder *pathfinder, muster_point from, muster_point to,
                               int64_t *time)
{
    const GroundPoint start = in_cells(pathfinder, from);
    const GroundPoint end = in_cells(pathfinder, to);
    pathfinder->corners[0] = (Corner){start, 0};
    pathfinder->corner_count = 1;
    pathfinder->path_cost = 0;
    Cell first;
    Cell last;
    const muster_status status =
        find_cell(pathfinder, start, &first) && find_cell(pathfinder, end, &last)
            ? find_way_out(pathfinder, first, last, end)
            : MUSTER_NOT_FOUND;
    if (status != MUSTER_OK) pathfinder->corner_count = 1;
    *time = time_of(pathfinder, pathfinder->corners[pathfinder->corner_count - 1].cost);
    return status;
}

muster_leg pathfinder_leg(const Pathfinder *pathfinder, size_t index)
{
    const Corner *end = &pathfinder->corners[index + 1];
    return (muster_leg){MUSTER_TRAVEL_WALK, area_at(pathfinder, end->at),
                        in_metres(pathfinder, pathfinder->corners[index].at),
                        in_metres(pathfinder, end->at), time_of(pathfinder, end->cost)};
}
