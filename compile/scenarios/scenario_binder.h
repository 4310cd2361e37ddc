// What the two halves of binding share: that of names, and that of places.
#ifndef COMPILE_SCENARIOS_SCENARIO_BINDER_H
#define COMPILE_SCENARIOS_SCENARIO_BINDER_H

#include <muster/terrain.h>

#include "base/suggest.h"
#include "compile/scenarios/scenario_fields.h"
#include "runtime/tables.h"

typedef struct {
    SettingsReader reader;
    Scenario *scenario;
    const muster_bundle *bundle;
    const AmbientTable *ambient; // these three may be NULL
    const muster_terrain *terrain;
    muster_navigator *navigator;
    double metres_per_unit;
} Binder;

// `kind` is as in "species". `suggestion` has seen the names that there are.
void report_unknown_name(Binder *b, const char *kind, ScenarioName name,
                         const Suggestion *suggestion);

void bind_places(Binder *b);

#endif
