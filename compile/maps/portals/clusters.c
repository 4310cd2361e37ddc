// bspc floods all clusters again each time that it drops a portal. Here the clusters are a
// union-find forest, so a dropped candidate only has to be joined to its neighbours. Candidates are
// dropped one at a time and in bspc's order, because that order decides which survive.
#include "compile/maps/portals/clusters.h"

#include "base/limits.h"

#define NO_CLUSTER UINT32_MAX

typedef struct {
    const AreaGraph *graph;
    TravelSet travel;
    uint8_t *fates;
    uint32_t *parents; // a forest of clusters
    uint32_t *ranks;   // at a root: its lowest area with reachabilities, which gives the clusters
                       // their order
    uint32_t *waiting; // the candidates that still stand, in order
    size_t waiting_count;
} Clusterer;

static uint32_t root_of(const Clusterer *c, uint32_t area)
{
    while (c->parents[area] != area) area = c->parents[area] = c->parents[c->parents[area]];
    return area;
}

static bool counts(const Clusterer *c, AreaEdge edge)
{
    return (c->travel & TRAVEL_BIT(edge.reach->type)) && edge.other != 0 &&
           c->fates[edge.other] != FATE_PORTAL;
}

static void join_neighbours(const Clusterer *c, uint32_t area)
{
    for (uint32_t i = 0; i < area_degree(c->graph, area); i++) {
        const AreaEdge edge = area_edge(c->graph, area, i);
        if (!counts(c, edge)) continue;
        const uint32_t a = root_of(c, area);
        const uint32_t b = root_of(c, edge.other);
        const bool keeps_a = c->ranks[a] <= c->ranks[b];
        c->parents[keeps_a ? b : a] = keeps_a ? a : b;
    }
}

// The ranks of the first three clusters that have a reachability into an area.
typedef struct {
    uint32_t ranks[3];
} Entrances;

static Entrances entrances_of(const Clusterer *c, uint32_t area)
{
    Entrances found = {{NO_CLUSTER, NO_CLUSTER, NO_CLUSTER}};
    const AreaGraph *graph = c->graph;
    for (uint32_t i = graph->first_in[area]; i < graph->first_in[area + 1]; i++) {
        const uint32_t from = graph->sources[graph->incoming[i]];
        const TravelType type = graph->aas->reachabilities[graph->incoming[i]].type;
        if (!(c->travel & TRAVEL_BIT(type)) || c->fates[from] == FATE_PORTAL) continue;
        uint32_t rank = c->ranks[root_of(c, from)];
        for (size_t place = 0; place < 3 && rank != found.ranks[place]; place++) {
            if (rank > found.ranks[place]) continue;
            const uint32_t displaced = found.ranks[place];
            found.ranks[place] = rank;
            rank = displaced;
        }
    }
    return found;
}

// bspc meets a third cluster while it floods them in order, and counts too few only afterwards.
static bool drop_one(Clusterer *c)
{
    size_t dropped = c->waiting_count;
    uint32_t earliest_third = NO_CLUSTER;
    for (size_t i = 0; i < c->waiting_count; i++) {
        const Entrances entrances = entrances_of(c, c->waiting[i]);
        const bool is_first_short = entrances.ranks[1] == NO_CLUSTER && dropped == c->waiting_count;
        if (entrances.ranks[2] < earliest_third || is_first_short) dropped = i;
        if (entrances.ranks[2] < earliest_third) earliest_third = entrances.ranks[2];
    }
    if (dropped == c->waiting_count) return false;
    const uint32_t area = c->waiting[dropped];
    c->fates[area] = earliest_third == NO_CLUSTER ? FATE_TOO_FEW_CLUSTERS : FATE_THIRD_CLUSTER;
    memmove(&c->waiting[dropped], &c->waiting[dropped + 1],
            (--c->waiting_count - dropped) * sizeof *c->waiting);
    join_neighbours(c, area);
    return true;
}

static void list_candidates(Clusterer *c, bool omits_automatic)
{
    const Aas *aas = c->graph->aas;
    for (uint32_t i = 1; i < aas->area_count; i++) {
        const AasArea *area = &aas->areas[i];
        c->parents[i] = i;
        c->ranks[i] = area->reachability_count > 0 ? i : NO_CLUSTER;
        if (!(omits_automatic ? area_is_drawn_candidate(area) : area_is_candidate(area))) continue;
        c->fates[i] = area_degree(c->graph, i) > 0 ? FATE_PORTAL : FATE_TOO_FEW_CLUSTERS;
        if (c->fates[i] == FATE_PORTAL) c->waiting[c->waiting_count++] = i;
    }
}

// A cluster's root is its lowest area with reachabilities, so that is numbered before any member
// needs it.
static uint32_t number_clusters(const Clusterer *c, uint32_t *clusters)
{
    const uint32_t area_count = c->graph->aas->area_count;
    uint32_t count = 0;
    for (uint32_t i = 1; i < area_count; i++) {
        if (c->fates[i] != FATE_PORTAL && c->parents[i] == i && c->ranks[i] == i)
            clusters[i] = ++count;
    }
    for (uint32_t i = 1; i < area_count; i++) clusters[i] = clusters[root_of(c, i)];
    return count;
}

bool cluster_areas(Arena *arena, const AreaGraph *graph, ClusterRules rules, Clustering *result)
{
    const uint32_t count = graph->aas->area_count;
    Arena scratch = {.memory = arena->memory};
    Clusterer c = {.graph = graph,
                   .travel = rules.travel,
                   .fates = ARENA_ARRAY(arena, uint8_t, count),
                   .parents = ARENA_ARRAY(&scratch, uint32_t, count),
                   .ranks = ARENA_ARRAY(&scratch, uint32_t, count),
                   .waiting = ARENA_ARRAY(&scratch, uint32_t, count)};
    uint32_t *clusters = ARENA_ARRAY(arena, uint32_t, count);
    bool is_done = c.fates && c.parents && c.ranks && c.waiting && clusters;
    if (is_done) list_candidates(&c, rules.omits_automatic);
    is_done = is_done && c.waiting_count <= LIMIT_PORTAL_CANDIDATES;
    for (uint32_t i = 1; is_done && i < count; i++) {
        if (c.fates[i] != FATE_PORTAL) join_neighbours(&c, i);
    }
    while (is_done && drop_one(&c)) continue;
    if (is_done)
        *result = (Clustering){
            .fates = c.fates, .clusters = clusters, .cluster_count = number_clusters(&c, clusters)};
    arena_free(&scratch);
    return is_done;
}

// Storing them in the form of an .aas

static void list_portals(Aas *aas, const Membership *memberships)
{
    aas->portal_count = 1;
    for (uint32_t i = 1; i < aas->area_count; i++) {
        const uint32_t *clusters = memberships[i].clusters;
        aas->areas[i].cluster = (int32_t)clusters[0];
        aas->areas[i].index_in_cluster = 0;
        if (!membership_is_portal(memberships[i])) {
            aas->areas[i].contents &= ~(uint32_t)AREA_CLUSTERPORTAL;
            continue;
        }
        aas->areas[i].cluster = -(int32_t)aas->portal_count;
        aas->portals[aas->portal_count++] =
            (AasPortal){.area = i, .clusters = {clusters[0], clusters[1]}};
        aas->clusters[clusters[0]].portal_count++;
        aas->clusters[clusters[1]].portal_count++;
    }
}

static void index_portals(Aas *aas)
{
    aas->portal_index_count = 0;
    for (size_t i = 1; i < aas->cluster_count; i++) {
        aas->clusters[i].first_portal = aas->portal_index_count;
        aas->portal_index_count += aas->clusters[i].portal_count;
        aas->clusters[i].portal_count = 0;
    }
    for (uint32_t i = 1; i < aas->portal_count; i++) {
        for (size_t side = 0; side < 2; side++) {
            AasCluster *cluster = &aas->clusters[aas->portals[i].clusters[side]];
            aas->portal_index[cluster->first_portal + cluster->portal_count++] = i;
        }
    }
}

// The game keeps travel times only for the areas with reachabilities, so those come first in each
// cluster.
static void number_members(Aas *aas, bool has_reachabilities)
{
    for (size_t i = 1; i < aas->area_count; i++) {
        AasArea *area = &aas->areas[i];
        if (area->cluster > 0 && (area->reachability_count > 0) == has_reachabilities)
            area->index_in_cluster = aas->clusters[area->cluster].area_count++;
    }
    for (size_t i = 1; i < aas->portal_count; i++) {
        AasPortal *portal = &aas->portals[i];
        if ((aas->areas[portal->area].reachability_count > 0) != has_reachabilities) continue;
        for (size_t side = 0; side < 2; side++)
            portal->indexes_in_clusters[side] = aas->clusters[portal->clusters[side]].area_count++;
    }
    for (size_t i = 1; has_reachabilities && i < aas->cluster_count; i++)
        aas->clusters[i].reachable_area_count = aas->clusters[i].area_count;
}

bool clusters_store(Arena *arena, Aas *aas, const Membership *memberships, uint32_t cluster_count)
{
    size_t portal_count = 0;
    for (size_t i = 1; i < aas->area_count; i++)
        portal_count += membership_is_portal(memberships[i]);
    aas->cluster_count = cluster_count + 1;
    aas->clusters = ARENA_ARRAY(arena, AasCluster, aas->cluster_count);
    aas->portals = ARENA_ARRAY(arena, AasPortal, portal_count + 1);
    aas->portal_index = ARENA_ARRAY(arena, uint32_t, 2 * portal_count);
    if (!aas->clusters || !aas->portals || !aas->portal_index) return false;
    list_portals(aas, memberships);
    index_portals(aas);
    number_members(aas, true);
    number_members(aas, false);
    return true;
}

static Membership membership_in(const AreaGraph *graph, const Clustering *clustering, uint32_t area)
{
    if (clustering->fates[area] != FATE_PORTAL) return (Membership){{clustering->clusters[area]}};
    Membership portal = {{0}};
    for (uint32_t i = graph->first_in[area]; i < graph->first_in[area + 1]; i++) {
        const uint32_t cluster = clustering->clusters[graph->sources[graph->incoming[i]]];
        if (cluster == 0) continue;
        if (cluster > portal.clusters[1]) portal.clusters[1] = cluster;
        if (cluster < portal.clusters[0] || !portal.clusters[0]) portal.clusters[0] = cluster;
    }
    return portal;
}

bool areas_store_clusters(Arena *arena, Aas *aas)
{
    Arena scratch = {.memory = arena->memory};
    AreaGraph graph;
    Clustering clustering;
    Membership *memberships = ARENA_ARRAY(&scratch, Membership, aas->area_count);
    bool is_done =
        memberships && area_graph_build(&scratch, aas, &graph) &&
        cluster_areas(&scratch, &graph, (ClusterRules){.travel = ALL_TRAVEL}, &clustering);
    for (uint32_t i = 1; is_done && i < aas->area_count; i++)
        memberships[i] = membership_in(&graph, &clustering, i);
    is_done = is_done && clusters_store(arena, aas, memberships, clustering.cluster_count);
    arena_free(&scratch);
    return is_done;
}

// Reading them

Membership area_membership(const Aas *aas, uint32_t area)
{
    const int32_t cluster = aas->areas[area].cluster;
    if (cluster >= 0) return (Membership){{(uint32_t)cluster}};
    return (Membership){{aas->portals[-cluster].clusters[0], aas->portals[-cluster].clusters[1]}};
}

uint32_t largest_cluster_size(const Aas *aas)
{
    uint32_t largest = 0;
    for (size_t i = 1; i < aas->cluster_count; i++) {
        if (aas->clusters[i].area_count > largest) largest = aas->clusters[i].area_count;
    }
    return largest;
}

size_t dividing_portal_count(const Aas *aas)
{
    size_t count = 0;
    for (size_t i = 1; i < aas->area_count; i++) count += area_is_dividing_portal(&aas->areas[i]);
    return count;
}
