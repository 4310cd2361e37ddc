// The bare surfaces of the grown bodies: where the marks of space change.
#ifndef COMPILE_MAPS_AREAS_AREA_SHARDS_H
#define COMPILE_MAPS_AREAS_AREA_SHARDS_H

#include "base/os/workers.h"
#include "compile/maps/areas/area_solids.h"
#include "compile/maps/geometry/winding.h"

// A part of the surface of a grown body.
typedef struct {
    Polygon polygon;
    Plane plane;
    Box bounds;
    double size;
    Marks marks; // of what is behind it
} Shard;

typedef VEC(Shard) Shards;

// Appends them all, and maybe some that are hidden. Their points go to the arena.
// False if memory ran out, or there are more than LIMIT_AREA_CELLS.
bool solids_find_shards(Arena *arena, const Solids *solids, const Workers *workers, Shards *shards);

#endif
