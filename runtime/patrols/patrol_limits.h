// What a category's ranges come to at each player count. The balancer, the rules and `muster
// limits` all ask here.
#ifndef RUNTIME_PATROLS_PATROL_LIMITS_H
#define RUNTIME_PATROLS_PATROL_LIMITS_H

#include "base/arena.h"
#include "runtime/patrols/patrol_tables.h"

// The last player count that a range takes in.
static inline int32_t range_last(const PlayerRange *range)
{
    return range->max_players <= 0 ? MOST_PLAYERS : range->max_players;
}

// A stretch of player counts over which one range of a category decides, or none does.
typedef struct {
    int32_t first, last;
    const PlayerRange *range; // NULL in a gap
} LimitStep;

static inline int32_t step_limit(const LimitStep *step)
{
    return !step->range || step->range->max_patrols < 0 ? NO_LIMIT : step->range->max_patrols;
}

// What a category does at every player count: steps in order, from 0 to MOST_PLAYERS.
typedef struct {
    const LimitStep *steps;
    uint32_t count;
} LimitSteps;

// Of ranges that overlap, the first in the file decides. No steps if memory ran out.
LimitSteps limit_steps(Arena *arena, const CategoryTable *category);

// There must be steps. A count below 0 gets the first.
const LimitStep *limit_step_at(const LimitSteps *steps, int32_t players);

// NO_LIMIT if there are no steps. `players` is not negative.
int32_t limit_at(const LimitSteps *steps, int32_t players);

#endif
