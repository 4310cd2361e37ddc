// A running world: the stage, and the systems that play on it.
#ifndef RUNTIME_WORLD_H
#define RUNTIME_WORLD_H

#include "runtime/patrols/balancer.h"
#include "runtime/wildlife/spawner.h"

#define END_OF_TIME (INT64_MAX / 2) // leaves room to add an interval

struct muster_world {
    const muster_bundle *bundle;
    bool picks_systems, picks_assumptions; // the host chose them, so a reload leaves them alone
    Stage stage;
    Spawner spawner;
    Balancer balancer;

    // What the host was last given a pointer to.
    muster_animal animal;
    muster_patrol patrol;
    double shares[PATROL_STATE_COUNT];
};

// Sets up a world without animals or objects, at the time, camera and last id of `before`. It
// points into itself, so it runs only at this address. Call world_end either way.
muster_status world_start(muster_world *world, const muster_bundle *bundle,
                          const muster_world_options *host, const Stage *before);
void world_end(muster_world *world);

#endif
