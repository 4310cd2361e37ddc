// workspace/symbol: the classes and macros of the workspace's folders, and of the open configs.
//
// There is one pass for each grade of match, so the limit leaves out the worst ones. Only what is
// sent has to be traced back through macros to its place.
#include "lsp/request.h"

enum { MOST_SYMBOLS = 500 };

typedef enum { MATCH_WHOLE, MATCH_START, MATCH_PART, MATCH_LETTERS, MATCH_NONE } Match;

typedef struct {
    const Request *request;
    Match match; // of this pass
    Locator locator;
    Buffer container; // the path of the class whose body is being searched
    Map sent;         // configs may share headers, and an open one is in its folder too
    cJSON *list;
} SymbolSearch;

static Match match_of(Str name, Str query)
{
    if (str_starts_with_nocase(name, query))
        return name.length == query.length ? MATCH_WHOLE : MATCH_START;
    size_t matched = 0;
    for (size_t i = 0; i < name.length && matched < query.length; i++)
        matched += to_lower(name.start[i]) == to_lower(query.start[matched]);
    if (matched < query.length) return MATCH_NONE;
    for (size_t i = 1; i + query.length <= name.length; i++) {
        if (str_starts_with_nocase(str_skip(name, i), query)) return MATCH_PART;
    }
    return MATCH_LETTERS;
}

static bool is_done(const SymbolSearch *search)
{
    return search->sent.count >= MOST_SYMBOLS || search->request->arena->memory->exhausted;
}

static void consider(SymbolSearch *search, const Unit *unit, Str name, SymbolKind kind)
{
    const Request *request = search->request;
    if (name.length == 0 || is_done(search) || match_of(name, request->query) != search->match)
        return;
    Diagnostics texts = unit->diagnostics;
    texts.stand_in = (Str){0};
    const Span span = diagnostics_locate(&texts, name);
    const Location location =
        span_can_be_opened(span) ? locator_find(&search->locator, span) : (Location){0};
    if (!location.path) return;

    const Str container = buffer_text(&search->container);
    Buffer key = {.memory = request->arena->memory};
    buffer_format(&key, "%s:%zu:", location.path,
                  (size_t)(span.text.start - span.source->text.start));
    buffer_append(&key, container);
    buffer_push(&key, ':');
    buffer_append(&key, name);
    const bool is_new = !map_get(&search->sent, buffer_text(&key));
    if (is_new) map_put(&search->sent, buffer_finish(&key, request->arena), search);
    buffer_free(&key);
    if (!is_new) return;

    cJSON *json = json_append_object(search->list);
    json_set(json, "name", json_text(name));
    json_set(json, "kind", json_count(kind));
    if (container.length > 0) json_set(json, "containerName", json_text(container));
    json_set(json, "location",
             location_json(request->arena, &request->workspace->documents, location));
}

static void search_classes(SymbolSearch *search, const Unit *unit, const CfgBody *body)
{
    const size_t length = search->container.count;
    for (size_t i = 0; i < body->count && !is_done(search); i++) {
        const CfgEntry *entry = &body->entries[i];
        if (entry->kind != CFG_CLASS) continue;
        consider(search, unit, cfg_name(entry), SYMBOL_CLASS);
        if (length > 0) buffer_append(&search->container, STR(" >> "));
        buffer_append(&search->container, cfg_name(entry));
        search_classes(search, unit, entry->body);
        search->container.count = length;
    }
}

static void search_macros(SymbolSearch *search, const Unit *unit, const Map *macros)
{
    for (size_t i = 0; i < macros->capacity && !is_done(search); i++) {
        for (const Macro *macro = macros->slots[i].value; macro; macro = macro->previous) {
            if (!macro->is_undefined) consider(search, unit, macro->name, SYMBOL_CONSTANT);
        }
    }
}

static void search_project(SymbolSearch *search, const Project *project)
{
    const Request *request = search->request;
    search->locator = locator_new(request->arena, &request->workspace->documents);
    for (size_t i = 0; project && i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        const CfgFile *file = unit_is_checked(unit) ? unit_config(unit) : NULL;
        if (!file || !span_can_be_opened((Span){.source = file->source})) continue;
        search_classes(search, unit, &file->root);
        if (file->origins) search_macros(search, unit, &file->origins->macros.latest);
    }
    locator_free(&search->locator);
}

static void search_workspace(SymbolSearch *search, Workspace *workspace)
{
    for (size_t i = 0; i < workspace->folders.count && !is_done(search); i++)
        search_project(search, workspace_folder_project(workspace, i));
    for (size_t i = 0; i < workspace->documents.count && !is_done(search); i++) {
        Document *document = workspace->documents.items[i];
        const Project *project =
            document->type == UNIT_CONFIG ? workspace_project(workspace, document, false) : NULL;
        if (project && document->check->kind != CHECK_STRAY) search_project(search, project);
    }
}

cJSON *handle_workspace_symbol(const Request *request)
{
    Memory *memory = request->arena->memory;
    SymbolSearch search = {.request = request,
                           .container.memory = memory,
                           .sent.memory = memory,
                           .list = cJSON_CreateArray()};
    for (search.match = MATCH_WHOLE; search.match < MATCH_NONE; search.match++)
        search_workspace(&search, request->workspace);
    buffer_free(&search.container);
    map_free(&search.sent);
    return search.list;
}
