// A terrain from above, as shaded relief.
#ifndef OUTPUT_PLOTS_RELIEF_H
#define OUTPUT_PLOTS_RELIEF_H

#include "analysis/raster.h"
#include "output/plots/svg.h"

// Appends a PNG of the whole terrain, with north up and `pixels` along its longer side.
void relief_png(Buffer *out, const muster_terrain *terrain, uint32_t pixels);

// Appends an SVG element that holds the file of a picture, stretched to fill `rect`. `type` is
// "png", "jpeg" or the like.
void svg_image(Buffer *out, SvgRect rect, const char *type, Str file);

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
