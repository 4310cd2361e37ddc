// Reads Terrain Builder's lists of objects. grammars/object-list.ebnf gives the syntax.
#ifndef PARSER_TERRAIN_OBJECTS_H
#define PARSER_TERRAIN_OBJECTS_H

#include "base/diagnostic.h"

typedef struct {
    Str model; // in the source, without its quotes
    double x, y;
} PlacedObject;

typedef VEC(PlacedObject) ObjectList;

// Whether the text starts with an object, after any titles.
bool looks_like_objects(Str text);

// Appends to `objects`. False after reporting the first mistake, or if memory ran out.
bool objects_read(Memory *memory, const Source *source, Diagnostics *diagnostics,
                  ObjectList *objects);

#endif
