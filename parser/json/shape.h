// A text reduced to its brackets, keys and values, and a walk over those that says whether they
// pair up and how well that agrees with the way they are laid out.
#ifndef PARSER_JSON_SHAPE_H
#define PARSER_JSON_SHAPE_H

#include "parser/json/lexer.h"

enum { JSON_NO_INDENT = -1 };

typedef struct {
    Str spelling;   // empty if the mark was supplied, at the start of the next one
    int32_t indent; // of its line
    uint8_t kind;   // a JsonTokenKind
    bool starts_line;
    bool is_dropped;
} JsonMark;

typedef VEC(JsonMark) JsonMarks;

// The last mark is the end of the text, unless memory ran out. The caller frees them.
JsonMarks json_marks(Memory *memory, Str text);

// Marks near which a bracket may be at fault, by index.
typedef struct {
    Memory *memory;
    VEC(size_t) indexes;
} JsonSuspects;

typedef struct {
    size_t opener;          // its index
    size_t suspects_before; // how many there were when it opened
    int32_t indent;         // of the opener's line
    int32_t child_indent;   // of the last child that started a line
    uint8_t child_kind;     // of the last child; JSON_TOKEN_END before the first
    bool is_object;
} JsonLevel;

// Start one as (JsonWalk){0}. A copy goes on from the same place.
typedef struct {
    JsonLevel levels[LIMIT_JSON_NESTING + 1]; // the first is the file itself
    size_t depth;
    size_t last_closed; // the index of its opener
    bool awaits_value;
    size_t oddities;        // what a tidy file would not have, such as a bracket out of line
    JsonSuspects *suspects; // or NULL
} JsonWalk;

// Returns false, having changed nothing, if the mark cannot come next.
bool json_walk_step(JsonWalk *walk, const JsonMark *mark, size_t index);

#endif
