// Saving and restoring a game, beside its steps.
#ifndef BENCH_PATROLS_SNAPSHOTS_H
#define BENCH_PATROLS_SNAPSHOTS_H

#include <muster/runtime.h>

// Prints the rows `save` and `restore`, for a world of the bundle and a crowd of 5,000 soldiers.
void print_snapshots(const muster_bundle *bundle);

#endif
