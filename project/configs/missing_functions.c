// addon/missing-function: code in a config calls TAG_fnc_name, and the mod's CfgFunctions has that
// tag without that function. A script can define a function too, so the scripts are searched for
// the name before it is reported.
#include "project/configs/references.h"

#include "base/path.h"
#include "base/suggest.h"

enum {
    MANY_FUNCTIONS = 10,            // of a tag are missing, so they come from somewhere else
    MOST_NAMES_COMPARED = 20000000, // for finding near misses
};

#define INFIX "_fnc_"

// Mods add functions to the tags of the game and of these libraries.
static const char borrowed_tags[] = "bis bin cba ace acre tfar";
static const char script_extensions[] = ".sqf .sqs .fsm .hpp .h .inc .sqm";

typedef struct {
    bool is_open; // it may have functions that cannot be seen
    size_t missing;
} Tag;

typedef struct {
    Unit *unit;
    Str name, place;
    Tag *tag;
} Call;

typedef struct {
    Project *project;
    Arena *arena;
    Map tags;
    Map defined;        // a set of whole names
    VEC(Str) functions; // those from CfgFunctions, in order
    Map sought;         // a set of what follows the infix in each call's name
    Map mentioned;      // those of them that a script has in quotes, brackets or its name
    VEC(Call) calls;
} FunctionCheck;

// False unless the word is TAG_fnc_name, where the name may be empty.
static bool split(Str word, Str *tag, Str *name)
{
    for (size_t i = 1; i + strlen(INFIX) <= word.length; i++) {
        if (word.start[i] != '_' || !str_starts_with_nocase(str_skip(word, i), STR(INFIX)))
            continue;
        *tag = (Str){word.start, i};
        *name = str_skip(word, i + strlen(INFIX));
        return true;
    }
    return false;
}

// Takes the next word off the text. Empty at the end.
static Str next_word(Str *text)
{
    while (text->length > 0 && !is_word_part(text->start[0])) *text = str_skip(*text, 1);
    const Str word = str_leading_word(*text);
    *text = str_skip(*text, word.length);
    return word;
}

// Definitions

static bool is_whole_body(const CfgEntry *entry)
{
    return !entry->is_unexpanded && !entry->body->is_damaged && !entry->body->is_incomplete;
}

static void add_category(FunctionCheck *c, Tag *tag, Str tag_name, const CfgEntry *category)
{
    tag->is_open |= !is_whole_body(category) || category->body->base.length > 0;
    for (size_t i = 0; i < category->body->count; i++) {
        const CfgEntry *entry = &category->body->entries[i];
        if (cfg_has_value(entry)) continue;
        tag->is_open |= entry->is_unexpanded;
        const char *name = arena_format(c->arena, "%.*s" INFIX "%.*s", STR_ARG(tag_name),
                                        STR_ARG(cfg_name(entry)));
        if (!name) continue;
        map_put(&c->defined, str_from(name), c);
        VEC_PUSH(c->arena->memory, &c->functions, str_from(name));
    }
}

static void add_definitions(FunctionCheck *c, const Unit *unit)
{
    const CfgBody *tags = cfg_own_class(&unit->config.file->root, "CfgFunctions");
    for (size_t i = 0; tags && i < tags->count; i++) {
        const CfgEntry *entry = &tags->entries[i];
        if (entry->kind != CFG_CLASS) continue;
        const CfgEntry *renamed = cfg_own_entry(entry->body, "tag");
        const Str name = renamed && cfg_has_value(renamed) && cfg_is_text(&renamed->value)
                             ? cfg_text(&renamed->value)
                             : cfg_name(entry);
        Tag *tag = map_get(&c->tags, name);
        if (!tag) tag = ARENA_NEW(c->arena, Tag);
        if (!tag || !map_put(&c->tags, name, tag)) return;
        tag->is_open |= unit->is_base || !unit_is_whole(unit) || !is_whole_body(entry) ||
                        entry->body->base.length > 0 || is_word_among(name, borrowed_tags);
        for (size_t j = 0; j < entry->body->count; j++) {
            if (entry->body->entries[j].kind == CFG_CLASS)
                add_category(c, tag, name, &entry->body->entries[j]);
        }
    }
}

// A required addon that is not loaded may have more functions under the tag in its name.
static void open_shared_tags(FunctionCheck *c)
{
    const Map *absent = &c->project->strings.absent;
    for (size_t i = 0; i < absent->capacity; i++) {
        const Str name = {absent->slots[i].key, absent->slots[i].length};
        for (size_t end = 1; name.start && end <= name.length; end++) {
            if (end < name.length && name.start[end] != '_') continue;
            Tag *tag = map_get(&c->tags, (Str){name.start, end});
            if (tag) tag->is_open = true;
        }
    }
}

// Notes what the code may define: a whole name that is assigned or quoted, a name that is put
// together from a tag, and a last part that stands as in PREP(moor) or ["moor"].
static void add_from_code(FunctionCheck *c, Str code)
{
    for (Str rest = code, word; (word = next_word(&rest)).length > 0;) {
        const bool is_enclosed = word.start > code.start && strchr("\"'(,", word.start[-1]);
        Str tag_name;
        Str name;
        if (!split(word, &tag_name, &name)) {
            if (is_enclosed && map_get(&c->sought, word)) map_put(&c->mentioned, word, c);
            continue;
        }
        Tag *tag = map_get(&c->tags, tag_name);
        if (tag && name.length == 0) tag->is_open = true;
        if (tag && (is_enclosed || str_starts_with(str_trim(rest), STR("="))))
            map_put(&c->defined, word, c);
    }
}

// A mod's own loader may name functions after their files. That does not go for fn_NAME.sqf, which
// is there for CfgFunctions.
static void add_from_file_name(FunctionCheck *c, Str file)
{
    Str name = {file.start, file.length - reference_extension(file).length};
    Str tag_name;
    if (!split(name, &tag_name, &name) && str_starts_with_nocase(name, STR("fnc_")))
        name = str_skip(name, strlen("fnc_"));
    if (map_get(&c->sought, name)) map_put(&c->mentioned, name, c);
}

// False if a script cannot be read, and so may define anything.
static bool add_from_scripts(FunctionCheck *c)
{
    Files *files = &c->project->files;
    for (size_t i = 0; i < c->project->mounts.searched.count; i++) {
        const SearchedFolder *searched = c->project->mounts.searched.items[i];
        const Folder *folder = searched->folder;
        for (size_t j = 0; !searched->is_base && j < folder->listing.count; j++) {
            const Str name = str_from(folder->listing.entries[j].name);
            if (!is_word_among(reference_extension(name), script_extensions)) continue;
            if (str_ends_with_nocase(name, STR(".sqf"))) add_from_file_name(c, name);
            const char *path = files_resolve(files, folder, name).path;
            const File *file = path ? files_read(files, path) : NULL;
            if (path && (!file || !file->source)) return false;
            if (file) add_from_code(c, file->source->text);
        }
    }
    return true;
}

// Calls

static void add_calls_in_value(FunctionCheck *c, Unit *unit, const CfgValue *value)
{
    for (size_t i = 0; value->kind == CFG_ARRAY && i < value->length; i++)
        add_calls_in_value(c, unit, &value->items[i]);
    if (!cfg_is_known_text(value) || !str_find(cfg_text(value), STR(INFIX))) return;
    Str before = STR("");
    for (Str rest = cfg_text(value), word; (word = next_word(&rest)).length > 0; before = word) {
        Str tag_name;
        Str name;
        Tag *tag = split(word, &tag_name, &name) ? map_get(&c->tags, tag_name) : NULL;
        if (!tag || tag->is_open || map_get(&c->defined, word)) continue;
        if (str_is(before, "isNil") || str_starts_with(str_trim(rest), STR("="))) {
            map_put(&c->defined, word, c);
        } else if (name.length > 0 && is_word_among(before, "call spawn") &&
                   !str_starts_with(rest, STR("%"))) {
            const Str place = value->is_derived ? cfg_spelling(value) : word;
            map_put(&c->sought, name, c);
            VEC_PUSH(c->arena->memory, &c->calls,
                     (Call){.unit = unit, .name = word, .place = place, .tag = tag});
        }
    }
}

static void add_calls(FunctionCheck *c, Unit *unit, const CfgBody *body)
{
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        if (entry->kind == CFG_CLASS) add_calls(c, unit, entry->body);
        if (cfg_has_value(entry)) add_calls_in_value(c, unit, &entry->value);
    }
}

// Reporting

// Keeps the first call of each function that nothing defines.
static void keep_missing(FunctionCheck *c)
{
    size_t kept = 0;
    for (size_t i = 0; i < c->calls.count; i++) {
        const Call call = c->calls.items[i];
        Str tag_name;
        Str name;
        if (!split(call.name, &tag_name, &name) || call.tag->is_open ||
            map_get(&c->defined, call.name) || map_get(&c->mentioned, name))
            continue;
        map_put(&c->defined, call.name, c);
        call.tag->missing++;
        c->calls.items[kept++] = call;
    }
    c->calls.count = kept;
}

static void report_missing(const FunctionCheck *c)
{
    size_t comparisons = 0;
    for (size_t i = 0; i < c->calls.count; i++) {
        const Call *call = &c->calls.items[i];
        if (call->tag->missing >= MANY_FUNCTIONS) continue;
        Diagnostic *diag =
            diag_report(&call->unit->diagnostics, RULE_ADDON_MISSING_FUNCTION, call->place,
                        "there is no function '%.*s'", STR_ARG(call->name));
        diag_label(diag, "neither CfgFunctions nor a script defines it");
        for (size_t j = 0; j < c->functions.count && comparisons++ < MOST_NAMES_COMPARED; j++) {
            if (!is_one_slip(call->name, c->functions.items[j])) continue;
            diag_suggest(diag, c->functions.items[j]);
            break;
        }
    }
}

void check_function_calls(Project *project, Arena *arena)
{
    if (project->strings.is_partial) return;
    const Map empty = {.memory = arena->memory, .ignores_case = true};
    FunctionCheck c = {.project = project,
                       .arena = arena,
                       .tags = empty,
                       .defined = empty,
                       .sought = empty,
                       .mentioned = empty};
    for (size_t i = 0; i < project->units.count; i++) {
        if (unit_config(project->units.items[i])) add_definitions(&c, project->units.items[i]);
    }
    open_shared_tags(&c);
    for (size_t i = 0; c.tags.count > 0 && i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit_is_followed(unit) &&
            diag_is_wanted(&unit->diagnostics, RULE_ADDON_MISSING_FUNCTION))
            add_calls(&c, unit, &unit->config.file->root);
    }
    if (c.calls.count > 0 && add_from_scripts(&c)) {
        keep_missing(&c);
        report_missing(&c);
    }
    map_free(&c.tags);
    map_free(&c.defined);
    map_free(&c.sought);
    map_free(&c.mentioned);
    VEC_FREE(arena->memory, &c.functions);
    VEC_FREE(arena->memory, &c.calls);
}
