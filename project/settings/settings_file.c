// Reads muster.conf.
#include "project/settings/settings_reader.h"

#include "base/number.h"
#include "base/path.h"
#include "base/suggest.h"
#include "project/settings/assumptions.h"

Diagnostic *settings_reject(SettingsReader *r, const Setting *at, const char *format, ...)
{
    r->settings->is_broken = true;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag =
        diag_vreport(r->diagnostics, RULE_INPUT_SETTINGS, at->place, format, arguments);
    va_end(arguments);
    return diag;
}

static bool expect_group(SettingsReader *r, const Setting *setting)
{
    if (setting->kind == SETTING_GROUP) return true;
    settings_reject(r, setting, "'%.*s' must be a group in { }", STR_ARG(setting->name));
    return false;
}

size_t settings_strings(SettingsReader *r, const Setting *setting, const Setting **strings)
{
    *strings = setting->kind == SETTING_LIST ? setting->children : setting;
    const size_t count = setting->kind == SETTING_LIST ? setting->child_count : 1;
    for (size_t i = 0; i < count; i++) {
        if ((*strings)[i].kind == SETTING_STRING) continue;
        settings_reject(r, setting, "'%.*s' must be a list of strings, as in [\"a\", \"b\"]",
                        STR_ARG(setting->name));
        return 0;
    }
    return count;
}

bool settings_level(SettingsReader *r, const Setting *at, Str word, Severity *level)
{
    for (*level = SEVERITY_OFF; *level <= SEVERITY_ERROR; ++*level) {
        if (str_is(word, severity_name(*level))) return true;
    }
    settings_reject(r, at, "'%.*s' is not a level; they are error, warning, note and off",
                    STR_ARG(word));
    return false;
}

Pattern *settings_pattern(SettingsReader *r, const Setting *setting)
{
    const char *fault = NULL;
    Pattern *pattern = pattern_new(r->arena, setting->text, &fault);
    if (fault)
        settings_reject(r, setting, "'%.*s' is not a regular expression: %s",
                        STR_ARG(setting->text), fault);
    return pattern;
}

// Rules

typedef enum { NAMES_ALL, NAMES_FAMILY, NAMES_RULE } Precision;

static Precision precision_of(Str pattern)
{
    if (str_is(pattern, "*")) return NAMES_ALL;
    return str_contains(pattern, '/') && !str_contains(pattern, '*') ? NAMES_RULE : NAMES_FAMILY;
}

static void set_level(SettingsReader *r, const Setting *pattern, Severity level)
{
    Settings *settings = r->settings;
    if (!rule_pattern_is_known(pattern->text)) {
        diag_suggest(settings_reject(r, pattern, "there is no rule or family '%.*s'",
                                     STR_ARG(pattern->text)),
                     rule_suggest(pattern->text));
    }
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        if (rule_matches(rule_info(id), pattern->text)) settings->levels[id] = level;
    }
    for (size_t i = 0; i < settings->custom_rules.count; i++) {
        CustomRule *rule = &settings->custom_rules.items[i];
        if (rule_name_matches(rule->name, pattern->text)) rule->severity = level;
    }
}

static void read_level_list(SettingsReader *r, const Setting *list, Precision precision)
{
    Severity level = SEVERITY_OFF;
    const Setting *patterns = NULL;
    const size_t count =
        settings_level(r, list, list->name, &level) ? settings_strings(r, list, &patterns) : 0;
    for (size_t i = 0; i < count; i++) {
        if (precision_of(patterns[i].text) == precision) set_level(r, &patterns[i], level);
    }
}

// A rule's own name wins over its family's, and that over "*", in whatever order they stand.
static void read_rules(SettingsReader *r, const Setting *group)
{
    for (Precision precision = NAMES_ALL; precision <= NAMES_RULE && expect_group(r, group);
         precision++) {
        for (size_t i = 0; i < group->child_count; i++)
            read_level_list(r, &group->children[i], precision);
    }
}

// Paths and defines

// A path in muster.conf starts at the file's own folder.
static const char *path_from(const SettingsReader *r, const Setting *path)
{
    const Str folder =
        path_is_absolute(path->text) ? STR("") : path_folder(str_from(r->source->path));
    return path_join(r->arena, folder, path->text);
}

static void read_include_roots(SettingsReader *r, const Setting *list)
{
    const Setting *roots = NULL;
    const size_t count = settings_strings(r, list, &roots);
    for (size_t i = 0; i < count; i++) {
        const char *path = path_from(r, &roots[i]);
        if (!path) return;
        if (os_status(path).kind != OS_FOLDER)
            settings_reject(r, &roots[i], "there is no folder '%s'", path);
        VEC_PUSH(r->arena->memory, &r->settings->include_roots, path);
    }
}

static void read_bases(SettingsReader *r, const Setting *list)
{
    const Setting *bases = NULL;
    const size_t count = settings_strings(r, list, &bases);
    for (size_t i = 0; i < count; i++) {
        const char *path = path_from(r, &bases[i]);
        if (path) VEC_PUSH(r->arena->memory, &r->settings->bases, path);
    }
}

static void read_shaders(SettingsReader *r, const Setting *list)
{
    const Setting *paths = NULL;
    const size_t count = settings_strings(r, list, &paths);
    for (size_t i = 0; i < count; i++) {
        const char *path = path_from(r, &paths[i]);
        if (!path) return;
        if (os_status(path).kind == OS_MISSING)
            settings_reject(r, &paths[i], "there is no file or folder '%s'", path);
        VEC_PUSH(r->arena->memory, &r->settings->shaders, path);
    }
}

static void read_baseline(SettingsReader *r, const Setting *setting)
{
    if (setting->kind != SETTING_STRING)
        settings_reject(r, setting, "'baseline' must be a path in quotes");
    r->settings->baseline = path_from(r, setting);
}

static void read_exclusions(SettingsReader *r, const Setting *list)
{
    const Setting *patterns = NULL;
    const size_t count = settings_strings(r, list, &patterns);
    const Str folder = path_folder(str_from(r->source->path));
    const char *path = arena_string(r->arena, folder);
    const char *real_folder = path ? os_real_path(r->arena, path) : NULL;
    for (size_t i = 0; i < count; i++) {
        const Exclusion exclusion = {settings_pattern(r, &patterns[i]),
                                     str_from(real_folder ? real_folder : "")};
        if (exclusion.pattern && !VEC_PUSH(r->arena->memory, &r->settings->exclusions, exclusion))
            pattern_free(exclusion.pattern);
    }
}

static void read_defines(SettingsReader *r, const Setting *list)
{
    const Setting *defines = NULL;
    const size_t count = settings_strings(r, list, &defines);
    for (size_t i = 0; i < count; i++) {
        if (is_valid_define(defines[i].text)) {
            settings_add_define(r->settings, defines[i].text);
        } else {
            settings_reject(r, &defines[i], "a define is \"NAME\" or \"NAME=VALUE\"");
        }
    }
}

// The spawner

static void read_spawner(SettingsReader *r, const Setting *group)
{
    for (size_t i = 0; expect_group(r, group) && i < group->child_count; i++) {
        const Setting *setting = &group->children[i];
        const NumberText number = number_format_rounded(setting->number, 17);
        Str value = setting->kind == SETTING_NUMBER ? str_from(number.text) : setting->text;
        if (setting->kind == SETTING_BOOL)
            value = setting->number != 0 ? STR("true") : STR("false");
        const char *fault = assumption_set(r->arena, &r->settings->spawner, setting->name, value);
        if (fault) settings_reject(r, setting, "%s", fault);
        r->settings->stated_assumptions |= assumption_bit(setting->name);
    }
}

// A DayZ server

static void read_slots(SettingsReader *r, const Setting *setting)
{
    const double slots = setting->number;
    if (setting->kind == SETTING_NUMBER && slots >= 1 && slots <= INT32_MAX &&
        slots == (int32_t)slots) {
        r->settings->slots = (int32_t)slots;
    } else {
        settings_reject(r, setting, "'slots' must be a whole number of players, from 1");
    }
}

static void read_factions(SettingsReader *r, const Setting *list)
{
    const Setting *factions = NULL;
    const size_t count = settings_strings(r, list, &factions);
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(r->arena->memory, &r->settings->factions, factions[i].text);
}

// The file

// In the order that they are read in: `rules` may name custom ones.
static const struct {
    const char *name;
    void (*read)(SettingsReader *r, const Setting *setting);
} keys[] = {
    {"custom", settings_read_custom_rules},
    {"rules", read_rules},
    {"include", read_include_roots},
    {"defines", read_defines},
    {"base", read_bases},
    {"shaders", read_shaders},
    {"exclude", read_exclusions},
    {"baseline", read_baseline},
    {"contexts", settings_read_contexts},
    {"spawner", read_spawner},
    {"slots", read_slots},
    {"factions", read_factions},
};

static void check_key(SettingsReader *r, const Setting *setting)
{
    Suggestion suggestion = {.typed = setting->name};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (str_equal(setting->name, str_from(keys[i].name))) return;
        suggest_consider(&suggestion, str_from(keys[i].name));
    }
    diag_suggest(settings_reject(r, setting, "there is no setting '%.*s'", STR_ARG(setting->name)),
                 suggestion.best);
}

void settings_read_file(SettingsReader *r)
{
    diagnostics_track_source(r->diagnostics, r->source);
    const Setting *root =
        settings_tree_parse(r->arena, r->source, RULE_INPUT_SETTINGS, r->diagnostics);
    r->settings->is_broken = !root;
    for (size_t i = 0; root && i < root->child_count; i++) check_key(r, &root->children[i]);
    for (size_t i = 0; root && i < COUNT_OF(keys); i++) {
        const Setting *setting = setting_child(root, keys[i].name);
        if (setting) keys[i].read(r, setting);
    }
}
