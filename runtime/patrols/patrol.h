// The life of one patrol. All of this happens at the balancer's clock.
// Each function that announces needs room for one more event, and a turn for a handle as well.
#ifndef RUNTIME_PATROLS_PATROL_H
#define RUNTIME_PATROLS_PATROL_H

#include "runtime/patrols/balancer.h"

// Takes a turn, and sets the alarm for the next one that could change anything.
void patrol_take_turn(Balancer *balancer, Patrol *patrol, Alarm *alarm);

// The rest of a turn, for a patrol that is ready and known to be triggered.
void patrol_face_caps(Balancer *balancer, Patrol *patrol, Alarm *alarm);

// For a living patrol in the state MUSTER_PATROL_UP.
void patrol_leave(Balancer *balancer, Patrol *patrol);

// For one that has an id.
void patrol_despawn(Balancer *balancer, Patrol *patrol);

muster_patrol patrol_describe(const Balancer *balancer, Patrol *patrol);

#endif
