// A map's areas and reachabilities, seen from both ends, and found by their place.
#ifndef COMPILE_MAPS_AREA_GRAPH_H
#define COMPILE_MAPS_AREA_GRAPH_H

#include "parser/map/aas.h"

// A set of TravelTypes.
typedef uint32_t TravelSet;

#define TRAVEL_BIT(type) ((TravelSet)1 << (type))
#define ALL_TRAVEL UINT32_MAX

// In lower case, as in "a rocket jump".
const char *travel_name(TravelType type);

typedef struct {
    const Aas *aas;
    const uint32_t *sources;  // for each reachability, the area that it leaves; 0 if none has it
    const uint32_t *first_in; // for each area and one more, where its part of `incoming` starts
    const uint32_t *incoming; // reachabilities
} AreaGraph;

// False if memory ran out.
bool area_graph_build(Arena *arena, const Aas *aas, AreaGraph *graph);

// An area's reachabilities in both directions: first those that leave it.
static inline uint32_t area_degree(const AreaGraph *graph, uint32_t area)
{
    return graph->aas->areas[area].reachability_count + graph->first_in[area + 1] -
           graph->first_in[area];
}

typedef struct {
    const AasReachability *reach;
    uint32_t other; // the area at its far end
    Vec3 near, far; // its ends
    bool is_outgoing;
} AreaEdge;

AreaEdge area_edge(const AreaGraph *graph, uint32_t area, uint32_t index);

// A face as one of its two areas sees it.
typedef struct {
    const AasFace *face;
    int32_t number; // as in the face index
    Plane plane;    // the area is in front
    uint32_t beyond;
} Side;

// These two need faces, which an optimised file lacks. The index of a corner wraps round.
Side area_side(const Aas *aas, uint32_t area, size_t index);
Vec3 face_corner(const Aas *aas, const AasFace *face, size_t index);

// 0 in solid.
uint32_t area_at(const Aas *aas, Vec3 point);

typedef VEC(uint32_t) AreaList;

// The list's count if it lacks the area.
static inline size_t area_list_find(const AreaList *list, uint32_t area)
{
    size_t index = 0;
    while (index < list->count && list->items[index] != area) index++;
    return index;
}

static inline bool area_list_has(const AreaList *list, uint32_t area)
{
    return area_list_find(list, area) < list->count;
}

// Appends the areas that a box may reach into; near a corner it can list one that it just misses.
void areas_meeting(Memory *memory, const Aas *aas, Box box, AreaList *found);

// For each cluster, the box round its areas. NULL if memory ran out.
const Box *cluster_bounds(Arena *arena, const Aas *aas);

#endif
