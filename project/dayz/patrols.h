// The part of the pipeline for a DayZ server's JSON.
#ifndef PROJECT_DAYZ_PATROLS_H
#define PROJECT_DAYZ_PATROLS_H

#include "project/project.h"

// For any JSON but patrol settings. The second checks each by the schema of its kind.
void json_unit_read(Unit *unit, Project *project);
void json_units_finish(Project *project);

void patrols_read(Unit *unit, Project *project);

// Joins each file of patrol settings with what the tree says of its server, checks it, and picks
// the one to run.
void patrols_finish(Project *project);

#endif
