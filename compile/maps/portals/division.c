// bspc's portals must seal a cluster. On open ground that takes hundreds for each border, and the
// game's work for a route grows with their number; where three clusters meet it cannot be done at
// all. But the game does not need a seal. It plans through the portals that there are, and a bot
// weighs each reachability out of his own area for himself, so he still crosses a border wherever
// he gains by it.
//
// So the areas are first grown into clusters (groups.c). Then each reachability across a border is
// taken in turn, and one of its ends becomes a portal unless there is a short way round through the
// portals so far. That is the greedy construction of a spanner, and it leaves a portal every few
// strides, as in hierarchical pathfinding.
//
// If a reachability has no way round at all and neither end can be a portal, its ends are *pinned*
// into one cluster, and the portals are placed again.
#include "compile/maps/portals/division.h"

#include <stdlib.h>

#include "compile/maps/entities.h"
#include "compile/maps/portals/groups.h"
#include "compile/maps/portals/routed_graph.h"

// Times in 1/100 s
#define LONGEST_DETOUR 250.0
#define ITEM_PENALTY 1000.0
#define TRIGGER_PENALTY 200.0
#define LEAP_PENALTY 2000.0

#define ITEM_DROP 64.0 // how far below an item its floor is sought

enum {
    WALK_WEIGHT = 4,
    ROOM_FOR_PORTALS = 8,     // one part in so many of a cluster
    ROOM_FOR_TWINS = 16,      // in one that is not divided
    CROWD = 64,               // areas that teleport to one
    MOST_PINNING_ROUNDS = 12, // after which whole clusters are joined
    MOST_ATTEMPTS = 4,
};

typedef struct {
    uint32_t anchors[2];     // for one of bspc's portals, an area on each side
    double cost;             // of making it a portal; 0 until that is needed
    uint32_t teleport_count; // of the reachabilities into it
    bool has_item;
    bool is_barred; // from becoming a portal
} Site;

typedef struct {
    double cost;
    uint32_t reach;
} Crossing;

typedef struct {
    Memory *memory;
    Aas *aas; // with the old portals, those of bspc's rule, until the end
    RoutedGraph routed;
    Site *sites; // by area
    TieList ties;
    Groups pins;       // areas that must share a cluster
    Groups clusters;   // as they were grown
    uint32_t *homes;   // for each group of pins, an area of its group in `clusters`
    uint32_t *numbers; // for each group in `clusters`
    uint32_t cluster_count;
    VEC(Crossing) crossings;
    AreaList portals;
} Divider;

static bool is_old_portal(const Divider *d, uint32_t area)
{
    return d->aas->areas[area].cluster < 0;
}

static bool is_crowded(const Divider *d, uint32_t destination)
{
    return d->sites[destination].teleport_count >= CROWD;
}

static bool is_step(TravelType type)
{
    return type == TRAVEL_WALK || type == TRAVEL_SWIM;
}

// Pins

// The area that stands for `area` towards its neighbour: itself, or an anchor if it is a portal.
static uint32_t anchor_towards(const Divider *d, uint32_t area, uint32_t neighbour)
{
    if (!is_old_portal(d, area)) return area;
    const uint32_t back = area_membership(d->aas, area).clusters[1];
    return d->sites[area].anchors[d->aas->areas[neighbour].cluster == (int32_t)back];
}

static uint32_t home_of(const Divider *d, uint32_t area)
{
    return group_of(&d->clusters, d->homes[group_of(&d->pins, area)]);
}

// One end moves to the other's cluster, or else the two clusters become one.
static void pin_ends(const Divider *d, uint32_t reach, bool joins_clusters)
{
    const uint32_t from = d->routed.graph.sources[reach];
    const uint32_t to = d->aas->reachabilities[reach].to;
    const uint32_t a = anchor_towards(d, from, to);
    const uint32_t b = anchor_towards(d, to, from);
    if (joins_clusters) groups_join(&d->clusters, home_of(d, a), home_of(d, b));
    groups_join(&d->pins, b, a);
}

// Portals that are linked must be between the same two clusters.
static void pin_portals(const Divider *d, uint32_t a, uint32_t b)
{
    const Membership first = area_membership(d->aas, a);
    const Membership second = area_membership(d->aas, b);
    const bool is_turned =
        first.clusters[0] == second.clusters[1] || first.clusters[1] == second.clusters[0];
    for (size_t side = 0; side < 2; side++)
        groups_join(&d->pins, d->sites[a].anchors[side], d->sites[b].anchors[side ^ is_turned]);
}

static void find_anchors(const Divider *d, const AasPortal *portal)
{
    const AreaGraph *graph = &d->routed.graph;
    for (uint32_t i = graph->first_in[portal->area]; i < graph->first_in[portal->area + 1]; i++) {
        const uint32_t from = graph->sources[graph->incoming[i]];
        const bool is_near = is_step(d->aas->reachabilities[graph->incoming[i]].type);
        for (size_t side = 0; side < 2; side++) {
            uint32_t *anchor = &d->sites[portal->area].anchors[side];
            if (d->aas->areas[from].cluster == (int32_t)portal->clusters[side] &&
                (is_near || *anchor == 0))
                *anchor = from;
        }
    }
}

static uint32_t weight_of(TravelType type)
{
    return is_step(type) ? WALK_WEIGHT : 1;
}

// Each side of an old portal stays in one piece. A grapple says nothing of what is near.
static void pin_or_tie(Divider *d, uint32_t reach)
{
    const uint32_t from = d->routed.graph.sources[reach];
    const uint32_t to = d->aas->reachabilities[reach].to;
    const TravelType type = d->aas->reachabilities[reach].type;
    if (is_old_portal(d, from) && is_old_portal(d, to)) {
        pin_portals(d, from, to);
    } else if (is_old_portal(d, from) || is_old_portal(d, to)) {
        if (!travel_needs_weapon(type)) pin_ends(d, reach, false);
    } else if (type != TRAVEL_GRAPPLE) {
        VEC_PUSH(d->memory, &d->ties, (Tie){.ends = {from, to}, .weight = weight_of(type)});
    }
}

static void pin_small_clusters(const Divider *d, uint32_t largest)
{
    uint32_t *firsts = memory_zeroed(d->memory, d->aas->cluster_count, sizeof *firsts);
    for (uint32_t i = 1; firsts && i < d->aas->area_count; i++) {
        const int32_t cluster = d->aas->areas[i].cluster;
        if (cluster <= 0 ||
            d->aas->clusters[cluster].area_count > largest - largest / ROOM_FOR_TWINS)
            continue;
        if (firsts[cluster] == 0) firsts[cluster] = i;
        groups_join(&d->pins, firsts[cluster], i);
    }
    memory_free(d->memory, firsts);
}

// Crowded teleporters
//
// A teleporter that lines a whole map has hundreds of areas, all with one destination. That can be
// a portal to one other cluster only. So they fill that, and the rest stay with the destination.

static bool is_teleport(const Aas *aas, uint32_t reach)
{
    return aas->reachabilities[reach].type == TRAVEL_TELEPORT;
}

// bspc's own portals in such a trigger would keep the destination from being one, so they are
// dropped. False if memory ran out.
static bool find_crowded_teleporters(Arena *scratch, const Divider *d)
{
    Aas *aas = d->aas;
    for (uint32_t i = 1; i < aas->reachability_count; i++)
        d->sites[aas->reachabilities[i].to].teleport_count += is_teleport(aas, i);
    bool has_dropped = false;
    for (uint32_t i = 1; i < aas->reachability_count; i++) {
        AasArea *from = &aas->areas[d->routed.graph.sources[i]];
        if (!is_teleport(aas, i) || !is_crowded(d, aas->reachabilities[i].to) ||
            !area_is_candidate(from) || area_is_drawn_candidate(from))
            continue;
        from->contents &= ~(uint32_t)(AREA_CLUSTERPORTAL | AREA_VIEWPORTAL);
        has_dropped = true;
    }
    return !has_dropped || areas_store_clusters(scratch, aas);
}

// The areas that can be entered go first, since they have neighbours to stay with.
static void pin_crowd(const Divider *d, uint32_t destination, uint32_t room)
{
    const AreaGraph *graph = &d->routed.graph;
    const Groups *pins = &d->pins;
    const AasArea *area = &d->aas->areas[destination];
    for (uint32_t i = 0; i < area->reachability_count; i++)
        pin_ends(d, area->first_reachability + i, false);
    const uint32_t count = graph->first_in[destination + 1] - graph->first_in[destination];
    uint32_t other = 0;
    for (uint32_t i = 0; i < 2 * count; i++) {
        const uint32_t reach =
            graph->incoming[graph->first_in[destination] + (i < count ? i : i - count)];
        const uint32_t from = graph->sources[reach];
        const bool is_entered = graph->first_in[from + 1] > graph->first_in[from];
        if (!is_teleport(d->aas, reach) || is_entered != (i < count) || is_old_portal(d, from) ||
            group_of(pins, from) == group_of(pins, destination))
            continue;
        if (other == 0 || pins->sizes[group_of(pins, other)] < room) {
            other = groups_join(pins, other ? other : from, from);
        } else {
            groups_join(pins, destination, from);
        }
    }
}

// Sites for portals

static void mark_items(const Divider *d, const Level *level)
{
    AreaList near = {0};
    for (size_t i = 0; i < level->entity_count; i++) {
        if (!entity_is_bot_goal(&level->entities[i])) continue;
        Box place = box_moved(ITEM_BOX, entity_origin(&level->entities[i]));
        place.low.z -= ITEM_DROP;
        areas_meeting(d->memory, d->aas, place, &near);
    }
    for (size_t i = 0; i < near.count; i++) d->sites[near.items[i]].has_item = true;
    VEC_FREE(d->memory, &near);
}

// The router charges a portal's longest crossing to all who pass, and overprices a goal in one. It
// also cannot look ahead from a portal, which is how bots foresee a door.
static double site_cost(const Divider *d, uint32_t area)
{
    Site *site = &d->sites[area];
    if (site->cost > 0) return site->cost;
    site->cost = 1 + longest_crossing(&d->routed, area);
    if (site->has_item) site->cost += ITEM_PENALTY;
    if (d->aas->areas[area].contents & (AREA_TRIGGER | AREA_MOVER)) site->cost += TRIGGER_PENALTY;
    return site->cost;
}

// What is routed must stay so, and only a way with a weapon may stray, since that can be removed.
static bool can_be_portal(const Divider *d, uint32_t area, Membership pair)
{
    const Membership *memberships = d->routed.memberships;
    if (d->sites[area].is_barred || membership_is_portal(memberships[area])) return false;
    for (uint32_t i = 0; i < area_degree(&d->routed.graph, area); i++) {
        const AreaEdge edge = area_edge(&d->routed.graph, area, i);
        const Membership other = memberships[edge.other];
        if (!(edge.is_outgoing ? strays_between(pair, other) : strays_between(other, pair)))
            continue;
        const bool is_routed = edge.is_outgoing ? is_routed_between(memberships[area], other)
                                                : is_routed_between(other, memberships[area]);
        const bool leads_on = d->aas->areas[edge.reach->to].reachability_count > 0;
        if (is_routed || !leads_on || !travel_needs_weapon(edge.reach->type)) return false;
    }
    return true;
}

static bool try_portal(Divider *d, uint32_t area, Membership pair)
{
    if (!can_be_portal(d, area, pair)) return false;
    d->routed.memberships[area] = pair;
    VEC_PUSH(d->memory, &d->portals, area);
    return true;
}

// Shared among the reachabilities that it would route, to and from that cluster.
static double cost_of_portal_to(const Divider *d, uint32_t area, uint32_t cluster)
{
    uint32_t served = 0;
    for (uint32_t i = 0; i < area_degree(&d->routed.graph, area); i++) {
        const uint32_t other = area_edge(&d->routed.graph, area, i).other;
        served += d->routed.memberships[other].clusters[0] == cluster;
    }
    return site_cost(d, area) / served;
}

// Makes a portal of the better end, or else of the other.
static bool try_routing(Divider *d, uint32_t reach)
{
    const uint32_t ends[] = {d->routed.graph.sources[reach], d->aas->reachabilities[reach].to};
    const Membership from = d->routed.memberships[ends[0]];
    const Membership to = d->routed.memberships[ends[1]];
    if (membership_is_portal(from) || membership_is_portal(to)) return false;
    const Membership pair = {{to.clusters[0], from.clusters[0]}};
    const bool better = cost_of_portal_to(d, ends[1], from.clusters[0]) <
                        cost_of_portal_to(d, ends[0], to.clusters[0]);
    return try_portal(d, ends[better], pair) || try_portal(d, ends[!better], pair);
}

// Placing the portals

static uint32_t cluster_of(Divider *d, uint32_t area)
{
    uint32_t *number = &d->numbers[home_of(d, area)];
    if (*number == 0) *number = ++d->cluster_count;
    return *number;
}

// Leaves no portals but the old ones.
static void number_clusters(Divider *d)
{
    memset(d->numbers, 0, d->aas->area_count * sizeof *d->numbers);
    d->cluster_count = 0;
    d->portals.count = 0;
    for (uint32_t i = 1; i < d->aas->area_count; i++) {
        if (d->aas->areas[i].cluster == 0) continue;
        const uint32_t *anchors = d->sites[i].anchors;
        const uint32_t front = cluster_of(d, is_old_portal(d, i) ? anchors[0] : i);
        const uint32_t back = is_old_portal(d, i) ? cluster_of(d, anchors[1]) : front;
        d->routed.memberships[i] = (Membership){{front, back == front ? 0 : back}};
        if (back != front) VEC_PUSH(d->memory, &d->portals, i);
    }
}

static int compare_crossings(const void *a, const void *b)
{
    const Crossing *left = a;
    const Crossing *right = b;
    if (left->cost != right->cost) return left->cost < right->cost ? -1 : 1;
    return (left->reach > right->reach) - (left->reach < right->reach);
}

// Those that give the best portals are the cheapest.
static double crossing_cost(const Divider *d, uint32_t number)
{
    const AasReachability *reach = &d->aas->reachabilities[number];
    if (reach->type == TRAVEL_TELEPORT && is_crowded(d, reach->to)) return 0;
    if (!is_step(reach->type)) return LEAP_PENALTY + reach->time;
    return fmin(site_cost(d, d->routed.graph.sources[number]), site_cost(d, reach->to));
}

static void list_crossings(Divider *d)
{
    d->crossings.count = 0;
    for (uint32_t i = 1; i < d->aas->reachability_count; i++) {
        if (is_left_out(&d->routed, i))
            VEC_PUSH(d->memory, &d->crossings, (Crossing){.cost = crossing_cost(d, i), .reach = i});
    }
    if (d->crossings.count > 0)
        qsort(d->crossings.items, d->crossings.count, sizeof(Crossing), compare_crossings);
}

static void shorten_detours(Divider *d)
{
    for (size_t i = 0; i < d->crossings.count; i++) {
        const uint32_t reach = d->crossings.items[i].reach;
        if (d->routed.permits[reach] == 0 && is_left_out(&d->routed, reach) &&
            !has_short_bypass(&d->routed, reach, LONGEST_DETOUR))
            try_routing(d, reach);
    }
}

// Leaves in `crossings` those that have no way round and cannot be routed. If they are to be
// pinned, each gives the later ones a way round.
static void connect_the_rest(Divider *d, bool will_pin)
{
    size_t count = 0;
    for (size_t i = 0; i < d->crossings.count; i++) {
        const uint32_t reach = d->crossings.items[i].reach;
        if (!is_left_out(&d->routed, reach) || has_bypass(&d->routed, reach) ||
            try_routing(d, reach))
            continue;
        d->crossings.items[count++] = d->crossings.items[i];
        d->routed.is_promised[reach] = will_pin;
    }
    d->crossings.count = count;
}

// It may turn the portal round.
static bool can_be_goal(Divider *d, uint32_t portal)
{
    Membership *pair = &d->routed.memberships[portal];
    if (is_found_from_front(&d->routed, portal)) return true;
    const Membership before = *pair;
    *pair = (Membership){{before.clusters[1], before.clusters[0]}};
    if (is_found_from_front(&d->routed, portal)) return true;
    *pair = before;
    return false;
}

// Sees to it that bots find the portal from anywhere, if need be by making a neighbour its twin.
static bool make_goal(Divider *d, uint32_t portal)
{
    if (can_be_goal(d, portal)) return true;
    Membership *memberships = d->routed.memberships;
    const AasArea *area = &d->aas->areas[portal];
    for (uint32_t i = 0; i < area->reachability_count; i++) {
        const uint32_t twin = d->aas->reachabilities[area->first_reachability + i].to;
        const Membership before = memberships[twin];
        if (!membership_has(memberships[portal], before.clusters[0]) ||
            !try_portal(d, twin, memberships[portal]))
            continue;
        if (can_be_goal(d, portal) && can_be_goal(d, twin)) return true;
        memberships[twin] = before;
        d->portals.count -= !d->memory->exhausted;
    }
    return false;
}

// False if something has been pinned or barred, so that they must be placed again.
static bool place_portals(Divider *d, bool joins_clusters)
{
    number_clusters(d);
    const size_t old_count = d->portals.count;
    for (size_t i = 0; i < old_count; i++) make_goal(d, d->portals.items[i]);
    list_crossings(d);
    shorten_detours(d);
    routed_graph_find_hub(&d->routed);
    connect_the_rest(d, false);
    connect_the_rest(d, true); // the later portals may have opened a way round
    bool is_settled = d->crossings.count == 0;
    for (size_t i = old_count; i < d->portals.count; i++) {
        const uint32_t portal = d->portals.items[i];
        // No other portal could take the place of a crowd's destination.
        if (make_goal(d, portal) || is_crowded(d, portal)) continue;
        d->sites[portal].is_barred = true;
        is_settled = false;
    }
    for (size_t i = 0; i < d->crossings.count; i++) {
        pin_ends(d, d->crossings.items[i].reach, joins_clusters);
        d->routed.is_promised[d->crossings.items[i].reach] = false;
    }
    return is_settled;
}

// Dividing

// With their portals.
static uint32_t largest_size(const Divider *d)
{
    uint32_t *sizes = memory_zeroed(d->memory, (size_t)d->cluster_count + 1, sizeof *sizes);
    uint32_t largest = 0;
    for (size_t i = 2; sizes && i < 2 * (size_t)d->aas->area_count; i++) {
        const uint32_t cluster = d->routed.memberships[i / 2].clusters[i % 2];
        if (cluster != 0 && ++sizes[cluster] > largest) largest = sizes[cluster];
    }
    memory_free(d->memory, sizes);
    return largest;
}

// Many areas may lead to one and nowhere else, as the ledges over a pit do. Those that its cluster
// has no room for share a second one, so that one portal serves them all.
static void gather_leftovers(const Divider *d, uint32_t aim)
{
    const AreaGraph *graph = &d->routed.graph;
    TieList ties = {0};
    for (uint32_t area = 1; area < d->aas->area_count; area++) {
        uint32_t previous = 0;
        for (uint32_t i = graph->first_in[area]; i < graph->first_in[area + 1]; i++) {
            const uint32_t from = graph->sources[graph->incoming[i]];
            if (d->aas->areas[from].cluster != d->aas->areas[area].cluster) continue;
            if (previous) VEC_PUSH(d->memory, &ties, (Tie){.ends = {previous, from}, .weight = 1});
            if (group_of(&d->clusters, from) != group_of(&d->clusters, area)) previous = from;
        }
    }
    groups_grow(d->memory, &d->clusters, &ties, (Growth){.largest = aim});
    VEC_FREE(d->memory, &ties);
}

static void divide(Divider *d, uint32_t largest)
{
    uint32_t aim = largest;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && !d->memory->exhausted; attempt++) {
        aim -= aim / ROOM_FOR_PORTALS;
        groups_copy(&d->clusters, &d->pins);
        groups_grow(d->memory, &d->clusters, &d->ties, (Growth){.largest = aim});
        gather_leftovers(d, aim);
        for (uint32_t i = 0; i < d->aas->area_count; i++) d->homes[i] = i;
        for (int round = 0; !d->memory->exhausted; round++) {
            if (place_portals(d, round >= MOST_PINNING_ROUNDS)) break;
        }
        if (largest_size(d) <= largest) return;
    }
}

static void remove_strays(Aas *aas, const Membership *memberships)
{
    uint32_t count = 1;
    for (uint32_t i = 1; i < aas->area_count; i++) {
        AasArea *area = &aas->areas[i];
        const uint32_t first = count;
        for (uint32_t j = 0; j < area->reachability_count; j++) {
            const AasReachability reach = aas->reachabilities[area->first_reachability + j];
            if (!strays_between(memberships[i], memberships[reach.to]))
                aas->reachabilities[count++] = reach;
        }
        area->first_reachability = count > first ? first : 0;
        area->reachability_count = count - first;
    }
    aas->reachability_count = count;
}

static bool has_strays(const Aas *aas)
{
    for (size_t i = 1; i < aas->portal_count; i++) {
        const Membership from = area_membership(aas, aas->portals[i].area);
        const AasArea *area = &aas->areas[aas->portals[i].area];
        for (uint32_t j = 0; j < area->reachability_count; j++) {
            const uint32_t to = aas->reachabilities[area->first_reachability + j].to;
            if (strays_between(from, area_membership(aas, to))) return true;
        }
    }
    return false;
}

// A dropped clusterportal is barred, so that the file still tells the mapper that it does nothing.
static bool survey(Arena *scratch, Divider *d, const Level *level, uint32_t largest)
{
    const Aas *aas = d->aas;
    d->sites = ARENA_ARRAY(scratch, Site, aas->area_count);
    d->homes = ARENA_ARRAY(scratch, uint32_t, aas->area_count);
    d->numbers = ARENA_ARRAY(scratch, uint32_t, aas->area_count);
    if (!routed_graph_start(scratch, aas, &d->routed) ||
        !groups_start(scratch, aas->area_count, &d->pins) ||
        !groups_start(scratch, aas->area_count, &d->clusters) ||
        !find_crowded_teleporters(scratch, d))
        return false;
    for (uint32_t i = 1; i < aas->area_count; i++)
        d->sites[i].is_barred = is_old_portal(d, i) || area_is_drawn_candidate(&aas->areas[i]);
    mark_items(d, level);
    pin_small_clusters(d, largest);
    for (size_t i = 1; i < aas->portal_count; i++) find_anchors(d, &aas->portals[i]);
    for (uint32_t i = 1; i < aas->reachability_count; i++) pin_or_tie(d, i);
    for (uint32_t i = 1; i < aas->area_count; i++) {
        if (is_crowded(d, i) && !is_old_portal(d, i))
            pin_crowd(d, i, largest - 2 * (largest / ROOM_FOR_PORTALS));
    }
    return !d->memory->exhausted;
}

bool clusters_divide(Arena *arena, Aas *aas, const Level *level, uint32_t largest)
{
    if (largest_cluster_size(aas) <= largest && !has_strays(aas)) return true;
    Arena scratch = {.memory = arena->memory};
    Divider d = {.memory = arena->memory, .aas = aas};
    if (survey(&scratch, &d, level, largest)) divide(&d, largest);
    if (!arena->memory->exhausted) {
        remove_strays(aas, d.routed.memberships);
        clusters_store(arena, aas, d.routed.memberships, d.cluster_count);
    }
    routed_graph_free(&d.routed);
    VEC_FREE(d.memory, &d.ties);
    VEC_FREE(d.memory, &d.crossings);
    VEC_FREE(d.memory, &d.portals);
    arena_free(&scratch);
    return !arena->memory->exhausted;
}
