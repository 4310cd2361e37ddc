// The largest Global caps that keep a server's patrols within a budget of soldiers.
#ifndef ANALYSIS_ADVICE_CAP_PLAN_H
#define ANALYSIS_ADVICE_CAP_PLAN_H

#include "analysis/patrol_loads.h"

typedef struct {
    int32_t players; // from that many on
    int32_t soldiers;
} BudgetStep;

// At least one step, with rising counts of players. Below the first there is no budget.
typedef struct {
    const BudgetStep *steps;
    size_t count;
} SoldierBudget;

// A stretch of player counts with one answer. Soldiers are the worst case, as `limits` gives it.
typedef struct {
    int32_t first, last;
    int32_t budget;           // or NO_LIMIT
    int32_t old_cap, new_cap; // or NO_LIMIT
    uint64_t old_soldiers, new_soldiers;
    uint64_t soldiers_with_one_more; // if the new cap were higher by one
    LimitStep step;                  // of the old Global, which the stretch lies in
} CapRow;

typedef struct {
    const CapRow *rows; // from 0 players up to the slots, and at least to ASSUMED_SLOTS
    size_t count;
} CapPlan;

// Where the other categories alone keep the budget, no cap is too large. The old one then stays,
// unless it holds a patrol back. False if memory ran out.
bool cap_plan_make(CapPlan *plan, Arena *arena, const PatrolSet *set, ObjectCounts objects,
                   int32_t slots, SoldierBudget budget);

bool cap_plan_changes_caps(CapPlan plan);

// The set with the plan's caps as its Global. NULL if memory ran out.
const PatrolSet *cap_plan_apply(Arena *arena, const PatrolSet *set, CapPlan plan);

// Whether the budget allows soldiers, and yet a single patrol can exceed it.
static inline bool cap_row_is_unmet(const CapRow *row)
{
    return row->budget > 0 && row->new_cap == 0 &&
           row->soldiers_with_one_more > (uint64_t)row->budget;
}

#endif
