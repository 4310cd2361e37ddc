#include "compile/maps/areas/area_clusters.h"

static AasPortal portal_at(const AreaGraph *graph, const Clustering *clustering, uint32_t area)
{
    AasPortal portal = {.area = area};
    for (uint32_t i = graph->first_in[area]; i < graph->first_in[area + 1]; i++) {
        const uint32_t cluster = clustering->clusters[graph->sources[graph->incoming[i]]];
        if (cluster == 0) continue;
        if (cluster > portal.clusters[1]) portal.clusters[1] = cluster;
        if (cluster < portal.clusters[0] || !portal.clusters[0]) portal.clusters[0] = cluster;
    }
    return portal;
}

static void list_portals(Aas *aas, const AreaGraph *graph, const Clustering *clustering)
{
    aas->portal_count = 1;
    for (uint32_t i = 1; i < aas->area_count; i++) {
        aas->areas[i].cluster = (int32_t)clustering->clusters[i];
        if (clustering->fates[i] != FATE_PORTAL) {
            aas->areas[i].contents &= ~(uint32_t)AREA_CLUSTERPORTAL;
            continue;
        }
        const AasPortal portal = portal_at(graph, clustering, i);
        aas->areas[i].cluster = -(int32_t)aas->portal_count;
        aas->portals[aas->portal_count++] = portal;
        aas->clusters[portal.clusters[0]].portal_count++;
        aas->clusters[portal.clusters[1]].portal_count++;
    }
}

static void index_portals(Aas *aas)
{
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

// The game keeps travel times only for the areas with links, so those come first in each cluster.
static void number_members(Aas *aas, bool has_links)
{
    for (size_t i = 1; i < aas->area_count; i++) {
        AasArea *area = &aas->areas[i];
        if (area->cluster > 0 && (area->link_count > 0) == has_links)
            area->index_in_cluster = aas->clusters[area->cluster].area_count++;
    }
    for (size_t i = 1; i < aas->portal_count; i++) {
        AasPortal *portal = &aas->portals[i];
        if ((aas->areas[portal->area].link_count > 0) != has_links) continue;
        for (size_t side = 0; side < 2; side++)
            portal->indexes_in_clusters[side] = aas->clusters[portal->clusters[side]].area_count++;
    }
    for (size_t i = 1; has_links && i < aas->cluster_count; i++)
        aas->clusters[i].linked_area_count = aas->clusters[i].area_count;
}

static bool store(Arena *arena, Aas *aas, const AreaGraph *graph, const Clustering *clustering)
{
    size_t portal_count = 0;
    for (size_t i = 1; i < aas->area_count; i++)
        portal_count += clustering->fates[i] == FATE_PORTAL;
    aas->cluster_count = clustering->cluster_count + 1;
    aas->clusters = ARENA_ARRAY(arena, AasCluster, aas->cluster_count);
    aas->portals = ARENA_ARRAY(arena, AasPortal, portal_count + 1);
    aas->portal_index = ARENA_ARRAY(arena, uint32_t, 2 * portal_count);
    if (!aas->clusters || !aas->portals || !aas->portal_index) return false;
    list_portals(aas, graph, clustering);
    index_portals(aas);
    number_members(aas, true);
    number_members(aas, false);
    return true;
}

bool areas_store_clusters(Arena *arena, Aas *aas)
{
    Arena scratch = {.memory = arena->memory};
    AreaGraph graph;
    Clustering clustering;
    const bool is_done =
        area_graph_build(&scratch, aas, &graph) &&
        cluster_areas(&scratch, &graph, (ClusterRules){.travel = ALL_TRAVEL}, &clustering) &&
        store(arena, aas, &graph, &clustering);
    arena_free(&scratch);
    return is_done;
}
