// The open documents and their checks, and which of those a change has made stale.
//
// A change is only recorded. The work is done later, once for any number of changes.
#ifndef LSP_WORKSPACE_H
#define LSP_WORKSPACE_H

#include "lsp/checks.h"

// Start one as (Workspace){.options = options, .arena.memory = memory}.
typedef struct {
    ProjectRequest options; // what the command line gives every check
    Arena arena;            // for the folders' paths
    VEC(const char *) folders;
    VEC(Project *) folder_projects; // of the first folders, kept until anything changes
    Documents documents;
    VEC(Check *) checks;
} Workspace;

void workspace_free(Workspace *workspace);

void workspace_add_folder(Workspace *workspace, const char *path);
void workspace_remove_folder(Workspace *workspace, const char *path);

// Takes over the document, whose path must not be open.
void workspace_open(Workspace *workspace, Document *document);
void workspace_close(Workspace *workspace, Document *document);

// See document_edit.
void workspace_edit(Workspace *workspace, Document *document, const Range *range, Str replacement);

// Any file on disk may have changed, appeared or gone.
void workspace_distrust_disk(Workspace *workspace);

// Each runs the stale checks of its kind. The second does the work of the first too.
void workspace_run_narrow(Workspace *workspace);
void workspace_run_wide(Workspace *workspace);

// Only the narrow check of this document, if that is stale.
void workspace_run_own_check(Workspace *workspace, Document *document);

// The project that the document is checked in, as it is now: with `is_wide`, that of the mod or
// server around it. NULL if it has none, or memory ran out. Valid until the next change.
Project *workspace_project(Workspace *workspace, Document *document, bool is_wide);

// The configs in one of the folders, read but not merged. NULL if memory ran out. Valid until the
// next change.
const Project *workspace_folder_project(Workspace *workspace, size_t folder);

// Call it after each request and each piece of work.
//
// Handlers allocate in the projects too: if one of those has run out of memory, this marks the
// workspace's Memory as exhausted. It also lets go of the user's own archives, which Windows would
// not let a packer replace while they are mapped.
void workspace_settle(Workspace *workspace);

#endif
