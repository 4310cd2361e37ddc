// What a command is, and the arguments that it is run with.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "project/files/dependencies.h"
#include "project/settings/settings.h"

typedef enum {
    STATUS_FINE,
    STATUS_FAULTY_INPUT,
    STATUS_CANNOT_WORK, // wrong usage, an I/O failure, or nothing to do
} ExitStatus;

typedef struct {
    const char *name;       // after "--"; or NULL
    char letter;            // after "-"; or 0
    const char *value_name; // NULL for a switch
    const char *help;
} Option;

typedef struct {
    const Option *option;
    const char *value;
} GivenOption;

typedef struct {
    Arena *arena; // lasts as long as the command runs
    const struct Command *command;
    VEC(const char *) operands;
    VEC(GivenOption) options;
    // Both are NULL unless this is one run of a --watch.
    Dependencies *dependencies;
    bool *is_misused; // set when wrong usage is reported
} Arguments;

typedef struct Command {
    const char *name;
    const char *operands; // as the usage line shows them
    size_t fewest_operands, most_operands;
    const char *summary;
    const char *description;
    const char *examples;         // lines
    const Option *const *options; // ends with NULL
    ExitStatus (*run)(const Arguments *arguments);
} Command;

extern const Command check_command, explain_command, get_command, inspect_command, convert_command,
    eval_command, compile_command, aas_command, run_command, limits_command, logs_command,
    route_command, formation_command, plot_command, advise_command, diff_command, lsp_command;

// Sorts the words after the command's name. False after reporting wrong usage.
bool arguments_parse(Arguments *arguments, char *const *words, size_t count);
void arguments_free(Arguments *arguments);

void command_print_help(const Command *command);

bool argument_is_given(const Arguments *arguments, const Option *option);

// The first of `options`, which end with NULL, that is given; or NULL.
const Option *argument_first_given(const Arguments *arguments, const Option *const *options);

// The last value given, or `fallback`.
const char *argument_value(const Arguments *arguments, const Option *option, const char *fallback);

// All values given, in order.
StringList argument_values(const Arguments *arguments, const Option *option);

// These leave `*value` alone if the option is not given, and return false after reporting a bad
// one. `choices` ends with NULL.
bool argument_number(const Arguments *arguments, const Option *option, double lowest,
                     double highest, double *value);
bool argument_integer(const Arguments *arguments, const Option *option, int32_t lowest,
                      int32_t highest, int32_t *value);
bool argument_seed(const Arguments *arguments, const Option *option, uint64_t *value);
bool argument_choice(const Arguments *arguments, const Option *option, const char *const *choices,
                     size_t *value);

// Reports wrong usage, and says how to get help.
PRINTF_LIKE(2) ExitStatus usage_error(const Arguments *arguments, const char *format, ...);

// The same, but returns false, for a function that reads options to return.
PRINTF_LIKE(2) bool reject(const Arguments *arguments, const char *format, ...);

#endif
