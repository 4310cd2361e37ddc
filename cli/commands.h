// The one list of commands. The help, the man page and the shells' completions all follow it.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

// In the order that they are shown in. Ends with NULL.
extern const Command *const all_commands[];

#endif
