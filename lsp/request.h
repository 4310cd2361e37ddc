// A request about an open document, and the handler for each kind.
#ifndef LSP_REQUEST_H
#define LSP_REQUEST_H

#include "lsp/workspace.h"

typedef struct {
    bool shows_markdown;
    bool nests_symbols;
    bool watches_files;
} ClientCapabilities;

typedef struct {
    Arena *arena; // lasts until the response is sent
    Workspace *workspace;
    ClientCapabilities capabilities;
    Document *document;
    size_t offset; // of its position, if it has one
    Range range;   // if it has one
} Request;

// Returns the result, or NULL for none.
typedef cJSON *RequestHandler(const Request *request);

RequestHandler handle_code_action, handle_completion, handle_definition, handle_document_symbol,
    handle_hover;

#endif
