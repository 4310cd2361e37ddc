// Decides which processed units the game would load together.
#ifndef PROJECT_CONFIGS_GROUPING_H
#define PROJECT_CONFIGS_GROUPING_H

#include "project/project.h"

// Makes the project's assemblies.
void group_units(Project *project);

#endif
