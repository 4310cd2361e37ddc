// Finds the rest of a map of which the user named a part.
#ifndef PROJECT_MAPS_MAP_COMPANIONS_H
#define PROJECT_MAPS_MAP_COMPANIONS_H

#include "project/maps/quake_files.h"

// Fills in the .bsp and the .aas, where they are missing and can be found.
void find_companions(QuakeTree *tree, MapParts *parts);

#endif
