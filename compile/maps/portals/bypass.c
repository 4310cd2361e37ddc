// Dijkstra's algorithm over the areas, from all those on one side of the portal to the nearest on
// the other. The cost is the distance travelled.
#include "compile/maps/portals/bypass.h"

#include "base/min_heap.h"

#define LAST_RESORT_COST 1e6

typedef struct {
    double cost;
    Vec3 at;
    uint32_t from, edge; // the area before, which is 0 at a start, and its edge to here
    bool is_reached;
    const BypassEnd *goal;
} Visit;

typedef struct {
    const AreaGraph *graph;
    Memory *memory;
    TravelSet travel, last_resort;
    const bool *is_closed;
    Visit *visits;
    MinHeap open;
} Search;

static void offer(Search *s, uint32_t area, Visit visit)
{
    Visit *known = &s->visits[area];
    if (s->is_closed[area] || (known->is_reached && known->cost <= visit.cost)) return;
    visit.is_reached = true;
    visit.goal = known->goal;
    *known = visit;
    heap_push(s->memory, &s->open, visit.cost, area);
}

static void expand(Search *s, uint32_t area)
{
    const Visit here = s->visits[area];
    for (uint32_t i = 0; i < area_degree(s->graph, area); i++) {
        const AreaEdge edge = area_edge(s->graph, area, i);
        const TravelSet type = TRAVEL_BIT(edge.reach->type);
        if (!(s->travel & type) || edge.other == 0) continue;
        const double cost =
            here.cost + 1 + vec3_distance(here.at, edge.near) +
            (s->last_resort & type ? LAST_RESORT_COST : vec3_distance(edge.near, edge.far));
        offer(s, edge.other, (Visit){.cost = cost, .at = edge.far, .from = area, .edge = i});
    }
}

// The goal's area, or 0.
static uint32_t search(Search *s, const BypassEnds *ends)
{
    for (size_t i = 0; i < ends->sides[1].count; i++)
        s->visits[ends->sides[1].items[i].area].goal = &ends->sides[1].items[i];
    for (size_t i = 0; i < ends->sides[0].count; i++) {
        const BypassEnd *start = &ends->sides[0].items[i];
        offer(s, start->area, (Visit){.at = start->at});
    }
    while (s->open.count > 0) {
        const HeapEntry next = heap_pop(&s->open);
        if (next.key > s->visits[next.item].cost) continue;
        if (s->visits[next.item].goal) return next.item;
        expand(s, next.item);
    }
    return 0;
}

static Bypass trace_back(Arena *arena, const Search *s, uint32_t goal)
{
    size_t count = 0;
    uint32_t area = goal;
    for (; s->visits[area].from != 0; area = s->visits[area].from) count++;
    AreaEdge *edges = ARENA_ARRAY(arena, AreaEdge, count);
    if (!edges) return (Bypass){0};
    const Bypass way = {.edges = edges,
                        .edge_count = count,
                        .start = s->visits[area].at,
                        .end = s->visits[goal].goal->at,
                        .is_found = true};
    for (area = goal; count > 0; area = s->visits[area].from)
        edges[--count] = area_edge(s->graph, s->visits[area].from, s->visits[area].edge);
    return way;
}

Bypass bypass_find(Arena *arena, const AreaGraph *graph, const BypassEnds *ends, TravelSet travel,
                   TravelSet last_resort, const bool *is_closed)
{
    Search s = {.graph = graph,
                .memory = arena->memory,
                .travel = travel,
                .last_resort = last_resort,
                .is_closed = is_closed,
                .visits = memory_zeroed(arena->memory, graph->aas->area_count, sizeof(Visit))};
    const uint32_t goal = s.visits ? search(&s, ends) : 0;
    const Bypass way = goal ? trace_back(arena, &s, goal) : (Bypass){0};
    memory_free(s.memory, s.visits);
    VEC_FREE(s.memory, &s.open);
    return way;
}
