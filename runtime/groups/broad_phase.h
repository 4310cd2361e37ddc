// Shows cheaply that no member who is awake has a neighbour within its personal space, so that a
// tick can do without separation. All of this is a cache: it may be zeroed at any time, and no
// result depends on it.
#ifndef RUNTIME_GROUPS_BROAD_PHASE_H
#define RUNTIME_GROUPS_BROAD_PHASE_H

#include <muster/groups.h>

#include "runtime/groups/vector.h"

// What is known of how a group's members stand. Distances are from the first of them.
typedef struct {
    double slack;  // no two touch while each is less than this from its `surveyed` place
    double radius; // that all are within
    Vec2 origin;   // where the first was when groups were last compared
    bool is_final; // the radius was measured in the group's present rest
} Survey;

typedef struct {
    size_t credit; // distances that it may still work out
    double leeway; // no two groups meet while each is less than this from its `origin`
} BroadPhase;

// False if someone is pushed, and also if it would cost too much to find out.
bool broad_phase_is_clear(muster_crowd *crowd);

#endif
