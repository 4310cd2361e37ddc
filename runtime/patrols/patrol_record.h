// How the patrols of one entry of the settings have spent their time.
#ifndef RUNTIME_PATROLS_PATROL_RECORD_H
#define RUNTIME_PATROLS_PATROL_RECORD_H

#include <muster/runtime.h>

#include "runtime/patrols/patrol_tables.h"

enum { PATROL_STATE_COUNT = MUSTER_PATROL_IN_DANGER + 1 };

typedef struct {
    uint32_t count; // of its patrols, or objects, in one state
    double spent;
    int64_t summed_until;
} StateTally;

// Its state is the tallies, and the counts in the summary.
typedef struct PatrolRecord {
    const PatrolTable *table;
    uint64_t stream; // the key to its random numbers
    muster_patrol_summary summary;
    StateTally tallies[PATROL_STATE_COUNT];
    struct PatrolRecord *next_of_class;
} PatrolRecord;

// Adds `change` to the count of a state.
void record_count(PatrolRecord *record, muster_patrol_state state, int32_t change, int64_t now);

// Gives a record that starts now the history of another, but not its counts.
void record_take_over(PatrolRecord *record, const PatrolRecord *old, int64_t now);

// The summary points to `shares`, which it fills.
const muster_patrol_summary *record_summary(PatrolRecord *record, int64_t now,
                                            double shares[PATROL_STATE_COUNT]);

#endif
