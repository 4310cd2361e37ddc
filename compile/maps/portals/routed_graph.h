// The reachabilities that the game's router follows, given the clusters of each area, and searches
// along them.
//
// The router fills a table for one cluster at a time, from the goal backwards. It skips a
// reachability from an ordinary area of another cluster: such a one is *unrouted*, and harmless.
// But it takes every portal that it meets for one of this cluster's. So a reachability from a
// portal into an area of a third cluster, or into a portal of another pair, makes it write over
// some other area's time: such a one *strays*, and must not be in the file.
#ifndef COMPILE_MAPS_PORTALS_ROUTED_GRAPH_H
#define COMPILE_MAPS_PORTALS_ROUTED_GRAPH_H

#include "base/min_heap.h"
#include "compile/maps/portals/clusters.h"

static inline bool is_routed_between(Membership from, Membership to)
{
    if (!membership_is_portal(from)) return membership_has(to, from.clusters[0]);
    return membership_has(from, to.clusters[0]) &&
           (!membership_is_portal(to) || membership_has(from, to.clusters[1]));
}

static inline bool strays_between(Membership from, Membership to)
{
    return membership_is_portal(from) && !is_routed_between(from, to);
}

static inline bool travel_needs_weapon(TravelType type)
{
    return type == TRAVEL_ROCKET_JUMP || type == TRAVEL_BFG_JUMP || type == TRAVEL_GRAPPLE;
}

// A set of the things that only some bots may do, or only at times: use a weapon to travel, enter
// lava, take one team's teleporter. It is 0 for a way that every bot may take.
typedef uint32_t Permits;

// Memberships may change between searches, as long as what was routed stays routed.
typedef struct {
    AreaGraph graph;
    Membership *memberships; // by area
    Permits *permits;        // that each reachability needs
    bool *is_promised;       // for each reachability: the searches are to take it for routed

    Memory *memory;
    struct RouteVisit *visits; // by area
    uint32_t *queue;
    uint32_t search_number;
    MinHeap open;
    uint8_t *hub_marks; // by area
} RoutedGraph;

// The memberships start as zero. False if memory ran out; free it either way.
bool routed_graph_start(Arena *arena, const Aas *aas, RoutedGraph *routed);
void routed_graph_free(RoutedGraph *routed);

// Whether a route can need the reachability, and the router does not follow it.
bool is_left_out(const RoutedGraph *routed, uint32_t reach);

// The longest that it takes to cross an area, in 1/100 s. The router charges that for a portal.
double longest_crossing(const RoutedGraph *routed, uint32_t area);

// Whether a routed way that every bot may take does the same as the reachability, and takes at most
// `detour` longer.
bool has_short_bypass(RoutedGraph *routed, uint32_t reach, double detour);

// Speeds up has_bypass. Call it before that, and again whenever the memberships have been reset.
void routed_graph_find_hub(RoutedGraph *routed);

// Whether any routed way does the same as the reachability, with no other permits.
bool has_bypass(RoutedGraph *routed, uint32_t reach);

// The router looks for ways to a goal that is a portal only from its front cluster. Returns whether
// that misses no start.
bool is_found_from_front(RoutedGraph *routed, uint32_t portal);

#endif
