// Which doors stay shut until something fires them, and what does.
#ifndef VALIDATE_MAPS_DOORS_H
#define VALIDATE_MAPS_DOORS_H

#include "compile/maps/area_graph.h"
#include "compile/maps/geometry/map_space.h"

// The doors of a team move as one, and are known by the number of the first. No door has number 0.
typedef struct {
    Memory *memory;
    const MapSpace *space;
    uint32_t *leaders;    // for each entity that is a door, the first of its team
    bool *is_shut;        // for each leader
    bool *is_fired;       // for each entity that is the first with its "targetname"
    bool has_shut_door;   // at the start
    VEC(uint32_t) opened; // leaders, for the caller to take off
} Doors;

// As they are once all has fired that needs no player to come near. False if memory ran out.
// doors_free is due either way.
bool doors_start(Arena *arena, const MapSpace *space, Doors *doors);
void doors_free(Doors *doors);

// Whether the entity fires its target only when a player touches it.
bool entity_fires_on_touch(const Entity *entity);

// Fires the entity's targets, and theirs in turn.
void doors_fire(Doors *doors, const Entity *entity);

// The leader of a shut door that is in the way of a bot who takes the reachability, or 0.
uint32_t door_across(const Doors *doors, const Aas *aas, const AasReachability *reach);

#endif
