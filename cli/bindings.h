// Values for variables on the command line: name=value, name=from:to and name=from:to:step.
#ifndef CLI_BINDINGS_H
#define CLI_BINDINGS_H

#include "analysis/evaluation.h"
#include "cli/command.h"

// False after reporting one that is malformed.
bool bindings_parse(const Arguments *arguments, StringList words, Bindings *bindings);

// For --set: whether it gives one value to a variable of the game. Reports why not.
bool binding_fixes_variable(const Arguments *arguments, const Binding *binding);

#endif
