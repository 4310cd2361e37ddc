// Gets a bundle and a world to run out of the inputs. Source is compiled to a bundle in memory, so
// it runs exactly as its .mcb would.
#ifndef CLI_RUNNABLE_H
#define CLI_RUNNABLE_H

#include "cli/inputs.h"
#include "runtime/tables.h"

typedef struct {
    const muster_bundle *bundle;
    muster_bundle *compiled; // the same, if it was made here; the caller frees it
    const AmbientTable *ambient;
} Runnable;

// `world` may be NULL if there is only one. Reports why, if the status is not STATUS_FINE.
ExitStatus runnable_prepare(const Arguments *arguments, const Project *project, const char *world,
                            Runnable *runnable);

#endif
