#include "tests/support/editor.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/os/os.h"
#include "lsp/rpc.h"
#include "lsp/server.h"

static LspServer *server;
static bool is_initialized;
static int version;
static Map texts, shown; // by URI
static cJSON *latest_reply;

void editor_launch(void)
{
    enter_sandbox();
    json_start(test_arena()->memory);
    server = lsp_new(test_arena()->memory, &(ProjectRequest){.overrides.lowest = SEVERITY_NOTE});
    texts.memory = shown.memory = test_arena()->memory;
}

void editor_quit(void)
{
    lsp_free(server);
    cJSON_Delete(latest_reply);
    map_free(&texts);
    map_free(&shown);
    leave_sandbox();
}

const char *message_of(const char *format, ...)
{
    char *own = arena_string(test_arena(), str_from(format));
    for (char *quote = strchr(own, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
    va_list values;
    va_start(values, format);
    const char *text = arena_vformat(test_arena(), own, values);
    va_end(values);
    return text;
}

// Frees `json`.
static const char *printed(cJSON *json)
{
    Buffer text = {.memory = test_arena()->memory};
    json_append_bare(&text, json);
    return buffer_finish(&text, test_arena()).start;
}

const char *framed(const char *body)
{
    return text_of("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
}

const char *uri_of(const char *path)
{
    return text_of("file://%s%s%s", os_real_path(test_arena(), "."), *path ? "/" : "", path);
}

// The server's output

static void take_message(const char *body)
{
    cJSON *message = cJSON_Parse(body);
    cr_assert(message, "not JSON: %s", body);
    const char *uri = string_at(message, "params.uri");
    if (uri) {
        map_put(&shown, str_from(text_of("%s", uri)),
                (void *)printed(cJSON_Duplicate(member_at(message, "params.diagnostics"), true)));
    }
    cJSON_Delete(message);
}

// Frees `out`.
static const char *take_output(Buffer *out)
{
    Buffer lines = {.memory = out->memory};
    for (const char *p = buffer_finish(out, test_arena()).start; *p != '\0';) {
        cr_assert(str_starts_with(str_from(p), STR("Content-Length: ")), "no header: %s", p);
        char *end = NULL;
        const size_t length = strtoul(strchr(p, ' '), &end, 10);
        cr_assert(strncmp(end, "\r\n\r\n", 4) == 0 && strlen(end + 4) >= length);
        const char *body = arena_string(test_arena(), (Str){end + 4, length});
        take_message(body);
        buffer_format(&lines, "%s\n", body);
        p = end + 4 + length;
    }
    return buffer_finish(&lines, test_arena()).start;
}

const char *editor_send_bytes(Str bytes)
{
    Buffer out = {.memory = test_arena()->memory};
    lsp_receive(server, bytes, &out);
    return take_output(&out);
}

const char *editor_send(const char *body)
{
    return editor_send_bytes(str_from(framed(body)));
}

const char *editor_wait(void)
{
    Buffer out = {.memory = test_arena()->memory};
    while (lsp_pending_work(server) == LSP_WORK_AT_ONCE) lsp_work(server, &out);
    return take_output(&out);
}

const char *editor_pause(void)
{
    Buffer out = {.memory = test_arena()->memory};
    while (lsp_pending_work(server) != LSP_NO_WORK) lsp_work(server, &out);
    return take_output(&out);
}

// Documents

void editor_initialize(void)
{
    if (is_initialized) return;
    is_initialized = true;
    expect_contains(editor_send(message_of(
                        "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'rootUri':'%s',"
                        "'capabilities':{'textDocument':{'hover':{'contentFormat':['markdown']},"
                        "'documentSymbol':{'hierarchicalDocumentSymbolSupport':true}}}}}",
                        uri_of(""))),
                    "\"hoverProvider\":true");
}

static void notify(const char *method, const char *path, const char *fields, const char *params)
{
    expect_text(editor_send(message_of("{'jsonrpc':'2.0','method':'textDocument/%s','params':{"
                                       "'textDocument':{'uri':'%s','version':%d%s}%s}}",
                                       method, uri_of(path), ++version, fields, params)),
                "");
}

const char *editor_text(const char *path)
{
    return map_get(&texts, str_from(uri_of(path)));
}

void editor_open_text(const char *path, const char *text)
{
    editor_initialize();
    map_put(&texts, str_from(uri_of(path)), (void *)text);
    notify("didOpen", path, message_of(",'text':%s", printed(cJSON_CreateString(text))), "");
    editor_wait();
}

void editor_open(const char *path)
{
    editor_open_text(path, read_file(path).start);
}

void editor_save(const char *path)
{
    write_file(path, editor_text(path));
    notify("didSave", path, "", "");
    editor_wait();
}

void editor_close(const char *path)
{
    notify("didClose", path, "", "");
    editor_wait();
}

static const char *position_of(const char *text, const char *at)
{
    int line = 0;
    int column = 0;
    for (const char *c = text; c < at; c++) {
        const unsigned char byte = (unsigned char)*c;
        column += ((byte & 0xC0) != 0x80) + (byte >= 0xF0);
        if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
            line++;
            column = 0;
        }
    }
    return message_of("{'line':%d,'character':%d}", line, column);
}

static void replace(const char *path, Str old, const char *new)
{
    const char *text = editor_text(path);
    map_put(&texts, str_from(uri_of(path)),
            (void *)text_of("%.*s%s%s", (int)(old.start - text), text, new, str_end(old)));
    notify("didChange", path, "",
           message_of(",'contentChanges':[{'range':{'start':%s,'end':%s},'text':%s}]",
                      position_of(text, old.start), position_of(text, str_end(old)),
                      printed(cJSON_CreateString(new))));
}

static const char *find(const char *path, const char *part)
{
    const char *found = strstr(editor_text(path), part);
    cr_assert(found, "%s has no '%s'", path, part);
    return found;
}

void editor_queue_edit(const char *path, const char *old, const char *new)
{
    replace(path, (Str){find(path, old), strlen(old)}, new);
}

void editor_edit(const char *path, const char *old, const char *new)
{
    editor_queue_edit(path, old, new);
    editor_wait();
}

static const char *place_in(const char *text, const cJSON *position)
{
    const char *wanted = printed(cJSON_Duplicate(position, true));
    const char *at = text;
    while (*at != '\0' && ((*at & 0xC0) == 0x80 || strcmp(position_of(text, at), wanted) != 0))
        at++;
    return at;
}

void editor_apply(const char *path, const cJSON *edits)
{
    for (int i = cJSON_GetArraySize(edits); i-- > 0;) {
        const cJSON *edit = cJSON_GetArrayItem(edits, i);
        const char *text = editor_text(path);
        replace(path,
                str_between(place_in(text, member_at(edit, "range.start")),
                            place_in(text, member_at(edit, "range.end"))),
                string_at(edit, "newText"));
    }
    editor_wait();
}

// Requests

const char *range_text(const cJSON *range)
{
    return text_of("%d:%d-%d:%d", member_at(range, "start.line")->valueint,
                   member_at(range, "start.character")->valueint,
                   member_at(range, "end.line")->valueint,
                   member_at(range, "end.character")->valueint);
}

const char *editor_shown_json(const char *path)
{
    const char *json = map_get(&shown, str_from(uri_of(path)));
    return json ? json : "[]";
}

const char *editor_shown(const char *path)
{
    cJSON *list = cJSON_Parse(editor_shown_json(path));
    const char *lines = "";
    for (const cJSON *item = list->child; item; item = item->next) {
        lines = text_of("%s%s %s\n", lines, range_text(member_at(item, "range")),
                        string_at(item, "code"));
    }
    cJSON_Delete(list);
    return lines;
}

const cJSON *editor_ask(const char *method, const char *path, const char *place)
{
    const size_t before = strcspn(place, "^");
    const char *part = text_of("%.*s%s", (int)before, place, place + before + 1);
    const char *position = position_of(editor_text(path), find(path, part) + before);
    const char *reply = editor_send(message_of(
        "{'jsonrpc':'2.0','id':1,'method':'textDocument/%s','params':{'textDocument':{'uri':"
        "'%s'},'position':%s,'range':{'start':%s,'end':%s}}}",
        method, uri_of(path), position, position, position));
    cJSON_Delete(latest_reply);
    latest_reply = cJSON_Parse(reply);
    cr_assert(member_at(latest_reply, "result"), "%s", reply);
    return member_at(latest_reply, "result");
}
