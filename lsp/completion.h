// What could be written at the cursor.
#ifndef LSP_COMPLETION_H
#define LSP_COMPLETION_H

#include "lsp/cursor.h"

// The protocol's CompletionItemKind.
typedef enum {
    COMPLETION_VARIABLE = 6,
    COMPLETION_KEY = 10,
    COMPLETION_FILE = 17,
    COMPLETION_NAME = 20
} CompletionKind;

typedef struct {
    const Request *request;
    Cursor cursor;
    cJSON *items;
    Str replaced;               // by each item; in the cursor's source, on its line
    const char *before, *after; // what is written around each name
} Completions;

// `detail` may be NULL.
void add_completion(Completions *completions, CompletionKind kind, Str name, const char *detail);

// Keys, and the names that a key takes.
void complete_json(Completions *completions);

#endif
