// The part of the pipeline that finds and reads the world of a DayZ mission.
#ifndef PROJECT_DAYZ_WORLD_H
#define PROJECT_DAYZ_WORLD_H

#include "project/project.h"

// Gives each file of patrol settings the world of its mission, and checks it against that. The
// spare ones must have been set aside.
void worlds_finish(Project *project);

#endif
