// Walks, steps and barrier jumps. Where the edges of two floors run along each other as seen from
// above, the most level stretch is taken, and its rise decides the type of travel.
//
// A bot walks to the very start of a reachability, and takes the one whose end is nearest to his
// goal. So in our own files a long border is also crossed near its ends, and he cuts the corner.
#include "compile/maps/reachabilities/builder.h"

#define CROUCH_PENALTY 300
#define LONG_FALL_PENALTY 500
#define LEVEL 0.1       // a rise that is no step
#define LEDGE_DEPTH 2.0 // how far out from the edge a player falls along a wall

// The best way found so far from one floor to another.
typedef struct {
    const FloorEdge *edge;
    EdgeOverlap overlap;
} Crossing;

static double highest_barrier(const ReachBuilder *builder)
{
    return is_for_bots(builder) ? jump_height(builder->gravity) : BARRIER_HEIGHT;
}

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
            if (edges_overlap(edge, &far->edges[i], &overlap) &&
                overlap.rise < highest_barrier(builder) && is_better(&overlap, &best) &&
                is_open(builder, edge, &overlap))
                best = (Crossing){edge, overlap};
        }
    }
    return best;
}

static bool can_fall_to(const Aas *aas, const Crossing *crossing, uint32_t to)
{
    const Vec3 beyond =
        vec3_along(raised(crossing->overlap.at, CLEARANCE), crossing->edge->outwards, LEDGE_DEPTH);
    const Trace fall = area_drop(aas, CROUCHING, beyond, 1 - crossing->overlap.rise);
    return fall.area == to && !(fall.passed & AREA_CLUSTERPORTAL);
}

static AasReachability reach_across(const Aas *aas, uint32_t from, uint32_t to,
                                    const Crossing *crossing, TravelType type)
{
    const Vec3 outwards = crossing->edge->outwards;
    const Vec3 at = crossing->overlap.at;
    const double depth = type == TRAVEL_LEDGE ? LEDGE_DEPTH : REACH_DEPTH;
    return (AasReachability){
        .start = area_step_inside(aas, from, at, vec3_scale(outwards, -1), CLEARANCE),
        .end = area_step_inside(aas, to, raised(at, crossing->overlap.rise), outwards, depth),
        .to = to,
        .type = type,
        .edge = crossing->edge->number};
}

// Walks in our own files

#define SLOT_WIDTH 8.0
#define SLOT_PENALTY 300
#define CORNER_INSET 16.0 // from the end of a border
#define SPOTS_APART 32.0
#define WALKS_APART 48.0
#define LEDGE_MARGIN 48.0
#define SIDE_COST 0.11 // for each unit from the middle: a third of the time that it takes

enum { MOST_SPOTS = 64, MOST_SPOTS_ON_AN_EDGE = 8, MOST_SIDE_WALKS = 4 };

// A bot strides over a narrow slot in the floor, however often he tries to step down into it.
static bool is_slot(const Aas *aas, const Crossing *crossing)
{
    if (crossing->overlap.rise > -1) return false;
    const Vec3 low = raised(crossing->overlap.at, crossing->overlap.rise + 1);
    const Vec3 outwards = crossing->edge->outwards;
    const Trace across = area_trace(aas, CROUCHING, vec3_along(low, outwards, CLEARANCE),
                                    vec3_along(low, outwards, SLOT_WIDTH));
    return across.end == TRACE_BLOCKED;
}

static bool is_near_ledge(const Aas *aas, const Crossing *crossing)
{
    const Vec3 aside = vec3_scale(right_of(crossing->edge->outwards), LEDGE_MARGIN);
    const Vec3 top = raised(crossing->overlap.at, fmax(crossing->overlap.rise, 0));
    return is_ledge(aas, top, aside) || is_ledge(aas, top, vec3_scale(aside, -1));
}

// Places at which a border could be crossed, and how far each is from the walks that it has.
typedef struct {
    Crossing items[MOST_SPOTS];
    double apart[MOST_SPOTS];
    size_t count;
} Spots;

static void add_spots(Spots *spots, const FloorEdge *edge, EdgeOverlap overlap)
{
    const double inset = fmin(CORNER_INSET / overlap.length, 0.5);
    const int steps = (int)fmin(overlap.length / SPOTS_APART + 1, MOST_SPOTS_ON_AN_EDGE);
    for (int step = 0; step <= steps && spots->count < MOST_SPOTS; step++) {
        const double share = inset + (1 - 2 * inset) * step / steps;
        overlap.at = vec3_between(overlap.ends[0], overlap.ends[1], share);
        overlap.rise = (1 - share) * overlap.end_rises[0] + share * overlap.end_rises[1];
        if (fabs(overlap.rise) >= STEP_HEIGHT - 1) continue;
        spots->apart[spots->count] = HUGE_VAL;
        spots->items[spots->count++] = (Crossing){edge, overlap};
    }
}

static void keep_away_from(Spots *spots, Vec3 walk)
{
    for (size_t i = 0; i < spots->count; i++)
        spots->apart[i] = fmin(spots->apart[i], level_distance(spots->items[i].overlap.at, walk));
}

// NULL once all are near a walk.
static const Crossing *take_furthest(Spots *spots)
{
    size_t furthest = 0;
    for (size_t i = 1; i < spots->count; i++) {
        if (spots->apart[i] > spots->apart[furthest]) furthest = i;
    }
    if (spots->count == 0 || spots->apart[furthest] < WALKS_APART) return NULL;
    spots->apart[furthest] = 0;
    return &spots->items[furthest];
}

// The bot does not weigh his own way to the start, so a side walk is charged for a part of it.
static void add_side_walks(ReachBuilder *builder, uint32_t from, const AasReachability *middle)
{
    const Floor *near = &builder->floors->of[from];
    const Floor *far = &builder->floors->of[middle->to];
    Spots spots;
    spots.count = 0;
    for (const FloorEdge *edge = near->edges; edge < near->edges + near->edge_count; edge++) {
        for (uint32_t i = 0; i < far->edge_count; i++) {
            EdgeOverlap overlap;
            if (edges_overlap(edge, &far->edges[i], &overlap)) add_spots(&spots, edge, overlap);
        }
    }
    keep_away_from(&spots, middle->start);
    for (int added = 0; added < MOST_SIDE_WALKS;) {
        const Crossing *spot = take_furthest(&spots);
        if (!spot) return;
        if (!is_open(builder, spot->edge, &spot->overlap) || is_near_ledge(builder->aas, spot))
            continue;
        AasReachability reach = reach_across(builder->aas, from, middle->to, spot, TRAVEL_WALK);
        reach.time =
            travel_time(middle->time + 1 + SIDE_COST * level_distance(reach.start, middle->start));
        reach_add(builder, from, reach);
        keep_away_from(&spots, reach.start);
        added++;
    }
}

void add_walk_on_the_spot(ReachBuilder *builder, const Entity *entity)
{
    if (!is_for_bots(builder) || !entity_is_spawn_point(entity)) return;
    const Trace floor = drop_to_floor(builder->aas, entity_origin(entity));
    if (!trace_has_landed(builder->aas, &floor)) return;
    reach_add(
        builder, floor.area,
        (AasReachability){
            .start = floor.at, .end = floor.at, .to = floor.area, .type = TRAVEL_WALK, .time = 1});
}

// From floor to floor

static void add_walk(ReachBuilder *builder, uint32_t from, uint32_t to, const Crossing *crossing)
{
    const bool ducks = can_stand_in(builder, from) && !can_stand_in(builder, to);
    const bool is_missed = is_for_bots(builder) && is_slot(builder->aas, crossing);
    AasReachability reach = reach_across(builder->aas, from, to, crossing, TRAVEL_WALK);
    reach.time = travel_time((crossing->overlap.rise < LEVEL) + CROUCH_PENALTY * ducks +
                             SLOT_PENALTY * is_missed);
    // If it ended just inside a thin area, he would dither about that point.
    if (is_for_bots(builder))
        reach.end = raised(
            flattened(vec3_along(crossing->overlap.at, crossing->edge->outwards, REACH_DEPTH)),
            reach.end.z);
    const bool enters_shaft =
        is_in_shaft(builder, reach.end) &&
        !is_in_shaft(builder, vec3_along(reach.start, crossing->edge->outwards, -1));
    if (enters_shaft) {
        reach.time = travel_time(reach.time + SHAFT_PENALTY);
        if (height_on_lift(builder, reach.end) - reach.start.z >= STEP_HEIGHT)
            reach.type = TRAVEL_BARRIER_JUMP;
    }
    reach_add(builder, from, reach);
    const bool is_plain = !ducks && !is_missed && !enters_shaft && !is_liquid(builder, from) &&
                          !(builder_area(builder, from)->contents & AREA_DONOTENTER);
    // Items lie along the middle of a way, and a bot takes only those that he passes.
    const bool passes_item = builder->has_item[from] || builder->has_item[to];
    if (is_for_bots(builder) && is_plain && !passes_item) add_side_walks(builder, from, &reach);
}

static void add_barrier_jump(ReachBuilder *builder, uint32_t from, uint32_t to,
                             const Crossing *crossing)
{
    if (!can_stand_in(builder, from) || !can_stand_in(builder, to) || is_liquid(builder, from))
        return;
    AasReachability reach = reach_across(builder->aas, from, to, crossing, TRAVEL_BARRIER_JUMP);
    reach.time = 100;
    reach_add(builder, from, reach);
}

static void try_step(ReachBuilder *builder, uint32_t from, uint32_t to)
{
    const Floor *floors = builder->floors->of;
    const Crossing best = best_crossing(builder, &floors[from], &floors[to]);
    if (!best.edge || !reach_is_wanted(builder, from, to)) return;
    if (best.overlap.rise >= STEP_HEIGHT) {
        add_barrier_jump(builder, from, to, &best);
    } else if (best.overlap.rise > -STEP_HEIGHT) {
        add_walk(builder, from, to, &best);
    } else if (can_fall_to(builder->aas, &best, to)) {
        add_drop(builder, from, reach_across(builder->aas, from, to, &best, TRAVEL_LEDGE),
                 -best.overlap.rise, LONG_FALL_PENALTY);
    }
}

void add_steps(ReachBuilder *builder, uint32_t area)
{
    const Floor *floor = &builder->floors->of[area];
    if (floor->edge_count == 0) return;
    Box range = box_grown(floor->bounds, CLEARANCE);
    range.low.z -= ANY_DEPTH;
    range.high.z += highest_barrier(builder);
    floors_meeting(builder->memory, &builder->floors->all, range, &builder->near);
    for (size_t i = 0; i < builder->near.count; i++) {
        if (builder->near.items[i] != area) try_step(builder, area, builder->near.items[i]);
    }
}
