// A cache of the terrain around a group: a rectangle in which every cell is open. A walk that
// starts and ends in it cannot be blocked, so it needs no trace through the cells, only a height.
#ifndef RUNTIME_GROUPS_OPEN_GROUND_H
#define RUNTIME_GROUPS_OPEN_GROUND_H

#include "runtime/host.h"
#include "runtime/terrain/path_ground.h"

// Without its edges, so a zeroed one is empty.
typedef struct {
    double west, south, east, north;
} Rectangle;

// A zeroed one holds nothing. Zero it when a zone closes.
typedef struct {
    Rectangle open;
    Rectangle home; // it is not looked for again while the group's anchor stays in this
    const Terrain *terrain;
} OpenGround;

// Finds what is open within `radius` of `centre`, and some way beyond.
void open_ground_find(OpenGround *found, const Ground *ground, Vec3 centre, double radius);

static inline bool rectangle_holds(const Rectangle *rectangle, Vec3 point)
{
    return point.x > rectangle->west && point.x < rectangle->east && point.y > rectangle->south &&
           point.y < rectangle->north;
}

// A navigator refuses a point whose height is out of range, so that is not held either.
static inline bool open_ground_holds(const OpenGround *ground, Vec3 point)
{
    return rectangle_holds(&ground->open, point) && is_host_number(point.z);
}

#endif
