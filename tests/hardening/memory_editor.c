// Memory runs out under the language server. It stops there, as the command then does.
#include "cli/console.h"
#include "lsp/server.h"
#include "output/json.h"
#include "tests/hardening/inputs.h"
#include "tests/hardening/sweep.h"
#include "tests/support/editor.h"

SUITE(memory_editor);

typedef VEC(const char *) Messages;

static void add(Messages *messages, const char *method, bool is_request, const char *params)
{
    const char *body = message_of(
        "{'jsonrpc':'2.0',%s'method':'%s','params':", is_request ? "\"id\":1," : "", method);
    VEC_PUSH(test_arena()->memory, messages, framed(text_of("%s%s}", body, params)));
}

static const char *document_at(const char *path)
{
    return message_of("'textDocument':{'uri':'%s','version':2}", uri_of(path));
}

static Messages opening(const char *path)
{
    Messages messages = {0};
    add(&messages, "initialize", true,
        message_of("{'capabilities':{'textDocument':{'hover':{'contentFormat':['markdown']}}}}"));
    add(&messages, "initialized", false, "{}");
    cJSON *string = cJSON_CreateString(read_file(path).start);
    char *quoted = cJSON_PrintUnformatted(string);
    add(&messages, "textDocument/didOpen", false,
        message_of("{'textDocument':{'uri':'%s','version':1,'text':%s}}", uri_of(path), quoted));
    cJSON_free(quoted);
    cJSON_Delete(string);
    return messages;
}

// Just inside the first `place` in the file.
static const char *position_of(const char *path, const char *place)
{
    const char *start = read_file(path).start;
    const char *at = strstr(start, place);
    cr_assert(at, "%s", place);
    size_t line = 0;
    for (const char *end = strchr(start, '\n'); end && end < at; end = strchr(start, '\n')) {
        start = end + 1;
        line++;
    }
    return message_of("{'line':%zu,'character':%td}", line, at + 1 - start);
}

static bool serve(const void *context, muster_allocator allocator, Buffer *result)
{
    const Messages *messages = context;
    Memory *memory = console_memory();
    *memory = (Memory){allocator.reallocate, .user = allocator.user};
    Buffer out = {.memory = memory};
    LspServer *server = lsp_new(memory, &(ProjectRequest){.overrides.lowest = SEVERITY_NOTE});
    for (size_t i = 0; i < messages->count && !memory->exhausted; i++) {
        lsp_receive(server, str_from(messages->items[i]), &out);
        while (lsp_pending_work(server) != LSP_NO_WORK) lsp_work(server, &out);
    }
    lsp_free(server);
    const bool is_done = !memory->exhausted;
    Memory ended = *memory;
    *memory = (Memory){0};
    buffer_append(result, buffer_text(&out));
    memory_free(&ended, out.items);
    return is_done;
}

static void sweep_session(const char *name, SweepDepth depth, Messages *messages)
{
    json_start(console_memory());
    const char *sent = sweep(name, depth, serve, messages);
    expect_contains(sent, "publishDiagnostics");
    expect_lacks(sent, "\"error\":");
    VEC_FREE(test_arena()->memory, messages);
}

// The checks themselves are swept elsewhere, so only what follows the opening is.
static void sweep_requests(const char *path, const char *place)
{
    Messages messages = opening(path);
    sweep_session(path, NO_PATH, &messages);

    messages = opening(path);
    const char *const methods[] = {"hover", "definition", "documentSymbol", "completion"};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        add(&messages, text_of("textDocument/%s", methods[i]), true,
            message_of("{%s,'position':%s}", document_at(path), position_of(path, place)));
    }
    sweep_session(place, EACH_NEW_PATH, &messages);
}

Test(memory_editor, files_functions_and_strings_are_followed)
{
    write_files("class CfgPatches { class r {}; };\n"
                "class CfgFunctions { class r { class c { file = \"r\"; class a {}; }; }; };\n"
                "a[] = {\"r\\fn_a.sqf\", \"$STR_r_a\", \"r_fnc_a\"};\n"
                "//// fn_a.sqf\n//// stringtable.csv\nLanguage,english\nSTR_r_a,A");
    sweep_requests("config.cpp", "fn_a.sqf");
    sweep_requests("config.cpp", "TR_r_a");
    sweep_requests("config.cpp", "_a\"}");
}

Test(memory_editor, a_document_is_opened_changed_fixed_and_closed)
{
    const char *path = write_file("config.cpp", "#define A(x) x\nclass B: Gone { y = A(1); };\n");
    const char *range =
        message_of("'range':{'start':{'line':1,'character':0},'end':{'line':1,'character':0}}");
    const char *document = document_at(path);
    Messages messages = opening(path);
    add(&messages, "textDocument/didChange", false,
        message_of("{%s,'contentChanges':[{%s,'text':';'}]}", document, range));
    add(&messages, "textDocument/codeAction", true,
        message_of("{%s,%s,'context':{'diagnostics':[]}}", document, range));
    add(&messages, "textDocument/didSave", false, text_of("{%s}", document));
    add(&messages, "textDocument/didClose", false, text_of("{%s}", document));
    sweep_session(path, EACH_NEW_PATH, &messages);
}

Test(memory_editor, requests)
{
    lay_out_inputs();
    const char *patrols = "server/mpmissions/isle/expansion/settings/AIPatrolSettings.json";
    sweep_requests("isle/config.cpp", "meadow");
    sweep_requests("isle/config.cpp", "maxCost");
    sweep_requests("mod/addons/isle/config.cpp", "macros");
    sweep_requests("mod/addons/isle/config.cpp", "JOIN");
    sweep_requests("mod/addons/isle/config.cpp", "Boat {");
    sweep_requests("mod/addons/isle/config.cpp", "seats");
    sweep_requests(patrols, "East");
    sweep_requests(patrols, "Guard");
    sweep_requests(patrols, "DespawnTime\": -1");
    sweep_requests("isle/flat.scenario", "load");
    sweep_requests("maps/room.map", "origin");
}
