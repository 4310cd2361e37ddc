// Joins rooms into areas, as far as those stay convex, have one set of marks and have no ledge.
#ifndef COMPILE_MAPS_AREAS_AREA_MERGE_H
#define COMPILE_MAPS_AREAS_AREA_MERGE_H

#include "compile/maps/areas/area_rooms.h"

typedef struct {
    const uint32_t *areas; // for each room, from 1; 0 if it is not inside
    uint32_t area_count;   // with the dummy
} Merging;

// False if memory ran out.
bool rooms_merge(Arena *arena, const Rooms *rooms, Merging *merging);

#endif
