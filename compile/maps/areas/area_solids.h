// A map's bodies, grown by the player's box: where his origin cannot be, and what marks it.
#ifndef COMPILE_MAPS_AREAS_AREA_SOLIDS_H
#define COMPILE_MAPS_AREAS_AREA_SOLIDS_H

#include "compile/maps/geometry/map_space.h"

// Nothing thinner than this is told apart, which is what keeps slivers out of the areas.
#define AREA_GRAIN 0.1

// What holds at a place: the contents of an .aas area, and these two.
typedef uint32_t Marks;

#define MARK_LOW ((Marks)1 << 22) // a player fits only if he crouches
#define MARK_SOLID ((Marks)1 << 23)

typedef struct {
    const MapSpace *space;
    const Marks *marks; // for each body; 0 if it plays no part
    Box bounds;         // of all that do; empty if none does
} Solids;

// False if memory ran out.
bool solids_of_space(Arena *arena, const MapSpace *space, Solids *solids);

// For a player's origin. In a solid it is MARK_SOLID alone.
Marks solids_marks_at(const Solids *solids, Vec3 origin);

// Whether a wall that the origin touches, and that faces along `normal`, can be climbed.
bool solids_have_ladder_at(const Solids *solids, Vec3 origin, Vec3 normal);

#endif
