// JSON (RFC 8259) as trees that point back into their text. Keys keep their order and may repeat.
// A mistake is reported and read as what was most likely meant, so the rest can still be checked.
#ifndef PARSER_JSON_JSON_H
#define PARSER_JSON_JSON_H

#include "base/diagnostic.h"

typedef enum {
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
    JSON_BROKEN, // its fault has been reported, so later passes say nothing about it
} JsonKind;

typedef struct JsonValue JsonValue;

// What few values need: those with an escape, a mistake, a long key or many children.
typedef struct {
    Str key, key_spelling, text;
    const JsonValue *children;
    size_t count;
} JsonDetails;

// Read it through the functions below.
struct JsonValue {
    const char *start;
    union {
        const JsonValue *children;
        const JsonDetails *details;
    };
    uint32_t length;
    uint8_t count;
    uint8_t key_distance; // from the key's opening quote to `start`
    uint8_t key_length;   // with both quotes; 0 outside an object
    unsigned kind : 3;
    unsigned has_details : 1;
};

typedef struct {
    const JsonValue *root; // NULL if there is no value at all, or memory ran out
    bool has_faults;
    // Brackets do not pair up, text was skipped or the file is cut short: members may be missing or
    // at the wrong level.
    bool is_malformed;
    bool is_fragment; // the root is an object that was written without its braces
} JsonDocument;

// The source must be tracked, and outlive the tree.
JsonDocument json_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

// Reports a byte order mark or UTF-16, which json_parse lets pass.
void json_check_encoding(const Source *source, Diagnostics *diagnostics);

static inline Str json_unquoted(Str spelling)
{
    return (Str){spelling.start + 1, spelling.length - 2};
}

static inline JsonKind json_value_kind(const JsonValue *value)
{
    return (JsonKind)value->kind;
}

// As written in the source, with its quotes or brackets: the place to report at.
static inline Str json_value_spelling(const JsonValue *value)
{
    return (Str){value->start, value->length};
}

// A string decoded; a number, "true", "false" or "null" as JSON spells it; else the spelling.
static inline Str json_value_text(const JsonValue *value)
{
    if (value->has_details) return value->details->text;
    const Str spelling = json_value_spelling(value);
    return value->kind == JSON_STRING ? json_unquoted(spelling) : spelling;
}

// As written in the source, with its quotes. Outside an object it is empty, at the value's start.
static inline Str json_value_key_spelling(const JsonValue *value)
{
    if (value->has_details) return value->details->key_spelling;
    return (Str){value->start - value->key_distance, value->key_length};
}

// Decoded. Outside an object it is empty.
static inline Str json_value_key(const JsonValue *value)
{
    if (value->has_details) return value->details->key;
    const Str spelling = json_value_key_spelling(value);
    return spelling.length > 0 ? json_unquoted(spelling) : spelling;
}

// Of an array's items or an object's members; 0 for anything else.
static inline size_t json_value_count(const JsonValue *value)
{
    return value->has_details ? value->details->count : value->count;
}

static inline const JsonValue *json_value_child(const JsonValue *value, size_t index)
{
    return &(value->has_details ? value->details->children : value->children)[index];
}

#endif
