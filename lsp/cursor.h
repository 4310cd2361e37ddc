// A request's position, within the project that its document is checked in.
#ifndef LSP_CURSOR_H
#define LSP_CURSOR_H

#include "lsp/request.h"

typedef struct {
    Arena *arena;
    Project *project;
    const Unit *unit;         // that reads the document
    const Assembly *assembly; // that has the unit; or NULL
    const Source *source;     // of the document
    const char *at;           // in its text
    Locator locator;
} Cursor;

// See workspace_project for `is_wide`. False unless the document is read as a class config or as
// JSON; then the cursor has to be freed.
bool cursor_start(Cursor *cursor, const Request *request, bool is_wide);
void cursor_free(Cursor *cursor);

// The letters, digits and underscores that it is in or just after.
Str cursor_word(const Cursor *cursor);

// For a place in any text of the unit or its assembly.
Span cursor_span_of(const Cursor *cursor, Str place);
Location cursor_location_of(Cursor *cursor, Str place);

#endif
