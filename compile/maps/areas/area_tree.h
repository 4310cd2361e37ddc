// Cuts space along the surfaces of the grown bodies, until each cell has one set of marks.
#ifndef COMPILE_MAPS_AREAS_AREA_TREE_H
#define COMPILE_MAPS_AREAS_AREA_TREE_H

#include "base/os/workers.h"
#include "compile/maps/areas/area_cells.h"

// The root is a box with room round all the solids. NULL if memory ran out, or if it would take
// more than `most_cells`.
Cell *cell_tree_build(Arena *arena, const Solids *solids, const Workers *workers,
                      size_t most_cells);

#endif
