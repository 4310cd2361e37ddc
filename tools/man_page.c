// Prints the man page's section on the commands, from the tables that --help reads.
#include <stdio.h>

#include "cli/commands.h"

// Each character stands for itself, so that what is copied from the page can be typed.
static void print_escaped(Str text)
{
    fputs("\\&", stdout);
    for (size_t i = 0; i < text.length; i++) {
        switch (text.start[i]) {
        case '\\': fputs("\\e", stdout); break;
        case '-': fputs("\\-", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        case '^': fputs("\\(ha", stdout); break;
        case '~': fputs("\\(ti", stdout); break;
        default: putchar(text.start[i]);
        }
    }
}

static void print_lines(const char *lines)
{
    for (Str rest = str_from(lines); rest.length > 0;) {
        print_escaped(str_cut(&rest, '\n'));
        putchar('\n');
    }
}

static void print_in_font(char font, const char *before, const char *text)
{
    printf("\\f%c%s", font, before);
    print_escaped(str_from(text));
    fputs("\\fR", stdout);
}

static void print_option(const Option *option)
{
    puts(".TP");
    if (option->letter) printf("\\fB\\-%c\\fR%s", option->letter, option->name ? ", " : "");
    if (option->name) print_in_font('B', "\\-\\-", option->name);
    if (option->value_name) print_in_font('I', " ", option->value_name);
    putchar('\n');
    print_lines(option->help);
}

static void print_command(const Command *command)
{
    printf(".SS muster %s", command->name);
    if (command->operands[0] != '\0') print_in_font('I', " ", command->operands);
    putchar('\n');
    print_lines(command->description);
    for (const Option *const *option = command->options; *option; option++) print_option(*option);
    puts(".PP\nFor example:\n.PP\n.RS\n.EX");
    print_lines(command->examples);
    puts(".EE\n.RE\n.nh"); // .EE switches hyphens back on
}

int main(void)
{
    for (const Command *const *command = all_commands; *command; command++) {
        printf(".TP 12\n.B %s\n", (*command)->name);
        print_lines((*command)->summary);
    }
    for (const Command *const *command = all_commands; *command; command++) print_command(*command);
    return fflush(stdout) != 0 || ferror(stdout);
}
