// Falls off a ledge. One is traced from the middle of each edge of a floor, which also finds the
// floors and pools that are not straight below it.
//
// A bot creeps up to a ledge unless the fall ends well beyond it. So in our own files each edge
// also gets a fall at a run, to wherever that comes down.
#include "compile/maps/reachabilities/rehearsal.h"

#define LEDGE_TIME 70
#define FALL_DEPTH 8.0 // how far out from the edge a player falls
#define LONG_FALL 375.0
#define LONGEST_FALL 1000.0
#define MISS_PENALTY 500
#define SHORTEST_RUN_EDGE 24.0
#define SHORTEST_RUN 48.0

static uint16_t fall_time(const ReachBuilder *builder, double height, uint32_t into, int worst)
{
    const bool is_soft =
        is_liquid(builder, into) || builder_area(builder, into)->contents & AREA_JUMPPAD;
    const int penalty = FALL_PENALTY * (height > HARMLESS_FALL) + worst * (height > LONG_FALL);
    return travel_time(LEDGE_TIME + height / 16 + (is_soft ? 0 : penalty));
}

// A drop that fails its rehearsal is kept as a last resort, as he may get down with a little luck,
// or on a second try.
void add_drop(ReachBuilder *builder, uint32_t from, AasReachability reach, double height, int worst)
{
    reach.time = fall_time(builder, height, reach.to, worst);
    const bool is_rehearsed = is_for_bots(builder) && !is_liquid(builder, from) &&
                              can_stand_in(builder, from) &&
                              !(builder_area(builder, reach.to)->contents & AREA_DEADLY);
    if (is_rehearsed && rehearse_fall(builder, &reach) == REHEARSAL_FAILS)
        reach.time = travel_time(reach.time + MISS_PENALTY);
    reach_add(builder, from, reach);
}

static Vec3 edge_middle(const FloorEdge *edge)
{
    return raised(vec3_between(edge->from, edge->to, 0.5), CLEARANCE);
}

static AasReachability fall_off(const Aas *aas, uint32_t area, const FloorEdge *edge)
{
    const Vec3 inwards = vec3_scale(edge->outwards, -1);
    return (AasReachability){.start =
                                 area_step_inside(aas, area, edge_middle(edge), inwards, CLEARANCE),
                             .type = TRAVEL_LEDGE,
                             .edge = edge->number};
}

static void try_drop(ReachBuilder *builder, uint32_t area, const FloorEdge *edge)
{
    const Aas *aas = builder->aas;
    const Vec3 middle = edge_middle(edge);
    AasReachability reach = fall_off(aas, area, edge);
    const Vec3 beyond = vec3_along(middle, edge->outwards, FALL_DEPTH);
    if (area_trace(aas, CROUCHING, reach.start, beyond).end != TRACE_CLEAR) return;
    const Mover mover = {PRESENCE_CROUCHED, is_for_bots(builder) ? AREA_LIQUID | AREA_TRIGGER : 0};
    const Trace fall = area_drop(aas, mover, beyond, LONGEST_FALL);
    if (!reach_is_wanted(builder, area, fall.area) || fall.passed & AREA_CLUSTERPORTAL) return;
    if (!trace_has_landed(aas, &fall) && fall.end != TRACE_STOPPED &&
        !is_liquid(builder, fall.area))
        return;
    reach.end = fall.at;
    reach.to = fall.area;
    add_drop(builder, area, reach, middle.z - fall.at.z, 0);
}

static void try_running_fall(ReachBuilder *builder, uint32_t area, const FloorEdge *edge)
{
    const Vec3 beyond = vec3_along(edge_middle(edge), edge->outwards, 1);
    if (edge->length < SHORTEST_RUN_EDGE ||
        builder_area(builder, area)->contents & AREA_TELEPORTER ||
        area_drop(builder->aas, STANDING, beyond, STEP_HEIGHT).end != TRACE_CLEAR)
        return;
    const Arrival arrival = rehearse_launch(
        builder, (Launch){.at = beyond, .velocity = vec3_scale(edge->outwards, RUN_SPEED)});
    if (arrival.area == 0 || arrival.area == area ||
        level_distance(beyond, arrival.at) < SHORTEST_RUN)
        return;
    AasReachability reach = fall_off(builder->aas, area, edge);
    reach.end = arrival.at;
    reach.to = arrival.area;
    if (rehearse_fall(builder, &reach) == REHEARSAL_SURE) reach_add(builder, area, reach);
}

static bool overhangs(const Aas *aas, const FloorEdge *edge)
{
    const Vec3 just_beyond = vec3_along(edge_middle(edge), edge->outwards, 0.1);
    return area_drop(aas, CROUCHING, just_beyond, 3 * CLEARANCE).end == TRACE_CLEAR;
}

void add_falls(ReachBuilder *builder, uint32_t area)
{
    const Floor *floor = &builder->floors->of[area];
    if (is_liquid(builder, area)) return;
    for (uint32_t i = 0; i < floor->edge_count; i++) {
        const FloorEdge *edge = &floor->edges[i];
        if (!overhangs(builder->aas, edge)) continue;
        try_drop(builder, area, edge);
        if (is_for_bots(builder)) try_running_fall(builder, area, edge);
    }
}
