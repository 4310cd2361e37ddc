// The rectangle starts as the centre's cell. Each side in turn moves out by a strip of cells, until
// it meets one that is not open.
#include "runtime/groups/open_ground.h"

#include "runtime/groups/vector.h"

// In cells.
#define LEAST_LEEWAY 2.0 // that the centre has before the rectangle is looked for again
#define MOST_REACH 64.0
#define INSET 1e-6 // more than a division rounds by

enum { WEST, SOUTH, EAST, NORTH, SIDE_COUNT };

static bool is_open(const Ground *ground, CellRange range)
{
    for (uint32_t y = range.low.y; y < range.high.y; y++) {
        for (uint32_t x = range.low.x; x < range.high.x; x++) {
            if (open_pace(*ground_byte(ground, (Cell){x, y})) == 0) return false;
        }
    }
    return true;
}

// False if that side can go no further.
static bool grow(const Ground *ground, CellRange *range, int side)
{
    CellRange grown = *range;
    CellRange strip = *range;
    switch (side) {
    case WEST:
        if (range->low.x == 0) return false;
        strip.high.x = range->low.x;
        strip.low.x = --grown.low.x;
        break;
    case SOUTH:
        if (range->low.y == 0) return false;
        strip.high.y = range->low.y;
        strip.low.y = --grown.low.y;
        break;
    case EAST:
        if (range->high.x == ground->terrain->columns) return false;
        strip.low.x = range->high.x;
        strip.high.x = ++grown.high.x;
        break;
    default:
        if (range->high.y == ground->terrain->rows) return false;
        strip.low.y = range->high.y;
        strip.high.y = ++grown.high.y;
    }
    if (!is_open(ground, strip)) return false;
    *range = grown;
    return true;
}

// Leaves out the terrain's rim, beyond the outermost centres of cells.
static Rectangle in_metres(const Terrain *terrain, CellRange range)
{
    const double cell = (double)terrain->cell;
    return (Rectangle){.west = (greater(range.low.x, 0.5) + INSET) * cell,
                       .south = (greater(range.low.y, 0.5) + INSET) * cell,
                       .east = (lesser(range.high.x, terrain->columns - 0.5) - INSET) * cell,
                       .north = (lesser(range.high.y, terrain->rows - 0.5) - INSET) * cell};
}

static Rectangle square_around(Vec3 centre, double reach)
{
    return (Rectangle){.west = centre.x - reach,
                       .south = centre.y - reach,
                       .east = centre.x + reach,
                       .north = centre.y + reach};
}

void open_ground_find(OpenGround *found, const Ground *ground, Vec3 centre, double radius)
{
    const Terrain *terrain = ground->terrain;
    const double cell = (double)terrain->cell;
    const double leeway = lesser(greater(radius / cell, LEAST_LEEWAY), MOST_REACH / 2);
    *found = (OpenGround){.home = square_around(centre, leeway * cell), .terrain = terrain};
    // A navigator refuses points on such a terrain.
    if (!is_host_number(terrain->extent.lowest - 1) || !is_host_number(terrain->extent.highest + 1))
        return;
    Cell first;
    if (!ground_cell_at(ground, (GroundPoint){centre.x / cell, centre.y / cell}, &first)) return;
    CellRange range = {first, {first.x + 1, first.y + 1}};
    if (!is_open(ground, range)) return;

    bool is_stopped[SIDE_COUNT] = {false};
    for (int left = (int)lesser(radius / cell + leeway + 1, MOST_REACH); left > 0; left--) {
        for (int side = 0; side < SIDE_COUNT; side++)
            is_stopped[side] = is_stopped[side] || !grow(ground, &range, side);
    }
    found->open = in_metres(terrain, range);
}
