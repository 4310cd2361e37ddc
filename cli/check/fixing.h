// check --fix and check --diff
#ifndef CLI_CHECK_FIXING_H
#define CLI_CHECK_FIXING_H

#include "cli/inputs.h"

// Rewrites the files, and returns how many fixes that made. Sets `*has_failed` after reporting a
// file that could not be written.
size_t write_fixes(const Arguments *arguments, const Project *project, StringList operands,
                   bool *has_failed);

// Prints what write_fixes would do, as a unified diff.
void print_fixes(const Arguments *arguments, const Project *project, StringList operands);

#endif
