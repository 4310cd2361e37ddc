// The ground as one group finds it, and a path over it that an anchor or a member follows.
#ifndef RUNTIME_GROUPS_NAV_PATH_H
#define RUNTIME_GROUPS_NAV_PATH_H

#include <muster/navigation.h>

#include "base/geometry.h"
#include "base/vec.h"
#include "runtime/groups/open_ground.h"
#include "runtime/groups/vector.h"

typedef struct {
    muster_navigator *navigator; // NULL in open space, where every path is straight
    uint32_t travel;
    double metre;
    OpenGround nearby; // a cache
} GroundQuery;

// Moves the point to where one can stand. False if that is nowhere near.
bool ground_query_settle(const GroundQuery *ground, Vec3 *point);

// Whether one can walk straight to above or below `*to`, which then gets the ground's height.
bool ground_query_walk(const GroundQuery *ground, Vec3 from, Vec3 *to);

// The same, but false also if only the navigator can tell.
static ALWAYS_INLINE bool ground_query_walk_openly(const GroundQuery *ground, Vec3 from, Vec3 *to)
{
    if (!ground->navigator) return true;
    if (!open_ground_holds(&ground->nearby, from) || !open_ground_holds(&ground->nearby, *to))
        return false;
    to->z = muster_terrain_height(ground->nearby.terrain, to->x, to->y);
    return true;
}

// On the ground, heights follow from the rest.
static inline double ground_query_length(const GroundQuery *ground, Vec3 a, Vec3 b)
{
    return ground->navigator ? vec2_distance(vec2_of(a), vec2_of(b)) : vec3_distance(a, b);
}

// On a terrain, makes walks within `radius` of `centre` quick. That moves by `stride` in a tick.
// Once something may have closed, ground_query_forget must come before the next ground_query_walk.
void ground_query_focus(GroundQuery *ground, Vec3 centre, double radius, double stride);

static inline void ground_query_forget(GroundQuery *ground)
{
    ground->nearby = (OpenGround){0};
}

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

static inline bool nav_path_is_over(const NavPath *path)
{
    return path->next == path->corners.count;
}

// The usual case of nav_path_follow, for a path that is not over: a stride over open ground that
// ends before the next corner. Otherwise false, and nothing has changed.
static ALWAYS_INLINE bool nav_path_stride(NavPath *path, const GroundQuery *ground, double stride,
                                          Vec3 *position)
{
    const PathCorner *corner = &path->corners.items[path->next];
    const double length = ground_query_length(ground, path->cursor, corner->at);
    if (corner->is_leap || !(stride < length)) return false;
    Vec3 to = vec3_between(path->cursor, corner->at, stride / length);
    if (!ground_query_walk_openly(ground, *position, &to)) return false;
    *position = path->cursor = to;
    return true;
}

// How far there is still to walk.
static inline double nav_path_length_left(const NavPath *path, const GroundQuery *ground)
{
    if (nav_path_is_over(path)) return 0;
    const PathCorner *corner = &path->corners.items[path->next];
    return corner->beyond +
           (corner->is_leap ? 0 : ground_query_length(ground, path->cursor, corner->at));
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
