#include "lsp/diagnostics.h"

#include <stdlib.h>

#include "cli/console.h"
#include "lsp/messages.h"

typedef struct {
    const char *uri; // it was told under
    Str diagnostics; // as JSON
} ToldFile;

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

FindingList findings_to_show(const Workspace *workspace, Arena *arena)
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

Published published_new(void)
{
    Memory *memory = console_memory();
    return (Published){{.memory = memory}, {.memory = memory}};
}

void published_free(Published *published)
{
    map_free(&published->told);
    arena_free(&published->arena);
}

typedef struct {
    const Published *before;
    Published now;
    const Documents *documents;
    Buffer *out;
} Publishing;

static void send_diagnostics(Buffer *out, const ToldFile *told, const Document *document)
{
    cJSON *params = cJSON_CreateObject();
    json_set(params, "uri", json_text(str_from(told->uri)));
    if (document) json_set(params, "version", cJSON_CreateNumber(document->version));
    json_set(params, "diagnostics", cJSON_CreateRaw(told->diagnostics.start));
    send_notification(out, "textDocument/publishDiagnostics", params);
}

// NULL if memory ran out.
static ToldFile *describe_file(Publishing *p, const char *path, FindingList findings)
{
    Arena *arena = &p->now.arena;
    Buffer text = {.memory = arena->memory};
    buffer_push(&text, '[');
    for (size_t i = 0; i < findings.count; i++) {
        if (i > 0) buffer_push(&text, ',');
        json_append_bare(&text, finding_json(findings.items[i], p->documents));
    }
    buffer_push(&text, ']');

    cJSON *uri = location_uri(p->documents, path);
    const ToldFile told = {uri ? arena_string(arena, str_from(uri->valuestring)) : NULL,
                           buffer_finish(&text, arena)};
    cJSON_Delete(uri);
    return told.uri ? arena_copy(arena, &told, 1, sizeof told) : NULL;
}

static void clear_file(Publishing *p, const ToldFile *told)
{
    const ToldFile empty = {told->uri, STR("[]")};
    if (!str_equal(told->diagnostics, empty.diagnostics)) send_diagnostics(p->out, &empty, NULL);
}

static void publish_file(Publishing *p, const char *path, FindingList findings)
{
    ToldFile *told = describe_file(p, path, findings);
    const char *key = arena_string(&p->now.arena, str_from(path));
    if (!told || !key) return;
    map_put(&p->now.told, str_from(key), told);

    const ToldFile *before = map_get(&p->before->told, str_from(path));
    if (before && strcmp(before->uri, told->uri) != 0) {
        clear_file(p, before);
        before = NULL;
    }
    Document *document = documents_find(p->documents, path);
    const bool is_news = !str_equal(before ? before->diagnostics : STR("[]"), told->diagnostics);
    if (is_news || (document && document->is_unanswered)) send_diagnostics(p->out, told, document);
    if (document) document->is_unanswered = false;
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
        if (!map_get(&p->now.told, str_from(path))) publish_file(p, path, (FindingList){0});
    }
    for (size_t i = 0; i < p->before->told.capacity; i++) {
        const MapSlot *slot = &p->before->told.slots[i];
        if (slot->key && !map_get(&p->now.told, str_from(slot->key))) clear_file(p, slot->value);
    }
}

void publish_diagnostics(Published *published, const Workspace *workspace, Buffer *out)
{
    Publishing p = {published, published_new(), &workspace->documents, out};
    publish_findings(&p, findings_to_show(workspace, &p.now.arena));
    published_free(published);
    *published = p.now;
}

// Remarks

static void tell_once(Publishing *p, void (*send)(Buffer *, Urgency, const char *), Urgency urgency,
                      const char *text)
{
    if (!text || map_get(&p->now.told, str_from(text))) return;
    char *kept = arena_string(&p->now.arena, str_from(text));
    if (kept) map_put(&p->now.told, str_from(kept), kept);
    if (!map_get(&p->before->told, str_from(text))) send(p->out, urgency, text);
}

static void remark_on(Publishing *p, const Check *check)
{
    for (size_t i = 0; i < check->failures.count; i++)
        tell_once(p, send_alert, TELL_ERROR, check->failures.items[i]);
    if (check->kind != CHECK_STRAY) return;
    tell_once(p, send_log, TELL_INFORMATION,
              arena_format(&p->now.arena, "no config includes '%s', so it is not checked",
                           check->operand));
}

void publish_remarks(Published *published, const Workspace *workspace, Buffer *out)
{
    Publishing p = {published, published_new(), &workspace->documents, out};
    for (size_t i = 0; i < workspace->checks.count; i++) remark_on(&p, workspace->checks.items[i]);
    published_free(published);
    *published = p.now;
}
