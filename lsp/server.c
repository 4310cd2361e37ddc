// Takes each message to its method, and decides which checks are due.
#include "lsp/server.h"

#include "cli/console.h"
#include "lsp/messages.h"
#include "lsp/methods.h"

typedef struct {
    const char *name;
    Method *run;
} NamedMethod;

static const NamedMethod requests[] = {
    {"initialize", on_initialize},
    {"shutdown", on_shutdown},
    {"textDocument/codeAction", on_actions},
    {"textDocument/completion", on_completion},
    {"textDocument/definition", on_definition},
    {"textDocument/documentSymbol", on_outline},
    {"textDocument/hover", on_hover},
    {NULL, NULL},
};

static const NamedMethod notifications[] = {
    {"initialized", on_initialized},
    {"textDocument/didChange", on_change},
    {"textDocument/didClose", on_close},
    {"textDocument/didOpen", on_open},
    {"textDocument/didSave", on_disk_changed},
    {"workspace/didChangeWatchedFiles", on_disk_changed},
    {"workspace/didChangeWorkspaceFolders", on_folders_changed},
    {NULL, NULL},
};

LspServer *lsp_new(const ProjectRequest *options)
{
    Memory *memory = console_memory();
    LspServer *server = memory_zeroed(memory, 1, sizeof *server);
    if (!server) return NULL;
    server->workspace = (Workspace){*options, .arena.memory = memory};
    server->framer.input.memory = memory;
    server->diagnostics = published_new();
    server->remarks = published_new();
    return server;
}

void lsp_free(LspServer *server)
{
    if (!server) return;
    workspace_free(&server->workspace);
    buffer_free(&server->framer.input);
    published_free(&server->diagnostics);
    published_free(&server->remarks);
    memory_free(console_memory(), server);
}

static Method *method_named(const NamedMethod *methods, const char *name)
{
    while (methods->name && strcmp(methods->name, name) != 0) methods++;
    return methods->run;
}

static void take_request(Call *call, const char *name, const cJSON *id)
{
    const ServerPhase phase = call->server->phase;
    Method *method = method_named(requests, name);
    if (phase == PHASE_NEW && method != on_initialize) {
        send_error(call->out, id, RPC_NOT_INITIALIZED, "the first request must be 'initialize'");
    } else if (phase == PHASE_SHUT_DOWN) {
        send_error(call->out, id, RPC_INVALID_REQUEST, "the server has been shut down");
    } else if (phase == PHASE_RUNNING && method == on_initialize) {
        send_error(call->out, id, RPC_INVALID_REQUEST, "the server is initialized already");
    } else if (!method) {
        const char *reason =
            arena_format(call->arena, "there is no request '%.*s'", STR_ARG(str_from(name)));
        if (reason) send_error(call->out, id, RPC_METHOD_NOT_FOUND, reason);
    } else {
        const char *fault = method(call);
        workspace_note_shortage(&call->server->workspace);
        if (fault) send_error(call->out, id, RPC_INVALID_PARAMS, fault);
        if (!fault) send_result(call->out, id, call->result);
    }
}

// The protocol allows no reply to one, so a fault goes into the editor's log.
static void take_notification(Call *call, const char *name)
{
    call->server->has_exited = strcmp(name, "exit") == 0;
    Method *method = method_named(notifications, name);
    const char *fault = method && call->server->phase == PHASE_RUNNING ? method(call) : NULL;
    if (fault)
        send_log(call->out, TELL_ERROR,
                 arena_format(call->arena, "%s is ignored: %s", name, fault));
}

// NULL if it is a request or a notification.
static const char *fault_of(const cJSON *message)
{
    const cJSON *id = member_at(message, "id");
    const char *version = string_at(message, "jsonrpc");
    if (!cJSON_IsObject(message)) return "a message must be an object";
    if (!version || strcmp(version, "2.0") != 0) return "'jsonrpc' must be \"2.0\"";
    if (id && !cJSON_IsNumber(id) && !cJSON_IsString(id))
        return "'id' must be a number or a string";
    return string_at(message, "method") ? NULL : "'method' must be a string";
}

static bool is_response(const cJSON *message)
{
    return !member_at(message, "method") &&
           (member_at(message, "result") || member_at(message, "error"));
}

static void take_message(LspServer *server, const cJSON *message, Buffer *out)
{
    if (is_response(message)) return;
    const cJSON *id = member_at(message, "id");
    const char *name = string_at(message, "method");
    const char *fault = fault_of(message);
    Arena arena = {.memory = console_memory()};
    Call call = {server, &arena, member_at(message, "params"), .out = out};
    if (fault) {
        send_error(out, id, RPC_INVALID_REQUEST, fault);
    } else if (id) {
        take_request(&call, name, id);
    } else {
        take_notification(&call, name);
    }
    arena_free(&arena);
}

static void take_body(LspServer *server, Str body, Buffer *out)
{
    cJSON *message = message_parse(body);
    if (message) {
        take_message(server, message, out);
    } else {
        send_error(out, NULL, RPC_PARSE_ERROR, "the message is not JSON, or is nested too deeply");
        // If a wrong length was the cause, what follows is no second mistake.
        server->framer.is_lost = true;
    }
    cJSON_Delete(message);
}

void lsp_receive(LspServer *server, Str bytes, Buffer *out)
{
    framer_feed(&server->framer, bytes);
    while (!server->has_exited && !console_memory()->exhausted) {
        const Framed framed = framer_next(&server->framer);
        if (framed.fault) {
            send_error(out, NULL, RPC_PARSE_ERROR, framed.fault);
        } else if (framed.body.start) {
            take_body(server, framed.body, out);
        } else {
            return;
        }
    }
}

LspWork lsp_pending_work(const LspServer *server)
{
    if (server->phase != PHASE_RUNNING || server->has_exited || console_memory()->exhausted)
        return LSP_NO_WORK;
    return server->owes_narrow_checks ? LSP_WORK_AT_ONCE : server->wide_checks;
}

void lsp_work(LspServer *server, Buffer *out)
{
    if (lsp_pending_work(server) == LSP_NO_WORK) return;
    if (server->owes_narrow_checks) {
        workspace_run_narrow(&server->workspace);
        server->owes_narrow_checks = false;
    } else {
        workspace_run_wide(&server->workspace);
        server->wide_checks = LSP_NO_WORK;
        // Not for each keystroke, at which a half-typed path names another missing file.
        publish_remarks(&server->remarks, &server->workspace, out);
    }
    publish_diagnostics(&server->diagnostics, &server->workspace, out);
}

bool lsp_has_exited(const LspServer *server)
{
    return server->has_exited;
}

bool lsp_may_stop(const LspServer *server)
{
    return server->phase == PHASE_SHUT_DOWN || (server->phase == PHASE_NEW && !server->has_exited);
}
