// Jumps over a gap, and runs off a ledge. For two floors in range of each other that both have a
// ledge, the shortest gap between their edges is found. Its length and rise decide how it could be
// crossed, and that move is then simulated: it must land in the other area.
#include "compile/maps/reachabilities/rehearsal.h"

#define LONGEST_JUMP 464.0  // along either axis
#define LONGEST_STRIDE 48.0 // a gap that a player simply runs over
#define STRIDE_HEIGHT 8.0
#define AS_NEAR 0.5
#define OVERSHOOT 1.1 // a player aims beyond the ledge
#define DEEPEST_REHEARSED_JUMP 320.0
#define LANDING_INSET 16.0

// Outside these, bspc's files have hardly any.
#define SHORTEST_JUMP 32.0
#define DEEPEST_JUMP 160.0
#define DEEPEST_RUN 900.0
#define SLOWEST_RUN 50.0

// The shortest way between two floors

typedef struct {
    Vec3 start, end;
} Gap;

// Between edges that run side by side there are many; these are the outermost.
typedef struct {
    double length;
    Gap first, last;
} Shortest;

static double sideways(const Gap *gap, Vec3 point)
{
    return vec3_cross(vec3_subtract(gap->end, gap->start), vec3_subtract(point, gap->start)).z;
}

static void consider(Shortest *shortest, Gap gap)
{
    const Vec3 way = vec3_subtract(gap.end, gap.start);
    const double bound = shortest->length + AS_NEAR;
    if (vec3_dot(way, way) > bound * bound) return;
    const double length = vec3_length(way);
    if (length < shortest->length - AS_NEAR) shortest->first = shortest->last = gap;
    if (sideways(&shortest->first, gap.start) < 0) shortest->first = gap;
    if (sideways(&shortest->last, gap.start) > 0) shortest->last = gap;
    shortest->length = fmin(shortest->length, length);
}

static Gap shortest_gap(const Floor *from, const Floor *to)
{
    Shortest shortest = {.length = HUGE_VAL};
    for (const FloorEdge *near = from->edges; near < from->edges + from->edge_count; near++) {
        for (const FloorEdge *far = to->edges; far < to->edges + to->edge_count; far++) {
            consider(&shortest, (Gap){near->from, edge_nearest(far, near->from)});
            consider(&shortest, (Gap){edge_nearest(near, far->from), far->from});
        }
    }
    return (Gap){vec3_between(shortest.first.start, shortest.last.start, 0.5),
                 vec3_between(shortest.first.end, shortest.last.end, 0.5)};
}

// Getting over it, as bspc judges that

// A way exactly along an edge or a wall may keep to either side.
static bool is_ledge_ahead(const Aas *aas, Vec3 point, Vec3 heading)
{
    return is_ledge(aas, point, vec3_along(heading, right_of(heading), 0.01)) ||
           is_ledge(aas, point, vec3_along(heading, right_of(heading), -0.01));
}

// A narrow area also counts if the flight ends just beyond it.
static bool lands_in(const Aas *aas, const Landing *landing, Vec3 heading, uint32_t area)
{
    bool is_in = landing->area == area;
    for (int back = 8; !is_in && landing->area != 0 && back <= 16; back += 8)
        is_in = area_at(aas, raised(vec3_along(landing->at, heading, -back), CLEARANCE)) == area;
    return is_in;
}

// Tries straight ahead, and then a little to each side, to get past a corner.
static bool can_fly(const Aas *aas, const AasReachability *reach, Vec3 way, double up_speed)
{
    static const double swerves[] = {0, 2, -2};
    const Vec3 heading = vec3_unit(flattened(way));
    const double pace = OVERSHOOT / seconds_in_air(MAP_GRAVITY, up_speed, way.z);
    Trajectory flight = {.mover = {PRESENCE_STANDING, AREA_LIQUID | AREA_CLUSTERPORTAL},
                         .at = raised(reach->start, 2),
                         .most_seconds = 3};
    for (size_t i = 0; i < COUNT_OF(swerves); i++) {
        const Vec3 aim = vec3_along(flattened(way), right_of(heading), swerves[i]);
        flight.velocity = raised(vec3_scale(aim, pace), up_speed);
        const Landing landing = area_fly(aas, flight);
        if (lands_in(aas, &landing, heading, reach->to))
            return up_speed == 0 || !(landing.passed & AREA_DEADLY);
    }
    return false;
}

static bool can_stride(const Aas *aas, const AasReachability *reach)
{
    const double height = fmax(reach->start.z, reach->end.z) + 1;
    const Trace trace =
        area_trace(aas, (Mover){PRESENCE_STANDING, AREA_CLUSTERPORTAL},
                   raised(flattened(reach->start), height), raised(flattened(reach->end), height));
    return trace.end == TRACE_CLEAR;
}

typedef enum { LEAP_NONE, LEAP_STRIDE, LEAP_RUN, LEAP_JUMP } Leap;

static Leap leap_for(Vec3 way)
{
    const double distance = vec3_length(flattened(way));
    const double fall_seconds = seconds_in_air(MAP_GRAVITY, 0, way.z);
    if (distance < 1) return LEAP_NONE;
    if (distance <= LONGEST_STRIDE && fabs(way.z) < STRIDE_HEIGHT) return LEAP_STRIDE;
    if (distance <= RUN_SPEED * fall_seconds)
        return distance >= SLOWEST_RUN * fall_seconds ? LEAP_RUN : LEAP_NONE;
    const bool is_in_range = distance >= SHORTEST_JUMP && way.z >= -DEEPEST_JUMP &&
                             distance <= RUN_SPEED * seconds_in_air(MAP_GRAVITY, JUMP_SPEED, way.z);
    return is_in_range ? LEAP_JUMP : LEAP_NONE;
}

static void try_jump(ReachBuilder *builder, uint32_t from, uint32_t to)
{
    const Aas *aas = builder->aas;
    const Gap gap = shortest_gap(&builder->floors->of[from], &builder->floors->of[to]);
    const Vec3 way = vec3_subtract(gap.end, gap.start);
    const Vec3 heading = vec3_unit(flattened(way));
    const Leap leap = leap_for(way);
    if (leap == LEAP_NONE || !is_ledge_ahead(aas, gap.start, heading) ||
        !is_ledge_ahead(aas, gap.end, vec3_scale(heading, -1)))
        return;
    const double time = 300 + 0.75 * vec3_length(way) + (-way.z > HARMLESS_FALL ? FALL_PENALTY : 0);
    const AasReachability reach = {.start = on_floor(builder, from, gap.start),
                                   .end = on_floor(builder, to, gap.end),
                                   .to = to,
                                   .type = leap == LEAP_JUMP ? TRAVEL_JUMP : TRAVEL_LEDGE,
                                   .time = travel_time(time)};
    if (leap == LEAP_STRIDE ? can_stride(aas, &reach)
                            : can_fly(aas, &reach, way, leap == LEAP_JUMP ? JUMP_SPEED : 0))
        reach_add(builder, from, reach);
}

// For our own files: a run off the ledge if a bot is sure to get over that way, and else whichever
// of that and a jump is the better. He can step up on to the far ledge as he falls past it.
static void try_rehearsed_jump(ReachBuilder *builder, uint32_t from, uint32_t to)
{
    const Gap gap = shortest_gap(&builder->floors->of[from], &builder->floors->of[to]);
    const Vec3 heading = heading_to(gap.start, gap.end);
    const double distance = level_distance(gap.start, gap.end);
    const double rise = gap.end.z - gap.start.z - STEP_HEIGHT;
    if (distance < 1 || distance > RUN_SPEED * seconds_in_air(builder->gravity, JUMP_SPEED, rise) ||
        builder_area(builder, to)->contents & AREA_DEADLY ||
        !is_ledge_ahead(builder->aas, gap.start, heading) ||
        !is_ledge_ahead(builder->aas, gap.end, vec3_scale(heading, -1)))
        return;
    AasReachability run = {.start = on_floor(builder, from, gap.start),
                           .end = floor_inset(builder, to, gap.end, LANDING_INSET),
                           .to = to,
                           .type = TRAVEL_LEDGE};
    AasReachability jump = run;
    jump.type = TRAVEL_JUMP;
    const bool can_run = distance < RUN_SPEED * seconds_in_air(builder->gravity, 0, rise);
    const Rehearsal by_running = can_run ? rehearse_fall(builder, &run) : REHEARSAL_FAILS;
    if (by_running != REHEARSAL_SURE && rise >= -DEEPEST_REHEARSED_JUMP &&
        rehearse_jump(builder, from, &jump) > by_running) {
        reach_add(builder, from, jump);
    } else if (by_running != REHEARSAL_FAILS) {
        reach_add(builder, from, run);
    }
}

static bool may_reach(double gravity, Box from, Box to)
{
    const double x = fmax(fmax(from.low.x - to.high.x, to.low.x - from.high.x), 0);
    const double y = fmax(fmax(from.low.y - to.high.y, to.low.y - from.high.y), 0);
    const double range = RUN_SPEED * seconds_in_air(gravity, JUMP_SPEED, to.low.z - from.high.z);
    return x * x + y * y <= range * range;
}

void add_jumps(ReachBuilder *builder, uint32_t area)
{
    const Floor *floors = builder->floors->of;
    if (!floors[area].has_ledge || !can_stand_in(builder, area) || is_liquid(builder, area)) return;
    const Box bounds = floors[area].bounds;
    Box range = box_grown(bounds, LONGEST_JUMP);
    range.low.z = bounds.low.z - DEEPEST_RUN;
    range.high.z = bounds.high.z + jump_height(builder->gravity);
    floors_meeting(builder->memory, &builder->floors->with_ledges, range, &builder->near);
    for (size_t i = 0; i < builder->near.count; i++) {
        const uint32_t to = builder->near.items[i];
        if (may_reach(builder->gravity, bounds, floors[to].bounds) && can_stand_in(builder, to) &&
            reach_is_wanted(builder, area, to))
            (is_for_bots(builder) ? try_rehearsed_jump : try_jump)(builder, area, to);
    }
}
