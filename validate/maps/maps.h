// The checks of a Quake 3 map.
#ifndef VALIDATE_MAPS_MAPS_H
#define VALIDATE_MAPS_MAPS_H

#include "compile/maps/map_model.h"

// Findings keep nothing of the model but its places. `scratch` may go with the model.
void check_map(const MapModel *model, Arena *scratch, Diagnostics *diagnostics);

#endif
