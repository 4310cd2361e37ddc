// Compiled Quake 3 maps: IBSP, versions 46 and 47.
#ifndef PARSER_MAP_BSP_H
#define PARSER_MAP_BSP_H

#include "parser/map/level.h"
#include "parser/map/shaders.h"

// Whether the bytes start with the magic of a .bsp, of this game or another.
bool has_bsp_magic(Str bytes);

// The same, or with the bare version number of the oldest games.
bool looks_like_bsp(Str bytes);

// Returns NULL, or what is wrong with the file. Nothing in `level` points into the bytes, and each
// of its places is `place`. The file's shaders are added to `shaders`, unless that is NULL.
const char *bsp_read(Arena *arena, Str bytes, Str place, Level *level, ShaderSet *shaders);

#endif
