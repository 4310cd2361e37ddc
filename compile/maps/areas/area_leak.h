// A way from an entity to the edge of the world that a player fits through.
#ifndef COMPILE_MAPS_AREAS_AREA_LEAK_H
#define COMPILE_MAPS_AREAS_AREA_LEAK_H

#include "parser/map/level.h"

typedef struct {
    const Entity *entity; // NULL if there is none
    const Vec3 *trail;
    size_t trail_length;
} Leak;

#endif
