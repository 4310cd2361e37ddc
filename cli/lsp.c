// muster lsp
#include "base/os/command.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "lsp/server.h"

// A pause in the typing is this long, and longer the more time the work took that last waited for
// one. So a large mod is checked as a whole only when its author has really stopped.
#define SHORTEST_PAUSE 0.4
#define PAUSE_PER_SECOND_OF_WORK 5

static const Option stdio_option = {"stdio", 0, NULL, "changes nothing; some editors pass it"};
// The server ends with its input, so it has no need to watch the editor's process.
static const Option client_option = {"clientProcessId", 0, "PID",
                                     "changes nothing; some editors pass it"};

typedef struct {
    LspServer *server;
    Buffer in, out;
    double pause; // in seconds
    bool has_ended;
    OsError error;
} Session;

static void read_some(Session *session)
{
    session->in.count = 0;
    session->error = os_take_input(&session->in);
    session->has_ended = session->in.count == 0;
    lsp_receive(session->server, buffer_text(&session->in), &session->out);
}

// Input always comes first, so edits that arrive during a check are all taken before the next.
static void take_turn(Session *session)
{
    const LspWork work = lsp_pending_work(session->server);
    if (work == LSP_NO_WORK || os_await_input(work == LSP_WORK_AT_ONCE ? 0 : session->pause)) {
        read_some(session);
        return;
    }
    const double start = os_seconds();
    lsp_work(session->server, &session->out);
    if (lsp_pending_work(session->server) == LSP_NO_WORK)
        session->pause = SHORTEST_PAUSE + PAUSE_PER_SECOND_OF_WORK * (os_seconds() - start);
}

// A failure is reported by main.
static bool write_out(Buffer *out)
{
    if (out->count > 0 && !out->memory->exhausted) fwrite(out->items, 1, out->count, stdout);
    out->count = 0;
    return fflush(stdout) == 0 && !ferror(stdout) && !out->memory->exhausted;
}

static ExitStatus serve(Session *session)
{
    while (!session->has_ended && !lsp_has_exited(session->server)) {
        take_turn(session);
        if (!write_out(&session->out)) return STATUS_CANNOT_WORK;
    }
    if (session->error) {
        complain("cannot read standard input: %s", session->error);
        return STATUS_CANNOT_WORK;
    }
    return lsp_may_stop(session->server) ? STATUS_FINE : STATUS_FAULTY_INPUT;
}

static ExitStatus run(const Arguments *arguments)
{
    ProjectRequest options = {.overrides.lowest = SEVERITY_NOTE};
    if (!complete_request(arguments, &options)) return STATUS_CANNOT_WORK;
    if (os_is_terminal(stdin)) complain("waiting for an editor's messages; Ctrl-C ends this");

    Memory *memory = console_memory();
    Session session = {.server = lsp_new(memory, &options),
                       .in.memory = memory,
                       .out.memory = memory,
                       .pause = SHORTEST_PAUSE};
    const ExitStatus status = session.server ? serve(&session) : STATUS_CANNOT_WORK;
    lsp_free(session.server);
    buffer_free(&session.in);
    buffer_free(&session.out);
    return status;
}

const Command lsp_command = {
    "lsp",
    "",
    0,
    0,
    "serve an editor, as a language server",
    "Speaks the Language Server Protocol on standard input and output, for an editor to start. It "
    "shows the findings of 'check' while you type, and offers quick fixes, hovers, definitions, an "
    "outline and completion. It takes each file's settings from the muster.conf above it. The exit "
    "status is 1 if the editor leaves without asking for a shutdown.",
    "muster lsp\n"
    "muster lsp -D DEBUG_MODE_FULL --ignore style",
    (const Option *const[]){RULE_OPTIONS, &shaders_option, &base_option, &exclude_option,
                            &include_option, &define_option, &config_option, &stdio_option,
                            &client_option, NULL},
    run,
};
