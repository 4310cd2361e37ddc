#include "project/settings/settings.h"

#include "base/path.h"
#include "project/settings/settings_file.h"

bool is_valid_define(Str text)
{
    const Str name = str_leading_word(text);
    if (name.length == 0 || is_digit(name.start[0]) || str_contains(text, '\n')) return false;
    return name.length == text.length || *str_end(name) == '=';
}

void settings_add_define(Settings *settings, Str text)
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

static void add_exclusions(Arena *arena, Settings *settings, StringList patterns)
{
    const char *here = patterns.count > 0 ? os_real_path(arena, ".") : NULL;
    for (size_t i = 0; i < patterns.count; i++) {
        const char *fault = NULL;
        Pattern *pattern = pattern_new(arena, str_from(patterns.items[i]), &fault);
        if (pattern &&
            !VEC_PUSH(arena->memory, &settings->exclusions,
                      ((Exclusion){.pattern = pattern, .folder = str_from(here ? here : "")})))
            pattern_free(pattern);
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
    for (size_t i = 0; i < overrides->include_roots.count; i++) {
        VEC_PUSH(arena->memory, &settings->include_roots, overrides->include_roots.items[i]);
    }
    for (size_t i = 0; i < overrides->shaders.count; i++)
        VEC_PUSH(arena->memory, &settings->shaders, overrides->shaders.items[i]);
    const ContextList standard = standard_contexts();
    for (size_t i = 0; i < standard.count; i++)
        VEC_PUSH(arena->memory, &settings->contexts, standard.items[i]);
    if (source) settings_read_file(arena, source, diagnostics, settings);
    add_exclusions(arena, settings, overrides->excluded);
    for (size_t i = 0; i < overrides->defines.count; i++)
        settings_add_define(settings, str_from(overrides->defines.items[i]));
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
