// Each clusterportal brush is matched with the areas that it made, and works if one of those is
// still a portal. Causes are then found in two passes, because a portal may be dropped only as a
// result of another.
#include "compile/maps/portals/portals.h"

#include "compile/maps/portals/portal_causes.h"
#include "compile/maps/portals/portal_certainty.h"

enum { LONGEST_CHAIN_OF_BLAME = 4 };

typedef struct {
    Arena *arena;
    const MapSpace *space;
    const AreaGraph *graph;
    const PortalVerdict **owners;
} Judge;

// bspc expands a brush by the player's box, so its areas are those with their centre in that.
static void list_areas(const Judge *j, const PortalVerdict *verdict, AreaList *areas)
{
    const Body *body = verdict->body;
    const Aas *aas = j->graph->aas;
    const Box reach = box_grown(body->hull.bounds, -STANDING_BOX.low.z + STANDING_BOX.high.z);
    AreaList near = {0};
    areas_meeting(j->arena->memory, aas, reach, &near);
    for (size_t i = 0; i < near.count; i++) {
        const uint32_t number = near.items[i];
        const AasArea *area = &aas->areas[number];
        if (!area_is_drawn_candidate(area) || j->owners[number] == verdict ||
            !hull_meets(&body->hull, box_moved(STANDING_BOX, area->centre), -1))
            continue;
        j->owners[number] = verdict;
        VEC_PUSH(j->arena->memory, areas, number);
    }
    VEC_FREE(j->arena->memory, &near);
}

static void add_cluster(PortalVerdict *verdict, uint32_t cluster)
{
    for (size_t i = 0; i < verdict->cluster_count; i++) {
        if (verdict->clusters[i] == cluster) return;
    }
    if (verdict->cluster_count < COUNT_OF(verdict->clusters))
        verdict->clusters[verdict->cluster_count++] = cluster;
}

static PortalVerdict judge(const Aas *aas, const Body *body, const AreaList *areas)
{
    PortalVerdict verdict = {
        .body = body, .area_count = (uint32_t)areas->count, .at = box_centre(body->hull.bounds)};
    for (size_t i = 0; i < areas->count; i++) {
        const int32_t cluster = aas->areas[areas->items[i]].cluster;
        if (cluster >= 0) continue;
        verdict.portal_area_count++;
        add_cluster(&verdict, aas->portals[-cluster].clusters[0]);
        add_cluster(&verdict, aas->portals[-cluster].clusters[1]);
    }
    return verdict;
}

PortalVerdicts portals_judge(Arena *arena, const MapSpace *space, const AreaGraph *graph)
{
    size_t count = 0;
    for (size_t i = 0; i < space->body_count; i++)
        count += (space->bodies[i].matter & MATTER_CLUSTERPORTAL) != 0;
    PortalVerdict *verdicts = ARENA_ARRAY(arena, PortalVerdict, count);
    AreaList *areas = ARENA_ARRAY(arena, AreaList, count);
    const Judge j = {.arena = arena,
                     .space = space,
                     .graph = graph,
                     .owners = ARENA_ARRAY(arena, const PortalVerdict *, graph->aas->area_count)};
    if (count == 0 || !verdicts || !areas || !j.owners) return (PortalVerdicts){0};

    for (size_t i = 0, next = 0; i < space->body_count; i++) {
        if (!(space->bodies[i].matter & MATTER_CLUSTERPORTAL)) continue;
        verdicts[next].body = &space->bodies[i];
        list_areas(&j, &verdicts[next], &areas[next]);
        verdicts[next] = judge(graph->aas, &space->bodies[i], &areas[next]);
        next++;
    }
    PortalCauses causes = {.arena = arena, .space = space, .graph = graph, .owners = j.owners};
    for (size_t i = 0; i < count; i++) portal_find_cause(&causes, &verdicts[i], &areas[i]);
    for (size_t i = 0; i < LONGEST_CHAIN_OF_BLAME * count; i++)
        portal_pass_blame(&causes, &verdicts[i % count], &areas[i % count]);
    portals_find_certain(arena->memory, graph, verdicts, areas, count);
    for (size_t i = 0; i < count; i++) VEC_FREE(arena->memory, &areas[i]);
    return (PortalVerdicts){verdicts, count};
}
