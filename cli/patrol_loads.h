// What patrols come to under the caps at one player count, if all of them want to be up.
#ifndef CLI_PATROL_LOADS_H
#define CLI_PATROL_LOADS_H

#include "runtime/patrols/patrol_limits.h"

typedef struct {
    int32_t cap;        // its own, or NO_LIMIT
    uint32_t competing; // patrols that can spawn at all; an object patrol counts once
    uint32_t most_patrols;
    uint64_t most_soldiers; // if the largest patrols take the places
} PatrolLoad;

typedef struct {
    const PatrolSet *set;
    LimitSteps *steps;           // for each category
    const PatrolTable **by_size; // those that compete, the largest first
    uint32_t competing;
    PatrolLoad *categories; // these three are set by patrol_loads_at
    PatrolLoad uncapped;    // the patrols that only Global limits
    PatrolLoad total;
} PatrolLoads;

// False if memory ran out.
bool patrol_loads_start(PatrolLoads *loads, Arena *arena, const PatrolSet *set);

// Returns the last player count that has the same caps.
int32_t patrol_loads_at(PatrolLoads *loads, int32_t players);

#endif
