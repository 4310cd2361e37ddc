// Chooses what to check for an open file: the config that includes it, and the mod around that.
#ifndef LSP_SCOPES_H
#define LSP_SCOPES_H

#include "lsp/checks.h"

typedef struct {
    Arena *arena; // for the paths that are returned
    const ProjectRequest *options;
    const Documents *documents;
    StringList folders; // of the editor's workspace
} ScopeSearch;

typedef struct {
    CheckKind kind;
    const char *operand; // NULL if there is to be no check
} Scope;

typedef struct {
    Scope narrow, wide;
    bool is_orphan; // no config includes it as yet
} Scopes;

Scopes scopes_for(const ScopeSearch *search, Document *document);

#endif
