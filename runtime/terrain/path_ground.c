#include "runtime/terrain/path_ground.h"

#include <math.h>
#include <stdlib.h>

#define SLOWING 3.0F // a slope of 1 in 3 takes twice as long as flat ground
#define INSET 0.1    // how far into a cell the nearest point is taken, at most
#define HAIR 1e-9    // more than rounding errors come to

// Paces

// Three rows of heights, in steps above the sea, each with its first and last height repeated.
typedef struct {
    int32_t *south, *middle, *north;
} Rows;

static void load_row(const Terrain *terrain, size_t row, int32_t *steps)
{
    for (size_t i = 0; i < terrain->columns; i++) steps[i + 1] = terrain_steps(terrain, i, row);
    steps[0] = steps[1];
    steps[terrain->columns + 1] = steps[terrain->columns];
}

static int32_t smaller(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

// Four times the lowest height along a cell's middle and one of its edges.
static int32_t lowest_towards(const int32_t *middle, const int32_t *beside)
{
    const int32_t edge = middle[0] + beside[0];
    const int32_t corner = smaller(middle[-1] + beside[-1], middle[1] + beside[1]);
    return edge + smaller(edge, corner);
}

// Blended heights are lowest at a cell's centre, at a corner, or halfway along an edge.
static int32_t four_times_lowest(const Rows *rows, size_t i)
{
    const int32_t *middle = &rows->middle[i];
    return smaller(
        lowest_towards(middle, middle),
        smaller(lowest_towards(middle, &rows->south[i]), lowest_towards(middle, &rows->north[i])));
}

static float larger_rise(int32_t before, int32_t here, int32_t after)
{
    return (float)-smaller(-abs(here - before), -abs(after - here));
}

static void set_paces(const Ground *ground, const Rows *rows, uint32_t row)
{
    const Terrain *terrain = ground->terrain;
    const float slope_per_step = (float)terrain_step(terrain) / terrain->cell;
    const float deepest = -4 * terrain->wading_depth / (float)terrain_step(terrain);
    for (uint32_t i = 1; i <= terrain->columns; i++) {
        const int32_t *middle = rows->middle;
        const float east = larger_rise(middle[i - 1], middle[i], middle[i + 1]);
        const float north = larger_rise(rows->south[i], middle[i], rows->north[i]);
        const float slope = sqrtf(east * east + north * north) * slope_per_step;
        if (slope > terrain->steepest || (float)four_times_lowest(rows, i) < deepest) continue;
        const float pace = FLAT_PACE * (1 + SLOWING * slope) + 0.5F;
        *ground_byte(ground, (Cell){i - 1, row}) =
            pace < SLOWEST_PACE ? (uint8_t)pace : SLOWEST_PACE;
    }
}

bool ground_start(Ground *ground, Arena *arena, const Terrain *terrain)
{
    *ground = (Ground){terrain, (terrain->columns + REGION_SIDE - 1) / REGION_SIDE,
                       (terrain->rows + REGION_SIDE - 1) / REGION_SIDE, NULL};
    ground->cells =
        arena_zeroed(arena, (size_t)ground->region_columns * ground->region_rows, REGION_CELLS);
    const size_t width = (size_t)terrain->columns + 2;
    int32_t *steps = ARENA_ARRAY(arena, int32_t, 3 * width);
    if (!ground->cells || !steps) return false;

    Rows rows = {steps, steps + width, steps + 2 * width};
    load_row(terrain, 0, rows.south);
    load_row(terrain, 0, rows.middle);
    for (uint32_t row = 0; row < terrain->rows; row++) {
        load_row(terrain, row + (row + 1 < terrain->rows), rows.north);
        set_paces(ground, &rows, row);
        rows = (Rows){rows.middle, rows.north, rows.south};
    }
    return true;
}

// Cells and zones

bool ground_cell_at(const Ground *ground, GroundPoint point, Cell *cell)
{
    const bool is_inside = point.x >= 0 && point.x < ground->terrain->columns && point.y >= 0 &&
                           point.y < ground->terrain->rows;
    if (is_inside) *cell = (Cell){(uint32_t)point.x, (uint32_t)point.y};
    return is_inside;
}

static double clamped(double value, double low, double high)
{
    if (value < low) return low;
    return value < high ? value : high;
}

CellRange ground_zone_range(const Ground *ground, const TerrainZone *zone)
{
    const Terrain *terrain = ground->terrain;
    const double cell = (double)terrain->cell;
    const double margin = (double)zone->radius / cell + 1;
    return (CellRange){
        {(uint32_t)clamped((double)zone->west / cell - margin, 0, terrain->columns),
         (uint32_t)clamped((double)zone->south / cell - margin, 0, terrain->rows)},
        {(uint32_t)clamped((double)zone->east / cell + margin + 1, 0, terrain->columns),
         (uint32_t)clamped((double)zone->north / cell + margin + 1, 0, terrain->rows)}};
}

// A cell has its west and south edges, but not the others.
bool ground_zone_has(const Ground *ground, const TerrainZone *zone, Cell cell)
{
    const double side = (double)ground->terrain->cell;
    return zone_touches(zone, cell.x * side, cell.y * side, (cell.x + 1 - HAIR) * side,
                        (cell.y + 1 - HAIR) * side);
}

// Straight walks

// Along one axis. Times go from 0 to 1 over the whole walk.
typedef struct {
    uint32_t move;  // 1, or -1
    uint32_t left;  // borders of cells still to be crossed
    double next;    // when the next of them is
    double between; // from one to the next
} Stride;

static Stride stride_of(double from, double to)
{
    const uint32_t first = (uint32_t)from;
    const uint32_t last = (uint32_t)to;
    if (first == last) return (Stride){0, 0, HUGE_VAL, 0};
    const double between = 1 / fabs(to - from);
    if (last > first) return (Stride){1, last - first, (first + 1 - from) * between, between};
    return (Stride){UINT32_MAX, first - last, (from - first) * between, between};
}

static void cross(Stride *stride, uint32_t *coordinate)
{
    *coordinate += stride->move;
    stride->next = --stride->left > 0 ? stride->next + stride->between : HUGE_VAL;
}

static uint8_t pace_at(const Ground *ground, Cell cell, bool is_leaving)
{
    const uint8_t byte = *ground_byte(ground, cell);
    return is_leaving ? byte & (uint8_t)~CELL_CLOSED : open_pace(byte);
}

double ground_walk(const Ground *ground, GroundPoint from, GroundPoint to)
{
    Cell at;
    if (!ground_cell_at(ground, to, &at) || !ground_cell_at(ground, from, &at)) return -1;
    Stride east = stride_of(from.x, to.x);
    Stride north = stride_of(from.y, to.y);
    bool is_leaving = true;
    double mean_pace = 0;
    for (double now = 0;;) {
        is_leaving &= (*ground_byte(ground, at) & CELL_CLOSED) != 0;
        const uint8_t pace = pace_at(ground, at, is_leaving);
        if (pace == 0) return -1;
        const bool is_last = east.left + north.left == 0;
        const double next = is_last ? 1 : (east.next < north.next ? east.next : north.next);
        mean_pace += pace * (next - now);
        now = next;
        if (is_last) break;

        const bool goes_east = east.next <= now + HAIR;
        const bool goes_north = north.next <= now + HAIR;
        if (goes_east && goes_north &&
            (pace_at(ground, (Cell){at.x + east.move, at.y}, is_leaving) == 0 ||
             pace_at(ground, (Cell){at.x, at.y + north.move}, is_leaving) == 0)) {
            return -1;
        }
        if (goes_east) cross(&east, &at.x);
        if (goes_north) cross(&north, &at.y);
    }
    const GroundPoint way = {to.x - from.x, to.y - from.y};
    return mean_pace * 2 * STRAIGHT_MOVE * sqrt(way.x * way.x + way.y * way.y);
}

// The nearest open cell

typedef struct {
    const Ground *ground;
    GroundPoint point;
    double least; // the square of the distance to beat
    GroundPoint best;
    bool has_found;
} Nearest;

static void consider(Nearest *nearest, int64_t x, int64_t y)
{
    const GroundPoint corner = {(double)x, (double)y};
    Cell cell;
    if (!ground_cell_at(nearest->ground, corner, &cell) ||
        open_pace(*ground_byte(nearest->ground, cell)) == 0) {
        return;
    }
    const GroundPoint from = nearest->point;
    const GroundPoint inside = {clamped(from.x, corner.x + INSET, corner.x + 1 - INSET),
                                clamped(from.y, corner.y + INSET, corner.y + 1 - INSET)};
    const double distance =
        (inside.x - from.x) * (inside.x - from.x) + (inside.y - from.y) * (inside.y - from.y);
    if (distance > nearest->least) return;
    *nearest = (Nearest){nearest->ground, from, distance, inside, true};
}

bool ground_nearest(const Ground *ground, GroundPoint point, double reach, GroundPoint *found)
{
    const Terrain *terrain = ground->terrain;
    Cell cell;
    *found = point;
    if (ground_cell_at(ground, point, &cell) && open_pace(*ground_byte(ground, cell)) > 0)
        return true;

    Nearest nearest = {ground, point, .least = reach * reach};
    const int64_t x = (int64_t)clamped(point.x, 0, terrain->columns - 1);
    const int64_t y = (int64_t)clamped(point.y, 0, terrain->rows - 1);
    const int64_t last_ring = terrain->columns > terrain->rows ? terrain->columns : terrain->rows;
    consider(&nearest, x, y);
    for (int64_t ring = 1; ring < last_ring && (double)((ring - 1) * (ring - 1)) < nearest.least;
         ring++) {
        for (int64_t along = -ring; along < ring; along++) {
            consider(&nearest, x + along, y - ring);
            consider(&nearest, x + ring, y + along);
            consider(&nearest, x - along, y + ring);
            consider(&nearest, x - ring, y - along);
        }
    }
    *found = nearest.best;
    return nearest.has_found;
}
