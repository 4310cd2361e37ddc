// The most patrols and soldiers that the caps allow at a player count, if every patrol could spawn.
#ifndef ANALYSIS_PATROL_LOADS_H
#define ANALYSIS_PATROL_LOADS_H

#include "analysis/runs/simulation.h"
#include "runtime/patrols/patrol_limits.h"

#define ENOUGH_OBJECTS UINT32_MAX // as the count of a class: as many as it takes to fill any cap
#define UNBOUNDED UINT64_MAX      // as a number of patrols or soldiers

typedef struct {
    uint64_t patrols;
    uint64_t soldiers; // if the largest patrols take the places
} Headcount;

typedef struct {
    int32_t cap;        // its own, or NO_LIMIT
    uint32_t competing; // entries that can spawn at all
    uint64_t wanted;    // their patrols, if there were no caps
    Headcount most;
} PatrolLoad;

typedef struct {
    Arena *arena;
    const PatrolSet *set;
    int32_t slots;              // of the server; or 0
    bool assumes_objects;       // some class has ENOUGH_OBJECTS
    LimitSteps *steps;          // for each category
    struct Competitor *by_size; // the largest first
    uint32_t competing;
    PatrolLoad *categories; // these three are set by patrol_loads_at
    PatrolLoad uncapped;    // the patrols that only Global limits
    PatrolLoad total;
} PatrolLoads;

// False if memory ran out.
bool patrol_loads_start(PatrolLoads *loads, Arena *arena, const PatrolSet *set,
                        ObjectCounts objects, int32_t slots);

// Returns the last player count that has the same caps.
int32_t patrol_loads_at(PatrolLoads *loads, int32_t players);

// Whether a category other than Global, with patrols in it, has more than one cap.
// patrol_loads_at must have been called.
bool patrol_loads_have_changing_cap(const PatrolLoads *loads);

#endif
