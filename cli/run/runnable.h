// What the commands that run tables share: finding them, and telling the user what is wrong.
#ifndef CLI_RUN_RUNNABLE_H
#define CLI_RUN_RUNNABLE_H

#include "analysis/runs/simulation.h"
#include "cli/inputs.h"

// Prints the error, if it is one, and returns the status to end with. `project` may be NULL if the
// error is not about the input.
ExitStatus conclude_run_error(const Arguments *arguments, const Project *project, RunError error);

// As runnable_find and runnable_find_patrols, and they print errors. The first prints warnings too.
ExitStatus runnable_prepare(const Arguments *arguments, const Project *project, RunChoice choice,
                            Runnable *runnable);
ExitStatus require_patrols(const Arguments *arguments, const Project *project,
                           const PatrolSet **patrols);

// Reads `text`, which is all or part of the option's value `word`. False after reporting it.
bool read_count_in(const Arguments *arguments, const Option *option, const char *word, Str text,
                   uint32_t *count);

// From values such as 3 and Wreck_UH1Y=2. False after reporting wrong usage, or if memory ran out.
bool read_object_counts(const Arguments *arguments, const Option *option, const PatrolSet *patrols,
                        uint32_t unless_given, ObjectCounts *objects);

#endif
