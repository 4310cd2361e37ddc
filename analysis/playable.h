// The part of a map that is played on, as against its roofs, beams and scenery.
#ifndef ANALYSIS_PLAYABLE_H
#define ANALYSIS_PLAYABLE_H

#include "analysis/triggers.h"

// For each area, whether players get there. NULL if memory ran out, or if the map does not tell:
// an .aas alone has no entities, and those of a broken map may all be in solid.
const bool *playable_areas(Arena *arena, const MapModel *map, Triggers triggers);

#endif
