// The ground as one group finds it, and a path over it that an anchor or a member follows.
#ifndef RUNTIME_GROUPS_NAV_PATH_H
#define RUNTIME_GROUPS_NAV_PATH_H

#include <muster/navigation.h>

#include "base/geometry.h"
#include "base/vec.h"

typedef struct {
    muster_navigator *navigator; // NULL in open space, where every path is straight
    uint32_t travel;
    double metre;
} GroundQuery;

// Moves the point to where one can stand. False if that is nowhere near.
bool ground_query_settle(const GroundQuery *ground, Vec3 *point);

// Whether one can walk straight to above or below `*to`, which then gets the ground's height.
bool ground_query_walk(const GroundQuery *ground, Vec3 from, Vec3 *to);

typedef struct {
    Vec3 at;
    bool is_leap;   // it is reached by a jump, a lift, a teleporter or the like
    double seconds; // that the leap takes
    double beyond;  // the length of the walks after it
} PathCorner;

// A zeroed one is at its end.
typedef struct {
    VEC(PathCorner) corners;
    size_t next;
    Vec3 cursor;   // keeps to the planned line, even where that cuts a corner of a wall
    double waited; // in the next leap
} NavPath;

// MUSTER_NOT_FOUND if there is no route. On failure the path is at its end.
muster_status nav_path_plan(NavPath *path, Memory *memory, const GroundQuery *ground, Vec3 from,
                            Vec3 to, double speed);

typedef struct {
    double walked;
    bool has_leapt;
} PathProgress;

// Moves `*position`, which is always where one can stand. A traveller stays at the start of a leap
// until its time is up.
PathProgress nav_path_follow(NavPath *path, const GroundQuery *ground, double speed, double seconds,
                             Vec3 *position);

// How far there is still to walk.
double nav_path_length_left(const NavPath *path, const GroundQuery *ground);

static inline bool nav_path_is_over(const NavPath *path)
{
    return path->next == path->corners.count;
}

// Whether it is in a leap, or on the last straight to one.
static inline bool nav_path_leads_to_leap(const NavPath *path)
{
    const PathCorner *corners = path->corners.items;
    const size_t left = path->corners.count - path->next;
    return (left > 0 && corners[path->next].is_leap) ||
           (left > 1 && corners[path->next + 1].is_leap);
}

static inline void nav_path_drop(NavPath *path)
{
    path->next = path->corners.count;
}

#endif
