// The part of the pipeline for scenarios.
//
// A scenario that is the only operand stands for all that it loads. Any other is checked as a
// project of its own, since what it loads belongs together and to nothing else.
#ifndef PROJECT_SCENARIOS_SCENARIOS_H
#define PROJECT_SCENARIOS_SCENARIOS_H

#include "project/project.h"

bool is_scenario_name(Str path);

// Reads the scenario that is the project's only operand so far, and finds what it loads.
void scenario_take_over(Project *project);

void scenario_unit_process(Unit *unit, Project *project);

// Once the rest is compiled: binds the project's own scenario to it.
void scenario_finish(Project *project);

#endif
