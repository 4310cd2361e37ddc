// What a cursor is on in a JSON file that has a schema.
#ifndef LSP_JSON_SUBJECT_H
#define LSP_JSON_SUBJECT_H

#include "compile/schema/schema.h"
#include "lsp/cursor.h"

typedef struct {
    const JsonSchema *schema; // that of `block`, which may be the file's guest; NULL if it has none
    JsonDocument document;
    SchemaBlock block;       // the innermost object that it is in; without `object` if none
    const JsonValue *member; // of that object, whose key or scalar it is on; or NULL
    size_t key;              // of that member; or NO_KEY
} JsonSubject;

JsonSubject json_subject_at(const Cursor *cursor);

// The same for a place in the text of any document.
JsonSubject json_subject_in(Arena *arena, const JsonSchema *schema, JsonDocument document,
                            const char *at);

#endif
