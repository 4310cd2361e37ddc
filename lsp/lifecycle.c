// The start and the end of a session.
#include "lsp/methods.h"

#include "lsp/messages.h"
#include "output/uri.h"

static const char capabilities[] =
    "{\"positionEncoding\":\"utf-16\","
    "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":{\"includeText\":false}},"
    "\"codeActionProvider\":{\"codeActionKinds\":[\"quickfix\"]},"
    "\"completionProvider\":{\"triggerCharacters\":[\"\\\"\",\"|\"]},"
    "\"definitionProvider\":true,"
    "\"documentSymbolProvider\":true,"
    "\"hoverProvider\":true,"
    "\"workspace\":{\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}}}";

static const char watchers[] =
    "[{\"id\":\"files\",\"method\":\"workspace/didChangeWatchedFiles\",\"registerOptions\":"
    "{\"watchers\":["
    "{\"globPattern\":"
    "\"**/*.{cpp,hpp,h,inc,ext,sqm,cfg,rvmat,bin,pbo,json,conf,scenario,baseline}\"},"
    "{\"globPattern\":\"**/*.{map,shader,bsp,aas,pk3,asc,xyz,png,bmp,txt,mcb}\"},"
    "{\"globPattern\":\"**/$*PREFIX*\"}]}}]";

static Abilities abilities_of(const cJSON *client)
{
    return (Abilities){
        lists_at(client, "textDocument.hover.contentFormat", "markdown"),
        cJSON_IsTrue(
            member_at(client, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport")),
        cJSON_IsTrue(member_at(client, "workspace.didChangeWatchedFiles.dynamicRegistration"))};
}

const char *on_initialize(Call *call)
{
    if (!cJSON_IsObject(call->params)) return "'params' must be an object";
    LspServer *server = call->server;
    server->phase = PHASE_RUNNING;
    server->abilities = abilities_of(member_at(call->params, "capabilities"));

    call_for_folders(call, "workspaceFolders", workspace_add_folder);
    const char *root_uri = string_at(call->params, "rootUri");
    const char *root = root_uri ? uri_to_path(call->arena, str_from(root_uri)) : NULL;
    if (root && server->workspace.folders.count == 0)
        workspace_add_folder(&server->workspace, root);

    call->result = cJSON_CreateObject();
    json_set(call->result, "capabilities", cJSON_CreateRaw(capabilities));
    cJSON *about = json_set_object(call->result, "serverInfo");
    json_set(about, "name", json_text(STR("muster")));
    json_set(about, "version", json_text(STR(MUSTER_VERSION)));
    return NULL;
}

const char *on_initialized(Call *call)
{
    if (!call->server->abilities.watches_files) return NULL;
    cJSON *params = cJSON_CreateObject();
    json_set(params, "registrations", cJSON_CreateRaw(watchers));
    send_request(call->out, "client/registerCapability", params);
    return NULL;
}

const char *on_shutdown(Call *call)
{
    call->server->phase = PHASE_SHUT_DOWN;
    return NULL;
}
