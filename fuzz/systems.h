// Short runs of the runtime, as a game would drive it.
#ifndef FUZZ_SYSTEMS_H
#define FUZZ_SYSTEMS_H

#include "runtime/scenarios/scenario.h"

// Expressions, wildlife, patrols, formations, routes and groups, as far as the bundle has them.
void run_systems(const muster_bundle *bundle);

// Its first steps, and then its measures.
void play_scenario(const Scenario *scenario, const muster_bundle *bundle);

#endif
