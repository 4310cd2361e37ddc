// The text of a .map, as editors save it. grammars/map.ebnf has the syntax.
#ifndef PARSER_MAP_MAP_TEXT_H
#define PARSER_MAP_MAP_TEXT_H

#include "parser/map/level.h"

// Tells the start of a Quake map from a linker's map, a source map and binary data.
bool looks_like_map_text(Str text);

// Reports each mistake once and reads on; a brush or patch with a mistake is left out, as is a
// layer that is not exported. `source` must be tracked, and outlive `level`. Contents are still to
// be set, by level_apply_shaders.
void map_text_read(Arena *arena, const Source *source, Level *level, Diagnostics *diagnostics);

#endif
