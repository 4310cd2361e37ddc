// A request about an open document or the workspace, and the handler for each kind.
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
    Document *document;         // NULL if it is about the workspace
    size_t offset;              // of its position, if it has one
    Range range;                // if it has one
    Str query;                  // for workspace symbols
    bool includes_declarations; // among references
} Request;

// The protocol's numbers.
typedef enum {
    SYMBOL_CLASS = 5,
    SYMBOL_PROPERTY = 7,
    SYMBOL_INTERFACE = 11,
    SYMBOL_CONSTANT = 14,
    SYMBOL_ARRAY = 18,
    SYMBOL_OBJECT = 19,
} SymbolKind;

// Returns the result, or NULL for none.
typedef cJSON *RequestHandler(const Request *request);

RequestHandler handle_completion, handle_definition, handle_document_symbol, handle_hover,
    handle_references, handle_workspace_symbol;

#define QUICK_FIX "quickfix"
#define FIX_ALL "source.fixAll.muster"

// Offers the actions of those two kinds, as far as they are wanted.
cJSON *handle_code_action(const Request *request, bool wants_quick_fixes, bool wants_fix_all);

#endif
