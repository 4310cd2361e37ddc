// The part of the pipeline for class configs.
#ifndef PROJECT_CONFIGS_CONFIGS_H
#define PROJECT_CONFIGS_CONFIGS_H

#include "project/project.h"

// Reads a config in any of its forms, and links and checks it as far as the stage asks.
void config_read(Unit *unit, Project *project);

// A PBO's members are units of their own, so this judges only the archive.
void pbo_read(Unit *unit, Project *project);

// Decides which configs the game would load together, and merges and checks those assemblies.
void configs_finish(Project *project);

#endif
