// The pixels that a terrain is surveyed and drawn in. Rows count from the north.
#ifndef ANALYSIS_RASTER_H
#define ANALYSIS_RASTER_H

#include <math.h>

#include "runtime/terrain/terrain.h"

typedef struct {
    const Terrain *terrain;
    uint32_t width, height;
    double across, down; // metres for a pixel
} Raster;

// With `pixels` along the longer side.
static inline Raster raster_of(const Terrain *terrain, uint32_t pixels)
{
    const muster_extent *extent = &terrain->extent;
    const double scale = pixels / fmax(extent->east, extent->north);
    const uint32_t width = (uint32_t)fmax(round(extent->east * scale), 1);
    const uint32_t height = (uint32_t)fmax(round(extent->north * scale), 1);
    return (Raster){.terrain = terrain,
                    .width = width,
                    .height = height,
                    .across = extent->east / width,
                    .down = extent->north / height};
}

static inline double raster_x(const Raster *raster, size_t column)
{
    return ((double)column + 0.5) * raster->across;
}

static inline double raster_y(const Raster *raster, size_t row)
{
    return ((double)(raster->height - row) - 0.5) * raster->down;
}

// Rows are worked on in bands, on all cores.
enum { BAND_ROWS = 32 };

static inline size_t raster_bands(const Raster *raster)
{
    return (raster->height + BAND_ROWS - 1) / BAND_ROWS;
}

#endif
