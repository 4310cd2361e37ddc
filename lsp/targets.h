// Hover, go to definition and completion for the files, functions and strings that a config names.
#ifndef LSP_TARGETS_H
#define LSP_TARGETS_H

#include "lsp/completion.h"
#include "lsp/config_subject.h"

// Appends the text of the string that the cursor is on, if a table has it.
void hover_string(Buffer *out, Cursor *cursor, const ConfigSubject *subject);

// Adds the location of what the cursor is on. False if it is on nothing that can be opened.
bool add_reference_definition(cJSON *list, Cursor *cursor, const ConfigSubject *subject);

// For a path, a function's name or a key that is being written, in quotes or as a macro's argument.
void complete_references(Completions *completions);

#endif
