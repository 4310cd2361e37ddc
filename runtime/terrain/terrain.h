// A terrain as a bundle holds it, and what can be read off it.
//
// Both grids run from west to east, and then from south to north. A value belongs to the centre of
// its cell, and is blended with its neighbours' elsewhere.
#ifndef RUNTIME_TERRAIN_TERRAIN_H
#define RUNTIME_TERRAIN_TERRAIN_H

#include <muster/terrain.h>

#include "base/str.h"

enum { TERRAIN_LARGEST_SHIFT = 8 };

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
    uint16_t step_centimetres;
    int32_t sea_steps;

    const uint8_t *covers; // one for each square of 2^cover_shift cells a side
    uint8_t cover_shift;

    float steepest; // that can be walked, as rise over run
    float wading_depth;
    const TerrainZone *zones;
    uint32_t zone_count;

    muster_extent extent;

    // Only in a loaded bundle.
    const Hills *hills;                   // for each of its worlds
    const struct PathTables *path_tables; // if it has patrols that walk; or NULL
};
typedef struct muster_terrain Terrain;

// Steps above the sea.
static inline int32_t terrain_steps(const Terrain *terrain, size_t column, size_t row)
{
    const uint8_t *bytes = terrain->heights + 2 * (row * terrain->columns + column);
    return (bytes[0] | bytes[1] << 8) - terrain->sea_steps;
}

static inline double terrain_step(const Terrain *terrain)
{
    return terrain->step_centimetres * 0.01;
}

// How many covers there are along so many cells.
static inline uint32_t terrain_covers_along(const Terrain *terrain, uint32_t cells)
{
    return ((cells - 1) >> terrain->cover_shift) + 1;
}

static inline size_t terrain_cover_count(const Terrain *terrain)
{
    return (size_t)terrain_covers_along(terrain, terrain->columns) *
           terrain_covers_along(terrain, terrain->rows);
}

static inline size_t terrain_height_bytes(const Terrain *terrain)
{
    return (size_t)terrain->columns * terrain->rows * sizeof(uint16_t);
}

static inline unsigned cover_level(uint8_t cover, CoverLayer layer)
{
    return (unsigned)cover >> layer & COVER_FULL;
}

// Whether any of the zone is in a rectangle, or on its edge.
bool zone_touches(const TerrainZone *zone, double west, double south, double east, double north);

// Goes through all heights.
muster_extent terrain_measure(const Terrain *terrain);

// Metres above the sea.
double terrain_altitude(const Terrain *terrain, double x, double y);

// What stands on the ground, each from 0 to 1.
typedef struct {
    float trees, houses;
} Buildup;

Buildup terrain_buildup(const Terrain *terrain, double x, double y);

// Sets the variables that depend on the place alone, in an array laid out as muster_variable.
void terrain_sample(const Terrain *terrain, Hills hills, double x, double y, float *variables);

#endif
