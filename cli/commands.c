#include "cli/commands.h"

#include "cli/console.h"
#include "output/prose.h"

const Command *const all_commands[] = {
    &check_command,     &explain_command, &get_command,
    &inspect_command,   &convert_command, &eval_command,
    &compile_command,   &aas_command,     &run_command,
    &limits_command,    &logs_command,    &route_command,
    &formation_command, &plot_command,    &advise_command,
    &diff_command,      &lsp_command,     NULL,
};

// A command's --help

enum { HELP_COLUMN = 26 };

static void append_option(Buffer *out, const Option *option)
{
    const size_t start = out->count;
    buffer_append(out, STR("  "));
    if (option->letter) buffer_format(out, "-%c%s", option->letter, option->name ? ", " : "");
    if (option->name) buffer_format(out, "--%s", option->name);
    if (option->value_name) buffer_format(out, " %s", option->value_name);
    int width = (int)(out->count - start);
    if (width >= HELP_COLUMN - 1) {
        buffer_push(out, '\n');
        width = 0;
    }
    prose_wrapped(out, option->help, HELP_COLUMN, width);
}

void command_print_help(const Command *command)
{
    Buffer help = {.memory = console_memory()};
    buffer_format(&help, "Usage: muster %s [OPTIONS]%s%s\n\n", command->name,
                  *command->operands ? " " : "", command->operands);
    prose_wrapped(&help, command->description, 0, 0);
    buffer_append(&help, STR("\nOptions:\n"));
    for (const Option *const *option = command->options; *option; option++)
        append_option(&help, *option);
    append_option(&help, &(Option){"help", 'h', NULL, "show this help"});
    buffer_append(&help, STR("\nExamples:\n"));
    prose_indented(&help, str_from(command->examples), 2);
    print_buffer(stdout, &help);
}
