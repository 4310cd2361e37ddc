#include "project/settings/settings.h"

#include "base/class_path.h"
#include "base/number.h"
#include "base/path.h"
#include "parser/settings/key_table.h"
#include "project/settings/assumptions.h"

// Values

static SettingList strings_of(SettingsReader *r, const Setting *setting)
{
    return settings_items_of(r, setting, SETTING_STRING, "a list of strings, as in [\"a\", \"b\"]");
}

static SettingList groups_of(SettingsReader *r, const Setting *setting)
{
    return settings_items_of(r, setting, SETTING_GROUP,
                             "a list of groups, as in ({ name = \"a\"; }, { name = \"b\"; })");
}

static bool expect_group(SettingsReader *r, const Setting *setting)
{
    if (setting->kind != SETTING_GROUP) settings_expected(r, setting, "a group in { }");
    return setting->kind == SETTING_GROUP;
}

// Keeps the setting itself, for its place.
static void read_string(SettingsReader *r, const Setting *setting, void *field)
{
    if (setting->kind == SETTING_STRING) {
        *(const Setting **)field = setting;
    } else {
        settings_expected(r, setting, "a string");
    }
}

// Whether the group has a name, and a valid one.
static bool expect_name(SettingsReader *r, const Setting *group, const Setting *name)
{
    bool is_valid = name && name->text.length > 0;
    for (size_t i = 0; is_valid && i < name->text.length; i++)
        is_valid = is_word_part(name->text.start[i]) || name->text.start[i] == '-';
    if (!is_valid)
        settings_reject(r, name ? name : group, "this needs a 'name' of letters, digits and '-'");
    return is_valid;
}

static bool parse_level(SettingsReader *r, const Setting *at, Str word, Severity *level)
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

// Levels of rules

typedef enum { NAMES_ALL, NAMES_FAMILY, NAMES_RULE } Precision;

static Precision precision_of(Str pattern)
{
    if (str_is(pattern, "*")) return NAMES_ALL;
    return str_contains(pattern, '/') && !str_contains(pattern, '*') ? NAMES_RULE : NAMES_FAMILY;
}

static void set_level(SettingsReader *r, Settings *settings, const Setting *pattern, Severity level)
{
    if (!rule_pattern_is_known(pattern->text)) {
        diag_suggest(settings_reject(r, pattern, "there is no rule or family '%.*s'",
                                     STR_ARG(pattern->text)),
                     rule_suggest(pattern->text));
    }
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        if (!rule_matches(rule_info(id), pattern->text)) continue;
        settings->levels[id] = level;
        settings->has_chosen_level[id] = true;
    }
    for (size_t i = 0; i < settings->custom_rules.count; i++) {
        CustomRule *rule = &settings->custom_rules.items[i];
        if (rule_name_matches(rule->name, pattern->text)) rule->severity = level;
    }
}

static void read_level_list(SettingsReader *r, Settings *settings, const Setting *list,
                            Precision precision)
{
    Severity level = SEVERITY_OFF;
    if (!parse_level(r, list, list->name, &level)) return;
    const SettingList patterns = strings_of(r, list);
    for (size_t i = 0; i < patterns.count; i++) {
        if (precision_of(patterns.items[i].text) == precision)
            set_level(r, settings, &patterns.items[i], level);
    }
}

// A rule's own name wins over its family's, and that over "*", in whatever order they stand.
static void read_rules(SettingsReader *r, const Setting *group, Settings *settings)
{
    if (!expect_group(r, group)) return;
    for (Precision precision = NAMES_ALL; precision <= NAMES_RULE; precision++) {
        for (size_t i = 0; i < group->child_count; i++)
            read_level_list(r, settings, &group->children[i], precision);
    }
}

// Users' own rules

// Each is NULL if it is absent or no string.
typedef struct {
    const Setting *name, *message, *level;
    const Setting *patterns[CUSTOM_PATTERN_COUNT];
} CustomKeys;

static void read_custom_rule(SettingsReader *r, const Setting *group, Settings *settings)
{
    static const SettingKey keys[] = {
        {KEY("name", read_string, CustomKeys, name)},
        {KEY("class", read_string, CustomKeys, patterns[CUSTOM_CLASS])},
        {KEY("property", read_string, CustomKeys, patterns[CUSTOM_PROPERTY])},
        {KEY("value", read_string, CustomKeys, patterns[CUSTOM_VALUE])},
        {KEY("require", read_string, CustomKeys, patterns[CUSTOM_REQUIRED])},
        {KEY("message", read_string, CustomKeys, message)},
        {KEY("level", read_string, CustomKeys, level)},
        {0}};
    CustomKeys given = {0};
    settings_read_group(r, group, "a rule", keys, &given);
    if (!expect_name(r, group, given.name)) return;

    CustomRule rule = {.name = arena_format(r->arena, "custom/%s", given.name->text.start),
                       .message = given.message ? given.message->text.start
                                                : "this breaks a rule in muster.conf",
                       .severity = SEVERITY_WARNING,
                       .place = given.name->place};
    if (!rule.name || !VEC_RESERVE(r->arena->memory, &settings->custom_rules, 1)) return;
    if (given.level) parse_level(r, given.level, given.level->text, &rule.severity);
    bool has_pattern = false;
    for (size_t i = 0; i < CUSTOM_PATTERN_COUNT; i++) {
        if (given.patterns[i]) rule.patterns[i] = settings_pattern(r, given.patterns[i]);
        has_pattern |= given.patterns[i] != NULL;
    }
    if (!has_pattern)
        settings_reject(r, given.name, "a rule needs a 'class', 'property', 'value' or 'require'");
    VEC_PUSH(r->arena->memory, &settings->custom_rules, rule);
}

static void read_custom_rules(SettingsReader *r, const Setting *list, void *settings)
{
    const SettingList groups = groups_of(r, list);
    for (size_t i = 0; i < groups.count; i++) read_custom_rule(r, &groups.items[i], settings);
}

// Contexts of expressions

static bool append_variable(Buffer *out, Str text)
{
    buffer_append(out, text);
    return text.length > 0 && str_leading_word(text).length == text.length;
}

static bool append_place(Buffer *out, Str text)
{
    size_t count = 0;
    bool is_valid = true;
    for (Str name; class_path_next(&text, &name); count++) {
        if (count > 0) buffer_push(out, '/');
        buffer_append(out, name);
        for (size_t i = 0; i < name.length && !str_is(name, "*"); i++)
            is_valid &= is_word_part(name.start[i]) || name.start[i] == '|';
        is_valid &= name.length > 0;
    }
    return is_valid && count > 0 && count <= 64;
}

// Adds the strings of `list` to `*words`, with spaces between.
static void extend(SettingsReader *r, const Setting *list, const char **words,
                   bool (*append)(Buffer *, Str), const char *example)
{
    if (!list) return;
    const SettingList strings = strings_of(r, list);
    Buffer text = {.memory = r->arena->memory};
    buffer_append(&text, str_from(*words));
    for (size_t i = 0; i < strings.count; i++) {
        if (text.count > 0) buffer_push(&text, ' ');
        if (!append(&text, strings.items[i].text))
            settings_reject(r, &strings.items[i], "this should look like \"%s\"", example);
    }
    *words = buffer_finish(&text, r->arena).start;
}

static void read_context(SettingsReader *r, const Setting *group, Settings *settings)
{
    static const SettingKey keys[] = {
        {.name = "name", .read = read_string}, {.name = "variables"}, {.name = "places"}, {0}};
    const Setting *name = NULL;
    settings_read_group(r, group, "a context", keys, (void *)&name);
    if (!expect_name(r, group, name)) return;

    const Setting *places = setting_child(group, "places");
    size_t i = 0;
    while (i < settings->contexts.count && !str_is(name->text, settings->contexts.items[i].name))
        i++;
    if (i == settings->contexts.count) {
        if (!places)
            settings_reject(r, name, "there is no context '%s' to extend; a new one needs 'places'",
                            name->text.start);
        const ExprContext added = {.name = name->text.start,
                                   .subject = name->text.start,
                                   .places = "",
                                   .variables = "",
                                   .doubtful = "",
                                   .is_complete = true};
        if (!VEC_PUSH(r->arena->memory, &settings->contexts, added)) return;
    }
    ExprContext *context = &settings->contexts.items[i];
    extend(r, setting_child(group, "variables"), &context->variables, append_variable, "speed");
    extend(r, places, &context->places, append_place, "CfgGauges >> * >> needle");
}

static void read_contexts(SettingsReader *r, const Setting *list, void *settings)
{
    const SettingList groups = groups_of(r, list);
    for (size_t i = 0; i < groups.count; i++) read_context(r, &groups.items[i], settings);
}

// Paths and defines

// A path in muster.conf starts at the file's own folder. NULL if memory ran out.
static const char *path_from(const SettingsReader *r, const Setting *path)
{
    const Str folder =
        path_is_absolute(path->text) ? STR("") : path_folder(str_from(r->source->path));
    return path_join(r->arena, folder, path->text);
}

typedef enum { MAY_BE_MISSING, MUST_EXIST, MUST_BE_FOLDER } PathCheck;

static void read_paths(SettingsReader *r, const Setting *list, PathCheck check, PathList *paths)
{
    const SettingList strings = strings_of(r, list);
    for (size_t i = 0; i < strings.count; i++) {
        const char *path = path_from(r, &strings.items[i]);
        if (!path) return;
        if (check == MUST_BE_FOLDER && os_status(path).kind != OS_FOLDER)
            settings_reject(r, &strings.items[i], "there is no folder '%s'", path);
        if (check == MUST_EXIST && os_status(path).kind == OS_MISSING)
            settings_reject(r, &strings.items[i], "there is no file or folder '%s'", path);
        VEC_PUSH(r->arena->memory, paths, path);
    }
}

static void read_include_roots(SettingsReader *r, const Setting *list, void *paths)
{
    read_paths(r, list, MUST_BE_FOLDER, paths);
}

static void read_bases(SettingsReader *r, const Setting *list, void *paths)
{
    read_paths(r, list, MAY_BE_MISSING, paths);
}

static void read_shaders(SettingsReader *r, const Setting *list, void *paths)
{
    read_paths(r, list, MUST_EXIST, paths);
}

static void read_baseline(SettingsReader *r, const Setting *setting, void *field)
{
    if (setting->kind != SETTING_STRING) settings_expected(r, setting, "a path in quotes");
    *(const char **)field = path_from(r, setting);
}

// Takes over the pattern, which may be NULL. `folder` is a real path, or NULL.
static void add_exclusion(Arena *arena, Settings *settings, Pattern *pattern, const char *folder)
{
    const Exclusion exclusion = {.pattern = pattern, .folder = str_from(folder ? folder : "")};
    if (pattern && !VEC_PUSH(arena->memory, &settings->exclusions, exclusion))
        pattern_free(pattern);
}

static void read_exclusions(SettingsReader *r, const Setting *list, void *settings)
{
    const SettingList patterns = strings_of(r, list);
    const char *folder = arena_string(r->arena, path_folder(str_from(r->source->path)));
    const char *real = folder ? os_real_path(r->arena, folder) : NULL;
    for (size_t i = 0; i < patterns.count; i++)
        add_exclusion(r->arena, settings, settings_pattern(r, &patterns.items[i]), real);
}

bool is_valid_define(Str text)
{
    const Str name = str_leading_word(text);
    if (name.length == 0 || is_digit(name.start[0]) || str_contains(text, '\n')) return false;
    return name.length == text.length || *str_end(name) == '=';
}

// `text` must pass is_valid_define.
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

static void read_defines(SettingsReader *r, const Setting *list, void *settings)
{
    const SettingList defines = strings_of(r, list);
    for (size_t i = 0; i < defines.count; i++) {
        if (is_valid_define(defines.items[i].text)) {
            add_define(settings, defines.items[i].text);
        } else {
            settings_reject(r, &defines.items[i], "a define is \"NAME\" or \"NAME=VALUE\"");
        }
    }
}

// The spawner, and a DayZ server

static void read_spawner(SettingsReader *r, const Setting *group, void *record)
{
    Settings *settings = record;
    if (!expect_group(r, group)) return;
    for (size_t i = 0; i < group->child_count; i++) {
        const Setting *setting = &group->children[i];
        const NumberText number = number_format_rounded(setting->number, 17);
        Str value = setting->kind == SETTING_NUMBER ? str_from(number.text) : setting->text;
        if (setting->kind == SETTING_BOOL)
            value = setting->number != 0 ? STR("true") : STR("false");
        const char *fault = assumption_set(r->arena, &settings->spawner, setting->name, value);
        if (fault) settings_reject(r, setting, "%s", fault);
        settings->stated_assumptions |= assumption_bit(setting->name);
    }
}

static void read_slots(SettingsReader *r, const Setting *setting, void *field)
{
    const double slots = setting->number;
    if (setting->kind == SETTING_NUMBER && slots >= 1 && slots <= INT32_MAX &&
        slots == (int32_t)slots) {
        *(int32_t *)field = (int32_t)slots;
    } else {
        settings_expected(r, setting, "a whole number of players, from 1");
    }
}

static void read_factions(SettingsReader *r, const Setting *list, void *record)
{
    Settings *settings = record;
    const SettingList factions = strings_of(r, list);
    for (size_t i = 0; i < factions.count; i++)
        VEC_PUSH(r->arena->memory, &settings->factions, factions.items[i].text);
}

// The file

static const SettingKey file_keys[] = {
    {.name = "custom", .read = read_custom_rules},
    {.name = "rules"}, // read last, since it may name custom rules
    {KEY("include", read_include_roots, Settings, include_roots)},
    {.name = "defines", .read = read_defines},
    {KEY("base", read_bases, Settings, bases)},
    {KEY("shaders", read_shaders, Settings, shaders)},
    {.name = "exclude", .read = read_exclusions},
    {KEY("baseline", read_baseline, Settings, baseline)},
    {.name = "contexts", .read = read_contexts},
    {.name = "spawner", .read = read_spawner},
    {KEY("slots", read_slots, Settings, slots)},
    {.name = "factions", .read = read_factions},
    {0}};

static Diagnostic *reject_key(SettingsReader *r, const Setting *setting, const char *title,
                              const SettingKey *keys)
{
    (void)title;
    if (keys == file_keys)
        return settings_reject(r, setting, "there is no setting '%.*s'", STR_ARG(setting->name));
    Diagnostic *diag =
        settings_reject(r, setting, "there is no key '%.*s' here", STR_ARG(setting->name));
    diag_help(diag, "the keys are: %s", settings_key_names(r->arena, keys, " "));
    return diag;
}

// A mistake is reported, and sets `settings->is_broken`.
static void read_file(Arena *arena, const Source *source, Diagnostics *diagnostics,
                      Settings *settings)
{
    SettingsReader r = {.arena = arena,
                        .diagnostics = diagnostics,
                        .source = source,
                        .rule = RULE_INPUT_SETTINGS,
                        .reject_key = reject_key};
    diagnostics_track_source(diagnostics, source);
    const Setting *root = settings_tree_parse(arena, source, r.rule, diagnostics);
    if (root) settings_read_group(&r, root, "muster.conf", file_keys, settings);
    const Setting *rules = root ? setting_child(root, "rules") : NULL;
    if (rules) read_rules(&r, rules, settings);
    settings->is_broken = !root || r.is_broken;
}

// The caller's overrides, and the settings as a whole

static bool matches_any(const char *rule, StringList patterns)
{
    for (size_t i = 0; i < patterns.count; i++) {
        for (Str rest = str_from(patterns.items[i]); rest.length > 0;) {
            if (rule_name_matches(rule, str_trim(str_cut(&rest, ',')))) return true;
        }
    }
    return false;
}

static Severity overridden(const SettingsOverrides *overrides, const char *rule, Severity level,
                           Severity if_selected)
{
    if (matches_any(rule, overrides->ignored)) return SEVERITY_OFF;
    if (overrides->selected.count == 0) return level;
    if (!matches_any(rule, overrides->selected)) return SEVERITY_OFF;
    return level != SEVERITY_OFF ? level
                                 : (if_selected != SEVERITY_OFF ? if_selected : SEVERITY_NOTE);
}

static void override_levels(Settings *settings, const SettingsOverrides *overrides)
{
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        const Severity level = settings->levels[id] =
            overridden(overrides, rule->name, settings->levels[id], rule->severity);
        // An error is always found, since it decides whether a config can be used.
        settings->unwanted[id] = rule->severity != SEVERITY_ERROR && id != RULE_CUSTOM &&
                                 (level == SEVERITY_OFF || level < overrides->lowest);
    }
    for (size_t i = 0; i < settings->custom_rules.count; i++) {
        CustomRule *rule = &settings->custom_rules.items[i];
        rule->severity = overridden(overrides, rule->name, rule->severity, SEVERITY_WARNING);
    }
}

bool settings_exclude(const Settings *settings, Memory *memory, const char *path)
{
    Arena scratch = {.memory = memory};
    const char *real_path = settings->exclusions.count > 0 ? os_real_path(&scratch, path) : NULL;
    bool is_excluded = false;
    for (size_t i = 0; i < settings->exclusions.count && !is_excluded; i++) {
        const Exclusion *exclusion = &settings->exclusions.items[i];
        Str subject = str_from(path);
        if (exclusion->folder.length > 0 && real_path)
            path_within(str_from(real_path), exclusion->folder, &subject);
        is_excluded = pattern_search(exclusion->pattern, subject) == PATTERN_MATCHES;
    }
    arena_free(&scratch);
    return is_excluded;
}

static bool is_silenced(const void *context, Diagnostic *finding)
{
    const Settings *settings = context;
    const Source *source = finding->span.source;
    if (!finding->custom_name) finding->severity = settings->levels[finding->rule];
    if (finding->is_doubtful && finding->severity > SEVERITY_WARNING)
        finding->severity = SEVERITY_WARNING;
    if (finding->is_harmless && finding->severity > SEVERITY_NOTE &&
        !settings->has_chosen_level[finding->rule])
        finding->severity = SEVERITY_NOTE;
    return finding->severity == SEVERITY_OFF ||
           (source && settings_exclude(settings, finding->owner->arena->memory, source->path));
}

void settings_apply_levels(const Settings *settings, Diagnostics *diagnostics)
{
    diagnostics_drop(diagnostics, is_silenced, settings);
}

Settings *settings_new(Arena *arena, const Source *source, const SettingsOverrides *overrides,
                       Diagnostics *diagnostics)
{
    Settings *settings = ARENA_NEW(arena, Settings);
    if (!settings) return NULL;
    settings->defines.memory = arena->memory;
    settings->spawner = muster_spawner_options_default();
    for (RuleId id = 0; id < RULE_COUNT; id++) settings->levels[id] = rule_info(id)->severity;

    // The caller's roots and shaders are searched first, and the caller's defines have the last
    // word.
    for (size_t i = 0; i < overrides->include_roots.count; i++)
        VEC_PUSH(arena->memory, &settings->include_roots, overrides->include_roots.items[i]);
    for (size_t i = 0; i < overrides->shaders.count; i++)
        VEC_PUSH(arena->memory, &settings->shaders, overrides->shaders.items[i]);
    const ContextList standard = standard_contexts();
    for (size_t i = 0; i < standard.count; i++)
        VEC_PUSH(arena->memory, &settings->contexts, standard.items[i]);
    if (source) read_file(arena, source, diagnostics, settings);
    const char *here = overrides->excluded.count > 0 ? os_real_path(arena, ".") : NULL;
    for (size_t i = 0; i < overrides->excluded.count; i++) {
        const char *fault = NULL;
        const Str text = str_from(overrides->excluded.items[i]);
        add_exclusion(arena, settings, pattern_new(arena, text, &fault), here);
    }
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
    for (size_t i = 0; i < settings->exclusions.count; i++)
        pattern_free(settings->exclusions.items[i].pattern);
    for (size_t i = 0; i < settings->custom_rules.count * CUSTOM_PATTERN_COUNT; i++) {
        pattern_free(settings->custom_rules.items[i / CUSTOM_PATTERN_COUNT]
                         .patterns[i % CUSTOM_PATTERN_COUNT]);
    }
    VEC_FREE(memory, &settings->exclusions);
    VEC_FREE(memory, &settings->factions);
    VEC_FREE(memory, &settings->custom_rules);
    VEC_FREE(memory, &settings->contexts);
    VEC_FREE(memory, &settings->bases);
    VEC_FREE(memory, &settings->include_roots);
    VEC_FREE(memory, &settings->shaders);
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
