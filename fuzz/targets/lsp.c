// The language server: framing, messages, edits, and every request about the text that they leave.
// Words: lsp compile/dayz
//
// The input's first part is the client's side of a session, and the others are files. Each line of
// it is a message, which is given its header. A line that starts with '!' is sent as it is, with
// '~' for CR LF, and an empty one is a pause in which the server does its work.
#include "base/unicode.h"
#include "fuzz/disk.h"
#include "fuzz/seeds.h"
#include "lsp/rpc.h"
#include "lsp/server.h"

#define SESSION "session"

// All that the server sends is whole messages, of JSON in valid UTF-8.
static void check_output(Str bytes)
{
    REQUIRE(!unicode_first_invalid(bytes) && !str_contains(bytes, '\0'), "the output is not text");
    Framer framer = {.input.memory = fuzz_arena()->memory};
    framer_feed(&framer, bytes);
    while (framer.taken < bytes.length) {
        const Frame frame = framer_next(&framer);
        cJSON *message = frame.body.start ? message_parse(fuzz_arena()->memory, frame.body) : NULL;
        REQUIRE(string_at(message, "jsonrpc"), "the output is not a message");
        cJSON_Delete(message);
    }
    buffer_free(&framer.input);
}

static void send_line(LspServer *server, Str line, Buffer *out)
{
    Buffer bytes = {.memory = out->memory};
    if (*line.start != '!') frame_append(&bytes, line);
    for (size_t i = 1; *line.start == '!' && i < line.length; i++)
        buffer_append(&bytes, line.start[i] == '~' ? STR("\r\n") : (Str){line.start + i, 1});
    lsp_receive(server, buffer_text(&bytes), out);
    buffer_free(&bytes);
}

static void run(Str input)
{
    disk_put_parts(SESSION, input);
    json_start(fuzz_arena()->memory);
    LspServer *server =
        lsp_new(fuzz_arena()->memory, &(ProjectRequest){.overrides.lowest = SEVERITY_NOTE});
    Buffer out = {.memory = fuzz_arena()->memory};
    for (Str rest = disk_get(SESSION); rest.length > 0;) {
        const Str line = str_cut(&rest, '\n');
        if (line.length > 0) {
            send_line(server, line, &out);
        } else {
            lsp_work(server, &out);
        }
    }
    while (lsp_pending_work(server) != LSP_NO_WORK) lsp_work(server, &out);
    lsp_free(server);
    check_output(buffer_text(&out));
    buffer_free(&out);
}

// Seeds

typedef struct {
    const char *path; // under examples/, and on the fuzzer's disk
    const char *neighbour;
    unsigned line, column; // a place worth asking about
} Sample;

static void add_call(Buffer *session, const char *id, const char *method, Sample sample,
                     const char *fields, const char *params)
{
    buffer_format(session,
                  "{\"jsonrpc\":\"2.0\",%s\"method\":\"textDocument/%s\",\"params\":{"
                  "\"textDocument\":{\"uri\":\"file:///disk/%s\"%s}%s}}\n",
                  id, method, sample.path, fields, params);
}

static const char *opening_fields(Str text)
{
    Buffer fields = {.memory = fuzz_arena()->memory};
    buffer_append(&fields, STR(",\"version\":1,\"text\":"));
    json_append_bare(&fields, json_text(text));
    return buffer_finish(&fields, fuzz_arena()).start;
}

static void add_session(Sample sample, Str text)
{
    static const char *const requests[] = {"hover", "definition", "completion", "codeAction",
                                           "documentSymbol"};
    const char *at =
        arena_format(fuzz_arena(), "{\"line\":%u,\"character\":%u}", sample.line, sample.column);
    const char *range = arena_format(fuzz_arena(), "\"range\":{\"start\":%s,\"end\":%s}", at, at);
    Buffer session = {.memory = fuzz_arena()->memory};
    buffer_append(&session,
                  STR("{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\",\"params\":{"
                      "\"rootUri\":\"file:///disk\",\"capabilities\":{\"textDocument\":{"
                      "\"documentSymbol\":{\"hierarchicalDocumentSymbolSupport\":true}}}}}\n"));
    add_call(&session, "", "didOpen", sample, opening_fields(text), "");
    buffer_append(&session, STR("\n\n"));
    add_call(&session, "", "didChange", sample, ",\"version\":2",
             arena_format(fuzz_arena(), ",\"contentChanges\":[{%s,\"text\":\"s\"}]", range));
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        add_call(&session, "\"id\":1,", requests[i], sample, "",
                 arena_format(fuzz_arena(), ",\"position\":%s,%s", at, range));
    }
    add_call(&session, "\"id\":1,", "references", sample, "",
             arena_format(fuzz_arena(),
                          ",\"position\":%s,\"context\":{\"includeDeclaration\":true}", at));
    add_call(&session, "\"id\":1,", "codeAction", sample, "",
             arena_format(fuzz_arena(), ",%s,\"context\":{\"only\":[\"source.fixAll\"]}", range));
    buffer_append(&session, STR("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"workspace/symbol\","
                                "\"params\":{\"query\":\"a\"}}\n"));
    add_call(&session, "", "didSave", sample, "", "");
    buffer_append(&session, STR("\n\n"));
    add_call(&session, "", "didClose", sample, "", "");

    Str seed = with_part(buffer_finish(&session, fuzz_arena()), sample.path, STR(""));
    if (sample.neighbour) seed = with_part(seed, sample.neighbour, example(sample.neighbour));
    seed_add(seed);
}

static void add_seeds(void)
{
    static const Sample examples[] = {
        {"heath/ambient.hpp", "heath/config.cpp", 15, 45},
        {"heath/ambient.hpp", "heath/config.cpp", 55, 29},
        {"heath/config.cpp", "heath/ambient.hpp", 13, 20},
        {"two-addons/addons/fast_ferry/config.cpp", "two-addons/addons/boats/config.cpp", 12, 19},
        {"broken-patrols.json", NULL, 12, 14},
        {"formations.scenario", "formations.hpp", 1, 2},
    };
    static const struct {
        Sample sample;
        const char *text;
    } small[] = {
        {{"a.hpp", NULL, 1, 20}, "#define Q(x) #x\r\nmaxCircleCount = Q(sea * \xF0\x9F\x90\x87"},
        {{"a.cpp", NULL, 0, 6}, "class A {class B;}; class C: A {class B: B {};}; delete A;"},
        {{"a.cpp", NULL, 0, 8}, "#define M(x) x\n#ifdef M\n#define N(y) M(y)\n#undef M\n#endif"},
        {{"a.cpp", NULL, 0, 38}, "class A {l[] = {1};}; class B: a {l[] += {2};}\renum {c};"},
        {{"AIPatrolSettings.json", NULL, 1, 38},
         "{\"m_Version\":32,\"LoadBalancingCategories\":{\"T\":[{\"MaxPatrols\":1}]},\n"
         "\"Patrols\":[{\"LoadBalancingCategory\":\"T\",\"Loadout\":\"\",\"DespawnTime\":-1}]}"},
        {{"a.map", NULL, 1, 2}, "{\n\"classname\" \"worldspawn\"\n}\n"},
        {{"a.shader", NULL, 2, 2}, "textures/a\n{\nsurfaceparm water\n}\n"},
        {{"muster.conf", NULL, 0, 2}, "rules = {off = [\"style\"];};\nbase = \"/\";"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        add_session(examples[i], example(examples[i].path));
    for (size_t i = 0; i < COUNT_OF(small); i++)
        add_session(small[i].sample, str_from(small[i].text));
    seed_add(
        STR("!Content-Type: x~Content-Length: 2~~{}\n!Content-Length: 9999999999~~\n"
            "{\"jsonrpc\":\"2.0\",\"id\":\"\\ud800\\u0000\",\"method\":\"initialize\",\"params\":{"
            "\"workspaceFolders\":[{\"uri\":\"file:///C%3A/a\"}]}}\n"
            "{\"jsonrpc\":\"2.0\",\"method\":\"workspace/didChangeWorkspaceFolders\",\"params\":{"
            "\"event\":{\"removed\":[{\"uri\":\"file:///c:/a\"}],\"added\":[]}}}\n"
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"shutdown\"}\n"
            "{\"jsonrpc\":\"2.0\",\"method\":\"exit\"}\n"));
}

const FuzzTarget lsp_target = {run, add_seeds};
