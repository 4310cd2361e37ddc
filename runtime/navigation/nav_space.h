// Questions about points and lines in a map, answered from its tree of planes.
#ifndef RUNTIME_NAVIGATION_NAV_SPACE_H
#define RUNTIME_NAVIGATION_NAV_SPACE_H

#include "runtime/navigation/nav_map.h"

// A child that is still to be looked at, and the share of a line that lies in it.
typedef struct {
    int32_t child;
    float enters, leaves;
} NavBranch;

// The map as one traveller finds it.
typedef struct {
    const NavMap *map;
    const uint8_t *closures; // by area
    uint32_t travel;
    NavBranch *branches; // scratch, for one more than the map has nodes
} NavSpace;

uint32_t nav_area_at(const NavMap *map, Vec3 point);

// These two are muster_navigator_locate, whose failure is area 0, and muster_navigator_can_walk.
muster_spot nav_locate(const NavSpace *space, Vec3 point, double reach);
bool nav_can_walk(const NavSpace *space, Vec3 from, Vec3 to);

// Walks from the ground under `from` to above or below `*to`, which gets the ground's height.
bool nav_walk(const NavSpace *space, Vec3 from, Vec3 *to);

#endif
