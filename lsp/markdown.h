// Markdown that reads well as plain text too. Users' text only goes into it as code, where it has
// no meaning, and is cut short if it is long.
#ifndef LSP_MARKDOWN_H
#define LSP_MARKDOWN_H

#include "base/buffer.h"

// Ends any paragraph before it.
void markdown_paragraph(Buffer *out);

// On one line.
void markdown_code(Buffer *out, Str text);

// As a paragraph.
void markdown_code_block(Buffer *out, const char *language, Str text);

#endif
