// What a terrain's picture is of, and its page.
#ifndef CLI_PLOT_PLOT_TERRAIN_H
#define CLI_PLOT_PLOT_TERRAIN_H

#include "cli/plot/habitat.h"
#include "cli/route/routing.h"

typedef struct {
    Arena *arena;
    const char *name; // of the input
    Raster raster;
    const ReliefColours *colours;

    const HabitatQuery *query; // NULL for the relief alone
    HabitatMap habitat;
    Colour class_colours[MOST_HABITAT_CLASSES + 1];

    const Route *route; // or NULL
} TerrainScene;

// Appends the SVG of the scene, whose relief and habitat are in `png`.
void write_terrain_page(Buffer *out, const TerrainScene *scene, Str png);

#endif
