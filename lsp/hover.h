// The parts of a hover. Each appends paragraphs of Markdown, or nothing.
#ifndef LSP_HOVER_H
#define LSP_HOVER_H

#include "lsp/config_subject.h"
#include "lsp/markdown.h"

// A class with its bases and what it inherits, or a value with what it overrides.
void hover_entry(Buffer *out, Cursor *cursor, const ConfigSubject *subject);

// The values that it can take, and those of the variable under the cursor.
void hover_expression(Buffer *out, const Cursor *cursor, const ConfigExpression *expression);

// What a key means, and what the mod makes of its value.
void hover_json_key(Buffer *out, const Cursor *cursor);

// Appends " (folder/file:line)", or as much of that as the place has.
void hover_place(Buffer *out, Cursor *cursor, Str place);

#endif
