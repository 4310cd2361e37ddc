// Cuts cells along the edges of their floors, so that none has both ground and a hole beneath it.
#ifndef COMPILE_MAPS_AREAS_AREA_LEDGES_H
#define COMPILE_MAPS_AREAS_AREA_LEDGES_H

#include "compile/maps/areas/area_cells.h"

void cells_cut_at_ledges(Arena *arena, Cell *root);

#endif
