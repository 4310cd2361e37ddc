// Puts merged rooms in the form of an .aas: areas, faces, edges, vertices, planes and nodes.
#ifndef COMPILE_MAPS_AREAS_AREA_STORE_H
#define COMPILE_MAPS_AREAS_AREA_STORE_H

#include "compile/maps/areas/area_merge.h"
#include "parser/map/aas.h"

// As in a file, a face runs clockwise and one against a solid has its area in front. No two faces
// share an edge or a vertex. Nothing in `aas` points into the rooms. False if memory ran out.
bool areas_store(Arena *arena, const Solids *solids, const Rooms *rooms, Merging merging, Aas *aas);

#endif
