// Walks, steps, barrier jumps and falls. Where the edges of two floors run along each other as seen
// from above, the most level stretch is taken, and its rise decides the type of travel. A fall is
// also traced from the middle of each edge, to find floors that are not straight below it.
#include "compile/maps/reachabilities/builder.h"

#define CROUCH_PENALTY 300
#define LEDGE_TIME 70
#define LEVEL 0.1       // a rise that is no step
#define LEDGE_DEPTH 2.0 // how far out from the edge a player falls along a wall
#define FALL_DEPTH 8.0  // and how far otherwise
#define LONG_FALL 375.0
#define LONG_FALL_PENALTY 500
#define LONGEST_FALL 1000.0

// The best way found so far from one floor to another.
typedef struct {
    const FloorEdge *edge;
    EdgeOverlap overlap;
} Crossing;

static bool is_better(const EdgeOverlap *overlap, const Crossing *best)
{
    if (!best->edge) return true;
    const double gain = fabs(best->overlap.rise) - fabs(overlap->rise);
    return gain > 1 || (gain > -1 && overlap->length > best->overlap.length);
}

// Whether there is room to go over at the height of the upper floor.
static bool is_open(const ReachBuilder *builder, const FloorEdge *edge, const EdgeOverlap *overlap)
{
    if (fabs(overlap->rise) < LEVEL) return true;
    const Vec3 top = raised(overlap->at, fmax(overlap->rise, 0) + CLEARANCE);
    const Vec3 aside = vec3_along(top, edge->outwards, overlap->rise > 0 ? -0.05 : 0.05);
    return area_drop(builder->aas, CROUCHING, aside, fabs(overlap->rise) - CLEARANCE).end ==
           TRACE_CLEAR;
}

static Crossing best_crossing(const ReachBuilder *builder, const Floor *near, const Floor *far)
{
    Crossing best = {0};
    for (const FloorEdge *edge = near->edges; edge < near->edges + near->edge_count; edge++) {
        for (uint32_t i = 0; i < far->edge_count; i++) {
            EdgeOverlap overlap;
            if (edges_overlap(edge, &far->edges[i], &overlap) && overlap.rise < BARRIER_HEIGHT &&
                is_better(&overlap, &best) && is_open(builder, edge, &overlap))
                best = (Crossing){edge, overlap};
        }
    }
    return best;
}

// `worst` is added for a long fall.
static uint16_t fall_time(const ReachBuilder *builder, double height, uint32_t into, int worst)
{
    const bool is_soft =
        is_liquid(builder, into) || builder_area(builder, into)->contents & AREA_JUMPPAD;
    const int penalty = FALL_PENALTY * (height > HARMLESS_FALL) + worst * (height > LONG_FALL);
    return travel_time(LEDGE_TIME + height / 16 + (is_soft ? 0 : penalty));
}

static bool can_fall_to(const Aas *aas, const Crossing *crossing, uint32_t to)
{
    const Vec3 beyond =
        vec3_along(raised(crossing->overlap.at, CLEARANCE), crossing->edge->outwards, LEDGE_DEPTH);
    const Trace fall = area_drop(aas, CROUCHING, beyond, 1 - crossing->overlap.rise);
    return fall.area == to && !(fall.passed & AREA_CLUSTERPORTAL);
}

// Sets the type and the time; false if a player cannot go that way.
static bool choose_travel(const ReachBuilder *builder, uint32_t from, const Crossing *crossing,
                          AasReachability *reach)
{
    const double rise = crossing->overlap.rise;
    if (rise >= STEP_HEIGHT) {
        reach->type = TRAVEL_BARRIER_JUMP;
        reach->time = 100;
        return can_stand_in(builder, from) && can_stand_in(builder, reach->to) &&
               !is_liquid(builder, from);
    }
    if (rise > -STEP_HEIGHT) {
        const bool ducks = can_stand_in(builder, from) && !can_stand_in(builder, reach->to);
        reach->type = TRAVEL_WALK;
        reach->time = travel_time((rise < LEVEL) + (ducks ? CROUCH_PENALTY : 0));
        return true;
    }
    reach->type = TRAVEL_LEDGE;
    reach->time = fall_time(builder, -rise, reach->to, LONG_FALL_PENALTY);
    return can_fall_to(builder->aas, crossing, reach->to);
}

static void try_step(ReachBuilder *builder, uint32_t from, uint32_t to)
{
    const Floor *floors = builder->floors->of;
    const Crossing best = best_crossing(builder, &floors[from], &floors[to]);
    if (!best.edge || !reach_is_wanted(builder, from, to)) return;
    const Vec3 outwards = best.edge->outwards;
    const double depth = best.overlap.rise > -STEP_HEIGHT ? REACH_DEPTH : LEDGE_DEPTH;
    AasReachability reach = {.start = area_step_inside(builder->aas, from, best.overlap.at,
                                                       vec3_scale(outwards, -1), CLEARANCE),
                             .end = area_step_inside(builder->aas, to,
                                                     raised(best.overlap.at, best.overlap.rise),
                                                     outwards, depth),
                             .to = to,
                             .edge = best.edge->number};
    if (choose_travel(builder, from, &best, &reach)) reach_add(builder, from, reach);
}

void add_steps(ReachBuilder *builder, uint32_t area)
{
    const Floor *floor = &builder->floors->of[area];
    if (floor->edge_count == 0) return;
    Box range = box_grown(floor->bounds, CLEARANCE);
    range.low.z -= ANY_DEPTH;
    range.high.z += BARRIER_HEIGHT;
    floors_meeting(builder->memory, &builder->floors->all, range, &builder->near);
    for (size_t i = 0; i < builder->near.count; i++) {
        if (builder->near.items[i] != area) try_step(builder, area, builder->near.items[i]);
    }
}

// Off the middle of an edge, to wherever that leads.
static void try_fall(ReachBuilder *builder, uint32_t area, const FloorEdge *edge)
{
    const Aas *aas = builder->aas;
    const Vec3 middle = raised(vec3_between(edge->from, edge->to, 0.5), CLEARANCE);
    const Vec3 just_beyond = vec3_along(middle, edge->outwards, 0.1);
    if (area_drop(aas, CROUCHING, just_beyond, 3 * CLEARANCE).end != TRACE_CLEAR) return;
    const Vec3 start =
        area_step_inside(aas, area, middle, vec3_scale(edge->outwards, -1), CLEARANCE);
    const Vec3 beyond = vec3_along(middle, edge->outwards, FALL_DEPTH);
    if (area_trace(aas, CROUCHING, start, beyond).end != TRACE_CLEAR) return;
    const Trace fall = area_drop(aas, CROUCHING, beyond, LONGEST_FALL);
    if (!reach_is_wanted(builder, area, fall.area) || fall.passed & AREA_CLUSTERPORTAL) return;
    if (!trace_has_landed(aas, &fall) && !is_liquid(builder, fall.area)) return;
    reach_add(builder, area,
              (AasReachability){.start = start,
                                .end = fall.at,
                                .to = fall.area,
                                .type = TRAVEL_LEDGE,
                                .time = fall_time(builder, middle.z - fall.at.z, fall.area, 0),
                                .edge = edge->number});
}

void add_falls(ReachBuilder *builder, uint32_t area)
{
    const Floor *floor = &builder->floors->of[area];
    if (is_liquid(builder, area)) return;
    for (uint32_t i = 0; i < floor->edge_count; i++) try_fall(builder, area, &floor->edges[i]);
}
