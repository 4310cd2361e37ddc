// The .aas that the game loads, made from a map's areas.
#ifndef COMPILE_MAPS_AAS_FILE_H
#define COMPILE_MAPS_AAS_FILE_H

#include "parser/map/aas.h"

// Appends the file, with only the faces and planes that the game reads, and reads it back. Returns
// NULL, or why it must not be used, in the arena. Running out of memory is left to the caller.
const char *aas_file_build(Arena *arena, const Aas *areas, Buffer *out);

#endif
