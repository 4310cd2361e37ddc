// muster explain
#include "cli/command.h"
#include "cli/console.h"
#include "output/table.h"

static const Option format_option = {"format", 0, "text|markdown",
                                     "markdown gives the page docs/rules.md"};
static const char *const format_names[] = {"text", "markdown", NULL};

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
    [EXAMPLE_SCENARIO] = ", in a scenario with a group alpha",
    [EXAMPLE_PROSE] = "",
};

static void print_rule(const Rule *rule)
{
    printf("%s (%s): %s\n\n", rule->name, severity_name(rule->severity), rule->summary);
    print_wrapped(stdout, rule->explanation, 0, 0);
    printf("\nBad%s:\n\n", example_places[rule->place]);
    print_indented(stdout, rule->bad, 4);
    printf("\nGood:\n\n");
    print_indented(stdout, rule->good, 4);
}

static void print_list(Arena *arena, Str pattern)
{
    Table table = {arena, .alignment = "<<<"};
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        if (!rule_matches(rule, pattern)) continue;
        table_cell(&table, "%s", rule->name);
        table_cell(&table, "%s", severity_name(rule->severity));
        table_cell(&table, "%s", rule->summary);
    }
    table_print(&table, stdout, 0);
}

static void print_markdown_text(const char *text)
{
    for (; *text != '\0'; text++) {
        if (strchr("\\*_<>[|", *text)) putchar('\\');
        putchar(*text);
    }
}

static void print_markdown_rule(const Rule *rule)
{
    printf("\n### %s\n\n**%s**: ", rule->name, severity_name(rule->severity));
    print_markdown_text(rule->summary);
    printf(".\n\n");
    print_markdown_text(rule->explanation);
    if (rule->place == EXAMPLE_PROSE) {
        printf("\n\nBad: %s. Good: %s.\n", rule->bad, rule->good);
    } else {
        printf("\n\n```cpp\n// Bad%s\n%s\n```\n```cpp\n// Good\n%s\n```\n",
               example_places[rule->place], rule->bad, rule->good);
    }
}

static void print_markdown(Str pattern)
{
    puts("# Rules\n\n"
         "An **error** is something that the game refuses, or that certainly does not work. A "
         "**warning** loads, but\n"
         "is very likely not what was meant. A **note** is advice, shown with `--notes`. "
         "[Settings](settings.md) change\n"
         "the levels. In an example, a line such as `//// wheels.hpp` starts another file.\n\n"
         "`make docs` writes this page from the registry that `muster explain` reads. The tests "
         "run its examples.");
    Str family = {0};
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        if (!rule_matches(rule, pattern)) continue;
        Str name = str_from(rule->name);
        const Str own_family = str_cut(&name, '/');
        if (!str_equal(family, own_family)) printf("\n## %.*s\n", STR_ARG(own_family));
        family = own_family;
        print_markdown_rule(rule);
    }
}

static ExitStatus run(const Arguments *arguments)
{
    size_t is_markdown = 0;
    if (!argument_choice(arguments, &format_option, format_names, &is_markdown))
        return STATUS_CANNOT_WORK;
    const Str pattern =
        str_from(arguments->operands.count > 0 ? arguments->operands.items[0] : "*");
    if (!rule_pattern_is_known(pattern)) {
        return usage_error(arguments, "there is no rule or family '%.*s'%s", STR_ARG(pattern),
                           did_you_mean(arguments->arena, "", rule_suggest(pattern)));
    }
    if (is_markdown) {
        print_markdown(pattern);
    } else if (rule_named(pattern)) {
        print_rule(rule_named(pattern));
    } else {
        print_list(arguments->arena, pattern);
    }
    return STATUS_FINE;
}

const Command explain_command = {
    "explain",
    "[RULE]",
    0,
    1,
    "describe a rule, or list them",
    "Says what a rule catches and what the game does, with a bad and a good example. Given a "
    "family or nothing, it lists the rules.",
    "muster explain ambient/never-spawns\nmuster explain expr",
    (const Option *const[]){&format_option, NULL},
    run,
};
