// Each clusterportal brush is matched with the areas that it made, and works if one of those is
// still a portal. Causes are then found in two passes, because a portal may be dropped only as a
// result of another.
#include "compile/maps/portals/portals.h"

#include "compile/maps/portals/portal_causes.h"

// Certainty
//
// Which verdicts on portals would hold however space were cut into areas.
//
// bspc cuts space differently from us. So it finds other jumps, and adds its own portals in other
// doorways. A *region* is a set of areas that is part of one cluster whatever it does:
// reachabilities that do not depend on the cuts join them, and none of them can become a portal.
//
// A portal with only one region round it is dropped for certain. It then joins that region, which
// may settle the next portal.

#define PLAIN_TRAVEL                                                                         \
    (TRAVEL_BIT(TRAVEL_WALK) | TRAVEL_BIT(TRAVEL_CROUCH) | TRAVEL_BIT(TRAVEL_BARRIER_JUMP) | \
     TRAVEL_BIT(TRAVEL_SWIM) | TRAVEL_BIT(TRAVEL_LADDER) | TRAVEL_BIT(TRAVEL_TELEPORT) |     \
     TRAVEL_BIT(TRAVEL_ELEVATOR))

#define WIDEST_PLAIN_FALL 16.0

enum {
    UNSTEERED_PAD_TIME = 250,
    MOST_JUNCTION_FLOORS = 2, // the crossing, and where the brush reaches into a side passage
    MOST_ROUNDS = 8,
};

typedef struct {
    const AreaGraph *graph;
    uint32_t *parents; // a forest of regions; 0 for an area that may be a portal
} Regions;

static bool is_plain(const AasReachability *reach)
{
    const Vec3 across = {reach->end.x - reach->start.x, reach->end.y - reach->start.y, 0};
    if (reach->type == TRAVEL_LEDGE) return vec3_length(across) <= WIDEST_PLAIN_FALL;
    if (reach->type == TRAVEL_JUMP_PAD) return reach->time <= UNSTEERED_PAD_TIME;
    return TRAVEL_BIT(reach->type) & PLAIN_TRAVEL;
}

static uint32_t region_of(const Regions *r, uint32_t area)
{
    while (r->parents[area] != area) area = r->parents[area] = r->parents[r->parents[area]];
    return area;
}

static void add_area(const Regions *r, uint32_t area)
{
    if (r->parents[area]) return;
    r->parents[area] = area;
    for (uint32_t i = 0; i < area_degree(r->graph, area); i++) {
        const AreaEdge edge = area_edge(r->graph, area, i);
        if (r->parents[edge.other] && is_plain(edge.reach))
            r->parents[region_of(r, area)] = region_of(r, edge.other);
    }
}

static bool has_one_region_round_it(const Regions *r, const AreaList *areas)
{
    uint32_t only = 0;
    for (size_t i = 0; i < areas->count; i++) {
        for (uint32_t j = 0; j < area_degree(r->graph, areas->items[i]); j++) {
            const uint32_t other = area_edge(r->graph, areas->items[i], j).other;
            if (area_list_has(areas, other)) continue;
            if (!r->parents[other] || (only && only != region_of(r, other))) return false;
            only = region_of(r, other);
        }
    }
    return true;
}

// Marks all that reachabilities of any kind join to `start`, and returns how many areas are new.
static size_t flood(Memory *memory, const AreaGraph *graph, uint32_t start, bool *is_seen)
{
    if (is_seen[start]) return 0;
    AreaList found = {0};
    is_seen[start] = true;
    VEC_PUSH(memory, &found, start);
    for (size_t i = 0; i < found.count; i++) {
        for (uint32_t j = 0; j < area_degree(graph, found.items[i]); j++) {
            const uint32_t other = area_edge(graph, found.items[i], j).other;
            if (!is_seen[other]) VEC_PUSH(memory, &found, other);
            is_seen[other] = true;
        }
    }
    const size_t count = found.count;
    VEC_FREE(memory, &found);
    return count;
}

// Whether it is a plain crossing, and the only thing that joins three parts of the map. An area
// alone is no part: it may be a sliver that bspc does not make.
static bool is_junction(Memory *memory, const AreaGraph *graph, const AreaList *areas)
{
    bool *is_seen = memory_zeroed(memory, graph->aas->area_count, sizeof *is_seen);
    if (!is_seen) return false;
    size_t floors = 0;
    size_t parts = 0;
    for (size_t i = 0; i < areas->count; i++) is_seen[areas->items[i]] = true;
    for (size_t i = 0; i < areas->count; i++) {
        const uint32_t degree = area_degree(graph, areas->items[i]);
        floors += degree > 0;
        for (uint32_t j = 0; j < degree; j++)
            parts += flood(memory, graph, area_edge(graph, areas->items[i], j).other, is_seen) > 1;
    }
    memory_free(memory, is_seen);
    return parts >= 3 && floors <= MOST_JUNCTION_FLOORS;
}

// The verdicts that do not depend on another portal's.
static bool is_certain_alone(Memory *memory, const AreaGraph *graph, const PortalVerdict *verdict,
                             const AreaList *areas)
{
    if (portal_works(verdict)) return !verdict->needs_automatic;
    return verdict->cause == PORTAL_IS_HATCH ||
           (verdict->cause == PORTAL_HAS_THIRD_CLUSTER && is_junction(memory, graph, areas));
}

static void add_dropped(const Regions *r, const PortalVerdict *verdict, const AreaList *areas)
{
    for (size_t i = 0; verdict->is_certain && !portal_works(verdict) && i < areas->count; i++)
        add_area(r, areas->items[i]);
}

// Sets `is_certain` in each verdict. `areas` has the areas of each.
static void portals_find_certain(Memory *memory, const AreaGraph *graph, PortalVerdict *verdicts,
                                 const AreaList *areas, size_t count)
{
    const Aas *aas = graph->aas;
    const Regions r = {.graph = graph,
                       .parents = memory_zeroed(memory, aas->area_count, sizeof(uint32_t))};
    if (!r.parents) return;
    for (uint32_t i = 1; i < aas->area_count; i++) {
        if (!area_is_candidate(&aas->areas[i]) && !(aas->areas[i].contents & AREA_ROUTEPORTAL))
            add_area(&r, i);
    }
    for (size_t i = 0; i < count; i++) {
        verdicts[i].is_certain = is_certain_alone(memory, graph, &verdicts[i], &areas[i]);
        add_dropped(&r, &verdicts[i], &areas[i]);
    }
    for (size_t turn = 0; turn < MOST_ROUNDS * count; turn++) {
        const size_t i = turn % count;
        if (verdicts[i].is_certain || portal_works(&verdicts[i])) continue;
        verdicts[i].is_certain = has_one_region_round_it(&r, &areas[i]);
        add_dropped(&r, &verdicts[i], &areas[i]);
    }
    memory_free(memory, r.parents);
}

// Verdicts

enum { LONGEST_CHAIN_OF_BLAME = 4 };

// bspc expands a brush by the player's box, so its areas are those with their centre in that.
void portal_list_areas(Memory *memory, const Aas *aas, const Body *body, AreaList *areas)
{
    const Box reach = box_grown(body->hull.bounds, -STANDING_BOX.low.z + STANDING_BOX.high.z);
    areas->count = 0;
    areas_meeting(memory, aas, reach, areas);
    size_t count = 0;
    for (size_t i = 0; i < areas->count; i++) {
        const AasArea *area = &aas->areas[areas->items[i]];
        if (area_is_drawn_candidate(area) &&
            hull_meets(&body->hull, box_moved(STANDING_BOX, area->centre), -1))
            areas->items[count++] = areas->items[i];
    }
    areas->count = count;
}

static void claim_areas(Memory *memory, const Aas *aas, const PortalVerdict **owners,
                        const PortalVerdict *verdict, AreaList *areas)
{
    portal_list_areas(memory, aas, verdict->body, areas);
    size_t count = 0;
    for (size_t i = 0; i < areas->count; i++) {
        if (owners[areas->items[i]] != verdict) areas->items[count++] = areas->items[i];
        owners[areas->items[i]] = verdict;
    }
    areas->count = count;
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
    const PortalVerdict **owners =
        ARENA_ARRAY(arena, const PortalVerdict *, graph->aas->area_count);
    if (count == 0 || !verdicts || !areas || !owners) return (PortalVerdicts){0};

    for (size_t i = 0, next = 0; i < space->body_count; i++) {
        if (!(space->bodies[i].matter & MATTER_CLUSTERPORTAL)) continue;
        verdicts[next].body = &space->bodies[i];
        claim_areas(arena->memory, graph->aas, owners, &verdicts[next], &areas[next]);
        verdicts[next] = judge(graph->aas, &space->bodies[i], &areas[next]);
        next++;
    }
    PortalCauses causes = {.arena = arena, .space = space, .graph = graph, .owners = owners};
    for (size_t i = 0; i < count; i++) portal_find_cause(&causes, &verdicts[i], &areas[i]);
    for (size_t i = 0; i < LONGEST_CHAIN_OF_BLAME * count; i++)
        portal_pass_blame(&causes, &verdicts[i % count], &areas[i % count]);
    portals_find_certain(arena->memory, graph, verdicts, areas, count);
    for (size_t i = 0; i < count; i++) VEC_FREE(arena->memory, &areas[i]);
    return (PortalVerdicts){verdicts, count};
}
