// The patrols' part of a world's snapshot.
#ifndef RUNTIME_SNAPSHOTS_PATROLS_H
#define RUNTIME_SNAPSHOTS_PATROLS_H

#include "runtime/patrols/balancer.h"
#include "runtime/snapshots/transfer.h"

// No delay is longer than this, in microseconds.
#define LONGEST_DELAY ((int64_t)LIMIT_MAGNITUDE * MICROSECONDS_PER_SECOND)

// Beyond any count or cost that is summed over all time.
#define LARGEST_SUM 1e40

// It restores into a balancer that has just been started. The stage must have its time and its last
// id by then.
void transfer_balancer(Transfer *transfer, Balancer *balancer);

#endif
