// The shortest way from one side of a portal to the other that does not go through it.
#ifndef COMPILE_MAPS_PORTALS_WAY_ROUND_H
#define COMPILE_MAPS_PORTALS_WAY_ROUND_H

#include "compile/maps/area_graph.h"

typedef struct {
    uint32_t area;
    Vec3 at;
} Threshold;

// The areas just outside a portal, in front of it and behind it.
typedef struct {
    VEC(Threshold) sides[2];
} Thresholds;

typedef struct {
    const AreaEdge *edges; // links are followed in either direction, as clusters spread
    size_t edge_count;
    Vec3 start, end;
    bool is_found;
} WayRound;

// Uses the links of `travel`, but those of `last_resort` only where it must. It enters no area for
// which `is_closed` holds.
WayRound way_round_find(Arena *arena, const AreaGraph *graph, const Thresholds *thresholds,
                        TravelSet travel, TravelSet last_resort, const bool *is_closed);

#endif
