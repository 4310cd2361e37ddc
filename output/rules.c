#include "output/rules.h"

#include "output/prose.h"
#include "output/table.h"

static const char *const example_places[] = {
    [EXAMPLE_FILE] = "",
    [EXAMPLE_AMBIENT] = ", in class AmbientA3",
    [EXAMPLE_RING] = ", in a ring",
    [EXAMPLE_SPECIES] = ", in the species Rabbit_F",
    [EXAMPLE_MOD] = ", in a mod's folder",
    [EXAMPLE_JSON] = ", in a .json file",
    [EXAMPLE_PATROL_FILE] = ", in AIPatrolSettings.json",
    [EXAMPLE_PATROL] = ", in a patrol",
    [EXAMPLE_CATEGORIES] = ", in LoadBalancingCategories",
    [EXAMPLE_LOCATIONS] = ", in AILocationSettings.json",
    [EXAMPLE_SERVER] = ", in a server's profile folder",
    [EXAMPLE_SCENARIO] = ", in a scenario with a group alpha",
    [EXAMPLE_PROSE] = "",
};

void rule_append_explanation(Buffer *out, const Rule *rule)
{
    buffer_format(out, "%s (%s): %s\n\n", rule->name, severity_name(rule->severity), rule->summary);
    prose_wrapped(out, rule->explanation, 0, 0);
    buffer_format(out, "\nBad%s:\n\n", example_places[rule->place]);
    prose_indented(out, str_from(rule->bad), 4);
    buffer_append(out, STR("\nGood:\n\n"));
    prose_indented(out, str_from(rule->good), 4);
}

void rules_append_list(Buffer *out, Arena *arena, Str pattern)
{
    Table table = {.arena = arena, .alignment = "<<<"};
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        if (!rule_matches(rule, pattern)) continue;
        table_cells(&table, "%s|%s|%s", rule->name, severity_name(rule->severity), rule->summary);
    }
    table_append(out, &table, 0);
}

static void append_markdown_text(Buffer *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (strchr("\\*_<>[|", *text)) buffer_push(out, '\\');
        buffer_push(out, *text);
    }
}

static void append_markdown_rule(Buffer *out, const Rule *rule)
{
    buffer_format(out, "\n### %s\n\n**%s**: ", rule->name, severity_name(rule->severity));
    append_markdown_text(out, rule->summary);
    buffer_append(out, STR(".\n\n"));
    append_markdown_text(out, rule->explanation);
    if (rule->place == EXAMPLE_PROSE) {
        buffer_format(out, "\n\nBad: %s. Good: %s.\n", rule->bad, rule->good);
    } else {
        buffer_format(out, "\n\n```cpp\n// Bad%s\n%s\n```\n```cpp\n// Good\n%s\n```\n",
                      example_places[rule->place], rule->bad, rule->good);
    }
}

void rules_append_markdown(Buffer *out, Str pattern)
{
    buffer_append(
        out,
        STR("# Rules\n\n"
            "An **error** is something that the game refuses, or that certainly does not work. A "
            "**warning** loads, but\n"
            "is very likely not what was meant. A **note** is advice, shown with `--notes`. "
            "[Settings](settings.md) change\n"
            "the levels. In an example, a line such as `//// wheels.hpp` starts another file.\n\n"
            "`make docs` writes this page from the registry that `muster explain` reads. The tests "
            "run its examples.\n"));
    Str family = {0};
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        if (!rule_matches(rule, pattern)) continue;
        Str name = str_from(rule->name);
        const Str own_family = str_cut(&name, '/');
        if (!str_equal(family, own_family)) buffer_format(out, "\n## %.*s\n", STR_ARG(own_family));
        family = own_family;
        append_markdown_rule(out, rule);
    }
}
