// The part of the pipeline for scenarios.
//
// A scenario that is the only operand stands for all that it loads. Any other is checked as a
// project of its own, since what it loads belongs together and to nothing else.
#ifndef PROJECT_SCENARIOS_SCENARIOS_H
#define PROJECT_SCENARIOS_SCENARIOS_H

#include "project/project.h"

// Parses the project's own scenario, before any other unit is found.
void scenario_parse(Unit *unit);

// The path of something that it loads. NULL if memory ran out.
const char *scenario_path_of(Project *project, const Unit *unit, Str written);

// Reads the terrain of the project's own scenario, if it has one.
void scenario_load_terrain(Unit *unit, Project *project);

// Once the rest is compiled: binds the project's own scenario to it.
void scenario_finish(Project *project);

#endif
