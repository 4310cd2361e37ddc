// JSON (RFC 8259) as trees that point back into their text. Keys keep their order and may repeat.
#ifndef PARSER_JSON_JSON_H
#define PARSER_JSON_JSON_H

#include "base/diagnostic.h"

typedef enum { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonKind;

typedef struct JsonValue {
    JsonKind kind;
    Str key;      // decoded, in an object
    Str text;     // a string decoded; anything else as written
    Str spelling; // in the source
    const struct JsonValue *children;
    size_t child_count;
} JsonValue;

// Returns NULL after reporting the first mistake, or if memory ran out. The source must be tracked.
const JsonValue *json_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

#endif
