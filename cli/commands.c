#include "cli/commands.h"

const Command *const all_commands[] = {
    &check_command,     &explain_command,
    &get_command,       &inspect_command,
    &convert_command,   &eval_command,
    &compile_command,   &run_command,
    &limits_command,    &route_command,
    &formation_command, &plot_command,
    &lsp_command,       NULL,
};
