// Makes the values that json.h reads.
#ifndef PARSER_JSON_PACKING_H
#define PARSER_JSON_PACKING_H

#include "parser/json/json.h"

typedef struct {
    JsonKind kind;
    uint32_t count;
    Str spelling;
    Str key_spelling; // empty outside an object
    Str text, key;    // each starts at NULL if its spelling, less any quotes, says it all
    const JsonValue *children;

} JsonParts;

// Returns false if memory ran out.
static inline bool json_pack(Arena *arena, const JsonParts *parts, JsonValue *value)
{
    const bool has_key = parts->key_spelling.length > 0;
    const size_t distance =
        has_key ? (size_t)(parts->spelling.start - parts->key_spelling.start) : 0;
    *value =
        (JsonValue){parts->spelling.start,   {parts->children}, (uint32_t)parts->spelling.length,
                    (uint8_t)parts->count,   (uint8_t)distance, (uint8_t)parts->key_spelling.length,
                    .kind = parts->kind & 7U};
    if (!parts->text.start && !parts->key.start && distance <= UINT8_MAX &&
        parts->count <= UINT8_MAX)
        return true;

    const Str key_spelling = has_key ? parts->key_spelling : json_value_key_spelling(value);
    const Str plain_key = has_key && !parts->key.start ? json_unquoted(key_spelling) : key_spelling;
    const JsonDetails details = {parts->key.start ? parts->key : plain_key, key_spelling,
                                 parts->text.start ? parts->text : json_value_text(value),
                                 parts->children, parts->count};
    value->details = arena_copy(arena, &details, 1, sizeof details);
    value->has_details = true;
    return value->details != NULL;
}

#endif
