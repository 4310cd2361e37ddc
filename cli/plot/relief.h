// A terrain from above, as shaded relief.
#ifndef CLI_PLOT_RELIEF_H
#define CLI_PLOT_RELIEF_H

#include "cli/plot/svg.h"
#include "runtime/terrain/terrain.h"

// Appends a PNG of the whole terrain, with north up and `pixels` along its longer side.
void relief_png(Buffer *out, const muster_terrain *terrain, uint32_t pixels);

// Appends a "data:" address that holds a PNG, for SVG or HTML.
void append_png_address(Buffer *out, Str png);

// The pixels that a terrain is drawn in. Rows count from the north.
typedef struct {
    const Terrain *terrain;
    uint32_t width, height;
    double across, down; // metres for a pixel
} Raster;

Raster raster_of(const Terrain *terrain, uint32_t pixels);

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

typedef struct {
    Colour shallows, deeps, coast, lowland, upland, trees, houses;
} ReliefColours;

// The second is dark and grey, so that an overlay stands out.
extern const ReliefColours natural_relief, muted_relief;

// Colours laid over the relief. Class 0 is left bare.
typedef struct {
    const uint8_t *classes; // by pixel
    const Colour *colours;  // by class
} Overlay;

// Metres from one contour line to the next.
double relief_contour_interval(const Terrain *terrain);

// Appends a PNG. `overlay` may be NULL.
void relief_draw(Buffer *out, const Raster *raster, const ReliefColours *colours,
                 const Overlay *overlay);

#endif
