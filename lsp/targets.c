#include "lsp/targets.h"

#include "base/path.h"
#include "base/unicode.h"
#include "lsp/hover.h"
#include "project/configs/references.h"

// Words

// The word that `text` ends with.
static Str last_word(Str text)
{
    size_t start = text.length;
    while (start > 0 && is_word_part(text.start[start - 1])) start--;
    return str_skip(text, start);
}

static bool is_key(Str word)
{
    return str_starts_with_nocase(word, STR("STR"));
}

static bool is_function_name(Str word)
{
    for (; word.length > 0; word = str_skip(word, 1)) {
        if (str_starts_with_nocase(word, STR("_fnc_"))) return true;
    }
    return false;
}

// The word under the cursor if it passes the test. In a macro call, the first that does of the
// words in the value which end as that word does; on the macro's name, of all its words.
static Str name_at(const Cursor *cursor, const ConfigSubject *subject, bool (*passes)(Str word))
{
    const Str word = cursor_word(cursor);
    if (!subject->value || !cfg_is_text(subject->value)) return STR("");
    if (!subject->reading.is_call) return passes(word) ? word : STR("");
    for (Str rest = cfg_text(subject->value); rest.length > 0;) {
        const Str made = str_leading_word(rest);
        if (passes(made) && (subject->macro || str_ends_with_nocase(made, word))) return made;
        rest = str_skip(rest, made.length > 0 ? made.length : 1);
    }
    return STR("");
}

static bool has_tree(const Unit *unit)
{
    return unit_config(unit) && unit->config.tree && !unit->is_ignored;
}

// Whether the functions of `other` can be called from the config `from`.
static bool offers_functions(const Unit *other, const Unit *from)
{
    return has_tree(other) && cfg_own_class(&other->config.file->root, "CfgFunctions") &&
           (other->kind != KIND_MISSION ||
            str_equal(path_folder(str_from(other->path)), path_folder(str_from(from->path))));
}

// Hover and definition

static const StringKey *key_at(const Cursor *cursor, const ConfigSubject *subject)
{
    const Str name = name_at(cursor, subject, is_key);
    return name.length > 0 ? project_string(cursor->project, name) : NULL;
}

void hover_string(Buffer *out, Cursor *cursor, const ConfigSubject *subject)
{
    const StringKey *key = key_at(cursor, subject);
    if (!key) return;
    markdown_paragraph(out);
    markdown_code(out, key->name);
    buffer_append(out, STR(" in "));
    markdown_code(out, path_name(str_from(key->source->location)));
    markdown_code_block(out, "text", key->text);
}

static bool add_location(cJSON *list, const Cursor *cursor, Location location)
{
    if (location.path)
        json_append(list, location_json(cursor->arena, cursor->locator.documents, location));
    return location.path != NULL;
}

// There is nothing to open in an archive.
static bool add_file(cJSON *list, const Cursor *cursor, const Unit *unit,
                     const Reference *reference)
{
    Project *project = cursor->project;
    PathSearch search = path_search_new(&project->mounts, cursor->arena);
    const Descent found =
        path_search_find(&search, reference, unit_mission_folder(project, unit)).descent;
    path_search_free(&search);
    const char *path = found.entry ? path_plain(cursor->arena, str_from(found.folder->path),
                                                str_from(found.entry->name))
                                   : NULL;
    if (!path || os_status(path).kind != OS_FILE) return false;
    if (!path_is_absolute(str_from(path))) path = os_real_path(cursor->arena, path);
    return add_location(list, cursor, (Location){.path = path});
}

static bool add_function(cJSON *list, const Cursor *cursor, Str name, References *references)
{
    bool is_found = false;
    for (size_t i = 0; name.length > 0 && i < cursor->project->units.count; i++) {
        const Unit *unit = cursor->project->units.items[i];
        if (!offers_functions(unit, cursor->unit)) continue;
        unit_references(cursor->arena, unit, references);
        for (size_t j = 0; j < references->count; j++) {
            if (str_equal_nocase(references->items[j].function, name))
                is_found |= add_file(list, cursor, unit, &references->items[j]);
        }
    }
    return is_found;
}

static bool is_on(const Cursor *cursor, const ConfigSubject *subject, const Reference *reference)
{
    if (reference->kind == REFERENCE_FUNCTION)
        return subject->entry == reference->entry && subject->part != ON_BASE;
    if (reference->kind == REFERENCE_STRING || reference->value != subject->value) return false;
    // A piece of code may have several paths.
    const Str word = cursor_word(cursor);
    return !reference->is_in_code || (word.length > 0 && str_find(reference->target, word));
}

bool add_reference_definition(cJSON *list, Cursor *cursor, const ConfigSubject *subject)
{
    if (!subject->entry || subject->macro || !has_tree(cursor->unit)) return false;
    const StringKey *key = key_at(cursor, subject);
    if (key && !key->source->member) {
        const Span span = {.source = key->source, .text = key->name};
        return add_location(list, cursor, locator_find(&cursor->locator, span));
    }
    References references = {0};
    unit_references(cursor->arena, cursor->unit, &references);
    bool is_found = false;
    for (size_t i = 0; !is_found && i < references.count; i++) {
        if (is_on(cursor, subject, &references.items[i]))
            is_found = add_file(list, cursor, cursor->unit, &references.items[i]);
    }
    if (!is_found)
        is_found =
            add_function(list, cursor, name_at(cursor, subject, is_function_name), &references);
    VEC_FREE(cursor->arena->memory, &references);
    return is_found;
}

// Completion

static bool is_name_part(char c)
{
    return is_word_part(c) || c == '.' || c == '-' || (c & 0x80);
}

static bool is_path_part(char c)
{
    return is_name_part(c) || path_is_separator(c) || c == '$' || c == '#';
}

// The run of such characters that the cursor is in or just after.
static Str run_at(const Cursor *cursor, bool (*is_part)(char c))
{
    const Str text = cursor->source->text;
    const char *start = cursor->at;
    const char *end = cursor->at;
    while (start > text.start && is_part(start[-1])) start--;
    while (end < str_end(text) && is_part(*end)) end++;
    return str_between(start, end);
}

// The path or name that the game would read, as far as the cursor. Where a macro puts its argument
// at the end of a value, as CSTRING and QPATHTOF do, that includes what the macro puts before it.
static Str typed_text(const Cursor *cursor)
{
    const Str run = run_at(cursor, is_path_part);
    const ConfigSubject subject = config_subject_at(cursor);
    if (subject.origins && !subject.reading.setting) return STR("");
    if (!subject.reading.is_call || subject.macro || !subject.value || !cfg_is_text(subject.value))
        return str_between(run.start, cursor->at);
    const Str made = cfg_text(subject.value);
    if (!str_ends_with_nocase(made, run)) return str_between(run.start, cursor->at);
    const char *start = str_end(made) - run.length;
    while (start > made.start && is_path_part(start[-1])) start--;
    return str_between(start, str_end(made) - (str_end(run) - cursor->at));
}

// What stands before the text that an item replaces.
static Str fixed_start(const Completions *completions, Str typed)
{
    const size_t replaced = (size_t)(completions->cursor.at - completions->replaced.start);
    return (Str){typed.start, typed.length > replaced ? typed.length - replaced : 0};
}

// Offers what follows `start` in the name, if it starts so.
static void offer(Completions *completions, CompletionKind kind, Str start, Str name, Str detail)
{
    if (!str_starts_with_nocase(name, start) || unicode_first_invalid(name)) return;
    add_completion(completions, kind, str_skip(name, start.length),
                   detail.length > 0
                       ? arena_format(completions->cursor.arena, "%.*s", STR_ARG(detail))
                       : NULL);
}

static void complete_keys(Completions *completions, const Project *project, Str start)
{
    for (size_t i = 0; i < project->strings.keys.count; i++) {
        const StringKey *key = project->strings.keys.items[i];
        offer(completions, COMPLETION_NAME, start, key->name, key->text);
    }
}

static void complete_functions(Completions *completions, const Project *project, Str start)
{
    const Cursor *cursor = &completions->cursor;
    References references = {0};
    for (size_t i = 0; i < project->units.count; i++) {
        if (!offers_functions(project->units.items[i], cursor->unit)) continue;
        unit_references(cursor->arena, project->units.items[i], &references);
        for (size_t j = 0; j < references.count; j++) {
            const Reference *function = &references.items[j];
            if (function->kind == REFERENCE_FUNCTION)
                offer(completions, COMPLETION_NAME, start, function->function, function->target);
        }
    }
    VEC_FREE(cursor->arena->memory, &references);
}

typedef struct {
    Completions *completions;
    Files *files;
    Str start;   // of the name
    Map offered; // a set, since mounts overlap
} PathCompletion;

static void offer_entry(PathCompletion *p, Str name)
{
    if (name.length == 0 || name.start[0] == '.' || name.start[0] == '$' ||
        map_get(&p->offered, name))
        return;
    map_put(&p->offered, name, p);
    offer(p->completions, COMPLETION_FILE, p->start, name, STR(""));
}

static void offer_entries(PathCompletion *p, const Folder *folder, Str inner)
{
    for (Str name = path_next_component(&inner); folder && name.length > 0;
         name = path_next_component(&inner))
        folder = files_child(p->files, folder, name);
    for (size_t i = 0; folder && i < folder->listing.count; i++)
        offer_entry(p, str_from(folder->listing.entries[i].name));
}

// `start` is the path as far as it stays.
static void complete_path(Completions *completions, Project *project, Str start)
{
    Str folder = start;
    while (folder.length > 0 && !path_is_separator(str_end(folder)[-1])) folder.length--;
    PathCompletion p = {.completions = completions,
                        .files = &project->files,
                        .start = str_skip(start, folder.length),
                        .offered = {.memory = &project->memory, .ignores_case = true}};
    offer_entries(&p, unit_mission_folder(project, completions->cursor.unit), folder);
    const MountList list = mounts_all(&project->mounts);
    for (size_t i = 0; i < list.count; i++) {
        Str inner = folder;
        Str prefix = list.mounts[i]->prefix;
        if (mount_strip_prefix(prefix, &inner)) {
            offer_entries(&p, list.mounts[i]->folder, inner);
        } else if (mount_strip_prefix(folder, &prefix)) {
            offer_entry(&p, path_next_component(&prefix));
        }
    }
    map_free(&p.offered);
}

void complete_references(Completions *completions)
{
    const Cursor *cursor = &completions->cursor;
    const Str typed = typed_text(cursor);
    const Str word = last_word(typed);
    const bool is_path = str_contains(typed, '\\') || str_contains(typed, '/');
    const bool is_marked = word.start > typed.start && word.start[-1] == '$';
    const bool is_string = is_marked || str_starts_with_nocase(word, STR("STR_"));
    if (!is_path && !is_string && !is_function_name(word)) return;

    // Only now is the whole mod worth reading.
    const Request *request = completions->request;
    Project *project = workspace_project(request->workspace, request->document, true);
    if (!project) return;
    if (is_path) {
        completions->replaced = run_at(cursor, is_name_part);
        complete_path(completions, project, fixed_start(completions, typed));
    } else {
        (is_string ? complete_keys : complete_functions)(completions, project,
                                                         fixed_start(completions, word));
    }
}
