// The state of a session, and the way from each message to its handler.
//
// Notifications only record what has changed. The checks that they make necessary are run by
// lsp_work: first the narrow ones, which are quick, and after a pause the wide ones (see checks.h).
#include "lsp/server.h"

#include <assert.h>

#include "lsp/diagnostics.h"
#include "lsp/request.h"
#include "lsp/rpc.h"
#include "output/uri.h"

typedef enum { PHASE_NEW, PHASE_RUNNING, PHASE_SHUT_DOWN } ServerPhase;

struct LspServer {
    Memory *memory;
    Workspace workspace;
    Framer framer;
    Published diagnostics, notices;
    ClientCapabilities capabilities;
    ServerPhase phase;
    bool has_exited;
    bool needs_narrow_checks;
    LspWork wide_checks;
};

// A request or a notification, while it is being handled.
typedef struct {
    LspServer *server;
    Arena *arena;                // lasts as long as the call
    const struct Method *method; // NULL if there is none of that name
    const cJSON *params;
    Buffer *out;
    cJSON *result; // of a request; it may be left NULL
} Call;

// Returns NULL, or what is wrong with the params. In that case it has changed nothing.
typedef const char *Handler(Call *call);

typedef struct Method {
    const char *name;
    Handler *handle;
    RequestHandler *handle_request; // of a request about a document, once its params are read
} Method;

// Lifecycle

static const char server_capabilities[] =
    "{\"positionEncoding\":\"utf-16\","
    "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":{\"includeText\":false}},"
    "\"codeActionProvider\":{\"codeActionKinds\":[\"" QUICK_FIX "\",\"" FIX_ALL "\"]},"
    "\"completionProvider\":{\"triggerCharacters\":[\"\\\"\",\"|\",\"$\",\"\\\\\"]},"
    "\"definitionProvider\":true,"
    "\"documentSymbolProvider\":true,"
    "\"hoverProvider\":true,"
    "\"referencesProvider\":true,"
    "\"workspaceSymbolProvider\":true,"
    "\"workspace\":{\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}}}";

static ClientCapabilities read_capabilities(const cJSON *client)
{
    return (ClientCapabilities){
        .shows_markdown = lists_at(client, "textDocument.hover.contentFormat", "markdown"),
        .nests_symbols = cJSON_IsTrue(
            member_at(client, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport")),
        .watches_files =
            cJSON_IsTrue(member_at(client, "workspace.didChangeWatchedFiles.dynamicRegistration")),
    };
}

// Calls `change` with the path of each WorkspaceFolder in a list.
static void for_each_folder(const Call *call, const char *list,
                            void (*change)(Workspace *workspace, const char *path))
{
    const cJSON *folders = member_at(call->params, list);
    for (const cJSON *folder = folders ? folders->child : NULL; folder; folder = folder->next) {
        const char *uri = string_at(folder, "uri");
        const char *path = uri ? uri_to_path(call->arena, str_from(uri)) : NULL;
        if (path) change(&call->server->workspace, path);
    }
}

static const char *on_initialize(Call *call)
{
    if (!cJSON_IsObject(call->params)) return "'params' must be an object";
    LspServer *server = call->server;
    server->phase = PHASE_RUNNING;
    server->capabilities = read_capabilities(member_at(call->params, "capabilities"));

    for_each_folder(call, "workspaceFolders", workspace_add_folder);
    const char *root_uri = string_at(call->params, "rootUri");
    const char *root = root_uri ? uri_to_path(call->arena, str_from(root_uri)) : NULL;
    if (root && server->workspace.folders.count == 0)
        workspace_add_folder(&server->workspace, root);

    call->result = cJSON_CreateObject();
    json_set(call->result, "capabilities", cJSON_CreateRaw(server_capabilities));
    cJSON *about = json_set_object(call->result, "serverInfo");
    json_set(about, "name", json_text(STR("muster")));
    json_set(about, "version", json_text(STR(MUSTER_VERSION)));
    return NULL;
}

static void append_patterns(Buffer *glob, const char *prefix, const char *list)
{
    for (Str rest = str_from(list ? list : ""); rest.length > 0;) {
        const Str word = str_cut(&rest, ' ');
        buffer_format(glob, "%s%.*s,", prefix, STR_ARG(word));
    }
}

// Matches every file that a check may read.
static cJSON *watched_glob(Memory *memory)
{
    Buffer glob = {.memory = memory};
    buffer_append(&glob, STR("**/{"));
    for (FileKind kind = 0; kind < KIND_COUNT; kind++) {
        append_patterns(&glob, "", file_kinds[kind].names);
        append_patterns(&glob, "*", file_kinds[kind].extensions);
    }
    // Settings under another name, baselines, object lists, prefix files and more that configs
    // name.
    buffer_append(&glob, STR("*.conf,*.baseline,*.txt,$*PREFIX*,*.fsm,*.rtm,*.ogg,*.wss,*.wav}"));
    cJSON *json = json_text(buffer_text(&glob));
    buffer_free(&glob);
    return json;
}

static const char *on_initialized(Call *call)
{
    if (!call->server->capabilities.watches_files) return NULL;
    cJSON *params = cJSON_CreateObject();
    cJSON *registration = json_append_object(json_set_array(params, "registrations"));
    json_set(registration, "id", json_text(STR("files")));
    json_set(registration, "method", json_text(STR("workspace/didChangeWatchedFiles")));
    cJSON *watchers = json_set_array(json_set_object(registration, "registerOptions"), "watchers");
    json_set(json_append_object(watchers), "globPattern", watched_glob(call->arena->memory));
    send_request(call->out, "client/registerCapability", params);
    return NULL;
}

static const char *on_shutdown(Call *call)
{
    call->server->phase = PHASE_SHUT_DOWN;
    return NULL;
}

// Document and workspace synchronisation

static const char no_uri[] = "'textDocument.uri' must be a string";
static const char no_version[] = "'textDocument.version' must be a whole number";

// Sets `*document` to the one that the params name, or to NULL if that is not open. Returns NULL,
// or what is wrong with the params.
static const char *find_document(const Call *call, Document **document)
{
    const char *uri = string_at(call->params, "textDocument.uri");
    if (!uri) return no_uri;
    *document =
        documents_find(&call->server->workspace.documents, uri_to_path(call->arena, str_from(uri)));
    return NULL;
}

static void schedule_checks(LspServer *server, LspWork wide)
{
    server->needs_narrow_checks = true;
    if (server->wide_checks != LSP_WORK_AT_ONCE) server->wide_checks = wide;
}

static const char *on_open(Call *call)
{
    const char *uri = string_at(call->params, "textDocument.uri");
    const char *text = string_at(call->params, "textDocument.text");
    int32_t version = 0;
    if (!uri) return no_uri;
    if (!text) return "'textDocument.text' must be a string";
    if (!whole_number_at(call->params, "textDocument.version", INT32_MIN, &version))
        return no_version;
    const char *path = uri_to_path(call->arena, str_from(uri));
    if (!path) {
        send_window_message(
            call->out, MESSAGE_INFO, LOG_MESSAGE,
            arena_format(call->arena, "'%s' is not a local file, so it is not checked", uri));
        return NULL;
    }

    Workspace *workspace = &call->server->workspace;
    Document *earlier = documents_find(&workspace->documents, path);
    if (earlier) workspace_close(workspace, earlier);
    Document *document = document_new(call->arena->memory, uri, path);
    if (!document) return NULL;
    document_edit(document, NULL, message_text(call->arena, text));
    document->version = version;
    document->is_unpublished = true;
    workspace_open(workspace, document);
    schedule_checks(call->server, LSP_WORK_AT_ONCE);
    return NULL;
}

// Sets `*range` to `storage`, or to NULL if the change is of the whole text.
static bool read_change(const cJSON *change, Range *storage, const Range **range)
{
    const cJSON *given = member_at(change, "range");
    *range = given && !cJSON_IsNull(given) ? storage : NULL;
    return string_at(change, "text") && (!*range || range_read(given, storage));
}

static const char *on_change(Call *call)
{
    const cJSON *changes = member_at(call->params, "contentChanges");
    Document *document = NULL;
    int32_t version = 0;
    Range storage;
    const Range *range = NULL;
    if (find_document(call, &document)) return no_uri;
    if (!whole_number_at(call->params, "textDocument.version", INT32_MIN, &version))
        return no_version;
    if (!cJSON_IsArray(changes)) return "'contentChanges' must be an array";
    for (const cJSON *change = changes->child; change; change = change->next) {
        if (!read_change(change, &storage, &range))
            return "a change must have a 'text', and any 'range' must run forwards";
    }
    if (!document) return NULL;

    for (const cJSON *change = changes->child; change; change = change->next) {
        read_change(change, &storage, &range);
        workspace_edit(&call->server->workspace, document, range,
                       message_text(call->arena, string_at(change, "text")));
    }
    document->version = version;
    document->is_unpublished = true;
    schedule_checks(call->server, LSP_WORK_AFTER_PAUSE);
    return NULL;
}

static const char *on_close(Call *call)
{
    Document *document = NULL;
    const char *error = find_document(call, &document);
    if (!document) return error;
    workspace_close(&call->server->workspace, document);
    schedule_checks(call->server, LSP_WORK_AT_ONCE);
    return NULL;
}

static const char *on_disk_changed(Call *call)
{
    workspace_distrust_disk(&call->server->workspace);
    schedule_checks(call->server, LSP_WORK_AT_ONCE);
    return NULL;
}

static const char *on_folders_changed(Call *call)
{
    for_each_folder(call, "event.removed", workspace_remove_folder);
    for_each_folder(call, "event.added", workspace_add_folder);
    schedule_checks(call->server, LSP_WORK_AT_ONCE);
    return NULL;
}

// Requests about a document. The result is null for one that is not open.

static Request request_of(const Call *call)
{
    return (Request){.arena = call->arena,
                     .workspace = &call->server->workspace,
                     .capabilities = call->server->capabilities};
}

static const char *read_request(const Call *call, Request *request)
{
    *request = request_of(call);
    return find_document(call, &request->document);
}

static const char *on_document_request(Call *call)
{
    Request request;
    const char *error = read_request(call, &request);
    if (request.document) call->result = call->method->handle_request(&request);
    return error;
}

static const char *on_position_request(Call *call)
{
    Request request;
    Point point;
    const char *error = read_request(call, &request);
    if (error) return error;
    if (!point_read(member_at(call->params, "position"), &point))
        return "'position' must have a 'line' and a 'character', whole and not negative";
    if (!request.document) return NULL;

    const Str text = buffer_text(&request.document->text);
    const char *at = point_find(text, point);
    if (!at) return "'position' is below the last line of the document";
    request.offset = (size_t)(at - text.start);
    request.includes_declarations =
        cJSON_IsTrue(member_at(call->params, "context.includeDeclaration"));
    call->result = call->method->handle_request(&request);
    return NULL;
}

static const char *on_code_action(Call *call)
{
    Request request;
    const char *error = read_request(call, &request);
    if (error) return error;
    if (!range_read(member_at(call->params, "range"), &request.range))
        return "'range' must run forwards, from one position to another";
    const bool wants_fixes = cJSON_GetArraySize(member_at(call->params, "context.only")) == 0 ||
                             lists_at(call->params, "context.only", QUICK_FIX);
    const bool wants_fix_all = lists_at(call->params, "context.only", "source") ||
                               lists_at(call->params, "context.only", "source.fixAll") ||
                               lists_at(call->params, "context.only", FIX_ALL);
    if (request.document && (wants_fixes || wants_fix_all))
        call->result = handle_code_action(&request, wants_fixes, wants_fix_all);
    return NULL;
}

// Requests about the workspace

static const char *on_workspace_symbol(Call *call)
{
    const char *query = string_at(call->params, "query");
    if (!query) return "'query' must be a string";
    Request request = request_of(call);
    request.query = str_trim(str_from(query));
    call->result = handle_workspace_symbol(&request);
    return NULL;
}

// Dispatch

static const Method requests[] = {
    {"initialize", on_initialize, NULL},
    {"shutdown", on_shutdown, NULL},
    {"textDocument/codeAction", on_code_action, NULL},
    {"textDocument/completion", on_position_request, handle_completion},
    {"textDocument/definition", on_position_request, handle_definition},
    {"textDocument/documentSymbol", on_document_request, handle_document_symbol},
    {"textDocument/hover", on_position_request, handle_hover},
    {"textDocument/references", on_position_request, handle_references},
    {"workspace/symbol", on_workspace_symbol, NULL},
    {0},
};

static const Method notifications[] = {
    {"initialized", on_initialized, NULL},
    {"textDocument/didChange", on_change, NULL},
    {"textDocument/didClose", on_close, NULL},
    {"textDocument/didOpen", on_open, NULL},
    {"textDocument/didSave", on_disk_changed, NULL},
    {"workspace/didChangeWatchedFiles", on_disk_changed, NULL},
    {"workspace/didChangeWorkspaceFolders", on_folders_changed, NULL},
    {0},
};

static const Method *find_method(const Method *methods, const char *name)
{
    while (methods->name && strcmp(methods->name, name) != 0) methods++;
    return methods->name ? methods : NULL;
}

static void dispatch_request(Call *call, const char *name, const cJSON *id)
{
    const ServerPhase phase = call->server->phase;
    call->method = find_method(requests, name);
    Handler *handle = call->method ? call->method->handle : NULL;
    if (phase == PHASE_NEW && handle != on_initialize) {
        send_error(call->out, id, RPC_NOT_INITIALIZED, "the first request must be 'initialize'");
    } else if (phase == PHASE_SHUT_DOWN) {
        send_error(call->out, id, RPC_INVALID_REQUEST, "the server has been shut down");
    } else if (phase == PHASE_RUNNING && handle == on_initialize) {
        send_error(call->out, id, RPC_INVALID_REQUEST, "the server is initialized already");
    } else if (!handle) {
        const char *reason =
            arena_format(call->arena, "there is no request '%.*s'", STR_ARG(str_from(name)));
        if (reason) send_error(call->out, id, RPC_METHOD_NOT_FOUND, reason);
    } else {
        const char *error = handle(call);
        workspace_settle(&call->server->workspace);
        if (error) send_error(call->out, id, RPC_INVALID_PARAMS, error);
        if (!error) send_result(call->out, id, call->result);
    }
}

// The protocol allows no response to a notification, so an error goes into the editor's log.
static void dispatch_notification(Call *call, const char *name)
{
    call->server->has_exited = strcmp(name, "exit") == 0;
    call->method = find_method(notifications, name);
    if (!call->method || call->server->phase != PHASE_RUNNING) return;
    const char *error = call->method->handle(call);
    if (error)
        send_window_message(call->out, MESSAGE_ERROR, LOG_MESSAGE,
                            arena_format(call->arena, "%s is ignored: %s", name, error));
}

// What is wrong with it, or NULL if it is a valid request or notification.
static const char *validate_message(const cJSON *message)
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

static void dispatch_message(LspServer *server, const cJSON *message, Buffer *out)
{
    if (is_response(message)) return;
    const cJSON *id = member_at(message, "id");
    const char *name = string_at(message, "method");
    const char *error = validate_message(message);
    Arena arena = {.memory = server->memory};
    Call call = {
        .server = server, .arena = &arena, .params = member_at(message, "params"), .out = out};
    if (error) {
        send_error(out, id, RPC_INVALID_REQUEST, error);
    } else if (id) {
        dispatch_request(&call, name, id);
    } else {
        dispatch_notification(&call, name);
    }
    arena_free(&arena);
}

static void receive_body(LspServer *server, Str body, Buffer *out)
{
    cJSON *message = message_parse(server->memory, body);
    if (message) {
        dispatch_message(server, message, out);
    } else {
        send_error(out, NULL, RPC_PARSE_ERROR, "the message is not JSON, or is nested too deeply");
        // The cause may be a wrong length, and then the bytes after it are not a second error.
        server->framer.is_out_of_step = true;
    }
    cJSON_Delete(message);
}

LspServer *lsp_new(Memory *memory, const ProjectRequest *options)
{
    LspServer *server = memory_zeroed(memory, 1, sizeof *server);
    if (!server) return NULL;
    *server = (LspServer){
        .memory = memory,
        .workspace = {.options = *options, .arena.memory = memory},
        .framer.input.memory = memory,
        .diagnostics = published_new(memory),
        .notices = published_new(memory),
    };
    return server;
}

void lsp_free(LspServer *server)
{
    if (!server) return;
    workspace_free(&server->workspace);
    buffer_free(&server->framer.input);
    published_free(&server->diagnostics);
    published_free(&server->notices);
    memory_free(server->memory, server);
}

void lsp_receive(LspServer *server, Str bytes, Buffer *out)
{
    assert(out->memory == server->memory);
    framer_feed(&server->framer, bytes);
    while (!server->has_exited && !server->memory->exhausted) {
        const Frame frame = framer_next(&server->framer);
        if (frame.error) {
            send_error(out, NULL, RPC_PARSE_ERROR, frame.error);
        } else if (frame.body.start) {
            receive_body(server, frame.body, out);
        } else {
            return;
        }
    }
}

LspWork lsp_pending_work(const LspServer *server)
{
    if (server->phase != PHASE_RUNNING || server->has_exited || server->memory->exhausted)
        return LSP_NO_WORK;
    return server->needs_narrow_checks ? LSP_WORK_AT_ONCE : server->wide_checks;
}

void lsp_work(LspServer *server, Buffer *out)
{
    assert(out->memory == server->memory);
    if (lsp_pending_work(server) == LSP_NO_WORK) return;
    if (server->needs_narrow_checks) {
        workspace_run_narrow(&server->workspace);
        server->needs_narrow_checks = false;
    } else {
        workspace_run_wide(&server->workspace);
        server->wide_checks = LSP_NO_WORK;
        // Not for each keystroke, at which a half-typed path names another missing file.
        publish_notices(&server->notices, &server->workspace, out);
    }
    publish_diagnostics(&server->diagnostics, &server->workspace, out);
    workspace_settle(&server->workspace);
}

bool lsp_has_exited(const LspServer *server)
{
    return server->has_exited;
}

bool lsp_may_stop(const LspServer *server)
{
    return server->phase == PHASE_SHUT_DOWN || (server->phase == PHASE_NEW && !server->has_exited);
}
