// The options that `formation` and `plot` share.
#ifndef CLI_FORMATION_H
#define CLI_FORMATION_H

#include "analysis/formation.h"
#include "cli/bindings.h"
#include "cli/inputs.h"

extern const Option count_option, members_option, anchor_option, greedy_option;

#define SLOT_OPTIONS &count_option, &members_option, &anchor_option, &greedy_option

// Each of `words` is name=value, or the path of a config or a bundle that has the pattern.
// `output` is a file that will be written, or NULL. Reports why, if the status is not STATUS_FINE.
ExitStatus slots_from_arguments(const Arguments *arguments, const char *pattern, StringList words,
                                const char *output, FormationSlots *slots);

// A range or a sweep gets the value NaN. False if memory ran out.
bool values_of_bindings(Arena *arena, Bindings bindings, NamedValues *values);

#endif
