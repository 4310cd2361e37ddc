// Picks the tables to run out of an open project. Source is compiled to a bundle in memory, so it
// runs exactly as its .mcb would.
#ifndef ANALYSIS_RUNS_RUNNABLE_H
#define ANALYSIS_RUNS_RUNNABLE_H

#include "project/pipeline.h"
#include "runtime/tables.h"

typedef enum {
    RUN_OK,
    RUN_BAD_REQUEST,          // the user must ask for something else
    RUN_SEVERAL_PATROL_FILES, // the user must name one
    RUN_BAD_INPUT,
    RUN_HAS_ERRORS, // the project's diagnostics say which
    RUN_IMPOSSIBLE, // there is nothing to run, or memory ran out
    RUN_CANCELLED,
} RunErrorKind;

// A zeroed one means success.
typedef struct {
    RunErrorKind kind;
    const char *message; // NULL after a cancellation, or if the arena's memory ran out
} RunError;

PRINTF_LIKE(3) RunError run_error(Arena *arena, RunErrorKind kind, const char *format, ...);

// A zeroed one picks all that there is. A scenario makes its own choice.
typedef struct {
    const char *world; // may be NULL if there is only one
    uint32_t systems;  // as in muster_world_options
} RunChoice;

typedef struct {
    const muster_bundle *bundle;
    muster_bundle *compiled;     // the same, if it was made here; the caller frees it
    const AmbientTable *ambient; // NULL if no wildlife is to run
    const PatrolSet *patrols;    // NULL if no patrols are
    const char *warning;         // about what the run leaves out; or NULL
} Runnable;

// The project must have reached STAGE_COMPILE. `compiled` may be set even after an error.
RunError runnable_find(Arena *arena, const Project *project, RunChoice choice, Runnable *runnable);

// The patrols of the project's source or bundle, with nothing compiled.
RunError runnable_find_patrols(Arena *arena, const Project *project, const PatrolSet **patrols);

#endif
