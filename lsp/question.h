// A request about an open document, and the functions that answer each kind.
#ifndef LSP_QUESTION_H
#define LSP_QUESTION_H

#include "lsp/workspace.h"

// What the editor has said that it can take.
typedef struct {
    bool shows_markdown;
    bool nests_symbols;
    bool watches_files;
} Abilities;

typedef struct {
    Arena *arena; // lasts until it is answered
    Workspace *workspace;
    Abilities abilities;
    Document *document;
    size_t offset; // of its position, if it has one
    Range range;   // if it has one
} Question;

// Each returns the result, or NULL for none.
cJSON *answer_actions(const Question *question);
cJSON *answer_completion(const Question *question);
cJSON *answer_definition(const Question *question);
cJSON *answer_hover(const Question *question);
cJSON *answer_outline(const Question *question);

#endif
