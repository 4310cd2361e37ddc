// A trace clips a line against the nodes of the .aas, near side first, and stops at the first leaf
// that blocks it. A flight is a series of traces, one for each tenth of a second, with gravity
// applied between them and the velocity clipped at each wall.
#include "compile/maps/reachabilities/trace.h"

#define STEP_SECONDS 0.1
#define WALL_GAP 0.03125

enum { MOST_SLIDES = 4, HIGHEST_LIFT = 64 };

Vec3 clear_of_floor(const Aas *aas, Vec3 point)
{
    for (int lift = 0; lift <= HIGHEST_LIFT; lift++) {
        if (area_at(aas, raised(point, lift + CLEARANCE))) return raised(point, lift + CLEARANCE);
    }
    return point;
}

// Straight lines

typedef struct {
    const Aas *aas;
    Mover mover;
    Vec3 from, way;
    const Plane *crossed; // last
    Trace trace;
} Tracer;

static bool enter_area(Tracer *t, uint32_t number, double enters, double leaves)
{
    const AasArea *area = &t->aas->areas[number];
    if (number == 0 || !(area->presence & t->mover.presence)) {
        t->trace.end = TRACE_BLOCKED;
        t->trace.fraction = enters;
        return false;
    }
    t->trace.area = number;
    // bspc adds its own candidates for a portal only after it has made the reachabilities.
    const uint32_t contents =
        area->contents & ~(area->contents & AREA_ROUTEPORTAL ? (uint32_t)AREA_CLUSTERPORTAL : 0);
    t->trace.passed |= contents;
    if (!(contents & t->mover.stops_in)) return true;
    t->trace.end = TRACE_STOPPED;
    t->trace.fraction = fmin((enters + leaves) / 2, enters + 1 / fmax(vec3_length(t->way), 1));
    return false;
}

// Follows the part of the way between two fractions, nearest first. False once the trace has ended.
static bool follow(Tracer *t, int32_t child, double enters, double leaves)
{
    while (child > 0) {
        const AasNode *node = &t->aas->nodes[child];
        const Plane *plane = &t->aas->planes[node->plane];
        const double offset = plane_offset(*plane, t->from);
        const double slope = vec3_dot(plane->normal, t->way);
        const bool starts_behind = offset + slope * enters <= 0;
        const bool ends_behind = offset + slope * leaves <= 0;
        if (starts_behind != ends_behind) {
            const double crossing = -offset / slope;
            if (crossing > enters && !follow(t, node->children[starts_behind], enters, crossing))
                return false;
            if (crossing >= leaves) return true;
            t->crossed = plane;
            enters = crossing > enters ? crossing : enters;
        }
        child = node->children[ends_behind];
    }
    return enter_area(t, (uint32_t)-child, enters, leaves);
}

Trace area_trace(const Aas *aas, Mover mover, Vec3 from, Vec3 to)
{
    Tracer t = {.aas = aas,
                .mover = mover,
                .from = from,
                .way = vec3_subtract(to, from),
                .trace = {.fraction = 1}};
    follow(&t, aas->node_count > 1, 0, 1);
    if (t.trace.end == TRACE_BLOCKED && t.crossed) {
        const double slope = vec3_dot(t.crossed->normal, t.way);
        t.trace.normal = vec3_scale(t.crossed->normal, slope < 0 ? 1 : -1);
        t.trace.fraction = fmax(t.trace.fraction - WALL_GAP / fabs(slope), 0);
    }
    t.trace.at = vec3_along(from, t.way, t.trace.fraction);
    return t.trace;
}

bool trace_has_landed(const Aas *aas, const Trace *trace)
{
    return trace->end == TRACE_BLOCKED && trace->area != 0 && trace->normal.z > GROUND_NORMAL &&
           (aas->areas[trace->area].flags & AREA_IS_GROUNDED);
}

// Arcs

static void steer(Trajectory *flight)
{
    const Vec3 heading = vec3_unit(flight->steering);
    const double lack = vec3_length(flight->steering) - vec3_dot(flight->velocity, heading);
    flight->velocity = vec3_along(flight->velocity, heading, fmax(lack, 0));
}

// One step at a constant velocity. False once the flight is over, with the area if it ended well.
static bool glide(const Aas *aas, Trajectory *flight, Landing *landing)
{
    double seconds = STEP_SECONDS;
    for (int slide = 0; slide < MOST_SLIDES; slide++) {
        const Mover mover = {flight->mover.presence, flight->mover.stops_in & ~flight->leaves};
        const Trace trace =
            area_trace(aas, mover, flight->at, vec3_along(flight->at, flight->velocity, seconds));
        if (trace.area == 0) return false;
        flight->at = trace.at;
        flight->leaves &= aas->areas[trace.area].contents;
        landing->passed |= trace.passed;
        if (trace.end == TRACE_CLEAR) return true;
        if (trace.end == TRACE_STOPPED ||
            (flight->velocity.z <= 0 && trace_has_landed(aas, &trace))) {
            landing->area = trace.area;
            return false;
        }
        seconds *= 1 - trace.fraction;
        // A little more than the speed into the wall is taken away, so that the player comes free
        // of it.
        flight->velocity = vec3_along(flight->velocity, trace.normal,
                                      -1.001 * vec3_dot(flight->velocity, trace.normal));
    }
    return true;
}

Landing area_fly(const Aas *aas, Trajectory flight)
{
    const double half_pull = MAP_GRAVITY * STEP_SECONDS / 2;
    const bool steers = flight.steering.x != 0 || flight.steering.y != 0;
    Landing landing = {0};
    bool is_flying = true;
    for (int step = 0; is_flying && step * STEP_SECONDS < flight.most_seconds; step++) {
        if (steers) steer(&flight);
        flight.velocity.z -= half_pull;
        is_flying = glide(aas, &flight, &landing);
        flight.velocity.z -= half_pull;
    }
    landing.at = flight.at;
    return landing;
}

double seconds_in_air(double gravity, double speed, double height)
{
    const double square = speed * speed - 2 * gravity * height;
    return square < 0 ? -1 : (speed + sqrt(square)) / gravity;
}
