// The steps that pipeline.c runs. A `_read` works on one unit, on any thread. A `_finish` runs
// once, when all are read. Bundles and terrains declare theirs in their own headers.
#ifndef PROJECT_STEPS_H
#define PROJECT_STEPS_H

#include "project/project.h"

// Turns the request's operands into units: a file is one, a folder or an archive is searched, and a
// scenario that is the only operand stands for all that it loads.
void discover(Project *project);

// Reads a config in any of its forms, and links and checks it as far as the stage asks.
void config_unit_read(Unit *unit, Project *project);

// A PBO's members are units of their own, so this judges only the archive.
void pbo_read(Unit *unit, Project *project);

// Decides which configs the game would load together, and merges and checks those assemblies.
void configs_finish(Project *project);

void strings_read(Unit *unit, Project *project);

// Follows the paths and the keys of strings in the configs that were found in folders and archives.
void references_finish(Project *project);

// For any JSON but patrol settings. The second checks what refers to other files, and
// comes before patrols_finish.
void json_unit_read(Unit *unit, Project *project);
void json_units_finish(Project *project);

void patrols_read(Unit *unit, Project *project);

// Joins each file of patrol settings with what the tree says of its server, checks it, and picks
// the one to run.
void patrols_finish(Project *project);

// Of a map only the findings and the text of its source remain, unless it is the project's only
// one.
void map_unit_read(Unit *unit, Project *project);
void shader_unit_read(Unit *unit, Project *project);
void pk3_unit_read(Unit *unit, Project *project);
void maps_finish(Project *project);

// Turns what the units and assemblies reported into the project's one list. Applies users' own
// rules, levels, exclusions, suppressions and the baseline, and arranges the rest.
void gather_findings(Project *project);

// A part of that. Drops the findings that comments cover, and then reports each name in a comment
// that covered nothing, if its rules were all applied. Returns how many those are.
size_t apply_suppressions(Project *project);

// Parses the project's own scenario, before any other unit is found.
void scenario_parse(Unit *unit);

// The path of something that a scenario loads. NULL if memory ran out.
const char *scenario_path_of(Project *project, const Unit *unit, Str written);

// Reads the terrain of the project's own scenario, if it has one.
void scenario_load_terrain(Unit *unit, Project *project);

// Once the rest is compiled: binds the project's own scenario to it.
void scenario_finish(Project *project);

#endif
