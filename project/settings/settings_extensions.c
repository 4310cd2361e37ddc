// The keys of muster.conf that add to what muster knows: `custom` rules and `contexts`.
#include "project/settings/settings_reader.h"

#include "base/class_path.h"
#include "base/suggest.h"

// A list of groups, or one group alone. None after a mistake.
static size_t groups_of(SettingsReader *r, const Setting *setting, const Setting **groups)
{
    *groups = setting->kind == SETTING_LIST ? setting->children : setting;
    const size_t count = setting->kind == SETTING_LIST ? setting->child_count : 1;
    for (size_t i = 0; i < count; i++) {
        if ((*groups)[i].kind == SETTING_GROUP) continue;
        settings_reject(
            r, setting,
            "'%.*s' must be a list of groups, as in ({ name = \"a\"; }, { name = \"b\"; })",
            STR_ARG(setting->name));
        return 0;
    }
    return count;
}

static void check_keys(SettingsReader *r, const Setting *group, const char *known)
{
    for (size_t i = 0; i < group->child_count; i++) {
        Suggestion suggestion = {.typed = group->children[i].name};
        for (Str rest = str_from(known); rest.length > 0;)
            suggest_consider(&suggestion, str_cut(&rest, ' '));
        if (str_equal(suggestion.best, suggestion.typed)) continue;
        Diagnostic *diag = settings_reject(r, &group->children[i], "there is no key '%.*s' here",
                                           STR_ARG(suggestion.typed));
        diag_help(diag, "the keys are: %s", known);
        diag_suggest(diag, suggestion.best);
    }
}

// NULL if it is absent, or after a mistake.
static const Setting *string_in(SettingsReader *r, const Setting *group, const char *key)
{
    const Setting *setting = setting_child(group, key);
    if (!setting || setting->kind == SETTING_STRING) return setting;
    settings_reject(r, setting, "'%s' must be a string", key);
    return NULL;
}

static const Setting *name_in(SettingsReader *r, const Setting *group)
{
    const Setting *name = string_in(r, group, "name");
    bool is_plain = name && name->text.length > 0;
    for (size_t i = 0; is_plain && i < name->text.length; i++)
        is_plain = is_word_part(name->text.start[i]) || name->text.start[i] == '-';
    if (!is_plain)
        settings_reject(r, name ? name : group, "this needs a 'name' of letters, digits and '-'");
    return is_plain ? name : NULL;
}

// Rules

static void read_custom_rule(SettingsReader *r, const Setting *group)
{
    static const char *const pattern_keys[CUSTOM_PATTERN_COUNT] = {[CUSTOM_CLASS] = "class",
                                                                   [CUSTOM_PROPERTY] = "property",
                                                                   [CUSTOM_VALUE] = "value",
                                                                   [CUSTOM_REQUIRED] = "require"};
    check_keys(r, group, "name class property value require message level");
    const Setting *name = name_in(r, group);
    const Setting *message = string_in(r, group, "message");
    const Setting *level = string_in(r, group, "level");
    const char *full_name = name ? arena_format(r->arena, "custom/%s", name->text.start) : NULL;
    if (!full_name || !VEC_RESERVE(r->arena->memory, &r->settings->custom_rules, 1)) return;

    CustomRule rule = {full_name,
                       message ? message->text.start : "this breaks a rule in muster.conf",
                       SEVERITY_WARNING, .place = name->place};
    if (level) settings_level(r, level, level->text, &rule.severity);
    bool has_pattern = false;
    for (size_t i = 0; i < CUSTOM_PATTERN_COUNT; i++) {
        const Setting *pattern = string_in(r, group, pattern_keys[i]);
        if (pattern) rule.patterns[i] = settings_pattern(r, pattern);
        has_pattern |= pattern != NULL;
    }
    if (!has_pattern)
        settings_reject(r, name, "a rule needs a 'class', 'property', 'value' or 'require'");
    VEC_PUSH(r->arena->memory, &r->settings->custom_rules, rule);
}

void settings_read_custom_rules(SettingsReader *r, const Setting *list)
{
    const Setting *groups = NULL;
    const size_t count = groups_of(r, list, &groups);
    for (size_t i = 0; i < count; i++) read_custom_rule(r, &groups[i]);
}

// Contexts

static bool append_variable(Buffer *out, Str text)
{
    buffer_append(out, text);
    return text.length > 0 && str_leading_word(text).length == text.length;
}

static bool append_place(Buffer *out, Str text)
{
    size_t count = 0;
    bool is_plain = true;
    for (Str name; class_path_next(&text, &name); count++) {
        if (count > 0) buffer_push(out, '/');
        buffer_append(out, name);
        for (size_t i = 0; i < name.length && !str_is(name, "*"); i++)
            is_plain &= is_word_part(name.start[i]) || name.start[i] == '|';
        is_plain &= name.length > 0;
    }
    return is_plain && count > 0 && count <= 64;
}

// The list `old` with the strings under `key` after it.
static const char *extended(SettingsReader *r, const char *old, const Setting *list,
                            bool (*append)(Buffer *, Str), const char *example)
{
    const Setting *items = NULL;
    const size_t count = list ? settings_strings(r, list, &items) : 0;
    Buffer text = {.memory = r->arena->memory};
    buffer_append(&text, str_from(old));
    for (size_t i = 0; i < count; i++) {
        if (text.count > 0) buffer_push(&text, ' ');
        if (!append(&text, items[i].text))
            settings_reject(r, &items[i], "this should look like \"%s\"", example);
    }
    return buffer_finish(&text, r->arena).start;
}

static void read_context(SettingsReader *r, const Setting *group)
{
    Settings *settings = r->settings;
    check_keys(r, group, "name variables places");
    const Setting *name = name_in(r, group);
    if (!name) return;
    size_t i = 0;
    while (i < settings->contexts.count && !str_is(name->text, settings->contexts.items[i].name))
        i++;
    if (i == settings->contexts.count) {
        if (!setting_child(group, "places"))
            settings_reject(r, name, "there is no context '%s' to extend; a new one needs 'places'",
                            name->text.start);
        if (!VEC_PUSH(r->arena->memory, &settings->contexts,
                      (ExprContext){name->text.start, name->text.start, "", "", "", true}))
            return;
    }
    ExprContext *context = &settings->contexts.items[i];
    context->variables = extended(r, context->variables, setting_child(group, "variables"),
                                  append_variable, "speed");
    context->places = extended(r, context->places, setting_child(group, "places"), append_place,
                               "CfgGauges >> * >> needle");
}

void settings_read_contexts(SettingsReader *r, const Setting *list)
{
    const Setting *groups = NULL;
    const size_t count = groups_of(r, list, &groups);
    for (size_t i = 0; i < count; i++) read_context(r, &groups[i]);
}
