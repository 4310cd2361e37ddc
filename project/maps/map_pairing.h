// Puts the Quake 3 files that were found together into maps. docs/map-files.md has the rules.
#ifndef PROJECT_MAPS_MAP_PAIRING_H
#define PROJECT_MAPS_MAP_PAIRING_H

#include "project/project.h"

// Adds a unit for each map and each file of shaders.
void pair_map_files(Project *project);

#endif
