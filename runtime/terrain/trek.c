#include "runtime/terrain/trek.h"

#include <math.h>

#include "base/limits.h"
#include "runtime/tables.h"

// A straight leg may cost this much more than the path that it replaces. Costs on the grid take a
// diagonal to be 1% shorter than it is.
#define STRAIGHTENING_SLACK 1.011

// Zones

static void flag_zone(Trek *trek, const TerrainZone *zone, CellRange within, bool is_closed)
{
    const Ground *ground = &trek->ground;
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

void trek_set_zone(Trek *trek, size_t zone, bool is_open)
{
    if (trek->is_open[zone] == is_open) return;
    trek->is_open[zone] = is_open;
    const Terrain *terrain = trek->ground.terrain;
    const CellRange range = ground_zone_range(&trek->ground, &terrain->zones[zone]);
    flag_zone(trek, &terrain->zones[zone], range, !is_open);
    for (size_t i = 0; is_open && i < terrain->zone_count; i++) {
        if (!trek->is_open[i]) flag_zone(trek, &terrain->zones[i], range, true);
    }
    for (uint32_t y = range.low.y / REGION_SIDE; y * REGION_SIDE < range.high.y; y++) {
        for (uint32_t x = range.low.x / REGION_SIDE; x * REGION_SIDE < range.high.x; x++)
            regions_update(&trek->graph, y * trek->ground.region_columns + x);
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

bool trek_start(Trek *trek, Arena *arena, const Terrain *terrain)
{
    const size_t cells = (size_t)terrain->columns * terrain->rows;
    *trek = (Trek){.most_corners = (cells < LIMIT_TERRAIN_LEGS ? cells : LIMIT_TERRAIN_LEGS) + 1};
    trek->corners = NAV_SCRATCH(arena, Corner, trek->most_corners);
    trek->is_open = ARENA_ARRAY(arena, bool, terrain->zone_count);
    trek->places = ARENA_ARRAY(arena, muster_place, terrain->zone_count);
    if (arena->memory->exhausted || !ground_start(&trek->ground, arena, terrain) ||
        !regions_start(&trek->graph, arena, &trek->ground) ||
        !portal_search_start(&trek->search, arena, &trek->graph) ||
        !corridor_start(&trek->corridor, arena, &trek->search)) {
        return false;
    }
    for (uint32_t i = 0; i < terrain->zone_count; i++) {
        trek->places[i] = place_of(terrain, i);
        trek->is_open[i] = true;
        if (!terrain->zones[i].starts_open) trek_set_zone(trek, i, false);
    }
    return true;
}

// Points

static GroundPoint in_cells(const Trek *trek, muster_point point)
{
    const double cell = (double)trek->ground.terrain->cell;
    return (GroundPoint){point.x / cell, point.y / cell};
}

static muster_point on_ground(const Trek *trek, double x, double y)
{
    return (muster_point){x, y, muster_terrain_height(trek->ground.terrain, x, y)};
}

static muster_point in_metres(const Trek *trek, GroundPoint point)
{
    const double cell = (double)trek->ground.terrain->cell;
    return on_ground(trek, point.x * cell, point.y * cell);
}

// False if nobody could be there even with all zones open.
static bool find_cell(const Trek *trek, GroundPoint point, Cell *cell)
{
    return ground_cell_at(&trek->ground, point, cell) &&
           (*ground_byte(&trek->ground, *cell) & ~CELL_CLOSED) != 0;
}

static uint32_t area_at(const Trek *trek, GroundPoint point)
{
    Cell cell;
    return find_cell(trek, point, &cell) ? cell.y * trek->ground.terrain->columns + cell.x + 1 : 0;
}

uint32_t trek_area(const Trek *trek, muster_point point)
{
    return area_at(trek, in_cells(trek, point));
}

muster_spot trek_locate(const Trek *trek, muster_point point, double reach)
{
    const GroundPoint given = in_cells(trek, point);
    GroundPoint found;
    if (!ground_nearest(&trek->ground, given, reach / (double)trek->ground.terrain->cell, &found))
        return (muster_spot){point, 0};
    const bool has_moved = found.x != given.x || found.y != given.y;
    return (muster_spot){has_moved ? in_metres(trek, found) : on_ground(trek, point.x, point.y),
                         area_at(trek, found)};
}

bool trek_can_walk(const Trek *trek, muster_point from, muster_point to)
{
    return ground_walk(&trek->ground, in_cells(trek, from), in_cells(trek, to)) >= 0;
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
static bool add_corners(Trek *trek, const Stretch *stretch)
{
    for (size_t from = 0; from < stretch->last;) {
        if (trek->corner_count == trek->most_corners) return false;
        const size_t to = farthest_step(stretch, from);
        const double before = trek->corners[trek->corner_count - 1].cost;
        trek->corners[trek->corner_count++] =
            (Corner){point_of(stretch, to), before + fmax(leg_cost(stretch, from, to), 0)};
        from = to;
    }
    return true;
}

static muster_status find_corners(Trek *trek, Cell from, Cell to, GroundPoint end)
{
    Corridor *corridor = &trek->corridor;
    uint32_t portal = NO_PORTAL;
    if (!portal_search_find(&trek->search, from, to, &portal)) return MUSTER_NOT_FOUND;
    do {
        corridor_follow(corridor, from, &portal, to);
        if (corridor->path_length == 0) return MUSTER_NOT_FOUND;
        const size_t last = corridor->path_length - 1;
        from = corridor->path[last].cell;
        trek->path_cost += corridor->path[last].cost;
        const Stretch stretch = {&trek->ground, corridor->path, last,
                                 trek->corners[trek->corner_count - 1].at,
                                 portal == NO_PORTAL ? end : centre_of(from)};
        if (!add_corners(trek, &stretch)) return MUSTER_LIMIT_REACHED;
    } while (portal != NO_PORTAL);
    return MUSTER_OK;
}

// A closed zone can be left, so those around the start are open for the time of the search.
static muster_status find_way_out(Trek *trek, Cell from, Cell to, GroundPoint end)
{
    const Terrain *terrain = trek->ground.terrain;
    uint8_t opened[LIMIT_TERRAIN_ZONES];
    size_t count = 0;
    for (size_t i = 0; i < terrain->zone_count; i++) {
        if (trek->is_open[i] || !ground_zone_has(&trek->ground, &terrain->zones[i], from)) continue;
        trek_set_zone(trek, i, true);
        opened[count++] = (uint8_t)i;
    }
    const muster_status status = find_corners(trek, from, to, end);
    while (count > 0) trek_set_zone(trek, opened[--count], false);
    return status;
}

static int64_t time_of(const Trek *trek, double cost)
{
    const double metres = cost / FLAT_CELL_COST * (double)trek->ground.terrain->cell;
    return (int64_t)(metres / WALKING_SPEED * MICROSECONDS_PER_SECOND + 0.5);
}

muster_status trek_route(Trek *trek, muster_point from, muster_point to, int64_t *time)
{
    const GroundPoint start = in_cells(trek, from);
    const GroundPoint end = in_cells(trek, to);
    trek->corners[0] = (Corner){start, 0};
    trek->corner_count = 1;
    trek->path_cost = 0;
    Cell first;
    Cell last;
    const muster_status status = find_cell(trek, start, &first) && find_cell(trek, end, &last)
                                     ? find_way_out(trek, first, last, end)
                                     : MUSTER_NOT_FOUND;
    if (status != MUSTER_OK) trek->corner_count = 1;
    *time = time_of(trek, trek->corners[trek->corner_count - 1].cost);
    return status;
}

muster_leg trek_leg(const Trek *trek, size_t index)
{
    const Corner *end = &trek->corners[index + 1];
    return (muster_leg){MUSTER_TRAVEL_WALK, area_at(trek, end->at),
                        in_metres(trek, trek->corners[index].at), in_metres(trek, end->at),
                        time_of(trek, end->cost)};
}
