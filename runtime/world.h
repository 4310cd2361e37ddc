// A running world: the stage, and the systems that play on it.
#ifndef RUNTIME_WORLD_H
#define RUNTIME_WORLD_H

#include "runtime/patrols/balancer.h"
#include "runtime/wildlife/spawner.h"

#define END_OF_TIME (INT64_MAX / 2) // leaves room to add an interval

struct muster_world {
    const muster_bundle *bundle;
    Stage stage;
    Spawner spawner;
    Balancer balancer;

    // What the host was last given a pointer to.
    muster_animal animal;
    muster_patrol patrol;
    double shares[PATROL_STATE_COUNT];
};

#endif
