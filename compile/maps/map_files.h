// The files that make one Quake 3 map, paired by name.
#ifndef COMPILE_MAPS_MAP_FILES_H
#define COMPILE_MAPS_MAP_FILES_H

#include "parser/map/aas.h"
#include "parser/map/level.h"

// Any of the three may be NULL, but not all.
typedef struct {
    Str name;
    const Level *source;   // the .map, with the contents that its shaders give
    const Level *compiled; // the .bsp
    const Aas *aas;
    Str aas_place;
    bool has_damaged_aas; // there is one, and it has been reported
} MapFiles;

#endif
