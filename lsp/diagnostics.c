#include "lsp/diagnostics.h"

#include <stdlib.h>

#include "lsp/request.h"
#include "lsp/rpc.h"

typedef struct {
    const Finding **items;
    size_t count;
} FindingList;

typedef struct {
    const char *uri; // that they were sent under
    Str diagnostics; // as JSON
} SentFile;

static int compare_findings(const void *left, const void *right)
{
    const Finding *a = *(const Finding *const *)left;
    const Finding *b = *(const Finding *const *)right;
    const Point first = a->location.range.start;
    const Point second = b->location.range.start;
    int order = strcmp(a->location.path, b->location.path);
    if (order == 0) order = point_is_before(second, first) - point_is_before(first, second);
    return order != 0 ? order : strcmp(a->identity.start, b->identity.start);
}

static bool is_worth_showing(const Workspace *workspace, const Finding *finding)
{
    return finding->severity > SEVERITY_NOTE ||
           documents_find(&workspace->documents, finding->location.path);
}

// What the editor is to show, by file and position, each once. Notes are left out in files that are
// not open. The list lives in `arena`.
static FindingList findings_to_show(const Workspace *workspace, Arena *arena)
{
    VEC(const Finding *) all = {0};
    for (size_t i = 0; i < workspace->checks.count; i++) {
        const Check *check = workspace->checks.items[i];
        for (size_t j = 0; j < check->findings.count; j++) {
            const Finding *finding = &check->findings.items[j];
            if (is_worth_showing(workspace, finding) && check_shows(check, finding))
                VEC_PUSH(arena->memory, &all, finding);
        }
    }
    FindingList list = {.items = arena_adopt(arena, all.items)};
    if (!list.items) return list;
    qsort(list.items, all.count, sizeof *list.items, compare_findings);
    for (size_t i = 0; i < all.count; i++) {
        if (i == 0 || compare_findings(&list.items[list.count - 1], &list.items[i]) != 0)
            list.items[list.count++] = list.items[i];
    }
    return list;
}

// textDocument/publishDiagnostics

Published published_new(Memory *memory)
{
    return (Published){.arena.memory = memory, .sent.memory = memory};
}

void published_free(Published *published)
{
    map_free(&published->sent);
    arena_free(&published->arena);
}

typedef struct {
    const Published *before;
    Published now;
    const Documents *documents;
    Buffer *out;
} Publishing;

static void send_diagnostics(Buffer *out, const SentFile *sent, const Document *document)
{
    cJSON *params = cJSON_CreateObject();
    json_set(params, "uri", json_text(str_from(sent->uri)));
    if (document) json_set(params, "version", cJSON_CreateNumber(document->version));
    json_set(params, "diagnostics", cJSON_CreateRaw(sent->diagnostics.start));
    send_notification(out, "textDocument/publishDiagnostics", params);
}

// NULL if memory ran out.
static SentFile *describe_file(Publishing *p, const char *path, FindingList findings)
{
    Arena *arena = &p->now.arena;
    Buffer text = {.memory = arena->memory};
    buffer_push(&text, '[');
    for (size_t i = 0; i < findings.count; i++) {
        if (i > 0) buffer_push(&text, ',');
        json_append_bare(&text, finding_json(arena, findings.items[i], p->documents));
    }
    buffer_push(&text, ']');

    const SentFile sent = {.uri = location_uri(arena, p->documents, path),
                           .diagnostics = buffer_finish(&text, arena)};
    return arena_copy(arena, &sent, 1, sizeof sent);
}

static void clear_file(Publishing *p, const SentFile *sent)
{
    const SentFile empty = {sent->uri, STR("[]")};
    if (!str_equal(sent->diagnostics, empty.diagnostics)) send_diagnostics(p->out, &empty, NULL);
}

static void publish_file(Publishing *p, const char *path, FindingList findings)
{
    SentFile *sent = describe_file(p, path, findings);
    const char *key = arena_string(&p->now.arena, str_from(path));
    if (!sent || !key) return;
    map_put(&p->now.sent, str_from(key), sent);

    const SentFile *before = map_get(&p->before->sent, str_from(path));
    if (before && strcmp(before->uri, sent->uri) != 0) {
        clear_file(p, before);
        before = NULL;
    }
    Document *document = documents_find(p->documents, path);
    const bool has_changed =
        !str_equal(before ? before->diagnostics : STR("[]"), sent->diagnostics);
    if (has_changed || (document && document->is_unpublished))
        send_diagnostics(p->out, sent, document);
    if (document) document->is_unpublished = false;
}

static void publish_findings(Publishing *p, FindingList all)
{
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        const char *path = all.items[first]->location.path;
        while (end < all.count && strcmp(all.items[end]->location.path, path) == 0) end++;
        publish_file(p, path, (FindingList){all.items + first, end - first});
    }
    for (size_t i = 0; i < p->documents->count; i++) {
        const char *path = p->documents->items[i]->path;
        if (!map_get(&p->now.sent, str_from(path))) publish_file(p, path, (FindingList){0});
    }
    for (size_t i = 0; i < p->before->sent.capacity; i++) {
        const MapSlot *slot = &p->before->sent.slots[i];
        if (slot->key && !map_get(&p->now.sent, str_from(slot->key))) clear_file(p, slot->value);
    }
}

void publish_diagnostics(Published *published, const Workspace *workspace, Buffer *out)
{
    Publishing p = {.before = published,
                    .now = published_new(out->memory),
                    .documents = &workspace->documents,
                    .out = out};
    publish_findings(&p, findings_to_show(workspace, &p.now.arena));
    published_free(published);
    *published = p.now;
}

// Notices

static void send_once(Publishing *p, MessageType type, const char *method, const char *text)
{
    if (!text || map_get(&p->now.sent, str_from(text))) return;
    char *kept = arena_string(&p->now.arena, str_from(text));
    if (kept) map_put(&p->now.sent, str_from(kept), kept);
    if (!map_get(&p->before->sent, str_from(text))) send_window_message(p->out, type, method, text);
}

static void send_notices(Publishing *p, const Check *check)
{
    for (size_t i = 0; i < check->failures.count; i++)
        send_once(p, MESSAGE_ERROR, SHOW_MESSAGE, check->failures.items[i]);
    if (check->kind != CHECK_STRAY) return;
    send_once(p, MESSAGE_INFO, LOG_MESSAGE,
              arena_format(&p->now.arena, "no config includes '%s', so it is not checked",
                           check->operand));
}

void publish_notices(Published *published, const Workspace *workspace, Buffer *out)
{
    Publishing p = {.before = published,
                    .now = published_new(out->memory),
                    .documents = &workspace->documents,
                    .out = out};
    for (size_t i = 0; i < workspace->checks.count; i++)
        send_notices(&p, workspace->checks.items[i]);
    published_free(published);
    *published = p.now;
}

// textDocument/codeAction

static cJSON *edit_json(const QuickFix *fix)
{
    cJSON *edit = cJSON_CreateObject();
    json_set(edit, "range", range_json(fix->location.range));
    json_set(edit, "newText", json_text(str_from(fix->text)));
    return edit;
}

// Fills in a CodeAction, and returns its list of edits to the file.
static cJSON *start_action(cJSON *action, const Request *request, const char *kind,
                           const char *title, const char *path)
{
    json_set(action, "title", json_text(str_from(title)));
    json_set(action, "kind", json_text(str_from(kind)));
    cJSON *changes = json_set_object(json_set_object(action, "edit"), "changes");
    return json_set_array(changes,
                          location_uri(request->arena, &request->workspace->documents, path));
}

static void add_quick_fix(cJSON *actions, const Request *request, const Finding *finding)
{
    const QuickFix *fix = &finding->fix;
    cJSON *action = json_append(actions, cJSON_CreateObject());
    json_append(start_action(action, request, QUICK_FIX, fix->title, fix->location.path),
                edit_json(fix));
    json_set(action, "isPreferred", cJSON_CreateBool(fix->is_safe));
    json_append(json_set_array(action, "diagnostics"),
                finding_json(request->arena, finding, &request->workspace->documents));
}

static bool is_in(const Request *request, Location location)
{
    return strcmp(location.path, request->document->path) == 0;
}

// As with `check --fix`, the second of two fixes that touch is left for the next time.
// The action is offered only if it makes at least `fewest` fixes.
static void add_all_safe_fixes(cJSON *actions, const Request *request, FindingList findings,
                               const char *kind, size_t fewest)
{
    cJSON *action = cJSON_CreateObject();
    cJSON *edits = start_action(action, request, kind, "Make all the safe fixes in this file",
                                request->document->path);
    const QuickFix *latest = NULL;
    size_t count = 0;
    for (size_t i = 0; i < findings.count; i++) {
        const QuickFix *fix = &findings.items[i]->fix;
        if (!fix->text || !fix->is_safe || !is_in(request, fix->location)) continue;
        if (latest && !point_is_before(latest->location.range.end, fix->location.range.start))
            continue;
        json_append(edits, edit_json(fix));
        latest = fix;
        count++;
    }
    if (count >= fewest) {
        json_append(actions, action);
    } else {
        cJSON_Delete(action);
    }
}

// With a bare cursor, the whole of its line is offered: few people aim at a missing semicolon.
static Range range_of_interest(Range range)
{
    if (point_is_before(range.start, range.end)) return range;
    return (Range){{range.start.line, 0}, {range.start.line, UINT32_MAX}};
}

cJSON *handle_code_action(const Request *request, bool wants_quick_fixes, bool wants_fix_all)
{
    // Editors ask after every keystroke, which is too often to check a map.
    const UnitType type = request->document->type;
    if (type != UNIT_MAP) workspace_run_own_check(request->workspace, request->document);

    const FindingList findings = findings_to_show(request->workspace, request->arena);
    const Range range = range_of_interest(request->range);
    cJSON *actions = cJSON_CreateArray();
    bool has_safe_fix = false;
    for (size_t i = 0; wants_quick_fixes && i < findings.count; i++) {
        const Finding *finding = findings.items[i];
        if (!finding->fix.text || !is_in(request, finding->location) ||
            !ranges_touch(finding->location.range, range))
            continue;
        add_quick_fix(actions, request, finding);
        has_safe_fix |= finding->fix.is_safe;
    }
    if (has_safe_fix) add_all_safe_fixes(actions, request, findings, QUICK_FIX, 2);
    if (wants_fix_all) add_all_safe_fixes(actions, request, findings, FIX_ALL, 1);
    return actions;
}
