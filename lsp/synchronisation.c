// What the client says about its documents, its folders and the disk.
#include "lsp/methods.h"

#include "lsp/messages.h"
#include "output/uri.h"

static const char no_uri[] = "'textDocument.uri' must be a string";
static const char no_version[] = "'textDocument.version' must be a whole number";

const char *call_document(const Call *call, Document **document)
{
    const char *uri = string_at(call->params, "textDocument.uri");
    if (!uri) return no_uri;
    *document =
        documents_find(&call->server->workspace.documents, uri_to_path(call->arena, str_from(uri)));
    return NULL;
}

void call_for_folders(const Call *call, const char *list,
                      void (*change)(Workspace *workspace, const char *path))
{
    const cJSON *folders = member_at(call->params, list);
    for (const cJSON *folder = folders ? folders->child : NULL; folder; folder = folder->next) {
        const char *uri = string_at(folder, "uri");
        const char *path = uri ? uri_to_path(call->arena, str_from(uri)) : NULL;
        if (path) change(&call->server->workspace, path);
    }
}

static void owe_checks(LspServer *server, LspWork wide)
{
    server->owes_narrow_checks = true;
    if (server->wide_checks != LSP_WORK_AT_ONCE) server->wide_checks = wide;
}

static Str text_of(const Call *call, const char *string)
{
    Buffer text = {.memory = call->arena->memory};
    message_append_text(&text, string);
    return buffer_finish(&text, call->arena);
}

const char *on_open(Call *call)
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
        send_log(call->out, TELL_INFORMATION,
                 arena_format(call->arena, "'%s' is not a local file, so it is not checked", uri));
        return NULL;
    }

    Workspace *workspace = &call->server->workspace;
    Document *earlier = documents_find(&workspace->documents, path);
    if (earlier) workspace_close(workspace, earlier);
    Document *document = document_new(uri, path);
    if (!document) return NULL;
    document_edit(document, NULL, text_of(call, text));
    document->version = version;
    document->is_unanswered = true;
    workspace_open(workspace, document);
    owe_checks(call->server, LSP_WORK_AT_ONCE);
    return NULL;
}

// Sets `*range` to `storage`, or to NULL if the change is of the whole text.
static bool read_change(const cJSON *change, Range *storage, const Range **range)
{
    const cJSON *given = member_at(change, "range");
    *range = given && !cJSON_IsNull(given) ? storage : NULL;
    return string_at(change, "text") && (!*range || range_read(given, storage));
}

const char *on_change(Call *call)
{
    const cJSON *changes = member_at(call->params, "contentChanges");
    Document *document = NULL;
    int32_t version = 0;
    Range storage;
    const Range *range = NULL;
    if (call_document(call, &document)) return no_uri;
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
                       text_of(call, string_at(change, "text")));
    }
    document->version = version;
    document->is_unanswered = true;
    owe_checks(call->server, LSP_WORK_AFTER_PAUSE);
    return NULL;
}

const char *on_close(Call *call)
{
    Document *document = NULL;
    const char *fault = call_document(call, &document);
    if (!document) return fault;
    workspace_close(&call->server->workspace, document);
    owe_checks(call->server, LSP_WORK_AT_ONCE);
    return NULL;
}

const char *on_disk_changed(Call *call)
{
    workspace_distrust_disk(&call->server->workspace);
    owe_checks(call->server, LSP_WORK_AT_ONCE);
    return NULL;
}

const char *on_folders_changed(Call *call)
{
    call_for_folders(call, "event.removed", workspace_remove_folder);
    call_for_folders(call, "event.added", workspace_add_folder);
    owe_checks(call->server, LSP_WORK_AT_ONCE);
    return NULL;
}
