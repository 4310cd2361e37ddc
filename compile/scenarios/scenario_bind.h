// Ties a scenario to the bundle that it plays on: looks up its names, and sets down its places.
#ifndef COMPILE_SCENARIOS_SCENARIO_BIND_H
#define COMPILE_SCENARIOS_SCENARIO_BIND_H

#include "base/diagnostic.h"
#include "runtime/scenarios/scenario.h"

// False after reporting what the bundle lacks. `whole` is where to report what has no place of
// its own.
bool scenario_bind(Arena *arena, Scenario *scenario, const muster_bundle *bundle, Str whole,
                   Diagnostics *diagnostics);

#endif
