// Which candidates for a portal survive, decided from the reachabilities alone as bspc decides it.
//
// Clusters are the groups of other areas that reachabilities join, in either direction. A portal
// needs reachabilities into it from exactly two. One that fails becomes an ordinary area, which may
// join clusters and so fail the next.
#ifndef COMPILE_MAPS_PORTALS_CLUSTERS_H
#define COMPILE_MAPS_PORTALS_CLUSTERS_H

#include "compile/maps/area_graph.h"

enum { LARGEST_GOOD_CLUSTER = 500 }; // in areas, by the mapping guide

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

// A portal that nobody drew, and that bspc's rule put in a doorway.
static inline bool area_is_doorway_portal(const AasArea *area)
{
    return area->cluster < 0 && area->contents & AREA_CLUSTERPORTAL &&
           area->contents & AREA_ROUTEPORTAL;
}

// A portal that muster added to divide a large cluster. All others have AREA_CLUSTERPORTAL.
static inline bool area_is_dividing_portal(const AasArea *area)
{
    return area->cluster < 0 && !(area->contents & AREA_CLUSTERPORTAL);
}

// False if memory ran out, or there are too many candidates.
bool cluster_areas(Arena *arena, const AreaGraph *graph, ClusterRules rules, Clustering *result);

// Fills in the portals and clusters of areas that have their reachabilities. It fails in the same
// ways.
bool areas_store_clusters(Arena *arena, Aas *aas);

// The cluster of an area and 0, or the front and back clusters of a portal.
typedef struct {
    uint32_t clusters[2];
} Membership;

static inline bool membership_is_portal(Membership membership)
{
    return membership.clusters[1] != 0;
}

static inline bool membership_has(Membership membership, uint32_t cluster)
{
    return membership.clusters[0] == cluster || membership.clusters[1] == cluster;
}

// Replaces the portals and clusters with these, which are by area. False if memory ran out.
bool clusters_store(Arena *arena, Aas *aas, const Membership *memberships, uint32_t cluster_count);

Membership area_membership(const Aas *aas, uint32_t area);

uint32_t largest_cluster_size(const Aas *aas);
size_t dividing_portal_count(const Aas *aas);

#endif
