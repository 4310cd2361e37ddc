// Strings that name something: one of a list, several flags, or a file of the server.
#include "base/buffer.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "validate/schema/check.h"

enum { MOST_LISTED = 12 };

void name_set_add(NameSet *set, Arena *arena, Str name)
{
    Buffer folded = {.memory = arena->memory};
    unicode_append_folded(&folded, name);
    const Str key = buffer_finish(&folded, arena);
    char *spelling = map_get(&set->spellings, key) ? NULL : arena_string(arena, name);
    if (spelling && map_put(&set->spellings, key, spelling))
        VEC_PUSH(arena->memory, &set->names, str_from(spelling));
}

// As it is spelt in the set, or NULL.
static const char *name_set_find(const NameSet *set, Str name)
{
    if (set->names.count == 0) return NULL;
    Buffer folded = {.memory = set->spellings.memory};
    unicode_append_folded(&folded, name);
    const char *spelling = map_get(&set->spellings, buffer_text(&folded));
    buffer_free(&folded);
    return spelling;
}

const NameSet *server_names(const Server *server, NameSource source)
{
    static const NameSet none = {0};
    if (!server || source == FROM_NOWHERE) return &none;
    if (source == FROM_FACTIONS) return &server->factions;
    return source == FROM_LOADOUTS ? &server->loadouts : &server->loot_drops;
}

void offer_name(Diagnostic *diagnostic, Str spelling, Str name)
{
    // Anything that would need an escape, or another encoding than the file's, is left to the user.
    for (size_t i = 0; i < name.length; i++) {
        const unsigned char c = (unsigned char)name.start[i];
        if (c < ' ' || c > '~' || c == '"' || c == '\\') return;
    }
    if (!diagnostic || spelling.length < 2 || *spelling.start != '"' ||
        str_end(spelling)[-1] != '"')
        return;
    diag_fix(diagnostic, (Str){spelling.start + 1, spelling.length - 2}, name);
}

// A name in a value: all of it, or one of several flags.
typedef struct {
    SchemaCheck *check;
    const SchemaRules *rules;
    const SchemaKey *key;
    const NameSet *known; // from the key's source
    const JsonValue *value;
    Str name;
} Naming;

static Str place_of_name(const Naming *n)
{
    const Str spelling = json_value_spelling(n->value);
    return n->key->names && n->key->names->matching == NAMES_FLAGS &&
                   str_encloses(spelling, n->name)
               ? n->name
               : spelling;
}

// Whether it is `meant` in any letter case, with hyphens or spaces for its underscores.
static bool is_respelt(Str name, Str meant)
{
    for (size_t i = 0; name.length == meant.length && i < name.length; i++) {
        const bool is_joint =
            meant.start[i] == '_' && (name.start[i] == '-' || name.start[i] == ' ');
        if (!is_joint && to_lower(name.start[i]) != to_lower(meant.start[i])) return false;
    }
    return name.length == meant.length;
}

// True if the name differs from `meant` only in that way or by outer spaces, which has one answer.
static bool offer_if_slip(Diagnostic *diag, const Naming *n, Str meant)
{
    const Str name = str_trim(n->name);
    const bool is_plain = str_equal_nocase(name, meant);
    if (meant.length == 0 || !(is_plain || (n->key->names && is_respelt(name, meant))))
        return false;
    const char *reason = name.length == n->name.length ? "letter case counts" : "spaces count";
    diag_help(diag, "write '%.*s'; %s", STR_ARG(meant), is_plain ? reason : "'_' joins the words");
    if (place_of_name(n).start == n->name.start) {
        diag_fix(diag, n->name, meant);
    } else if (n->name.length == json_value_text(n->value).length) {
        offer_name(diag, json_value_spelling(n->value), meant);
    }
    return true;
}

static void consider_known(const Naming *n, Suggestion *suggestion)
{
    const NameSet *set = n->known;
    const char *slip = name_set_find(set, suggestion->typed);
    if (slip) {
        suggestion->best = str_from(slip);
    } else if (take_comparisons(&n->check->comparisons_left, set->names.count)) {
        for (size_t i = 0; i < set->names.count; i++)
            suggest_consider(suggestion, set->names.items[i]);
    }
}

static void help_with_list(Diagnostic *diag, const NameList *list)
{
    if (!diag) return;
    Buffer text = {.memory = diag->owner->arena->memory};
    size_t count = 0;
    for (; list->names[count]; count++) {
        if (*list->names[count])
            buffer_format(&text, "%s%s", text.count > 0 ? ", " : "", list->names[count]);
    }
    if (count <= MOST_LISTED + 1) diag_help(diag, "the names are %s", buffer_terminated(&text));
    buffer_free(&text);
}

static void report_unknown(const Naming *n)
{
    const NameList *list = n->key->names;
    const bool is_open = list->matching == NAMES_OPEN;
    Suggestion suggestion = {.typed = str_trim(n->name)};
    for (size_t i = 0; list->names[i]; i++) suggest_consider(&suggestion, str_from(list->names[i]));
    if (is_open) consider_known(n, &suggestion);

    Diagnostic *diag = diag_report(n->check->diagnostics,
                                   is_open ? n->rules->unknown_open_name : n->rules->unknown_name,
                                   place_of_name(n), "'%.*s' is not a %s %s", STR_ARG(n->name),
                                   is_open ? "built-in" : "valid", n->key->name);
    diag_label(diag, "%s", list->if_wrong);
    if (offer_if_slip(diag, n, suggestion.best)) return;
    if (n->key->source == FROM_FACTIONS)
        diag_help(diag, "if a mod adds it, list it under 'factions' in muster.conf");
    if (!is_open) help_with_list(diag, list);
    diag_suggest(diag, suggestion.best);
}

static void check_case(const Naming *n, Str spelt)
{
    if (str_equal(n->name, spelt)) return;
    Diagnostic *diag =
        diag_report(n->check->diagnostics, n->rules->name_case, place_of_name(n),
                    "'%.*s' differs from '%.*s' in letter case", STR_ARG(n->name), STR_ARG(spelt));
    diag_label(diag, n->key->names ? "the game may not find it" : "a Linux server may not find it");
    offer_name(diag, json_value_spelling(n->value), spelt);
}

static void check_name(const Naming *n)
{
    const NameList *list = n->key->names;
    const size_t index = name_list_find(list, n->name, SIZE_MAX);
    const char *modded = name_set_find(n->known, n->name);
    if (index != SIZE_MAX || modded) {
        check_case(n, str_from(modded ? modded : list->names[index]));
    } else if (n->name.length > 0 || !list->may_be_empty) {
        report_unknown(n);
    }
}

static void report_extension(const Naming *n, Str stem)
{
    Diagnostic *diag = diag_report(n->check->diagnostics, n->rules->missing_file, place_of_name(n),
                                   "the game adds '.json' to this name, and looks for '%.*s.json'",
                                   STR_ARG(n->name));
    diag_help(diag, "write '%.*s'", STR_ARG(stem));
    offer_name(diag, json_value_spelling(n->value), stem);
}

static void check_file(Naming n)
{
    const NameSet *files = n.known;
    const char *folder = n.key->source == FROM_LOADOUTS ? "Loadouts" : "LootDrops";
    if (n.name.length == 0 || unicode_first_invalid(n.name)) return;
    n.check->gaps.lacks_loadouts |= files->names.count == 0 && n.key->source == FROM_LOADOUTS;
    if (files->names.count == 0) return;
    const bool has_extension = str_ends_with_nocase(n.name, STR(".json"));
    Str stem = {n.name.start, n.name.length - (has_extension ? sizeof ".json" - 1 : 0)};
    if (str_contains(stem, '\\') || str_contains(stem, '/')) return; // not in the folder itself
    const char *spelt = name_set_find(files, stem);
    if (spelt && !has_extension) check_case(&n, str_from(spelt));
    if (spelt && has_extension && n.key->is_stem) report_extension(&n, str_from(spelt));
    const SchemaHooks *hooks = &n.check->schema->hooks;
    if (spelt || (hooks->report_absent_file && hooks->report_absent_file(n.check, n.value, stem)))
        return;

    Suggestion suggestion = {.typed = str_trim(stem)};
    consider_known(&n, &suggestion);
    Diagnostic *diag = diag_report(n.check->diagnostics, n.rules->missing_file, place_of_name(&n),
                                   "the %s folder has no '%.*s.json'", folder, STR_ARG(stem));
    if (!offer_if_slip(diag, &n, suggestion.best)) diag_suggest(diag, suggestion.best);
}

void schema_check_name(SchemaCheck *check, const SchemaKey *key, SchemaValue value)
{
    Naming n = {.check = check,
                .rules = check->schema->rules,
                .key = key,
                .known = server_names(check->server, key->source),
                .value = value.origin,
                .name = value.text};
    if (!key->names) {
        check_file(n);
    } else if (key->names->matching != NAMES_FLAGS) {
        check_name(&n);
    } else {
        for (Str rest = value.text; rest.length > 0;) {
            n.name = str_trim(str_cut(&rest, '|'));
            check_name(&n);
        }
    }
}
