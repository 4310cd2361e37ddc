#include "compile/maps/portals/routed_graph.h"

#define WALKING_TIME 0.33 // for a unit, in 1/100 s

enum {
    MOST_ROUTED = 128, // of an area's reachabilities
    HUB_TRIES = 8,
    WEAPON_SHIFT = 4,        // moves their TRAVEL_BITs clear of the contents
    NEVER_PERMITTED = 1 << 0 // no hazard has this bit
};

enum { REACHED_FROM_HUB = 1, REACHES_HUB = 2 };

struct RouteVisit {
    uint32_t search_number; // the rest is of that search
    double time;
    Vec3 at;
    bool is_expanded;
};

// To the router, water hides slime, and slime hides lava.
static Permits permits_to_enter(const AasArea *area)
{
    Permits permits = area->contents & (AREA_DONOTENTER | AREA_NOT_TEAM_1 | AREA_NOT_TEAM_2);
    if (area->contents & AREA_WATER) return permits;
    return permits | (area->contents & AREA_SLIME ? AREA_SLIME : area->contents & AREA_LAVA);
}

// An area without reachabilities is no goal, so no route needs one that leads there.
static Permits permits_for(const AreaGraph *graph, uint32_t number)
{
    const AasReachability *reach = &graph->aas->reachabilities[number];
    const AasArea *to = &graph->aas->areas[reach->to];
    const uint32_t from = graph->sources[number];
    if (from == 0 || to->reachability_count == 0 ||
        number - graph->aas->areas[from].first_reachability >= MOST_ROUTED)
        return NEVER_PERMITTED;
    return permits_to_enter(to) | (Permits)reach->not_teams * AREA_NOT_TEAM_1 |
           (travel_needs_weapon(reach->type) ? TRAVEL_BIT(reach->type) << WEAPON_SHIFT : 0);
}

bool routed_graph_start(Arena *arena, const Aas *aas, RoutedGraph *routed)
{
    *routed = (RoutedGraph){.memberships = ARENA_ARRAY(arena, Membership, aas->area_count),
                            .permits = ARENA_ARRAY(arena, Permits, aas->reachability_count),
                            .is_promised = ARENA_ARRAY(arena, bool, aas->reachability_count),
                            .memory = arena->memory,
                            .visits = ARENA_ARRAY(arena, struct RouteVisit, aas->area_count),
                            .queue = ARENA_ARRAY(arena, uint32_t, aas->area_count),
                            .hub_marks = ARENA_ARRAY(arena, uint8_t, aas->area_count)};
    if (!area_graph_build(arena, aas, &routed->graph) || arena->memory->exhausted) return false;
    for (uint32_t i = 0; i < aas->reachability_count; i++)
        routed->permits[i] = permits_for(&routed->graph, i);
    return true;
}

void routed_graph_free(RoutedGraph *routed)
{
    VEC_FREE(routed->memory, &routed->open);
}

static bool is_routed(const RoutedGraph *routed, uint32_t reach)
{
    return routed->is_promised[reach] ||
           is_routed_between(routed->memberships[routed->graph.sources[reach]],
                             routed->memberships[routed->graph.aas->reachabilities[reach].to]);
}

bool is_left_out(const RoutedGraph *routed, uint32_t reach)
{
    return routed->permits[reach] != NEVER_PERMITTED && !is_routed(routed, reach);
}

// Times

static double crossing_time(const AasArea *area, Vec3 from, Vec3 to)
{
    const double pace = !(area->presence & PRESENCE_STANDING) ? 1.3
                        : area->flags & AREA_IS_LIQUID        ? 1
                                                              : WALKING_TIME;
    return pace * vec3_distance(from, to);
}

double longest_crossing(const RoutedGraph *routed, uint32_t area)
{
    const AreaGraph *graph = &routed->graph;
    const AasArea *here = &graph->aas->areas[area];
    const AasReachability *all = graph->aas->reachabilities;
    double longest = 0;
    for (uint32_t i = graph->first_in[area]; i < graph->first_in[area + 1]; i++) {
        for (uint32_t j = 0; j < here->reachability_count; j++) {
            const double time = crossing_time(here, all[graph->incoming[i]].end,
                                              all[here->first_reachability + j].start);
            if (time > longest) longest = time;
        }
    }
    return longest;
}

// Short bypasses
//
// A best-first search from the start of the reachability to its end. Any way within the time will
// do, so it tries the areas nearest to the end first. Its estimate ignores teleporters, so it can
// miss a bypass, which costs only a portal.

#define GREED 3.0 // how much more the way ahead counts than the way behind

typedef struct {
    Vec3 goal;
    double most_time;
} Errand;

static void offer(RoutedGraph *routed, const Errand *errand, uint32_t area, double time, Vec3 at)
{
    struct RouteVisit *visit = &routed->visits[area];
    if (visit->search_number == routed->search_number &&
        (visit->is_expanded || visit->time <= time))
        return;
    const double ahead = WALKING_TIME * vec3_distance(at, errand->goal);
    if (time + ahead > errand->most_time) return;
    *visit = (struct RouteVisit){.search_number = routed->search_number, .time = time, .at = at};
    heap_push(routed->memory, &routed->open, time + GREED * ahead, area);
}

static void expand(RoutedGraph *routed, const Errand *errand, uint32_t area)
{
    const Aas *aas = routed->graph.aas;
    const AasArea *here = &aas->areas[area];
    const struct RouteVisit visit = routed->visits[area];
    routed->visits[area].is_expanded = true;
    for (uint32_t i = 0; !visit.is_expanded && i < here->reachability_count; i++) {
        const uint32_t number = here->first_reachability + i;
        const AasReachability *reach = &aas->reachabilities[number];
        if (routed->permits[number] != 0 || !is_routed(routed, number)) continue;
        offer(routed, errand, reach->to,
              visit.time + crossing_time(here, visit.at, reach->start) + reach->time, reach->end);
    }
}

bool has_short_bypass(RoutedGraph *routed, uint32_t reach, double detour)
{
    const AasReachability *direct = &routed->graph.aas->reachabilities[reach];
    const Errand errand = {.goal = direct->end, .most_time = direct->time + detour};
    routed->search_number++;
    routed->open.count = 0;
    offer(routed, &errand, routed->graph.sources[reach], 0, direct->start);
    while (routed->open.count > 0) {
        const uint32_t area = heap_pop(&routed->open).item;
        if (area == direct->to) return true;
        expand(routed, &errand, area);
    }
    return false;
}

// Floods

typedef struct Flood Flood;

struct Flood {
    bool is_backward;
    Permits permits;
    uint32_t cluster; // that it stays in, or 0
    bool (*ends_at)(const RoutedGraph *routed, const Flood *flood, uint32_t area); // or NULL
    uint32_t target;                                                               // for that
    uint32_t count; // of the areas that it has put in the queue
};

// Breadth first. Returns the area at which it ends, or 0.
static uint32_t flood_from(RoutedGraph *routed, uint32_t start, Flood *flood)
{
    const AreaGraph *graph = &routed->graph;
    routed->visits[start].search_number = ++routed->search_number;
    routed->queue[0] = start;
    flood->count = 1;
    for (uint32_t next = 0; next < flood->count; next++) {
        const uint32_t area = routed->queue[next];
        if (flood->ends_at && flood->ends_at(routed, flood, area)) return area;
        const AasArea *here = &graph->aas->areas[area];
        const uint32_t first =
            flood->is_backward ? graph->first_in[area] : here->first_reachability;
        const uint32_t end =
            flood->is_backward ? graph->first_in[area + 1] : first + here->reachability_count;
        for (uint32_t i = first; i < end; i++) {
            const uint32_t reach = flood->is_backward ? graph->incoming[i] : i;
            const uint32_t other =
                flood->is_backward ? graph->sources[reach] : graph->aas->reachabilities[reach].to;
            if (routed->permits[reach] & ~flood->permits ||
                routed->visits[other].search_number == routed->search_number ||
                !is_routed(routed, reach) ||
                (flood->cluster && !membership_has(routed->memberships[other], flood->cluster)))
                continue;
            routed->visits[other].search_number = routed->search_number;
            routed->queue[flood->count++] = other;
        }
    }
    return 0;
}

// Any bypass
//
// Most areas can reach one another. So one area is the hub, and a flood can end at any area that is
// known to lead to the hub, or to be reached from it.

// Returns how many areas have both marks.
static uint32_t mark_from_hub(RoutedGraph *routed, uint32_t hub)
{
    memset(routed->hub_marks, 0, routed->graph.aas->area_count);
    uint32_t count = 0;
    for (int mark = REACHED_FROM_HUB; mark <= REACHES_HUB; mark++) {
        Flood flood = {.is_backward = mark == REACHES_HUB};
        flood_from(routed, hub, &flood);
        for (uint32_t i = 0; i < flood.count; i++) {
            count += routed->hub_marks[routed->queue[i]] != 0;
            routed->hub_marks[routed->queue[i]] |= (uint8_t)mark;
        }
    }
    return count;
}

void routed_graph_find_hub(RoutedGraph *routed)
{
    const Aas *aas = routed->graph.aas;
    uint32_t best = 0;
    uint32_t most = 0;
    for (uint64_t i = 1; i <= HUB_TRIES; i++) {
        const uint32_t hub = routed->graph.sources[aas->reachability_count * i / (HUB_TRIES + 1)];
        const uint32_t count = mark_from_hub(routed, hub);
        if (count > aas->area_count / HUB_TRIES) return;
        if (count > most) {
            best = hub;
            most = count;
        }
    }
    mark_from_hub(routed, best);
}

static bool is_target_or_near_hub(const RoutedGraph *routed, const Flood *flood, uint32_t area)
{
    return area == flood->target ||
           routed->hub_marks[area] & (flood->is_backward ? REACHED_FROM_HUB : REACHES_HUB);
}

// A flood that ends nowhere has seen all that there is. If both end, they either met or are joined
// through the hub.
bool has_bypass(RoutedGraph *routed, uint32_t reach)
{
    const uint32_t from = routed->graph.sources[reach];
    const uint32_t to = routed->graph.aas->reachabilities[reach].to;
    Flood flood = {
        .permits = routed->permits[reach], .ends_at = is_target_or_near_hub, .target = to};
    const uint32_t end = flood_from(routed, from, &flood);
    if (end == 0 || end == to) return end == to;
    flood.is_backward = true;
    flood.target = from;
    return flood_from(routed, to, &flood) != 0;
}

// Portals as goals

static bool is_target(const RoutedGraph *routed, const Flood *flood, uint32_t area)
{
    (void)routed;
    return area == flood->target;
}

static bool is_twin_of_target(const RoutedGraph *routed, const Flood *flood, uint32_t area)
{
    return area != flood->target && membership_is_portal(routed->memberships[area]) &&
           is_routed_between(routed->memberships[area], routed->memberships[flood->target]);
}

static bool is_entered_from_back(const RoutedGraph *routed, uint32_t portal)
{
    const AreaGraph *graph = &routed->graph;
    for (uint32_t i = graph->first_in[portal]; i < graph->first_in[portal + 1]; i++) {
        const Membership from = routed->memberships[graph->sources[graph->incoming[i]]];
        if (!membership_is_portal(from) &&
            from.clusters[0] == routed->memberships[portal].clusters[1])
            return true;
    }
    return false;
}

// Whoever comes from the back is found if the portal leads on, through its back cluster, to a twin
// between the same two clusters, and that leads to it through the front cluster.
bool is_found_from_front(RoutedGraph *routed, uint32_t portal)
{
    if (!is_entered_from_back(routed, portal)) return true;
    const uint32_t *clusters = routed->memberships[portal].clusters;
    Flood flood = {.permits = permits_to_enter(&routed->graph.aas->areas[portal]),
                   .cluster = clusters[1],
                   .ends_at = is_twin_of_target,
                   .target = portal};
    const uint32_t twin = flood_from(routed, portal, &flood);
    flood.cluster = clusters[0];
    flood.ends_at = is_target;
    return twin != 0 && flood_from(routed, twin, &flood) != 0;
}
