// A terrain as a bundle holds it, and what can be read off it.
//
// Both grids run from west to east, and then from south to north. A value belongs to the centre of
// its cell, and is blended with its neighbours' elsewhere.
#ifndef RUNTIME_TERRAIN_H
#define RUNTIME_TERRAIN_H

#include <muster/runtime.h>

#include "base/str.h"

enum {
    TERRAIN_LONGEST_SIDE = 8192, // in cells
    TERRAIN_MOST_ZONES = 255,
    TERRAIN_LARGEST_SHIFT = 8,
    TERRAIN_FARTHEST = 100000, // metres: a height, or the side of a cell
};
#define TERRAIN_SMALLEST_CELL 0.1

// A cover is one byte, with a level from 0 to COVER_FULL at each of these bits.
typedef enum { COVER_SEA = 0, COVER_TREES = 2, COVER_HOUSES = 4, COVER_MEADOW = 6 } CoverLayer;
enum { COVER_FULL = 3 };

// All within `radius` of a rectangle, which for a circle is a point.
typedef struct {
    Str name; // a NUL follows it
    float west, south, east, north;
    float radius;
    bool starts_open;
} TerrainZone;

// The altitudes at which `hills` is 0 and 1.
typedef struct {
    float low, high;
} Hills;

#define DEFAULT_HILLS ((Hills){160, 400})

struct muster_terrain {
    uint32_t columns, rows;
    float cell;
    float sea_level;

    // A height is a little-endian u16 that counts steps. Only water is below `sea_steps`, which
    // may itself be outside their range.
    const uint8_t *heights;
    float step;
    int32_t sea_steps;

    const uint8_t *covers; // one for each square of 2^cover_shift cells a side
    uint8_t cover_shift;

    float steepest; // that can be walked, as rise over run
    float wading_depth;
    const TerrainZone *zones;
    uint32_t zone_count;

    // Only in a loaded bundle.
    const Hills *hills; // for each of its worlds
};
typedef struct muster_terrain Terrain;

// Steps above the sea.
static inline int32_t terrain_steps(const Terrain *terrain, size_t column, size_t row)
{
    const uint8_t *bytes = terrain->heights + 2 * (row * terrain->columns + column);
    return (bytes[0] | bytes[1] << 8) - terrain->sea_steps;
}

// How many covers there are along so many cells.
static inline uint32_t terrain_covers_along(const Terrain *terrain, uint32_t cells)
{
    return ((cells - 1) >> terrain->cover_shift) + 1;
}

static inline unsigned cover_level(uint8_t cover, CoverLayer layer)
{
    return (unsigned)cover >> layer & COVER_FULL;
}

// Metres above the sea.
double terrain_altitude(const Terrain *terrain, double x, double y);

// Sets the variables that depend on the place alone, in an array laid out as muster_variable.
void terrain_sample(const Terrain *terrain, Hills hills, double x, double y, float *variables);

#endif
