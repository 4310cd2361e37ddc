// Running the steps of a loop on several cores.
#ifndef BASE_OS_WORKERS_H
#define BASE_OS_WORKERS_H

#include "base/arena.h"

typedef struct {
    size_t most_threads; // 0 for one for each core; 1 keeps all work on the calling thread
} Workers;

// `arena` and its Memory are this step's alone. The Memory ends with the step, so what is to last
// must be in the arena.
typedef void WorkStep(void *context, size_t index, Arena *arena);

// Runs the steps below `count` in any order, and then moves what they left in their arenas to
// `arena`. A step has some overhead, so give each a batch of items. False if memory ran out.
bool workers_run(const Workers *workers, Arena *arena, size_t count, WorkStep *step, void *context);

#endif
