// Which candidates for a portal survive, decided from the reachabilities alone as bspc decides it.
//
// Clusters are the groups of other areas that reachabilities join, in either direction. A portal
// needs reachabilities into it from exactly two. One that fails becomes an ordinary area, which may
// join clusters and so fail the next.
#ifndef COMPILE_MAPS_PORTALS_CLUSTERS_H
#define COMPILE_MAPS_PORTALS_CLUSTERS_H

#include "compile/maps/area_graph.h"

typedef enum {
    FATE_ORDINARY, // it was no candidate
    FATE_PORTAL,
    FATE_TOO_FEW_CLUSTERS,
    FATE_THIRD_CLUSTER,
} AreaFate;

typedef struct {
    TravelSet travel;     // the reachabilities that count
    bool omits_automatic; // only the mapper's own brushes give candidates
} ClusterRules;

typedef struct {
    const uint8_t *fates;     // an AreaFate for each area
    const uint32_t *clusters; // by area, from 1 in bspc's order; 0 for a portal or an isolated area
    uint32_t cluster_count;
} Clustering;

static inline bool area_is_candidate(const AasArea *area)
{
    return area->contents & (AREA_VIEWPORTAL | AREA_CLUSTERPORTAL);
}

static inline bool area_is_drawn_candidate(const AasArea *area)
{
    return area_is_candidate(area) && !(area->contents & AREA_ROUTEPORTAL);
}

// False if memory ran out, or there are too many candidates.
bool cluster_areas(Arena *arena, const AreaGraph *graph, ClusterRules rules, Clustering *result);

// Fills in the portals and clusters of areas that have their reachabilities. It fails in the same
// ways.
bool areas_store_clusters(Arena *arena, Aas *aas);

#endif
