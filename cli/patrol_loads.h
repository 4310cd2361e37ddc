// What patrols come to under the caps at one player count, if all of them want to be up.
#ifndef CLI_PATROL_LOADS_H
#define CLI_PATROL_LOADS_H

#include "runtime/patrols/patrol_limits.h"
#include "runtime/scenarios/scenario.h"

#define ENOUGH_OBJECTS UINT32_MAX // as the count of a class: as many as it takes to fill any cap
#define UNBOUNDED UINT64_MAX      // as a number of patrols or soldiers

typedef struct {
    uint64_t patrols;
    uint64_t soldiers; // if the largest patrols take the places
} Headcount;

typedef struct {
    int32_t cap;        // its own, or NO_LIMIT
    uint32_t competing; // entries that can spawn at all
    uint64_t wanted;    // the patrols that they come to without caps
    Headcount most;
} PatrolLoad;

// The objects of one class, as the entries that share them use them up.
typedef struct {
    uint64_t count, left;
} Stock;

// An entry that can spawn. A waypoint patrol has a stock of one to itself.
typedef struct {
    const PatrolTable *patrol;
    Stock *of_class;    // shared with all entries of its class
    Stock *of_category; // the same objects, shared only with those that also have its category
} Competitor;

typedef struct {
    const PatrolSet *set;
    LimitSteps *steps;   // for each category
    Competitor *by_size; // the largest first
    uint32_t competing;
    PatrolLoad *categories; // these three are set by patrol_loads_at
    PatrolLoad uncapped;    // the patrols that only Global limits
    PatrolLoad total;
} PatrolLoads;

// `objects` has the count of each class that the patrols have. False if memory ran out.
bool patrol_loads_start(PatrolLoads *loads, Arena *arena, const PatrolSet *set,
                        const ScenarioObject *objects, size_t class_count);

// Returns the last player count that has the same caps.
int32_t patrol_loads_at(PatrolLoads *loads, int32_t players);

#endif
