// Reads grids of heights: ESRI ASCII and XYZ. grammars/heightmap.ebnf gives the syntax.
#ifndef PARSER_TERRAIN_HEIGHTMAP_H
#define PARSER_TERRAIN_HEIGHTMAP_H

#include "base/diagnostic.h"

typedef struct {
    const char *format; // for people
    uint32_t columns, rows;
    double cell;
    Str cell_place;
    double west, south; // the outer corner of the grid, in the file's coordinates
    float *heights;     // the northern row first, NaN where there is no data
} Heightmap;

// Whether the content is that of a heightmap, whatever the file's name. A GeoTIFF counts, so that
// heightmap_read can say how to convert it.
bool looks_like_heightmap(const Source *source);

// The heights are in `arena`. False after reporting the first mistake, or if memory ran out.
bool heightmap_read(Arena *arena, const Source *source, Diagnostics *diagnostics, Heightmap *map);

// The parts of that, for this folder.

// What both formats write for no data, unless a header says otherwise.
#define USUAL_NO_DATA (-9999.0F)

bool is_esri_grid(Str text); // whether it starts with a key of ESRI's header
bool esri_read(Arena *arena, Str text, Diagnostics *diagnostics, Heightmap *map);
bool xyz_read(Arena *arena, Str text, Diagnostics *diagnostics, Heightmap *map);
bool xyz_starts_with_point(Str text); // after any titles

#endif
