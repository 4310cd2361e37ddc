// Turns the settings of a *.scenario into a script. docs/scenarios.md gives the keys.
#ifndef COMPILE_SCENARIOS_SCENARIO_READ_H
#define COMPILE_SCENARIOS_SCENARIO_READ_H

#include "parser/settings/settings_tree.h"
#include "runtime/scenarios/scenario.h"

typedef struct {
    Scenario script;
    ScenarioName *loads; // paths as written
    uint32_t load_count;
    const Setting *terrain; // or NULL
    bool is_broken;         // a mistake has been reported, and the script must not be used
} ScenarioFile;

void scenario_read(Arena *arena, const Setting *root, Diagnostics *diagnostics, ScenarioFile *file);

#endif
