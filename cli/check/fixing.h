// --fix and --diff. Each takes the fixes of the findings of at least the severity `lowest`.
#ifndef CLI_CHECK_FIXING_H
#define CLI_CHECK_FIXING_H

#include "cli/inputs.h"

// Returns how many fixes were made. Sets `has_failed` after reporting a file that was not written.
size_t write_fixes(Arena *arena, const Project *project, Severity lowest, bool *has_failed);

// Prints a unified diff of what write_fixes would do.
void print_fixes(Arena *arena, const Project *project, Severity lowest);

#endif
