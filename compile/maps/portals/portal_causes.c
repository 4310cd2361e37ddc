// A trial clusters the map again with something left out, such as all teleporters. If the portal
// survives a trial, what was left out is the cause, and the shortest bypass shows which
// reachability it is. Otherwise a bypass is sought among all reachabilities, and after that the
// portal's own neighbours are examined. Each trial is run at most once for a map.
#include "compile/maps/portals/portal_causes.h"

#include "base/min_heap.h"

// Bypasses
//
// The shortest way from one side of a portal to the other that does not go through it.
//
// Dijkstra's algorithm over the areas, from all those on one side of the portal to the nearest on
// the other. The cost is the distance travelled.

typedef struct {
    uint32_t area;
    Vec3 at;
} BypassEnd;

// The areas just outside a portal, in front of it and behind it.
typedef struct {
    VEC(BypassEnd) sides[2];
} BypassEnds;

typedef struct {
    const AreaEdge *edges; // reachabilities are followed in either direction, as clusters spread
    size_t edge_count;
    Vec3 start, end;
    bool is_found;
} Bypass;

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

// Uses the reachabilities of `travel`, but those of `last_resort` only where it must. It enters no
// area for which `is_closed` holds.
static Bypass bypass_find(Arena *arena, const AreaGraph *graph, const BypassEnds *ends,
                          TravelSet travel, TravelSet last_resort, const bool *is_closed)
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

// Causes

#define WEAPON_JUMPS (TRAVEL_BIT(TRAVEL_ROCKET_JUMP) | TRAVEL_BIT(TRAVEL_BFG_JUMP))
#define FAR_TRAVEL                                                              \
    (TRAVEL_BIT(TRAVEL_TELEPORT) | TRAVEL_BIT(TRAVEL_JUMP_PAD) | WEAPON_JUMPS | \
     TRAVEL_BIT(TRAVEL_GRAPPLE))
#define LEAPS                                                                           \
    (TRAVEL_BIT(TRAVEL_JUMP) | TRAVEL_BIT(TRAVEL_LEDGE) | TRAVEL_BIT(TRAVEL_ELEVATOR) | \
     TRAVEL_BIT(TRAVEL_BOBBING))

#define LEVEL_NORMAL 0.7 // a portal that faces up more than this lies flat
#define REACH_SLACK 6.0  // a reachability's ends stand up to this far inside their areas
#define WIDEST_OPENING 512.0

static const TravelSet left_out[TRIAL_COUNT] = {
    [TRIAL_WITHOUT_TELEPORTERS] = TRAVEL_BIT(TRAVEL_TELEPORT),
    [TRIAL_WITHOUT_JUMP_PADS] = TRAVEL_BIT(TRAVEL_JUMP_PAD),
    [TRIAL_WITHOUT_WEAPON_JUMPS] = WEAPON_JUMPS,
    [TRIAL_WITHOUT_GRAPPLE] = TRAVEL_BIT(TRAVEL_GRAPPLE),
    [TRIAL_WITHOUT_ALL_FOUR] = FAR_TRAVEL};

// One portal, while its cause is sought.
typedef struct {
    PortalCauses *shared;
    PortalVerdict *verdict;
    const AreaList *areas;
    Plane middle;
    double thickness;
    BypassEnds ends;
    bool has_reachability, is_walked;
} Inquiry;

// Trials

// NULL if the areas cannot be clustered.
static const uint8_t *fates_in(PortalCauses *c, PortalTrial trial)
{
    if (!c->was_tried[trial]) {
        const ClusterRules rules = {~left_out[trial], trial == TRIAL_WITHOUT_AUTOMATIC};
        cluster_areas(c->arena, c->graph, rules, &c->trials[trial]);
    }
    c->was_tried[trial] = true;
    return c->trials[trial].fates;
}

static bool has_fate(const Inquiry *q, PortalTrial trial, AreaFate fate)
{
    const uint8_t *fates = fates_in(q->shared, trial);
    for (size_t i = 0; fates && i < q->areas->count; i++) {
        if (fates[q->areas->items[i]] == fate) return true;
    }
    return false;
}

// Bypasses

// A neighbour at the portal's edge is on neither side.
static void add_bypass_end(Inquiry *q, AreaEdge edge)
{
    const Plane middle = q->middle;
    const Box body = box_moved(CROUCHED_BOX, edge.far);
    const double clear = q->thickness / 2 - REACH_SLACK;
    const bool is_in_front = box_lowest_along(body, middle.normal) - middle.distance > clear;
    const bool is_behind =
        box_lowest_along(body, vec3_scale(middle.normal, -1)) + middle.distance > clear;
    if (is_in_front == is_behind || TRAVEL_BIT(edge.reach->type) & FAR_TRAVEL) return;
    VEC_PUSH(q->shared->arena->memory, &q->ends.sides[is_behind],
             (BypassEnd){edge.other, edge.far});
}

static void survey(Inquiry *q)
{
    const AreaGraph *graph = q->shared->graph;
    q->middle = hull_middle(&q->verdict->body->hull, &q->thickness);
    for (size_t i = 0; i < q->areas->count; i++) {
        for (uint32_t j = 0; j < area_degree(graph, q->areas->items[i]); j++) {
            const AreaEdge edge = area_edge(graph, q->areas->items[i], j);
            q->has_reachability = true;
            q->is_walked |= edge.reach->type == TRAVEL_WALK || edge.reach->type == TRAVEL_SWIM;
            if (!area_list_has(q->areas, edge.other)) add_bypass_end(q, edge);
        }
    }
}

// Which of the other portals that the mapper drew a way must avoid, although they were dropped.
typedef enum { AVOID_NONE, AVOID_UNEXPLAINED, AVOID_ALL } Avoidance;

static bool is_avoided(const PortalCauses *c, uint32_t area, Avoidance avoidance)
{
    if (avoidance == AVOID_ALL) return area_is_drawn_candidate(&c->graph->aas->areas[area]);
    return avoidance == AVOID_UNEXPLAINED && c->owners[area] &&
           c->owners[area]->cause == PORTAL_IS_UNEXPLAINED;
}

// The way also avoids the portal itself, and those that survive the trial.
static Bypass find_bypass(const Inquiry *q, PortalTrial trial, Avoidance avoidance,
                          TravelSet last_resort)
{
    PortalCauses *c = q->shared;
    const uint32_t area_count = c->graph->aas->area_count;
    const uint8_t *fates = fates_in(c, trial);
    if (!c->is_closed) c->is_closed = ARENA_ARRAY(c->arena, bool, area_count);
    if (!fates || !c->is_closed) return (Bypass){0};
    for (uint32_t i = 0; i < area_count; i++)
        c->is_closed[i] = fates[i] == FATE_PORTAL || is_avoided(c, i, avoidance);
    for (size_t i = 0; i < q->areas->count; i++) c->is_closed[q->areas->items[i]] = true;
    return bypass_find(c->arena, c->graph, &q->ends, ALL_TRAVEL, last_resort, c->is_closed);
}

static void keep_trail(const Inquiry *q, const Bypass *way)
{
    Vec3 *trail = ARENA_ARRAY(q->shared->arena, Vec3, 2 * way->edge_count + 2);
    if (!trail) return;
    size_t length = 0;
    trail[length++] = way->start;
    for (size_t i = 0; i < way->edge_count; i++) {
        const AreaEdge *edge = &way->edges[i];
        if (vec3_distance(edge->near, edge->far) > 2 * REACH_SLACK) trail[length++] = edge->near;
        trail[length++] = edge->far;
    }
    trail[length++] = way->end;
    q->verdict->trail = trail;
    q->verdict->trail_length = length;
}

// Causes. Each returns whether it is the one.

static void blame_reachability(const Inquiry *q, const AasReachability *reach)
{
    const unsigned trigger = reach->type == TRAVEL_TELEPORT   ? MATTER_TELEPORTER
                             : reach->type == TRAVEL_JUMP_PAD ? MATTER_JUMP_PAD
                                                              : 0;
    PortalVerdict *verdict = q->verdict;
    verdict->cause = PORTAL_IS_BYPASSED_BY_REACHABILITY;
    verdict->reach = reach;
    verdict->at = reach->start;
    for (int gap = 0; gap <= 64 && !verdict->culprit; gap += 16)
        verdict->culprit =
            space_find(q->shared->space, box_moved(STANDING_BOX, reach->start), trigger, -gap);
}

static bool blame_first_reachability(const Inquiry *q, const Bypass *way, TravelSet suspects)
{
    for (size_t i = 0; i < way->edge_count; i++) {
        if (!(TRAVEL_BIT(way->edges[i].reach->type) & suspects)) continue;
        blame_reachability(q, way->edges[i].reach);
        keep_trail(q, way);
        return true;
    }
    return false;
}

// Such a reachability needs no way round: it starts or ends in the portal.
static bool blame_own_reachability(const Inquiry *q, TravelSet suspects)
{
    const AreaGraph *graph = q->shared->graph;
    for (size_t i = 0; i < q->areas->count; i++) {
        for (uint32_t j = 0; j < area_degree(graph, q->areas->items[i]); j++) {
            const AreaEdge edge = area_edge(graph, q->areas->items[i], j);
            if (blame_first_reachability(q,
                                         &(Bypass){.edges = &edge,
                                                   .edge_count = 1,
                                                   .start = edge.near,
                                                   .end = edge.far,
                                                   .is_found = true},
                                         suspects))
                return true;
        }
    }
    return false;
}

static bool blame_far_travel(const Inquiry *q)
{
    for (PortalTrial trial = TRIAL_WITHOUT_TELEPORTERS; trial < TRIAL_COUNT; trial++) {
        if (!has_fate(q, trial, FATE_PORTAL)) continue;
        const Bypass way = find_bypass(q, trial, AVOID_NONE, left_out[trial]);
        q->verdict->has_one_cause = trial != TRIAL_WITHOUT_ALL_FOUR;
        if (blame_first_reachability(q, &way, left_out[trial]) ||
            blame_own_reachability(q, left_out[trial]))
            return true;
    }
    q->verdict->has_one_cause = false;
    return false;
}

static double width_at(const MapSpace *space, Vec3 at, Vec3 heading)
{
    const Vec3 aside = vec3_scale(vec3_unit((Vec3){-heading.y, heading.x, 0}), WIDEST_OPENING);
    const Box probe = box_grown((Box){at, at}, 4);
    return WIDEST_OPENING *
           (space_sweep(space, probe, aside, MATTER_OBSTACLE).fraction +
            space_sweep(space, probe, vec3_scale(aside, -1), MATTER_OBSTACLE).fraction);
}

// Where another portal would go: the narrowest place on the way, preferring one that is in
// line with this portal.
static Vec3 opening_on(const Inquiry *q)
{
    const PortalVerdict *verdict = q->verdict;
    Vec3 best = verdict->at;
    double least = HUGE_VAL;
    for (size_t i = 1; i < verdict->trail_length; i++) {
        const Vec3 from = verdict->trail[i - 1];
        const Vec3 to = verdict->trail[i];
        const double before = plane_offset(q->middle, from);
        const double after = plane_offset(q->middle, to);
        const bool crosses = (before > 0) != (after > 0);
        if (!crosses && (i == 1 || i + 1 == verdict->trail_length)) continue;
        const Vec3 at = vec3_between(from, to, crosses ? before / (before - after) : 0.5);
        const double width =
            width_at(q->shared->space, at, vec3_subtract(to, from)) / (crosses ? 3 : 1);
        if (width < least) best = at;
        least = fmin(least, width);
    }
    return best;
}

static bool passes_through(const Inquiry *q, const AasReachability *reach)
{
    Vec3 normal;
    return hull_sweep(&q->verdict->body->hull, box_moved(STANDING_BOX, reach->start),
                      vec3_subtract(reach->end, reach->start), &normal) < 1 &&
           (plane_offset(q->middle, reach->start) > 0) != (plane_offset(q->middle, reach->end) > 0);
}

static bool blame_leak(const Inquiry *q)
{
    const Bypass way = find_bypass(q, TRIAL_AS_IT_IS, AVOID_ALL, FAR_TRAVEL);
    if (!way.is_found || blame_first_reachability(q, &way, FAR_TRAVEL)) return way.is_found;
    keep_trail(q, &way);
    q->verdict->cause = PORTAL_IS_BYPASSED_BY_OPENING;
    q->verdict->at = opening_on(q);
    for (size_t i = 0; i < way.edge_count; i++) {
        const AasReachability *reach = way.edges[i].reach;
        if (TRAVEL_BIT(reach->type) & LEAPS && passes_through(q, reach))
            blame_reachability(q, reach);
    }
    return true;
}

// Only a portal that has its cause already can be blamed, so blame never goes round in a circle.
static void blame_other_portal(const Inquiry *q)
{
    const Bypass way = find_bypass(q, TRIAL_AS_IT_IS, AVOID_UNEXPLAINED, FAR_TRAVEL);
    if (!way.is_found || blame_first_reachability(q, &way, FAR_TRAVEL)) return;
    keep_trail(q, &way);
    q->verdict->cause = PORTAL_IS_BYPASSED_BY_OPENING;
    q->verdict->at = opening_on(q);
    for (size_t i = 0; i < way.edge_count; i++) {
        const PortalVerdict *owner = q->shared->owners[way.edges[i].other];
        if (!owner || portal_works(owner)) continue;
        q->verdict->cause = PORTAL_IS_BYPASSED_BY_PORTAL;
        q->verdict->culprit = owner->body;
        q->verdict->at = box_centre(owner->body->hull.bounds);
        if (owner->cause != PORTAL_IS_BYPASSED_BY_PORTAL) return;
    }
}

// Sets of sides: 1 for the front and 2 for the back.
typedef struct {
    unsigned entered, left;
    bool is_entered_within; // from another area of the portal
} Sides;

enum { BOTH_SIDES = 3 };

static Sides sides_of(const Inquiry *q, uint32_t area)
{
    Sides sides = {0};
    for (uint32_t i = 0; i < area_degree(q->shared->graph, area); i++) {
        const AreaEdge edge = area_edge(q->shared->graph, area, i);
        sides.is_entered_within |= !edge.is_outgoing && area_list_has(q->areas, edge.other);
        if (area_list_has(q->areas, edge.other)) continue;
        *(edge.is_outgoing ? &sides.left : &sides.entered) |=
            plane_offset(q->middle, edge.far) > 0 ? 1 : 2;
    }
    return sides;
}

// bspc counts only the reachabilities that lead into an area. One that fails so, and leads on to
// the other side, then joins the clusters for the rest of the brush.
static bool blame_one_side(const Inquiry *q)
{
    unsigned entered = 0;
    bool has_one_way_part = false;
    for (size_t i = 0; i < q->areas->count; i++) {
        const Sides sides = sides_of(q, q->areas->items[i]);
        entered |= sides.entered;
        if (sides.is_entered_within || sides.entered == BOTH_SIDES ||
            (sides.entered | sides.left) != BOTH_SIDES)
            continue;
        has_one_way_part = true;
        q->verdict->at = q->shared->graph->aas->areas[q->areas->items[i]].centre;
    }
    if (entered == BOTH_SIDES && !has_one_way_part) return false;
    q->verdict->cause = PORTAL_IS_ONE_SIDED;
    return true;
}

static bool blame_touching_portal(const Inquiry *q)
{
    const AreaGraph *graph = q->shared->graph;
    for (size_t i = 0; i < q->areas->count; i++) {
        for (uint32_t j = 0; j < area_degree(graph, q->areas->items[i]); j++) {
            const AasArea *other =
                &graph->aas->areas[area_edge(graph, q->areas->items[i], j).other];
            if (other->cluster >= 0 || area_is_dividing_portal(other)) continue;
            q->verdict->cause = PORTAL_TOUCHES_PORTAL;
            q->verdict->at = other->centre;
            return true;
        }
    }
    return false;
}

// In our own files, a place that no route uses keeps only a way out. Nothing can be told from that
// about how the portal is drawn.
static bool is_unused(const Inquiry *q)
{
    const Aas *aas = q->shared->graph->aas;
    for (size_t i = 0; i < q->areas->count; i++) {
        if (aas->areas[q->areas->items[i]].reachability_count > 1) return false;
    }
    return aas->is_by_muster;
}

static void explain_drop(const Inquiry *q)
{
    PortalVerdict *verdict = q->verdict;
    if (q->areas->count == 0) {
        verdict->cause = PORTAL_HAS_NO_AREA;
    } else if (!q->is_walked && fabs(q->middle.normal.z) > LEVEL_NORMAL) {
        verdict->cause = PORTAL_IS_HATCH;
    } else if (!q->has_reachability) {
        verdict->cause = PORTAL_HAS_NO_REACHABILITY;
    } else if (is_unused(q)) {
        verdict->cause = PORTAL_IS_UNUSED;
    } else if (blame_far_travel(q) || blame_leak(q)) {
        return;
    } else if (has_fate(q, TRIAL_AS_IT_IS, FATE_THIRD_CLUSTER)) {
        verdict->cause = PORTAL_HAS_THIRD_CLUSTER;
    } else if (!blame_one_side(q) && !blame_touching_portal(q)) {
        verdict->cause = PORTAL_IS_UNEXPLAINED;
    }
}

static void look_for_automatic_support(const Inquiry *q)
{
    if (!has_fate(q, TRIAL_AS_IT_IS, FATE_PORTAL) ||
        has_fate(q, TRIAL_WITHOUT_AUTOMATIC, FATE_PORTAL))
        return;
    q->verdict->needs_automatic = true;
    const Aas *aas = q->shared->graph->aas;
    Bypass way = find_bypass(q, TRIAL_WITHOUT_AUTOMATIC, AVOID_ALL, FAR_TRAVEL);
    if (!way.is_found) way = find_bypass(q, TRIAL_WITHOUT_AUTOMATIC, AVOID_NONE, FAR_TRAVEL);
    for (size_t i = 0; i < way.edge_count; i++) {
        const AasArea *area = &aas->areas[way.edges[i].other];
        if (!area_is_doorway_portal(area)) continue;
        q->verdict->cause = PORTAL_NEEDS_AUTOMATIC;
        q->verdict->at = area->centre;
        keep_trail(q, &way);
        return;
    }
}

static void inquire(PortalCauses *causes, PortalVerdict *verdict, const AreaList *areas,
                    void (*question)(const Inquiry *))
{
    Inquiry q = {.shared = causes, .verdict = verdict, .areas = areas};
    survey(&q);
    question(&q);
    VEC_FREE(causes->arena->memory, &q.ends.sides[0]);
    VEC_FREE(causes->arena->memory, &q.ends.sides[1]);
}

void portal_find_cause(PortalCauses *causes, PortalVerdict *verdict, const AreaList *areas)
{
    inquire(causes, verdict, areas,
            portal_works(verdict) ? look_for_automatic_support : explain_drop);
}

void portal_pass_blame(PortalCauses *causes, PortalVerdict *verdict, const AreaList *areas)
{
    if (verdict->cause == PORTAL_IS_UNEXPLAINED)
        inquire(causes, verdict, areas, blame_other_portal);
}
