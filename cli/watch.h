// --watch: doing a command's work again whenever something that it read has changed.
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "cli/command.h"

extern const Option watch_option;

// Does the work once. With --watch it does so until the user interrupts it, each time with a new
// arena and `dependencies` in the arguments; then it returns only if it cannot go on.
ExitStatus run_or_watch(const Arguments *arguments, ExitStatus (*work)(const Arguments *arguments));

#endif
