// The server's state, and the methods that a client can call on it.
#ifndef LSP_METHODS_H
#define LSP_METHODS_H

#include "lsp/diagnostics.h"
#include "lsp/framing.h"
#include "lsp/question.h"
#include "lsp/server.h"

typedef enum { PHASE_NEW, PHASE_RUNNING, PHASE_SHUT_DOWN } ServerPhase;

struct LspServer {
    Workspace workspace;
    Framer framer;
    Published diagnostics, remarks;
    Abilities abilities;
    ServerPhase phase;
    bool has_exited;
    bool owes_narrow_checks;
    LspWork wide_checks;
};

typedef struct {
    LspServer *server;
    Arena *arena; // lasts as long as the call
    const cJSON *params;
    Buffer *out;
    cJSON *result; // of a request; it may be left NULL
} Call;

// Returns NULL, or what is wrong with the params. In that case it has changed nothing.
typedef const char *Method(Call *call);

// lifecycle.c
Method on_initialize, on_initialized, on_shutdown;

// synchronisation.c
Method on_open, on_change, on_close, on_disk_changed, on_folders_changed;

// questions.c
Method on_actions, on_completion, on_definition, on_hover, on_outline;

// Sets `*document` to the one that the params name, or to NULL if that is not an open file.
// Returns NULL or the fault.
const char *call_document(const Call *call, Document **document);

// Calls `change` for the path of each of a list of the protocol's WorkspaceFolders.
void call_for_folders(const Call *call, const char *list,
                      void (*change)(Workspace *workspace, const char *path));

#endif
