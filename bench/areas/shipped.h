// The maps that OpenArena ships.
#ifndef BENCH_AREAS_SHIPPED_H
#define BENCH_AREAS_SHIPPED_H

#include "compile/maps/map_model.h"

// The paths of their files, without ".bsp" or ".aas".
typedef VEC(const char *) ShippedMaps;

// Unpacks the newest version of each into a folder.
ShippedMaps shipped_unpack(const char *archives, const char *folder);

MapFiles shipped_read(Arena *arena, const char *map);

#endif
