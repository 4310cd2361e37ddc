// The part of the pipeline for Quake 3: a map's files are read, modelled and checked together.
#ifndef PROJECT_MAPS_MAP_UNIT_H
#define PROJECT_MAPS_MAP_UNIT_H

#include "project/project.h"

// Of a map only the findings and the text of its source remain, unless it is the project's only
// one.
void map_unit_read(Unit *unit, Project *project);
void shader_unit_read(Unit *unit, Project *project);
void pk3_unit_read(Unit *unit, Project *project);

void maps_finish(Project *project);

#endif
