#include "runtime/patrols/patrol_record.h"

static double spent_until(const PatrolRecord *record, size_t state, int64_t now)
{
    return record->spent[state] +
           (double)record->counts[state] * (double)(now - record->summed_until);
}

void record_count(PatrolRecord *record, muster_patrol_state state, int32_t change, int64_t now)
{
    if (now > record->summed_until) {
        for (size_t i = 0; i < PATROL_STATE_COUNT; i++)
            record->spent[i] = spent_until(record, i, now);
        record->summed_until = now;
    }
    record->counts[state] += (uint32_t)change;
}

const muster_patrol_summary *record_summary(PatrolRecord *record, int64_t now,
                                            double shares[PATROL_STATE_COUNT])
{
    double total = 0;
    for (size_t i = 0; i < PATROL_STATE_COUNT; i++) {
        shares[i] = spent_until(record, i, now);
        total += shares[i];
    }
    for (size_t i = 0; i < PATROL_STATE_COUNT && total > 0; i++) shares[i] /= total;
    record->summary.shares = shares;
    return &record->summary;
}
