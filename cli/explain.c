// muster explain
#include "cli/command.h"
#include "cli/console.h"
#include "output/rules.h"

static const Option format_option = {"format", 0, "text|markdown",
                                     "markdown gives the page docs/rules.md"};
static const char *const format_names[] = {"text", "markdown", NULL};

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
    Buffer text = {.memory = console_memory()};
    if (is_markdown) {
        rules_append_markdown(&text, pattern);
    } else if (rule_named(pattern)) {
        rule_append_explanation(&text, rule_named(pattern));
    } else {
        rules_append_list(&text, arguments->arena, pattern);
    }
    print_buffer(stdout, &text);
    return STATUS_FINE;
}

const Command explain_command = {
    .name = "explain",
    .operands = "[RULE]",
    .fewest_operands = 0,
    .most_operands = 1,
    .summary = "describe a rule, or list them",
    .description = "Says what a rule catches and what the game does, with a bad and a good "
                   "example. Given a family or nothing, it lists the rules.",
    .examples = "muster explain ambient/never-spawns\nmuster explain expr",
    .options = (const Option *const[]){&format_option, NULL},
    .run = run,
};
