// How many patrols are up in each category, against its cap.
//
// A patrol counts in its own category and in Global. The mod has one count of the patrols that are
// leaving, and subtracts it in every category: the leavers of one make room in all the others.
#ifndef RUNTIME_PATROLS_CAPS_H
#define RUNTIME_PATROLS_CAPS_H

#include <muster/runtime.h>

#include "runtime/patrols/patrol_limits.h"

typedef struct {
    muster_category shown;
    int64_t unused; // the cap less those that are up; huge without a cap
    LimitSteps steps;
    double up_over_time, soldiers_over_time;
    int64_t summed_until;
} Category;

typedef struct {
    Category *categories;
    size_t count;
    Category *global;
    Category *none;     // the own category of a patrol that has only Global; it is not listed
    int64_t changed_at; // derived: no verdict has changed since
} Caps;

// False if memory ran out.
bool caps_start(Caps *caps, Arena *arena, const PatrolSet *set);

// The own category for an index into the set, or for NO_CATEGORY.
Category *caps_category(const Caps *caps, uint32_t index);

void category_set_cap(Category *category, int32_t cap);
void caps_set_players(Caps *caps, int32_t players, int64_t now);

// Changes the counts of `own` and of Global.
void caps_count(Caps *caps, Category *own, int32_t up, int32_t leaving, int64_t now);

// The same for their living soldiers.
void caps_count_soldiers(Caps *caps, Category *own, int64_t change, int64_t now);

// How many more fit under this category's cap. Below 0, that many have to leave.
static inline int64_t caps_room_in(const Caps *caps, const Category *category)
{
    return category->unused + caps->global->shown.leaving;
}

// The same under both the cap of `own` and Global.
static inline int64_t caps_room(const Caps *caps, const Category *own)
{
    return caps_room_in(caps, own->unused < caps->global->unused ? own : caps->global);
}

// The cap that keeps another patrol from spawning, or MUSTER_PATROL_UP if there is room.
static inline muster_patrol_state caps_verdict(const Caps *caps, const Category *own)
{
    // A table, since no branch predictor can tell which patrol is next.
    static const uint8_t verdicts[2][2] = {{MUSTER_PATROL_UP, MUSTER_PATROL_AT_GLOBAL_CAP},
                                           {MUSTER_PATROL_AT_OWN_CAP, MUSTER_PATROL_AT_OWN_CAP}};
    const bool is_own_full = caps_room_in(caps, own) <= 0;
    const bool is_global_full = caps_room_in(caps, caps->global) <= 0;
    return (muster_patrol_state)verdicts[is_own_full][is_global_full];
}

// Gives a category that counts nobody yet the cap and the history of another.
void category_take_over(Category *category, const Category *old, int64_t now);

const muster_category *category_summary(Category *category, int64_t now);

// The host's quest patrols. They have no place and no events, only a number; but they spawn and
// leave by the same test as all others, under the caps of Quest and Global.

typedef struct {
    Category *category;
    uint32_t wanted, staying, leaving; // those that are neither of the last two wait for room
    int64_t gone_at;                   // for those that are leaving
    int64_t next_turn;                 // or NEVER
} Quests;

// Those that are no longer wanted go at once. New ones wait for a turn, which is due now.
void quests_want(Quests *quests, Caps *caps, uint32_t count, int64_t now);

// Sends away as many as are over a cap.
void quests_shed(Quests *quests, Caps *caps, int64_t now);

// At `next_turn`: removes those that have left, and spawns as many as there is room for.
void quests_take_turn(Quests *quests, Caps *caps);

#endif
