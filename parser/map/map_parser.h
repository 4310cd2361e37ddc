// What the parts of the .map parser share.
#ifndef PARSER_MAP_MAP_PARSER_H
#define PARSER_MAP_MAP_PARSER_H

#include "parser/map/level.h"
#include "parser/map/tokens.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    MapLexer lexer;
    size_t mistakes;
    bool is_recovering; // nothing has been read soundly since the last mistake
    bool has_given_up;

    VEC(Entity) entities; // the last is being read
    VEC(Brush) brushes;
    VEC(Patch) patches;
    VEC(EntityPair) pairs; // of that entity
    uint32_t primitives;   // its brushes and patches so far, which editors number together
    VEC(BrushSide) sides;  // of the brush being read
    VEC(Vec3) points;      // of the patch being read
} MapParser;

// NULL if it only follows from the last mistake.
PRINTF_LIKE(3) Diagnostic *map_mistake(MapParser *p, Str at, const char *format, ...);

// Reports that the token is not `what`. Returns false.
bool map_expected(MapParser *p, const char *what);

// Takes the '}' that closes `open`, or reports that `what` is not closed.
void map_close(MapParser *p, Str open, const char *what);

// Whether a brush or a patch goes on with this token after its '{'.
bool starts_primitive(MapToken token);

// Reads a brush or a patch from after its '{'.
void map_parse_primitive(MapParser *p, Str open);

#endif
