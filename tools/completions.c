// Prints the tables of the completion for bash or zsh, from those that the command itself reads.
//
// What a word may be is given as a call to one of five functions, which each shell's script in
// packaging/ defines: _muster_words, _muster_list, _muster_files, _muster_folders or _muster_text.
#include <muster/formations.h>
#include <stdio.h>

#include "analysis/route.h"
#include "cli/commands.h"
#include "compile/configs/contexts.h"
#include "project/kinds.h"
#include "validate/rules.h"

#define TYPE(type) (1U << (type))
#define CONFIGS (TYPE(UNIT_CONFIG) | TYPE(UNIT_JSON) | TYPE(UNIT_PBO))
#define RUNNABLES (TYPE(UNIT_BUNDLE) | TYPE(UNIT_SCENARIO))
#define GROUNDS (TYPE(UNIT_MAP) | TYPE(UNIT_PK3) | TYPE(UNIT_HEIGHTMAP) | RUNNABLES)

// The first row that fits decides.
static const struct {
    const char *owner;       // an option's name, or for an operand its command's; NULL for any
    const char *placeholder; // as --help shows it
    const char *call;
    unsigned types; // the extensions of their kinds follow the call
} takers[] = {
    {"explain", "RULE", "_muster_words $muster_rules", 0},
    {NULL, "RULES", "_muster_list $muster_rules", 0},
    {NULL, "KINDS", "_muster_list $muster_travels", 0},
    {NULL, "PATTERN", "_muster_words $muster_patterns", 0},
    {"context", "NAME", "_muster_words $muster_contexts", 0},
    {"convert", "PATH", "_muster_files", CONFIGS},
    {"get", "PATH", "_muster_files", CONFIGS},
    {"base", "PATH", "_muster_files", CONFIGS},
    {"limits", "PATH", "_muster_files", TYPE(UNIT_JSON) | RUNNABLES},
    {"advise", "PATH", "_muster_files", TYPE(UNIT_JSON)},
    {"aas", "PATH", "_muster_files bsp pk3", 0},
    {"geometry", "TWIN.bsp", "_muster_files bsp", 0},
    {NULL, "OLD", "_muster_files", CONFIGS},
    {NULL, "NEW", "_muster_files", CONFIGS},
    {"config", "FILE", "_muster_files conf", 0},
    {"shaders", "FILE|DIR|PK3", "_muster_files", TYPE(UNIT_SHADERS) | TYPE(UNIT_PK3)},
    {"inspect", "FILE", "_muster_files", CONFIGS | GROUNDS},
    {NULL, "MAP", "_muster_files", GROUNDS},
    {NULL, "PATH", "_muster_files", CONFIGS | GROUNDS | TYPE(UNIT_SHADERS)},
    {NULL, "DIR", "_muster_folders", 0},
};

static void print_extensions(unsigned types)
{
    for (const Kind *kind = file_kinds; kind < file_kinds + KIND_COUNT; kind++) {
        if (!kind->extensions || !(types & TYPE(kind->type))) continue;
        for (const char *c = kind->extensions; *c != '\0'; c++) {
            if (*c != ' ') putchar(*c == '.' ? ' ' : *c);
        }
    }
}

static bool is_choice(Str placeholder)
{
    return placeholder.length > 0 &&
           strspn(placeholder.start, "abcdefghijklmnopqrstuvwxyz|") == placeholder.length;
}

static void print_call(const char *owner, Str placeholder)
{
    for (size_t i = 0; i < COUNT_OF(takers); i++) {
        if (takers[i].owner && (!owner || strcmp(takers[i].owner, owner) != 0)) continue;
        if (!str_equal(placeholder, str_from(takers[i].placeholder))) continue;
        fputs(takers[i].call, stdout);
        print_extensions(takers[i].types);
        return;
    }
    if (is_choice(placeholder)) {
        fputs("_muster_words", stdout);
        while (placeholder.length > 0) {
            const Str choice = str_cut(&placeholder, '|');
            printf(" %.*s", STR_ARG(choice));
        }
    } else {
        const bool is_file =
            str_starts_with(placeholder, STR("FILE")) || str_starts_with(placeholder, STR("OUT"));
        fputs(is_file ? "_muster_files" : "_muster_text", stdout);
    }
}

static Str first_operand(const Command *command)
{
    return str_leading_word(str_from(command->operands + (command->operands[0] == '[')));
}

static Str later_operands(const Command *command)
{
    return strstr(command->operands, "PATH...") ? STR("PATH") : STR("");
}

// Each family comes before its rules.
static void print_rule_names(void)
{
    Str family = STR("");
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        Str name = str_from(rule_info(id)->name);
        const Str own_family = str_cut(&name, '/');
        if (!str_equal(family, own_family)) printf(" %.*s", STR_ARG(own_family));
        family = own_family;
        printf(" %s", rule_info(id)->name);
    }
}

// No name has a space in it, so each list is one string.
static void print_names(void)
{
    fputs("    local muster_rules='", stdout);
    print_rule_names();
    fputs("'\n    local muster_travels='", stdout);
    for (uint32_t flag = 1; *travel_word(flag) != '\0'; flag <<= 1)
        printf(" %s", travel_word(flag));
    fputs("'\n    local muster_patterns='", stdout);
    for (size_t i = 0; muster_pattern_name(NULL, i); i++)
        printf(" %s", muster_pattern_name(NULL, i));
    fputs("'\n    local muster_contexts='", stdout);
    const ContextList contexts = standard_contexts();
    for (size_t i = 0; i < contexts.count; i++) printf(" %s", contexts.items[i].name);
    puts("'");
}

// bash: each command sets `options`, `takers` by option, and `first` and `later` for operands.

static void print_bash_taker(const char *dashes, Str name, const Option *option)
{
    printf(" [%s%.*s]=\"", dashes, STR_ARG(name));
    print_call(option->name, str_from(option->value_name));
    putchar('"');
}

static void print_bash_command(const Command *command)
{
    fputs("        options='", stdout);
    for (const Option *const *option = command->options; *option; option++) {
        if ((*option)->letter) printf("-%c ", (*option)->letter);
        if ((*option)->name) printf("--%s ", (*option)->name);
    }
    fputs("-h --help'\n        takers=(", stdout);
    for (const Option *const *option = command->options; *option; option++) {
        if (!(*option)->value_name) continue;
        if ((*option)->letter) print_bash_taker("-", (Str){&(*option)->letter, 1}, *option);
        if ((*option)->name) print_bash_taker("--", str_from((*option)->name), *option);
    }
    fputs(" )\n        first=\"", stdout);
    print_call(command->name, first_operand(command));
    fputs("\"\n        later=\"", stdout);
    print_call(command->name, later_operands(command));
    puts("\"");
}

static void print_bash_entry(const Command *command)
{
    printf(" %s", command->name);
}

// zsh: each command sets `specs`, for _arguments.

// Inside single quotes, and in a place where brackets and colons have a meaning.
static void print_zsh_text(Str text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf("%s%c", strchr("\\[]:", text.start[i]) ? "\\" : "", text.start[i]);
        }
    }
}

static void print_zsh_value(const char *owner, Str placeholder)
{
    putchar(':');
    print_zsh_text(placeholder.length > 0 ? placeholder : STR("operand"));
    fputs(": ", stdout);
    print_call(owner, placeholder);
}

// `joint` says how a value may be attached.
static void print_zsh_option(const char *dashes, Str name, const char *joint, const Option *option)
{
    printf("            '%s%s%.*s%s[", strstr(option->help, "may repeat") ? "*" : "", dashes,
           STR_ARG(name), option->value_name ? joint : "");
    print_zsh_text(str_from(option->help));
    putchar(']');
    if (option->value_name) print_zsh_value(option->name, str_from(option->value_name));
    puts("'");
}

static void print_zsh_operand(const char *position, const Command *command, Str placeholder)
{
    printf("            '%s", position);
    print_zsh_value(command->name, placeholder);
    puts("'");
}

static void print_zsh_command(const Command *command)
{
    puts("        specs=(");
    for (const Option *const *option = command->options; *option; option++) {
        if ((*option)->letter) print_zsh_option("-", (Str){&(*option)->letter, 1}, "+", *option);
        if ((*option)->name) print_zsh_option("--", str_from((*option)->name), "=", *option);
    }
    if (command->most_operands > 0) print_zsh_operand("1", command, first_operand(command));
    if (command->most_operands > 1) print_zsh_operand("*", command, later_operands(command));
    puts("        )");
}

static void print_zsh_entry(const Command *command)
{
    printf("\n        '%s:", command->name);
    print_zsh_text(str_from(command->summary));
    putchar('\'');
}

static void print_tables(void (*print_entry)(const Command *),
                         void (*print_command)(const Command *))
{
    print_names();
    fputs("    local -a muster_commands=(", stdout);
    for (const Command *const *command = all_commands; *command; command++) print_entry(*command);
    puts(" )\n    case $command in");
    for (const Command *const *command = all_commands; *command; command++) {
        printf("    %s)\n", (*command)->name);
        print_command(*command);
        puts("        ;;");
    }
    puts("    esac");
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "bash") == 0) {
        print_tables(print_bash_entry, print_bash_command);
    } else if (argc == 2 && strcmp(argv[1], "zsh") == 0) {
        print_tables(print_zsh_entry, print_zsh_command);
    } else {
        fputs("Usage: completions bash|zsh\n", stderr);
        return 2;
    }
    return fflush(stdout) != 0 || ferror(stdout);
}
