// Keeps the editor's diagnostics the same as the workspace's findings, and offers their fixes.
#ifndef LSP_DIAGNOSTICS_H
#define LSP_DIAGNOSTICS_H

#include "lsp/workspace.h"

// What the editor has been sent. Start one with published_new.
typedef struct {
    Arena arena;
    Map sent; // paths to their diagnostics, or a set of notices
} Published;

Published published_new(Memory *memory);
void published_free(Published *published);

// Sends the diagnostics of each file for which they have changed, and of each document that has.
void publish_diagnostics(Published *published, const Workspace *workspace, Buffer *out);

// Says what cannot be read or is not checked: once, for as long as that lasts.
void publish_notices(Published *published, const Workspace *workspace, Buffer *out);

#endif
