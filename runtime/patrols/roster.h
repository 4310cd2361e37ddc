// Which patrols a balancer has: those of waypoint entries, and those of the host's objects.
#ifndef RUNTIME_PATROLS_ROSTER_H
#define RUNTIME_PATROLS_ROSTER_H

#include "runtime/patrols/balancer.h"

// Sets up the records and the waypoint patrols. False if memory ran out.
bool roster_start(Balancer *balancer);

// As muster_world_add_object, with sound arguments.
muster_status roster_add_object(Balancer *balancer, Str class_name, muster_point at, double heading,
                                uint64_t *id);

// Takes the object of a patrol that is not up out of the records, and frees the patrol.
void roster_forget_object(Balancer *balancer, Patrol *patrol);

// Needs room for one more handle.
uint64_t roster_new_id(Balancer *balancer, Patrol *patrol);
void roster_retire_id(Balancer *balancer, uint64_t id);

// The patrol that has this id, or whose object has. Or NULL.
Patrol *roster_find(const Balancer *balancer, uint64_t id);

// The same, but only for a patrol that is up and alive.
Patrol *roster_find_living(const Balancer *balancer, uint64_t id);

#endif
