// The sizes and forces of Quake 3, in its units and in seconds.
#ifndef COMPILE_MAPS_GEOMETRY_PHYSICS_H
#define COMPILE_MAPS_GEOMETRY_PHYSICS_H

#include "base/geometry.h"

// Where a body is, from its origin.
#define STANDING_BOX ((Box){{-15, -15, -24}, {15, 15, 32}})
#define CROUCHED_BOX ((Box){{-15, -15, -24}, {15, 15, 16}})
#define ITEM_BOX ((Box){{-15, -15, -15}, {15, 15, 15}})

#define MAP_GRAVITY 800.0
#define GROUND_NORMAL 0.7 // a player can stand on what faces up more than this
#define STEP_HEIGHT 19.0
#define BARRIER_HEIGHT 33.0
#define RUN_SPEED 320.0
#define JUMP_SPEED 270.0
#define TELEPORT_SPEED 400.0 // at which a player leaves the destination
#define PAD_LIFT 64.0        // above a jump pad's centre, where bspc starts to look for its floor

static inline double jump_height(double gravity)
{
    return JUMP_SPEED * JUMP_SPEED / (2 * gravity);
}

#endif
