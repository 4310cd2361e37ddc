#include "runtime/terrain/path_search.h"

#include <stdlib.h>

#define SETTLED UINT32_MAX

// Some ten million cells. Nothing further is searched, so that no sum overflows.
enum { FARTHEST = 1 << 30 };

// Searching

bool portal_search_start(PortalSearch *search, Arena *arena, const RegionGraph *graph,
                         Landmarks landmarks)
{
    const size_t count = graph->portal_count;
    *search = (PortalSearch){
        .graph = graph, .landmarks = landmarks, .visits = ARENA_ARRAY(arena, PortalVisit, count)};
    return search->visits && nav_queue_start(&search->queue, arena, count + graph->cost_count);
}

static void begin(PortalSearch *search, const LandmarkCosts *aim)
{
    if (++search->search == 0) {
        memset(search->visits, 0, search->graph->portal_count * sizeof *search->visits);
        search->search = 1;
    }
    search->aim = aim;
    nav_queue_clear(&search->queue);
}

// The least that is left from a portal to the aim.
static uint32_t bound_of(const PortalSearch *search, uint32_t portal)
{
    if (!search->aim) return 0;
    const LandmarkCosts *here = &search->landmarks.costs[portal];
    int32_t most = 0;
    for (size_t i = 0; i < PATHFINDER_LANDMARKS; i++) {
        const int32_t difference = abs(here->from[i] - search->aim->from[i]);
        if (difference > most) most = difference;
    }
    return (uint32_t)most;
}

// A bound changes by no more than the cost of a move, so keys stay within the queue's span.
static void offer(PortalSearch *search, uint32_t portal, uint32_t cost, uint32_t next)
{
    PortalVisit *visit = &search->visits[portal];
    const bool is_known = visit->search == search->search;
    if (cost >= FARTHEST || (is_known && (cost >= visit->cost || visit->bound == SETTLED))) return;
    const uint32_t bound = is_known ? visit->bound : bound_of(search, portal);
    *visit = (PortalVisit){search->search, cost, bound, next};
    nav_queue_add(&search->queue, portal, cost + bound);
}

static const uint16_t *costs_from(const RegionGraph *graph, const Portal *portal, size_t side)
{
    const Region *region = &graph->regions[portal->regions[side]];
    return &graph->costs[region->first_cost + portal->gates[side] * region->gate_count];
}

static bool has_offers(const PortalSearch *search)
{
    return search->queue.taken < search->queue.added;
}

// Returns the portal of the best offer, which a better one may have settled already.
static uint32_t settle_next(PortalSearch *search)
{
    const RegionGraph *graph = search->graph;
    const uint32_t settled = nav_queue_take(&search->queue);
    const Portal *portal = &graph->portals[settled];
    const uint32_t cost = search->visits[settled].cost;
    if (search->visits[settled].bound == SETTLED) return settled;
    search->visits[settled].bound = SETTLED;
    for (size_t side = 0; side < 2; side++) {
        const Gate *gates = gates_of(graph, portal->regions[side]);
        const uint16_t *costs = costs_from(graph, portal, side);
        for (size_t i = 0; i < graph->regions[portal->regions[side]].gate_count; i++) {
            if (costs[i] != NO_WAY) offer(search, gates[i].portal, cost + costs[i], settled);
        }
    }
    return settled;
}

// Landmarks

// Each island's first portal is its first landmark. `farthest` gets that for each island.
static void find_islands(PortalSearch *search, uint32_t *farthest)
{
    begin(search, NULL);
    for (uint32_t first = 0; first < search->graph->portal_count; first++) {
        if (search->visits[first].search == search->search) continue;
        farthest[first] = first;
        search->queue.key = 0;
        offer(search, first, 0, NO_PORTAL);
        while (has_offers(search)) search->landmarks.islands[settle_next(search)] = first;
    }
}

static void search_from_farthest(PortalSearch *search, const uint32_t *farthest)
{
    begin(search, NULL);
    for (uint32_t i = 0; i < search->graph->portal_count; i++) {
        if (search->landmarks.islands[i] == i) offer(search, farthest[i], 0, NO_PORTAL);
    }
    while (has_offers(search)) settle_next(search);
}

static int32_t nearest_landmark(const LandmarkCosts *costs, size_t last)
{
    int32_t least = costs->from[0];
    for (size_t i = 1; i <= last; i++) least = costs->from[i] < least ? costs->from[i] : least;
    return least;
}

// Keeps the last search's costs, and finds the portal of each island that is now the farthest from
// any landmark.
static void add_landmark(PortalSearch *search, size_t number, uint32_t *farthest)
{
    LandmarkCosts *landmarks = search->landmarks.costs;
    for (uint32_t i = 0; i < search->graph->portal_count; i++) {
        const PortalVisit *visit = &search->visits[i];
        landmarks[i].from[number] =
            visit->search == search->search ? (int32_t)visit->cost : FARTHEST;
        uint32_t *best = &farthest[search->landmarks.islands[i]];
        if (search->landmarks.islands[i] == i ||
            nearest_landmark(&landmarks[i], number) > nearest_landmark(&landmarks[*best], number)) {
            *best = i;
        }
    }
}

bool landmarks_measure(Landmarks *landmarks, Arena *arena, const RegionGraph *graph)
{
    landmarks->islands = ARENA_ARRAY(arena, uint32_t, graph->portal_count);
    landmarks->costs = ARENA_ARRAY(arena, LandmarkCosts, graph->portal_count);
    Arena scratch = {.memory = arena->memory};
    uint32_t *farthest = ARENA_ARRAY(&scratch, uint32_t, graph->portal_count);
    PortalSearch search;
    const bool has_room = landmarks->islands && landmarks->costs && farthest &&
                          portal_search_start(&search, &scratch, graph, *landmarks);
    if (has_room) find_islands(&search, farthest);
    for (size_t i = 0; has_room && i < PATHFINDER_LANDMARKS; i++) {
        if (i > 0) search_from_farthest(&search, farthest);
        add_landmark(&search, i, farthest);
    }
    arena_free(&scratch);
    return has_room;
}

// Routes

// An end of a route.
typedef struct {
    uint32_t region;
    const Gate *gates;
    size_t gate_count;
    uint16_t costs[MOST_GATES];
    uint32_t island; // NO_PORTAL if it cannot reach a portal
    LandmarkCosts landmarks;
} End;

static void describe_end(const PortalSearch *search, Cell cell, Flood *flood, End *end)
{
    const RegionGraph *graph = search->graph;
    const uint32_t region = region_of(graph->ground, cell);
    *end = (End){region, gates_of(graph, region), graph->regions[region].gate_count,
                 .island = NO_PORTAL};
    flood_region(flood, graph->ground, region, &(uint8_t){place_in_region(cell)}, 1);
    regions_reach(graph, region, flood, 0, end->costs);
    for (size_t i = 0; i < end->gate_count; i++) {
        if (end->costs[i] == NO_WAY) continue;
        for (size_t j = 0; j < PATHFINDER_LANDMARKS; j++) {
            const int32_t cost =
                search->landmarks.costs[end->gates[i].portal].from[j] + end->costs[i];
            if (end->island == NO_PORTAL || cost < end->landmarks.from[j])
                end->landmarks.from[j] = cost;
        }
        end->island = search->landmarks.islands[end->gates[i].portal];
    }
}

static void offer_gates(PortalSearch *search, const End *end)
{
    search->queue.key = UINT32_MAX;
    for (size_t i = 0; i < end->gate_count; i++) {
        if (end->costs[i] == NO_WAY) continue;
        offer(search, end->gates[i].portal, end->costs[i], NO_PORTAL);
        const uint32_t key = end->costs[i] + search->visits[end->gates[i].portal].bound;
        if (key < search->queue.key) search->queue.key = key;
    }
}

static uint16_t cost_to_end(const End *end, const Portal *portal)
{
    if (portal->regions[0] == end->region) return end->costs[portal->gates[0]];
    return portal->regions[1] == end->region ? end->costs[portal->gates[1]] : NO_WAY;
}

// It runs from the goal, so that the chain leads forwards.
bool portal_search_find(PortalSearch *search, Cell from, Cell to, uint32_t *first)
{
    Flood flood;
    End start;
    End goal;
    describe_end(search, from, &flood, &start);
    describe_end(search, to, &flood, &goal);
    const uint16_t within =
        start.region == goal.region ? flood_cost(&flood, 0, place_in_region(from)) : NO_WAY;
    uint32_t best = within == NO_WAY ? UINT32_MAX : within;
    *first = NO_PORTAL;
    if (start.island == NO_PORTAL || start.island != goal.island) return best != UINT32_MAX;

    begin(search, &start.landmarks);
    offer_gates(search, &goal);
    while (has_offers(search) && search->queue.key < best) {
        const uint32_t portal = settle_next(search);
        const uint16_t rest = cost_to_end(&start, &search->graph->portals[portal]);
        if (rest == NO_WAY || search->visits[portal].cost + rest >= best) continue;
        best = search->visits[portal].cost + rest;
        *first = portal;
    }
    search->aim = NULL;
    return best != UINT32_MAX;
}
