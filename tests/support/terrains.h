// Terrains for tests, through the same steps as a scenario's.
#ifndef TESTS_SUPPORT_TERRAINS_H
#define TESTS_SUPPORT_TERRAINS_H

#include "project/terrain/terrain.h"
#include "tests/support/configs.h"

// The keys for the example island with its mask and its objects.
#define HEATH_FOLDER SOURCE_FOLDER "/examples/heath/"
#define HEATH_KEYS                                                                                 \
    "heightmap = \"" HEATH_FOLDER "heath.asc\"; mask = \"" HEATH_FOLDER "mask.png\";"              \
    "layers = \"" HEATH_FOLDER "layers.cfg\"; surfaces = { trees = \"forest\"; };"                 \
    "objects = \"" HEATH_FOLDER "objects.txt\"; models = { churches = \"^church\";"                \
    "houses = \"^house\"; hard_trees = \"oak\"; soft_trees = \"apple\"; soft_bushes = \"^bush\"; " \
    "};"

// An ESRI grid of 10 m cells. `x` and `y` count cells from the south-west.
typedef double HeightAt(const void *context, uint32_t x, uint32_t y);
void write_grid(const char *path, uint32_t columns, uint32_t rows, HeightAt *height_at,
                const void *context);

// Writes a.asc, 5 m above the sea.
void write_plain(uint32_t columns, uint32_t rows);

// Loads `terrain = { KEYS };` from the file a.conf into the project.
bool add_terrain(Project *project, const char *keys);

// "rule@file:line: message" for each finding, a line each.
const char *terrain_findings(const char *keys);

// With config.cpp, if there is one. The caller frees the loaded bundle.
Str terrain_bundle_bytes(const char *keys);
muster_bundle *loaded_terrain(const char *keys);

#endif
