// How near a patrol's nearest player is, and how long the patrol can sleep on that.
#ifndef RUNTIME_PATROLS_PROXIMITY_H
#define RUNTIME_PATROLS_PROXIMITY_H

#include "runtime/patrols/balancer.h"

typedef enum { IN_THREE_DIMENSIONS, HORIZONTALLY } Measuring;

// The distance from the leader to the nearest player. The alarm is set to ring before that can have
// crossed `inner` or `outer`.
double proximity_distance(const Balancer *balancer, Patrol *patrol, Alarm *alarm, double inner,
                          double outer, Measuring measuring);

#endif
