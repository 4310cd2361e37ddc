// The language server without its input and output: bytes go in, and bytes come out.
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "project/project.h"

typedef struct LspServer LspServer;

typedef enum {
    LSP_NO_WORK,
    LSP_WORK_AT_ONCE,     // as soon as no more input is waiting
    LSP_WORK_AFTER_PAUSE, // in the typing
} LspWork;

// `options` holds what the command line gives every check, and what it points to must outlive the
// server. All memory is the console's. NULL if that ran out.
LspServer *lsp_new(const ProjectRequest *options);
void lsp_free(LspServer *server);

// Takes any part of the client's stream, and appends the replies to `out`. No diagnostics are sent:
// that is left to lsp_work, so that any number of edits cost one check.
void lsp_receive(LspServer *server, Str bytes, Buffer *out);

LspWork lsp_pending_work(const LspServer *server);

// Does the next step of that work, and appends what it has to say to `out`.
void lsp_work(LspServer *server, Buffer *out);

// Whether the client has said `exit`. Nothing is taken after that.
bool lsp_has_exited(const LspServer *server);

// Whether to stop now would be in order: after `shutdown`, or with no session ever begun or ended.
bool lsp_may_stop(const LspServer *server);

#endif
