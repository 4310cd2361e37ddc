#include "runtime/terrain/terrain.h"

#include "runtime/tables.h"

#define FOREST_REACH 20.0 // metres along each axis to the four points that `forest` also looks at

// A place between two neighbouring centres of cells.
typedef struct {
    size_t low, high;
    double share; // of `high`
} Between;

static Between between(double distance, double cell, uint32_t count)
{
    const double centres = distance / cell - 0.5;
    if (!(centres > 0)) return (Between){0, 0, 0};
    if (centres >= count - 1) return (Between){count - 1, count - 1, 0};
    const uint32_t low = (uint32_t)centres;
    return (Between){low, low + 1, centres - low};
}

// Exact where the two are equal, so that a plateau of 1 never reads as a little less.
static double blend(double low, double high, double share)
{
    return low + (high - low) * share;
}

double terrain_altitude(const Terrain *terrain, double x, double y)
{
    const Between east = between(x, (double)terrain->cell, terrain->columns);
    const Between north = between(y, (double)terrain->cell, terrain->rows);
    const double south_steps = blend(terrain_steps(terrain, east.low, north.low),
                                     terrain_steps(terrain, east.high, north.low), east.share);
    const double north_steps = blend(terrain_steps(terrain, east.low, north.high),
                                     terrain_steps(terrain, east.high, north.high), east.share);
    return blend(south_steps, north_steps, north.share) * terrain_step(terrain);
}

// The four covers around a point.
typedef struct {
    uint8_t south_west, south_east, north_west, north_east;
    double east, north; // shares
} Covers;

static inline Covers covers_at(const Terrain *terrain, double x, double y)
{
    const double cell = (double)terrain->cell * (1 << terrain->cover_shift);
    const uint32_t columns = terrain_covers_along(terrain, terrain->columns);
    const Between east = between(x, cell, columns);
    const Between north = between(y, cell, terrain_covers_along(terrain, terrain->rows));
    const uint8_t *low = terrain->covers + north.low * columns;
    const uint8_t *high = terrain->covers + north.high * columns;
    return (Covers){low[east.low],   low[east.high], high[east.low],
                    high[east.high], east.share,     north.share};
}

static inline double amount_of(Covers covers, CoverLayer layer)
{
    const double south = blend(cover_level(covers.south_west, layer),
                               cover_level(covers.south_east, layer), covers.east);
    const double north = blend(cover_level(covers.north_west, layer),
                               cover_level(covers.north_east, layer), covers.east);
    return blend(south, north, covers.north) / COVER_FULL;
}

Buildup terrain_buildup(const Terrain *terrain, double x, double y)
{
    const Covers covers = covers_at(terrain, x, y);
    return (Buildup){(float)amount_of(covers, COVER_TREES), (float)amount_of(covers, COVER_HOUSES)};
}

// The trees at five points, less 4. That is 1, less what each lacks.
static double forest_at(const Terrain *terrain, double x, double y, double trees)
{
    double forest = trees;
    for (int corner = 0; corner < 4 && forest > 0; corner++) {
        const Covers covers = covers_at(terrain, x + (corner & 1 ? FOREST_REACH : -FOREST_REACH),
                                        y + (corner & 2 ? FOREST_REACH : -FOREST_REACH));
        forest -= 1 - amount_of(covers, COVER_TREES);
    }
    return forest > 0 ? forest : 0;
}

static double hills_at(Hills hills, double altitude)
{
    if (altitude <= (double)hills.low) return 0;
    if (altitude >= (double)hills.high) return 1;
    return (altitude - (double)hills.low) / ((double)hills.high - (double)hills.low);
}

void terrain_sample(const Terrain *terrain, Hills hills, double x, double y, float *variables)
{
    const double altitude = terrain_altitude(terrain, x, y);
    const Covers covers = covers_at(terrain, x, y);
    const double trees = amount_of(covers, COVER_TREES);
    variables[MUSTER_MEADOW] = (float)amount_of(covers, COVER_MEADOW);
    variables[MUSTER_TREES] = (float)trees;
    variables[MUSTER_HILLS] = (float)hills_at(hills, altitude);
    variables[MUSTER_HOUSES] = (float)amount_of(covers, COVER_HOUSES);
    variables[MUSTER_FOREST] = (float)forest_at(terrain, x, y, trees);
    variables[MUSTER_SEA] = (float)amount_of(covers, COVER_SEA);
    variables[MUSTER_WATER_DEPTH] = altitude < 0 ? (float)-altitude : 0;
}

// Between two ranges; 0 if they meet.
static double gap(double low, double high, double other_low, double other_high)
{
    if (high < other_low) return other_low - high;
    return other_high < low ? low - other_high : 0;
}

bool zone_touches(const TerrainZone *zone, double west, double south, double east, double north)
{
    const double x = gap(west, east, (double)zone->west, (double)zone->east);
    const double y = gap(south, north, (double)zone->south, (double)zone->north);
    return x * x + y * y <= (double)zone->radius * (double)zone->radius;
}

muster_extent terrain_measure(const Terrain *terrain)
{
    int32_t lowest = INT32_MAX;
    int32_t highest = INT32_MIN;
    for (size_t row = 0; row < terrain->rows; row++) {
        for (size_t column = 0; column < terrain->columns; column++) {
            const int32_t steps = terrain_steps(terrain, column, row);
            if (steps < lowest) lowest = steps;
            if (steps > highest) highest = steps;
        }
    }
    const double cell = (double)terrain->cell;
    const double sea = (double)terrain->sea_level;
    return (muster_extent){terrain->columns * cell,
                           terrain->rows * cell,
                           sea + lowest * terrain_step(terrain),
                           sea + highest * terrain_step(terrain),
                           sea,
                           cell};
}

Hills bundle_hills(const muster_bundle *bundle, const AmbientTable *world)
{
    for (size_t i = 0; bundle->terrain && i < bundle->ambient_count; i++) {
        if (world == &bundle->ambients[i]) return bundle->terrain->hills[i];
    }
    return DEFAULT_HILLS;
}

const muster_terrain *muster_bundle_terrain(const muster_bundle *bundle)
{
    return bundle->terrain;
}

const muster_extent *muster_terrain_extent(const muster_terrain *terrain)
{
    return &terrain->extent;
}

double muster_terrain_height(const muster_terrain *terrain, double x, double y)
{
    return (double)terrain->sea_level + terrain_altitude(terrain, x, y);
}
