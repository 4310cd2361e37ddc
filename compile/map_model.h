// One Quake 3 map with all that is worked out from its files.
#ifndef COMPILE_MAP_MODEL_H
#define COMPILE_MAP_MODEL_H

#include "compile/map_files.h"

typedef struct {
    MapFiles files;
    const Aas *areas; // what bots go by; NULL if the map has none
} MapModel;

// NULL if memory ran out.
const MapModel *map_model_build(Arena *arena, const MapFiles *files);

#endif
