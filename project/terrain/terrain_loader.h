// What the steps of loading a terrain share.
#ifndef PROJECT_TERRAIN_TERRAIN_LOADER_H
#define PROJECT_TERRAIN_TERRAIN_LOADER_H

#include "project/terrain/terrain.h"

typedef struct {
    Project *project;
    const TerrainSpec *spec;
    Diagnostics *diagnostics;
    Arena *arena; // for the terrain
    Arena scratch;
    Terrain *terrain;
    double west, south; // the heightmap's corner in its own coordinates
    CoverGrid covers;
} TerrainLoader;

// The path for the file provider, or NULL after reporting that there is no such file.
const char *terrain_file_find(const TerrainLoader *loader, const TerrainFile *file);

// Reads and tracks a file, or returns NULL after reporting why not.
const Source *terrain_file_read(const TerrainLoader *loader, const TerrainFile *file);

// Each adds to the covers, or returns false after reporting a mistake.
bool terrain_add_mask(TerrainLoader *loader);
bool terrain_add_objects(TerrainLoader *loader);

#endif
