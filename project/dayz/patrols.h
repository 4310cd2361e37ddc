// The part of the pipeline for patrol settings.
#ifndef PROJECT_DAYZ_PATROLS_H
#define PROJECT_DAYZ_PATROLS_H

#include "project/project.h"

// Whether a .json file that was met in a folder is worth reading as an input.
bool looks_like_patrol_settings(Memory *memory, const char *path);

// Reads a unit as patrol settings. If it is other JSON, this returns false and leaves no trace.
bool read_patrol_settings(Unit *unit);

// Joins each such unit with what the tree says of its server, checks it, and picks the one to run.
void process_patrol_settings(Project *project);

#endif
