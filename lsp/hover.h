// The text of a hover is Markdown that reads well as plain text too. Users' text only goes into it
// as code, where it has no meaning, and is cut short if it is long.
#ifndef LSP_HOVER_H
#define LSP_HOVER_H

#include "lsp/cursor.h"

// Ends any paragraph before it.
void markdown_paragraph(Buffer *out);

// On one line.
void markdown_code(Buffer *out, Str text);

// As a paragraph.
void markdown_code_block(Buffer *out, const char *language, Str text);

// Appends what a key means, and what the mod makes of its value, as paragraphs of Markdown.
void hover_json_key(Buffer *out, const Cursor *cursor);

#endif
