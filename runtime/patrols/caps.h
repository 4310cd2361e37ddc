// How many patrols are up in each category, against its cap.
//
// A patrol counts in its own category and in Global. Each category keeps its own count of those
// that are leaving, where the mod has one for all; docs/balancer.md says why.
#ifndef RUNTIME_PATROLS_CAPS_H
#define RUNTIME_PATROLS_CAPS_H

#include <muster/runtime.h>

#include "runtime/patrols/patrol_limits.h"

typedef struct {
    muster_category shown;
    bool is_full;
    LimitSteps steps;
    double up_over_time;
    int64_t summed_until;
} Category;

typedef struct {
    Category *categories;
    size_t count;
    Category *global;
    Category *none; // the own category of a patrol that has only Global; it is not listed
} Caps;

// False if memory ran out.
bool caps_start(Caps *caps, Arena *arena, const PatrolSet *set);

// The own category for an index into the set, or for NO_CATEGORY.
Category *caps_category(const Caps *caps, uint32_t index);

void caps_set_players(Caps *caps, int32_t players);

// Changes the counts of `own` and of Global.
void caps_count(Caps *caps, Category *own, int32_t up, int32_t leaving, int64_t now);

// Whether one more patrol of this category has to leave.
bool caps_are_exceeded(const Caps *caps, const Category *own);

// The cap that keeps another patrol from spawning, or MUSTER_PATROL_UP if there is room.
static inline muster_patrol_state caps_verdict(const Caps *caps, const Category *own)
{
    // A table, since no branch predictor can tell which patrol is next.
    static const uint8_t verdicts[2][2] = {{MUSTER_PATROL_UP, MUSTER_PATROL_AT_GLOBAL_CAP},
                                           {MUSTER_PATROL_AT_OWN_CAP, MUSTER_PATROL_AT_OWN_CAP}};
    return (muster_patrol_state)verdicts[own->is_full][caps->global->is_full];
}

const muster_category *category_summary(Category *category, int64_t now);

#endif
