// Where to cut a cell, by the shards in it.
#ifndef COMPILE_MAPS_AREAS_AREA_CUTS_H
#define COMPILE_MAPS_AREAS_AREA_CUTS_H

#include "compile/maps/areas/area_shards.h"

// Not empty, and in the order of their planes.
typedef struct {
    const Shard *const *items;
    size_t count;
} ShardList;

int planes_compare(Plane a, Plane b);

// To within AREA_GRAIN.
Lie shard_lie(const Shard *shard, Plane plane);

Plane cut_along_shard(ShardList shards);

// Among many small things alike, that cut only peels a few off. This one is no surface, but halves
// them. False if they are few, or it would go through too many.
bool cut_in_half(ShardList shards, Plane *plane);

#endif
