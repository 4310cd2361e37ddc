// The part of a hover that is about JSON files.
#ifndef LSP_HOVER_H
#define LSP_HOVER_H

#include "lsp/cursor.h"
#include "lsp/markdown.h"

// Appends what a key means, and what the mod makes of its value, as paragraphs of Markdown.
void hover_patrol(Buffer *out, const Cursor *cursor);

#endif
