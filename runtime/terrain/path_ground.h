// A terrain as a walker finds it: which cells can be walked, and how slowly.
//
// A walker moves between the centres of neighbouring cells, and diagonally only if both cells
// beside the move are open. Points here are in cells, not metres.
#ifndef RUNTIME_TERRAIN_PATH_GROUND_H
#define RUNTIME_TERRAIN_PATH_GROUND_H

#include "base/arena.h"
#include "runtime/terrain/terrain.h"

enum {
    REGION_SIDE = 16,
    REGION_CELLS = REGION_SIDE * REGION_SIDE,

    // A cell's byte is its pace, or 0 if it is water or too steep, plus the flag of a closed zone.
    FLAT_PACE = 8,
    SLOWEST_PACE = 24,
    CELL_CLOSED = 0x80,

    // A move costs the sum of its two cells' paces, times one of these.
    STRAIGHT_MOVE = 5,
    DIAGONAL_MOVE = 7,
    FLAT_CELL_COST = 2 * FLAT_PACE * STRAIGHT_MOVE,
};

typedef struct {
    uint32_t x, y;
} Cell;

// From `low` up to, but not including, `high`.
typedef struct {
    Cell low, high;
} CellRange;

typedef struct {
    double x, y;
} GroundPoint;

typedef struct {
    const Terrain *terrain;
    uint32_t region_columns, region_rows;
    uint8_t *cells; // region by region, each whole
} Ground;

// With all zones open. False if memory ran out.
bool ground_start(Ground *ground, Arena *arena, const Terrain *terrain);

static inline uint32_t region_of(const Ground *ground, Cell cell)
{
    return cell.y / REGION_SIDE * ground->region_columns + cell.x / REGION_SIDE;
}

static inline uint8_t place_in_region(Cell cell)
{
    return (uint8_t)(cell.y % REGION_SIDE * REGION_SIDE + cell.x % REGION_SIDE);
}

static inline Cell cell_in_region(const Ground *ground, uint32_t region, uint8_t place)
{
    return (Cell){region % ground->region_columns * REGION_SIDE + place % REGION_SIDE,
                  region / ground->region_columns * REGION_SIDE + place / REGION_SIDE};
}

static inline uint8_t *ground_byte(const Ground *ground, Cell cell)
{
    return &ground->cells[(size_t)region_of(ground, cell) * REGION_CELLS + place_in_region(cell)];
}

// 0 unless the cell can be entered.
static inline uint8_t open_pace(uint8_t byte)
{
    return byte & CELL_CLOSED ? 0 : byte;
}

// False if the point is off the terrain.
bool ground_cell_at(const Ground *ground, GroundPoint point, Cell *cell);

// A range that has all the cells that the zone touches.
CellRange ground_zone_range(const Ground *ground, const TerrainZone *zone);
bool ground_zone_has(const Ground *ground, const TerrainZone *zone, Cell cell);

// The cost of walking straight, or a negative number if something is in the way. The closed cells
// that the walk starts in are not.
double ground_walk(const Ground *ground, GroundPoint from, GroundPoint to);

// The point itself if it is open, or else a little way into the nearest open cell within reach.
bool ground_nearest(const Ground *ground, GroundPoint point, double reach, GroundPoint *found);

#endif
