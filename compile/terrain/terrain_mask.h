// Trees and houses from a surface mask, and the legend in layers.cfg that names its colours.
#ifndef COMPILE_TERRAIN_TERRAIN_MASK_H
#define COMPILE_TERRAIN_TERRAIN_MASK_H

#include "base/diagnostic.h"
#include "compile/terrain/terrain_cover.h"
#include "parser/config/tree.h"
#include "parser/terrain/image.h"

typedef struct {
    Str name;
    Rgb colour;
    CoverKind kind; // for the caller to set
} Surface;

typedef VEC(Surface) Legend;

// Appends the colours of `Legend >> Colors`. False after reporting a mistake.
bool legend_read(Memory *memory, const CfgFile *layers, Diagnostics *diagnostics, Legend *legend);

// Stretches the picture over the terrain. A pixel is of the surface with the nearest colour.
// False after reporting at `place` why it cannot be used.
bool mask_apply(const CoverGrid *grid, const Legend *legend, Str picture, Str place,
                Diagnostics *diagnostics);

#endif
