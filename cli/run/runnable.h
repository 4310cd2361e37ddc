// Gets a bundle and the tables to run out of the inputs. Source is compiled to a bundle in memory,
// so it runs exactly as its .mcb would.
#ifndef CLI_RUN_RUNNABLE_H
#define CLI_RUN_RUNNABLE_H

#include "cli/inputs.h"
#include "runtime/tables.h"

typedef struct {
    const char *world; // may be NULL if there is only one
    uint32_t systems;  // as in muster_world_options
} RunChoice;

typedef struct {
    const muster_bundle *bundle;
    muster_bundle *compiled;     // the same, if it was made here; the caller frees it
    const AmbientTable *ambient; // NULL if no wildlife is to run
    const PatrolSet *patrols;    // NULL if no patrols are
} Runnable;

// Reports why, if the status is not STATUS_FINE.
ExitStatus runnable_prepare(const Arguments *arguments, const Project *project, RunChoice choice,
                            Runnable *runnable);

#endif
