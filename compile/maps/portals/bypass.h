// The shortest way from one side of a portal to the other that does not go through it.
#ifndef COMPILE_MAPS_PORTALS_BYPASS_H
#define COMPILE_MAPS_PORTALS_BYPASS_H

#include "compile/maps/area_graph.h"

typedef struct {
    uint32_t area;
    Vec3 at;
} BypassEnd;

// The areas just outside a portal, in front of it and behind it.
typedef struct {
    VEC(BypassEnd) sides[2];
} BypassEnds;

typedef struct {
    const AreaEdge *edges; // reachabilities are followed in either direction, as clusters spread
    size_t edge_count;
    Vec3 start, end;
    bool is_found;
} Bypass;

// Uses the reachabilities of `travel`, but those of `last_resort` only where it must. It enters no
// area for which `is_closed` holds.
Bypass bypass_find(Arena *arena, const AreaGraph *graph, const BypassEnds *ends, TravelSet travel,
                   TravelSet last_resort, const bool *is_closed);

#endif
