// Keeps the editor's diagnostics the same as the workspace's findings.
#ifndef LSP_DIAGNOSTICS_H
#define LSP_DIAGNOSTICS_H

#include "lsp/workspace.h"

typedef struct {
    const Finding **items;
    size_t count;
} FindingList;

// What the editor is to show, by file and position, each once. Notes are left out in files that are
// not open. The list lives in `arena`.
FindingList findings_to_show(const Workspace *workspace, Arena *arena);

// What the editor has been told. Start one with published_new. It uses the console's Memory.
typedef struct {
    Arena arena;
    Map told; // paths to their diagnostics, or a set of remarks
} Published;

Published published_new(void);
void published_free(Published *published);

// Sends the diagnostics of each file for which they have changed, and of each document that has.
void publish_diagnostics(Published *published, const Workspace *workspace, Buffer *out);

// Says what cannot be read or is not checked: once, for as long as that lasts.
void publish_remarks(Published *published, const Workspace *workspace, Buffer *out);

#endif
