#include "project/settings.h"

#include "base/number.h"
#include "base/path.h"
#include "base/suggest.h"
#include "parser/settings/settings_tree.h"
#include "project/assumptions.h"

typedef struct {
    Arena *arena;
    Settings *settings;
    const Source *source;
    Diagnostics *diagnostics;
    uint8_t precision[RULE_COUNT]; // of the pattern that set each level
} Reader;

PRINTF_LIKE(3) static Diagnostic *reject(Reader *r, const Setting *at, const char *format, ...)
{
    r->settings->is_broken = true;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag =
        diag_vreport(r->diagnostics, RULE_INPUT_SETTINGS, at->place, format, arguments);
    va_end(arguments);
    return diag;
}

static bool expect_group(Reader *r, const Setting *setting)
{
    if (setting->kind == SETTING_GROUP) return true;
    reject(r, setting, "'%.*s' must be a group in { }", STR_ARG(setting->name));
    return false;
}

// The strings of a list. One string alone is a list of one.
static size_t strings_of(Reader *r, const Setting *setting, const Setting **strings)
{
    *strings = setting->kind == SETTING_LIST ? setting->children : setting;
    const size_t count = setting->kind == SETTING_LIST ? setting->child_count : 1;
    for (size_t i = 0; i < count; i++) {
        if ((*strings)[i].kind == SETTING_STRING) continue;
        reject(r, setting, "'%.*s' must be a list of strings, as in [\"a\", \"b\"]",
               STR_ARG(setting->name));
        return 0;
    }
    return count;
}

// Rules

// A rule's own name wins over its family's, and that over "*", in whatever order they stand.
static void set_level(Reader *r, const Setting *pattern, Severity level)
{
    if (!rule_pattern_is_known(pattern->text)) {
        diag_suggest(
            reject(r, pattern, "there is no rule or family '%.*s'", STR_ARG(pattern->text)),
            rule_suggest(pattern->text));
    }
    const uint8_t precision = rule_named(pattern->text) ? 2 : !str_is(pattern->text, "*");
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        if (precision < r->precision[id] || !rule_matches(rule_info(id), pattern->text)) continue;
        r->settings->levels[id] = level;
        r->precision[id] = precision;
    }
}

static void read_rules(Reader *r, const Setting *group)
{
    for (size_t i = 0; expect_group(r, group) && i < group->child_count; i++) {
        const Setting *list = &group->children[i];
        Severity level = SEVERITY_OFF;
        while (level < SEVERITY_ERROR && !str_is(list->name, severity_name(level))) level++;
        if (!str_is(list->name, severity_name(level))) {
            reject(r, list, "'%.*s' is not a level; they are error, warning, note and off",
                   STR_ARG(list->name));
            continue;
        }
        const Setting *patterns = NULL;
        const size_t count = strings_of(r, list, &patterns);
        for (size_t j = 0; j < count; j++) set_level(r, &patterns[j], level);
    }
}

static bool matches_any(const Rule *rule, StringList patterns)
{
    for (size_t i = 0; i < patterns.count; i++) {
        for (Str rest = str_from(patterns.items[i]); rest.length > 0;) {
            if (rule_matches(rule, str_trim(str_cut(&rest, ',')))) return true;
        }
    }
    return false;
}

static void override_levels(Settings *settings, const SettingsOverrides *overrides)
{
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        const bool is_selected = matches_any(rule, overrides->selected);
        if (is_selected && settings->levels[id] == SEVERITY_OFF)
            settings->levels[id] = rule->severity;
        if ((overrides->selected.count > 0 && !is_selected) ||
            matches_any(rule, overrides->ignored)) {
            settings->levels[id] = SEVERITY_OFF;
        }
    }
}

void settings_apply_levels(const Settings *settings, Diagnostics *diagnostics)
{
    size_t kept = 0;
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        Diagnostic *diagnostic = diagnostics->found.items[i];
        diagnostic->severity = settings->levels[diagnostic->rule];
        if (diagnostic->severity != SEVERITY_OFF) diagnostics->found.items[kept++] = diagnostic;
    }
    diagnostics->found.count = kept;
}

// Includes and defines

// A path in muster.conf starts at the file's own folder.
static const char *path_from(const Reader *r, const Setting *path)
{
    const Str folder =
        path_is_absolute(path->text) ? STR("") : path_folder(str_from(r->source->path));
    return path_join(r->arena, folder, path->text);
}

static void read_include_roots(Reader *r, const Setting *list)
{
    const Setting *roots = NULL;
    const size_t count = strings_of(r, list, &roots);
    for (size_t i = 0; i < count; i++) {
        const char *path = path_from(r, &roots[i]);
        if (!path) return;
        if (os_status(path).kind != OS_FOLDER)
            reject(r, &roots[i], "there is no folder '%s'", path);
        VEC_PUSH(r->arena->memory, &r->settings->include_roots, path);
    }
}

bool is_valid_define(Str text)
{
    const Str name = str_leading_word(text);
    if (name.length == 0 || is_digit(name.start[0]) || str_contains(text, '\n')) return false;
    return name.length == text.length || *str_end(name) == '=';
}

static void add_define(Settings *settings, Str text)
{
    const bool has_value = str_contains(text, '=');
    const Str name = str_cut(&text, '=');
    buffer_format(&settings->defines, "#undef %.*s\n#define %.*s ", (int)name.length, name.start,
                  (int)name.length, name.start);
    buffer_append(&settings->defines, has_value ? text : STR("1"));
    // The empty line is for a value that ends in a backslash.
    buffer_append(&settings->defines,
                  str_ends_with_nocase(text, STR("\\")) ? STR("\\\n\n") : STR("\n"));
}

static void read_defines(Reader *r, const Setting *list)
{
    const Setting *defines = NULL;
    const size_t count = strings_of(r, list, &defines);
    for (size_t i = 0; i < count; i++) {
        if (is_valid_define(defines[i].text)) {
            add_define(r->settings, defines[i].text);
        } else {
            reject(r, &defines[i], "a define is \"NAME\" or \"NAME=VALUE\"");
        }
    }
}

// The spawner

static void read_spawner(Reader *r, const Setting *group)
{
    for (size_t i = 0; expect_group(r, group) && i < group->child_count; i++) {
        const Setting *setting = &group->children[i];
        const NumberText number = number_format_rounded(setting->number, 17);
        Str value = setting->kind == SETTING_NUMBER ? str_from(number.text) : setting->text;
        if (setting->kind == SETTING_BOOL)
            value = setting->number != 0 ? STR("true") : STR("false");
        const char *fault = assumption_set(r->arena, &r->settings->spawner, setting->name, value);
        if (fault) reject(r, setting, "%s", fault);
    }
}

// The file

static const struct {
    const char *name;
    void (*read)(Reader *r, const Setting *setting);
} keys[] = {
    {"rules", read_rules},
    {"include", read_include_roots},
    {"defines", read_defines},
    {"spawner", read_spawner},
};

static void read_key(Reader *r, const Setting *setting)
{
    Suggestion suggestion = {.typed = setting->name};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (str_equal(setting->name, str_from(keys[i].name))) {
            keys[i].read(r, setting);
            return;
        }
        suggest_consider(&suggestion, str_from(keys[i].name));
    }
    diag_suggest(reject(r, setting, "there is no setting '%.*s'", STR_ARG(setting->name)),
                 suggestion.best);
}

static void read_file(Reader *r)
{
    diagnostics_track_source(r->diagnostics, r->source);
    const Setting *root =
        settings_tree_parse(r->arena, r->source, RULE_INPUT_SETTINGS, r->diagnostics);
    r->settings->is_broken = !root;
    for (size_t i = 0; root && i < root->child_count; i++) read_key(r, &root->children[i]);
}

Settings *settings_new(Arena *arena, const Source *source, const SettingsOverrides *overrides,
                       Diagnostics *diagnostics)
{
    Settings *settings = ARENA_NEW(arena, Settings);
    if (!settings) return NULL;
    settings->defines.memory = arena->memory;
    settings->spawner = muster_spawner_options_default();
    for (RuleId id = 0; id < RULE_COUNT; id++) settings->levels[id] = rule_info(id)->severity;

    // The caller's roots are searched first, and the caller's defines have the last word.
    for (size_t i = 0; i < overrides->include_roots.count; i++) {
        VEC_PUSH(arena->memory, &settings->include_roots, overrides->include_roots.items[i]);
    }
    if (source) read_file(&(Reader){arena, settings, source, .diagnostics = diagnostics});
    for (size_t i = 0; i < overrides->defines.count; i++)
        add_define(settings, str_from(overrides->defines.items[i]));
    override_levels(settings, overrides);

    if (settings->defines.count > 0) {
        const Source *prelude =
            source_new(arena, "<defines>", buffer_finish(&settings->defines, arena));
        if (prelude) settings->prelude = outline_new(arena, prelude);
    }
    return settings;
}

void settings_free(Settings *settings, Memory *memory)
{
    VEC_FREE(memory, &settings->include_roots);
    buffer_free(&settings->defines);
}

const char *settings_find(Files *files, const Folder *folder)
{
    for (; folder; folder = files_parent(files, folder)) {
        const char *path = files_resolve(files, folder, STR("muster.conf")).path;
        if (path) return path;
    }
    return NULL;
}
