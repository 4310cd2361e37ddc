// The language server, without any input or output of its own. A front end passes it the client's
// bytes, sends on what it appends to a buffer, and decides when it may work. It reads no clock.
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "project/project.h"

typedef struct LspServer LspServer;

typedef enum {
    LSP_NO_WORK,
    LSP_WORK_AT_ONCE,     // as soon as no more input is waiting
    LSP_WORK_AFTER_PAUSE, // in the typing
} LspWork;

// `options` is what every check starts from, and what it points to must outlive the server.
// `memory` must be the Memory of json_start and of every `out` below. Once it is exhausted, the
// server does nothing more and `out` may be incomplete. NULL if memory ran out.
LspServer *lsp_new(Memory *memory, const ProjectRequest *options);
void lsp_free(LspServer *server);

// Takes any part of the client's stream, and appends the responses to `out`. No diagnostics are
// sent: that is left to lsp_work, so that any number of edits cost one check.
void lsp_receive(LspServer *server, Str bytes, Buffer *out);

LspWork lsp_pending_work(const LspServer *server);

// Does the next step of that work, and appends its notifications to `out`.
void lsp_work(LspServer *server, Buffer *out);

// Whether the client has said `exit`. Nothing is taken after that.
bool lsp_has_exited(const LspServer *server);

// Whether stopping now is a clean end: after `shutdown`, or before both `initialize` and `exit`.
bool lsp_may_stop(const LspServer *server);

#endif
