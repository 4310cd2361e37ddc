#include "runtime/patrols/patrol_record.h"

static double spent_until(const StateTally *tally, int64_t now)
{
    return tally->spent + (double)tally->count * (double)(now - tally->summed_until);
}

void record_count(PatrolRecord *record, muster_patrol_state state, int32_t change, int64_t now)
{
    StateTally *tally = &record->tallies[state];
    *tally = (StateTally){.count = tally->count + (uint32_t)change,
                          .spent = spent_until(tally, now),
                          .summed_until = now};
}

void record_take_over(PatrolRecord *record, const PatrolRecord *old, int64_t now)
{
    record->summary.spawns = old->summary.spawns;
    record->summary.leaves = old->summary.leaves;
    record->summary.wipe_outs = old->summary.wipe_outs;
    for (size_t i = 0; i < PATROL_STATE_COUNT; i++) {
        StateTally *tally = &record->tallies[i];
        tally->spent = spent_until(&old->tallies[i], now);
        if (tally->spent > 0) tally->summed_until = now;
    }
}

const muster_patrol_summary *record_summary(PatrolRecord *record, int64_t now,
                                            double shares[PATROL_STATE_COUNT])
{
    double total = 0;
    for (size_t i = 0; i < PATROL_STATE_COUNT; i++) {
        shares[i] = spent_until(&record->tallies[i], now);
        total += shares[i];
    }
    for (size_t i = 0; i < PATROL_STATE_COUNT && total > 0; i++) shares[i] /= total;
    record->summary.shares = shares;
    return &record->summary;
}
