#include "compile/maps/portals/portal_causes.h"

#include "compile/maps/portals/way_round.h"

#define WEAPON_JUMPS (TRAVEL_BIT(TRAVEL_ROCKET_JUMP) | TRAVEL_BIT(TRAVEL_BFG_JUMP))
#define FAR_TRAVEL                                                              \
    (TRAVEL_BIT(TRAVEL_TELEPORT) | TRAVEL_BIT(TRAVEL_JUMP_PAD) | WEAPON_JUMPS | \
     TRAVEL_BIT(TRAVEL_GRAPPLE))
#define LEAPS                                                                           \
    (TRAVEL_BIT(TRAVEL_JUMP) | TRAVEL_BIT(TRAVEL_LEDGE) | TRAVEL_BIT(TRAVEL_ELEVATOR) | \
     TRAVEL_BIT(TRAVEL_BOBBING))

#define LEVEL_NORMAL 0.7 // a portal that faces up more than this lies flat
#define LINK_SLACK 6.0   // a link's ends stand up to this far inside their areas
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
    Thresholds thresholds;
    bool has_link, is_walked;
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

// Ways round

static bool is_own(const Inquiry *q, uint32_t area)
{
    for (size_t i = 0; i < q->areas->count; i++) {
        if (q->areas->items[i] == area) return true;
    }
    return false;
}

// A neighbour at the portal's edge is on neither side.
static void add_threshold(Inquiry *q, AreaEdge edge)
{
    const Plane middle = q->middle;
    const Box body = box_moved(CROUCHED_BOX, edge.far);
    const double clear = q->thickness / 2 - LINK_SLACK;
    const bool is_in_front = box_lowest_along(body, middle.normal) - middle.distance > clear;
    const bool is_behind =
        box_lowest_along(body, vec3_scale(middle.normal, -1)) + middle.distance > clear;
    if (is_in_front == is_behind || TRAVEL_BIT(edge.link->type) & FAR_TRAVEL) return;
    VEC_PUSH(q->shared->arena->memory, &q->thresholds.sides[is_behind],
             (Threshold){edge.other, edge.far});
}

static void survey(Inquiry *q)
{
    const AreaGraph *graph = q->shared->graph;
    q->middle = hull_middle(&q->verdict->body->hull, &q->thickness);
    for (size_t i = 0; i < q->areas->count; i++) {
        for (uint32_t j = 0; j < area_degree(graph, q->areas->items[i]); j++) {
            const AreaEdge edge = area_edge(graph, q->areas->items[i], j);
            q->has_link = true;
            q->is_walked |= edge.link->type == TRAVEL_WALK || edge.link->type == TRAVEL_SWIM;
            if (!is_own(q, edge.other)) add_threshold(q, edge);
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
static WayRound find_way(const Inquiry *q, PortalTrial trial, Avoidance avoidance,
                         TravelSet last_resort)
{
    PortalCauses *c = q->shared;
    const uint32_t area_count = c->graph->aas->area_count;
    const uint8_t *fates = fates_in(c, trial);
    if (!c->is_closed) c->is_closed = ARENA_ARRAY(c->arena, bool, area_count);
    if (!fates || !c->is_closed) return (WayRound){0};
    for (uint32_t i = 0; i < area_count; i++)
        c->is_closed[i] = fates[i] == FATE_PORTAL || is_avoided(c, i, avoidance);
    for (size_t i = 0; i < q->areas->count; i++) c->is_closed[q->areas->items[i]] = true;
    return way_round_find(c->arena, c->graph, &q->thresholds, ALL_TRAVEL, last_resort,
                          c->is_closed);
}

static void keep_trail(const Inquiry *q, const WayRound *way)
{
    Vec3 *trail = ARENA_ARRAY(q->shared->arena, Vec3, 2 * way->edge_count + 2);
    if (!trail) return;
    size_t length = 0;
    trail[length++] = way->start;
    for (size_t i = 0; i < way->edge_count; i++) {
        const AreaEdge *edge = &way->edges[i];
        if (vec3_distance(edge->near, edge->far) > 2 * LINK_SLACK) trail[length++] = edge->near;
        trail[length++] = edge->far;
    }
    trail[length++] = way->end;
    q->verdict->trail = trail;
    q->verdict->trail_length = length;
}

// Causes. Each returns whether it is the one.

static void blame_link(const Inquiry *q, const AasLink *link)
{
    const unsigned trigger = link->type == TRAVEL_TELEPORT   ? MATTER_TELEPORTER
                             : link->type == TRAVEL_JUMP_PAD ? MATTER_JUMP_PAD
                                                             : 0;
    PortalVerdict *verdict = q->verdict;
    verdict->cause = PORTAL_IS_BYPASSED_BY_LINK;
    verdict->link = link;
    verdict->at = link->start;
    for (int gap = 0; gap <= 64 && !verdict->culprit; gap += 16)
        verdict->culprit =
            space_find(q->shared->space, box_moved(STANDING_BOX, link->start), trigger, -gap);
}

static bool blame_first_link(const Inquiry *q, const WayRound *way, TravelSet suspects)
{
    for (size_t i = 0; i < way->edge_count; i++) {
        if (!(TRAVEL_BIT(way->edges[i].link->type) & suspects)) continue;
        blame_link(q, way->edges[i].link);
        keep_trail(q, way);
        return true;
    }
    return false;
}

// Such a link needs no way round: it starts or ends in the portal.
static bool blame_own_link(const Inquiry *q, TravelSet suspects)
{
    const AreaGraph *graph = q->shared->graph;
    for (size_t i = 0; i < q->areas->count; i++) {
        for (uint32_t j = 0; j < area_degree(graph, q->areas->items[i]); j++) {
            const AreaEdge edge = area_edge(graph, q->areas->items[i], j);
            if (blame_first_link(q, &(WayRound){&edge, 1, edge.near, edge.far, true}, suspects))
                return true;
        }
    }
    return false;
}

static bool blame_far_travel(const Inquiry *q)
{
    for (PortalTrial trial = TRIAL_WITHOUT_TELEPORTERS; trial < TRIAL_COUNT; trial++) {
        if (!has_fate(q, trial, FATE_PORTAL)) continue;
        const WayRound way = find_way(q, trial, AVOID_NONE, left_out[trial]);
        q->verdict->has_one_cause = trial != TRIAL_WITHOUT_ALL_FOUR;
        if (blame_first_link(q, &way, left_out[trial]) || blame_own_link(q, left_out[trial]))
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
           (space_sweep(space, probe, aside, MATTER_OBSTACLE).share +
            space_sweep(space, probe, vec3_scale(aside, -1), MATTER_OBSTACLE).share);
}

// Where another portal would go: the narrowest place on the way, with a liking for one that is in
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

static bool passes_through(const Inquiry *q, const AasLink *link)
{
    Vec3 normal;
    return hull_sweep(&q->verdict->body->hull, box_moved(STANDING_BOX, link->start),
                      vec3_subtract(link->end, link->start), &normal) < 1 &&
           (plane_offset(q->middle, link->start) > 0) != (plane_offset(q->middle, link->end) > 0);
}

static bool blame_leak(const Inquiry *q)
{
    const WayRound way = find_way(q, TRIAL_AS_IT_IS, AVOID_ALL, FAR_TRAVEL);
    if (!way.is_found || blame_first_link(q, &way, FAR_TRAVEL)) return way.is_found;
    keep_trail(q, &way);
    q->verdict->cause = PORTAL_IS_BYPASSED_BY_OPENING;
    q->verdict->at = opening_on(q);
    for (size_t i = 0; i < way.edge_count; i++) {
        const AasLink *link = way.edges[i].link;
        if (TRAVEL_BIT(link->type) & LEAPS && passes_through(q, link)) blame_link(q, link);
    }
    return true;
}

// Only a portal that has its cause already can be blamed, so blame never goes round in a circle.
static void blame_other_portal(const Inquiry *q)
{
    const WayRound way = find_way(q, TRIAL_AS_IT_IS, AVOID_UNEXPLAINED, FAR_TRAVEL);
    if (!way.is_found || blame_first_link(q, &way, FAR_TRAVEL)) return;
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
        sides.is_entered_within |= !edge.is_outgoing && is_own(q, edge.other);
        if (is_own(q, edge.other)) continue;
        *(edge.is_outgoing ? &sides.left : &sides.entered) |=
            plane_offset(q->middle, edge.far) > 0 ? 1 : 2;
    }
    return sides;
}

// bspc counts only the links that lead into an area. One that fails so, and leads on to the other
// side, then joins the clusters for the rest of the brush.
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
            if (other->cluster >= 0) continue;
            q->verdict->cause = PORTAL_TOUCHES_PORTAL;
            q->verdict->at = other->centre;
            return true;
        }
    }
    return false;
}

static void explain_drop(const Inquiry *q)
{
    PortalVerdict *verdict = q->verdict;
    if (q->areas->count == 0) {
        verdict->cause = PORTAL_HAS_NO_AREA;
    } else if (!q->is_walked && fabs(q->middle.normal.z) > LEVEL_NORMAL) {
        verdict->cause = PORTAL_IS_HATCH;
    } else if (!q->has_link) {
        verdict->cause = PORTAL_HAS_NO_LINK;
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
    WayRound way = find_way(q, TRIAL_WITHOUT_AUTOMATIC, AVOID_ALL, FAR_TRAVEL);
    if (!way.is_found) way = find_way(q, TRIAL_WITHOUT_AUTOMATIC, AVOID_NONE, FAR_TRAVEL);
    for (size_t i = 0; i < way.edge_count; i++) {
        const AasArea *area = &aas->areas[way.edges[i].other];
        if (area->cluster >= 0 || !(area->contents & AREA_ROUTEPORTAL)) continue;
        q->verdict->cause = PORTAL_LEANS_ON_AUTOMATIC;
        q->verdict->at = area->centre;
        keep_trail(q, &way);
        return;
    }
}

static void inquire(PortalCauses *causes, PortalVerdict *verdict, const AreaList *areas,
                    void (*question)(const Inquiry *))
{
    Inquiry q = {causes, verdict, .areas = areas};
    survey(&q);
    question(&q);
    VEC_FREE(causes->arena->memory, &q.thresholds.sides[0]);
    VEC_FREE(causes->arena->memory, &q.thresholds.sides[1]);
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
