// Works out what the brushes and patches of a .map are made of.
#ifndef PARSER_MAP_CONTENTS_H
#define PARSER_MAP_CONTENTS_H

#include "parser/map/level.h"
#include "parser/map/shaders.h"

// In the order that they are asked in, with the standard common/ shaders before the last. Any may
// be NULL.
typedef struct {
    const ShaderSet *given; // by the user
    const ShaderSet *tree;
    const ShaderSet *compiled;
} ShaderSources;

// Sets contents, surface flags and what is a guess. For a guess, returns the name of a shader
// that it was made for.
Str level_apply_shaders(Level *level, const ShaderSources *sources);

// A copy in which each brush that has a solid face is solid. NULL if that changes nothing, or if
// memory ran out.
const Level *level_with_mixed_brushes_solid(Arena *arena, const Level *level);

#endif
