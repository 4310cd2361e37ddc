// The ground as one group finds it, and a way over it that an anchor or a member follows.
#ifndef RUNTIME_GROUPS_WAY_H
#define RUNTIME_GROUPS_WAY_H

#include <muster/navigation.h>

#include "base/geometry.h"
#include "base/vec.h"

typedef struct {
    muster_navigator *navigator; // NULL in open space, where every way is straight
    uint32_t travel;
    double metre;
} Footing;

// Moves the point to where one can stand. False if that is nowhere near.
bool footing_settle(const Footing *footing, Vec3 *point);

// Whether one can walk straight to above or below `*to`, which then gets the ground's height.
bool footing_walk(const Footing *footing, Vec3 from, Vec3 *to);

typedef struct {
    Vec3 at;
    bool is_leap;   // it is reached by a jump, a lift, a teleporter or the like
    double seconds; // that the leap takes
    double beyond;  // the length of the walks after it
} Bend;

// A zeroed one is at its end.
typedef struct {
    VEC(Bend) bends;
    size_t next;
    Vec3 cursor;   // keeps to the planned line, even where that cuts a corner of a wall
    double waited; // in the next leap
} Way;

// MUSTER_NOT_FOUND if there is no route. On failure the way is at its end.
muster_status way_plan(Way *way, Memory *memory, const Footing *footing, Vec3 from, Vec3 to,
                       double speed);

typedef struct {
    double walked;
    bool has_leapt;
} Headway;

// Moves `*position`, which is always where one can stand. A traveller stays at the start of a leap
// until its time is up.
Headway way_follow(Way *way, const Footing *footing, double speed, double seconds, Vec3 *position);

// How far there is still to walk.
double way_length_left(const Way *way, const Footing *footing);

static inline bool way_is_over(const Way *way)
{
    return way->next == way->bends.count;
}

// Whether it is in a leap, or on the last straight to one.
static inline bool way_leads_to_leap(const Way *way)
{
    const Bend *bends = way->bends.items;
    const size_t left = way->bends.count - way->next;
    return (left > 0 && bends[way->next].is_leap) || (left > 1 && bends[way->next + 1].is_leap);
}

static inline void way_drop(Way *way)
{
    way->next = way->bends.count;
}

#endif
