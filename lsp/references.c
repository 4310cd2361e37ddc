// textDocument/references, for classes and macros.
#include <stdlib.h>

#include "compile/configs/members.h"
#include "lsp/config_subject.h"
#include "parser/preprocessor/lexical.h"

typedef struct {
    Cursor *cursor;
    bool includes_declarations;
    VEC(Location) found; // with repeats, since several configs may read one header
} Uses;

static void add_reference(Uses *references, Span span, bool is_declaration)
{
    if (!span_can_be_opened(span) || (is_declaration && !references->includes_declarations)) return;
    const Location location = locator_find(&references->cursor->locator, span);
    if (location.path) VEC_PUSH(references->cursor->arena->memory, &references->found, location);
}

// Classes. One is identified by its Member in the merged tree, which a deleted class still has.

static const Member *inherited_member(const Class *holder, Str name)
{
    const Found inherited = class_find(holder->base, name);
    return inherited.class ? members_get(inherited.owner, name) : NULL;
}

// What the name of a class, a declaration or a `delete` in `holder` stands for. Or NULL.
static const Member *member_named(const Class *holder, const CfgEntry *entry)
{
    const Member *own = members_get(holder, cfg_name(entry));
    const bool is_inherited = own && !own->class && own->entry->kind == CFG_EXTERNAL;
    return is_inherited ? inherited_member(holder, cfg_name(entry)) : own;
}

// What the base of a class in `holder` stands for. Or NULL.
static const Member *member_based_on(const Class *holder, const CfgEntry *entry)
{
    const Str name = entry->body->base;
    const Member *open = members_get(holder, cfg_name(entry));
    const Class *class = open ? open->class : NULL;
    if (class && class->base && str_equal_nocase(class_name(class->base), name))
        return members_get(class->base->outer, name);
    if (class && class->entry == entry) return NULL;

    // A later config has deleted the class or changed its base, so the merge's search is repeated.
    for (const Class *scope = holder; scope; scope = scope->outer) {
        const Member *own = members_get(scope, name);
        if (own && own != open && (own->class || own->entry->kind == CFG_DELETE)) return own;
        const Member *inherited = inherited_member(scope, name);
        if (inherited) return inherited;
        open = scope->outer ? members_get(scope->outer, class_name(scope)) : NULL;
    }
    return NULL;
}

// The class that holds the entries of a class's body. NULL for a deleted class and other entries.
static const Class *class_with_body(const Class *holder, const CfgEntry *entry)
{
    const Member *member = entry->kind == CFG_CLASS ? members_get(holder, cfg_name(entry)) : NULL;
    return member ? member->class : NULL;
}

static const Class *holder_of(const CfgEntry *sought, const CfgBody *body, const Class *holder)
{
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        if (entry == sought) return holder;
        const Class *inner = class_with_body(holder, entry);
        const Class *found = inner ? holder_of(sought, entry->body, inner) : NULL;
        if (found) return found;
    }
    return NULL;
}

static void search_body(Uses *references, const Member *sought, const CfgBody *body,
                        const Class *holder)
{
    const Str name = cfg_name(sought->entry);
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        if (cfg_has_value(entry)) continue;
        if (str_equal_nocase(cfg_name(entry), name) && member_named(holder, entry) == sought)
            add_reference(references, cursor_span_of(references->cursor, cfg_name(entry)),
                          entry->kind != CFG_DELETE);
        if (entry->kind == CFG_CLASS && str_equal_nocase(entry->body->base, name) &&
            member_based_on(holder, entry) == sought)
            add_reference(references, cursor_span_of(references->cursor, entry->body->base), false);
        const Class *inner = class_with_body(holder, entry);
        if (inner) search_body(references, sought, entry->body, inner);
    }
}

static void search_for_class(Uses *references, const ConfigSubject *subject)
{
    const Assembly *assembly = references->cursor->assembly;
    const CfgBody *own = &unit_config(references->cursor->unit)->root;
    const Class *merged =
        assembly && assembly->tree ? holder_of(subject->entry, own, &assembly->tree->root) : NULL;
    const Class *holder = merged ? merged : subject->holder;
    const Member *sought =
        (subject->part == ON_BASE ? member_based_on : member_named)(holder, subject->entry);
    if (!sought) return;
    // Inside a class that another addon deletes, only this config's own tree has it.
    if (!merged) search_body(references, sought, own, &subject->tree->root);
    for (size_t i = 0; merged && i < assembly->units.count; i++)
        search_body(references, sought, &unit_config(assembly->units.items[i])->root,
                    &assembly->tree->root);
}

// Macros. Within one config, all definitions of a name count as one macro. A config that defines
// the name only in other places, as each addon does with COMPONENT, has a macro of its own.

typedef struct {
    Uses *references;
    Str name;
    const Macro *definition; // or NULL, and then any of that name is meant
    Map searched;            // the sources whose directives have been searched
} MacroSearch;

// Takes the next word outside comments and strings off `rest`. Empty if there is none.
static Str take_word(Str *rest)
{
    const char *end = str_end(*rest);
    const char *p = rest->start;
    while (p < end && !is_word_part(*p)) {
        const char *after = *p == '"' ? skip_string(p, end) : skip_comment(p, end);
        if (!after) after = end;
        p = after > p ? after : p + 1;
    }
    const Str word = str_leading_word(str_between(p, end));
    *rest = str_between(str_end(word), end);
    return word;
}

// The next time that the name occurs, or an empty string.
static Str take_name(const MacroSearch *search, Str *rest)
{
    Str word = take_word(rest);
    while (word.length > 0 && !str_equal(word, search->name)) word = take_word(rest);
    return word;
}

static void search_text(const MacroSearch *search, const Source *source, Str text)
{
    for (Str word = take_name(search, &text); word.length > 0; word = take_name(search, &text))
        add_reference(search->references, (Span){.source = source, .text = word}, false);
}

// `rest` follows the name in a #define. A parameter hides the macro.
static void search_macro_body(const MacroSearch *search, const Source *source, Str rest)
{
    Str parameters = str_starts_with(rest, STR("(")) ? str_cut(&rest, ')') : STR("");
    if (take_name(search, &parameters).length == 0) search_text(search, source, rest);
}

static void search_directives(MacroSearch *search, const Outline *outline, bool is_defined)
{
    const Source *source = outline->source;
    if (map_get(&search->searched, map_pointer_key(&outline->source))) return;
    map_put(&search->searched, map_pointer_key(&outline->source), search);
    for (size_t i = 0; i < outline->part_count; i++) {
        const OutlinePart *part = &outline->parts[i];
        if (part->directive.length == 0) continue;
        const Str word = str_trim(str_skip(part->directive, 1));
        if (str_starts_with(word, STR("if")) || str_is(word, "elif") || str_is(word, "undef"))
            search_text(search, source, part->text);
        if (!str_is(word, "define")) continue;
        const Str name = macro_name_in(part->text);
        if (str_equal(name, search->name))
            add_reference(search->references, (Span){.source = source, .text = name}, true);
        if (is_defined)
            search_macro_body(search, source, str_between(str_end(name), str_end(part->text)));
    }
}

static void search_sources(MacroSearch *search, const Unit *unit, bool is_defined)
{
    const Map *files = &search->references->cursor->project->files.files;
    for (size_t i = 0; i < unit->diagnostics.texts.count; i++) {
        const TrackedText *text = &unit->diagnostics.texts.items[i];
        const Source *source = text->locate ? NULL : text->context;
        const File *file = source ? map_get(files, str_from(source->location)) : NULL;
        if (file && file->outline) search_directives(search, file->outline, is_defined);
    }
}

// In each text between two directives that was read while the macro was defined.
static void search_calls(const MacroSearch *search, const Origins *origins)
{
    const ExpansionSetting *latest = NULL;
    for (size_t i = 0; i < origins->segments.count; i++) {
        const Segment *segment = &origins->segments.items[i];
        const ExpansionSetting *setting = &origins->settings.items[segment->setting];
        if (latest && latest->inclusion == setting->inclusion &&
            latest->text_end == setting->text_end)
            continue;
        latest = setting;
        const Source *source = setting->inclusion->source;
        const char *start = source->text.start + segment->source;
        if (start < setting->text_end && macro_find(&origins->macros, search->name, setting->epoch))
            search_text(search, source, str_between(start, setting->text_end));
    }
}

typedef enum { DEFINES_NONE, DEFINES_IT, DEFINES_ANOTHER } Defines;

static Defines what_defines(const MacroSearch *search, const Origins *origins)
{
    Defines defines = DEFINES_NONE;
    const Macro *macro = origins ? map_get(&origins->macros.latest, search->name) : NULL;
    for (; macro; macro = macro->previous) {
        if (macro->is_undefined) continue;
        if (!search->definition || macro->name.start == search->definition->name.start)
            return DEFINES_IT;
        defines = DEFINES_ANOTHER;
    }
    return defines;
}

static void search_configs(MacroSearch *search, Defines wanted)
{
    const Project *project = search->references->cursor->project;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        const CfgFile *file = unit_is_checked(unit) ? unit_config(unit) : NULL;
        if (!file || what_defines(search, file->origins) != wanted) continue;
        search_sources(search, unit, wanted == DEFINES_IT);
        if (wanted == DEFINES_IT) search_calls(search, file->origins);
    }
}

static void search_for_macro(Uses *references, Str name, const Macro *definition)
{
    MacroSearch search = {.references = references,
                          .name = name,
                          .definition = definition,
                          .searched.memory = references->cursor->arena->memory};
    search_configs(&search, DEFINES_IT);
    search_configs(&search, DEFINES_NONE); // they can still test for it
    map_free(&search.searched);
}

// The response

static int compare_locations(const void *left, const void *right)
{
    const Location *a = left;
    const Location *b = right;
    const int order = strcmp(a->path, b->path);
    if (order != 0) return order;
    return point_is_before(b->range.start, a->range.start) -
           point_is_before(a->range.start, b->range.start);
}

static cJSON *references_json(Uses *references)
{
    const Cursor *cursor = references->cursor;
    Location *found = references->found.items;
    if (found) qsort(found, references->found.count, sizeof *found, compare_locations);
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; found && i < references->found.count; i++) {
        if (i == 0 || compare_locations(&found[i - 1], &found[i]) != 0)
            json_append(list, location_json(cursor->arena, cursor->locator.documents, found[i]));
    }
    return list;
}

cJSON *handle_references(const Request *request)
{
    Cursor cursor;
    if (request->document->type != UNIT_CONFIG || !cursor_start(&cursor, request, true))
        return NULL;
    Uses references = {.cursor = &cursor, .includes_declarations = request->includes_declarations};
    const ConfigSubject subject = config_subject_at(&cursor);
    const Str word = cursor_word(&cursor);
    if (subject.entry && !subject.macro) {
        if (!cfg_has_value(subject.entry)) search_for_class(&references, &subject);
    } else if (word.length > 0 && (subject.macro || !subject.reading.setting)) {
        // A directive may name a macro that is not defined at that point.
        search_for_macro(&references, word, subject.macro);
    }
    cJSON *list = references_json(&references);
    VEC_FREE(request->arena->memory, &references.found);
    cursor_free(&cursor);
    return list;
}
