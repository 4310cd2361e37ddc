#include "runtime/terrain/pathfinder.h"

#include <math.h>

#include "base/limits.h"
#include "runtime/tables.h"

// A straight leg may cost this much more than the path that it replaces. Costs on the grid take a
// diagonal to be 1% shorter than it is.
#define STRAIGHTENING_SLACK 1.011

// Zones

static void flag_zone(Pathfinder *pathfinder, const TerrainZone *zone, CellRange within,
                      bool is_closed)
{
    const Ground *ground = &pathfinder->ground;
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

void pathfinder_set_zone(Pathfinder *pathfinder, size_t zone, bool is_open)
{
    if (pathfinder->is_open[zone] == is_open) return;
    pathfinder->is_open[zone] = is_open;
    const Terrain *terrain = pathfinder->ground.terrain;
    const CellRange range = ground_zone_range(&pathfinder->ground, &terrain->zones[zone]);
    flag_zone(pathfinder, &terrain->zones[zone], range, !is_open);
    for (size_t i = 0; is_open && i < terrain->zone_count; i++) {
        if (!pathfinder->is_open[i]) flag_zone(pathfinder, &terrain->zones[i], range, true);
    }
    for (uint32_t y = range.low.y / REGION_SIDE; y * REGION_SIDE < range.high.y; y++) {
        for (uint32_t x = range.low.x / REGION_SIDE; x * REGION_SIDE < range.high.x; x++)
            regions_update(&pathfinder->graph, y * pathfinder->ground.region_columns + x);
    }
}

static muster_place place_of(const Terrain *terrain, uint32_t number)
{
    const TerrainZone *zone = &terrain->zones[number];
    const double x = ((double)zone->west + (double)zone->east) / 2;
    const double y = ((double)zone->south + (double)zone->north) / 2;
    return (muster_place){
        zone->name.start, "zone", {x, y, muster_terrain_height(terrain, x, y)}, number + 1};
}

bool pathfinder_start(Pathfinder *pathfinder, Arena *arena, const Terrain *terrain)
{
    const size_t cells = (size_t)terrain->columns * terrain->rows;
    *pathfinder =
        (Pathfinder){.most_corners = (cells < LIMIT_TERRAIN_LEGS ? cells : LIMIT_TERRAIN_LEGS) + 1};
    pathfinder->corners = NAV_SCRATCH(arena, Corner, pathfinder->most_corners);
    pathfinder->is_open = ARENA_ARRAY(arena, bool, terrain->zone_count);
    pathfinder->places = ARENA_ARRAY(arena, muster_place, terrain->zone_count);
    if (arena->memory->exhausted || !ground_start(&pathfinder->ground, arena, terrain) ||
        !regions_start(&pathfinder->graph, arena, &pathfinder->ground) ||
        !portal_search_start(&pathfinder->search, arena, &pathfinder->graph) ||
        !corridor_start(&pathfinder->corridor, arena, &pathfinder->search)) {
        return false;
    }
    for (uint32_t i = 0; i < terrain->zone_count; i++) {
        pathfinder->places[i] = place_of(terrain, i);
        pathfinder->is_open[i] = true;
        if (!terrain->zones[i].starts_open) pathfinder_set_zone(pathfinder, i, false);
    }
    return true;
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
