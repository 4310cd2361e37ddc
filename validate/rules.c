#include "validate/rules.h"

#include "base/suggest.h"

static const Rule *const subjects[] = {input_rules,       schema_rules, config_rules,
                                       reference_rules,   patrol_rules, mission_rules,
                                       server_file_rules, map_rules,    scenario_rules};

const Rule *rule_info(RuleId id)
{
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        for (const Rule *rule = subjects[i]; rule->name; rule++) {
            if (rule->id == id) return rule;
        }
    }
    return NULL; // a test makes sure that every id has a row
}

const Rule *rule_named(Str name)
{
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        if (str_is(name, rule_info(id)->name)) return rule_info(id);
    }
    return NULL;
}

const char *diagnostic_rule_name(const Diagnostic *diagnostic)
{
    return diagnostic->custom_name ? diagnostic->custom_name : rule_info(diagnostic->rule)->name;
}

bool rule_matches(const Rule *rule, Str pattern)
{
    return rule_name_matches(rule->name, pattern);
}

bool rule_name_matches(const char *rule_name, Str pattern)
{
    Str name = str_from(rule_name);
    if (str_is(pattern, "*") || str_equal_nocase(pattern, name)) return true;
    const Str family = str_cut(&pattern, '/');
    return str_equal_nocase(family, str_cut(&name, '/')) &&
           (pattern.length == 0 || str_is(pattern, "*"));
}

bool rule_pattern_is_known(Str pattern)
{
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        if (rule_matches(rule_info(id), pattern)) return true;
    }
    return str_starts_with_nocase(pattern, STR("custom/"));
}

Str rule_suggest(Str pattern)
{
    Suggestion suggestion = {.typed = pattern};
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Str name = str_from(rule_info(id)->name);
        Str last_part = name;
        const Str family = str_cut(&last_part, '/');
        if (str_equal_nocase(pattern, last_part)) return name;
        suggest_consider(&suggestion, str_contains(pattern, '/') ? name : family);
    }
    return suggestion.best;
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {[SEVERITY_OFF] = "off",
                                        [SEVERITY_NOTE] = "note",
                                        [SEVERITY_WARNING] = "warning",
                                        [SEVERITY_ERROR] = "error"};
    return names[severity];
}
