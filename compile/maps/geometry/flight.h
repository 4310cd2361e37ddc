// A player's path through the air.
#ifndef COMPILE_MAPS_GEOMETRY_FLIGHT_H
#define COMPILE_MAPS_GEOMETRY_FLIGHT_H

#include "compile/maps/geometry/map_space.h"

// Start one with its first three fields.
typedef struct {
    const MapSpace *space;
    Vec3 at, velocity;
    int steps;
    bool has_landed;
} Flight;

// The speed at which a trigger_push throws a player, so that the flight peaks at its target. False
// if it has no target above its centre.
bool jump_pad_velocity(const MapSpace *space, const Entity *pad, Vec3 *velocity);

// Where a flight from that pad starts: at its centre, but not in the floor.
Vec3 jump_pad_start(const MapSpace *space, const Entity *pad);

// Moves on by a fraction of a second, sliding along walls. False, without moving, once the player
// has landed or has been falling for longer than any map allows.
bool flight_step(Flight *flight);

// Where a box comes to rest below `from`; false if there is nothing below.
bool space_drop(const MapSpace *space, Box box, Vec3 from, unsigned matter, Vec3 *rest);

#endif
