// A command's --help.
#include "cli/command.h"
#include "cli/console.h"

enum { HELP_COLUMN = 26 };

static void print_option(const Option *option)
{
    int width = printf("  ");
    if (option->letter) width += printf("-%c%s", option->letter, option->name ? ", " : "");
    if (option->name) width += printf("--%s", option->name);
    if (option->value_name) width += printf(" %s", option->value_name);
    if (width >= HELP_COLUMN - 1) {
        putchar('\n');
        width = 0;
    }
    print_wrapped(stdout, option->help, HELP_COLUMN, width);
}

void command_print_help(const Command *command)
{
    printf("Usage: muster %s [OPTIONS]%s%s\n\n", command->name, *command->operands ? " " : "",
           command->operands);
    print_wrapped(stdout, command->description, 0, 0);
    printf("\nOptions:\n");
    for (const Option *const *option = command->options; *option; option++) print_option(*option);
    print_option(&(Option){"help", 'h', NULL, "show this help"});
    printf("\nExamples:\n");
    print_indented(stdout, command->examples, 2);
}
