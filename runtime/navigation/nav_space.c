// Answers questions about points and lines by walking the tree of planes.
#include "runtime/navigation/nav_map.h"

// Lengths are in step heights, so that they suit a map in any unit.
#define CLEARANCE (1.0 / 64) // from a floor or wall, against rounding
#define STRIDE 0.75          // on the steepest slope that can be walked, it rises less than a step
#define DEEPEST_GROUND 16.0  // under a point that is walked from or to

enum { MOST_STRIDES = 1 << 16, HALVINGS = 10 };

static double offset_from(const NavMap *map, const NavNode *node, Vec3 point)
{
    const NavPlane *plane = &map->planes[node->plane];
    return plane_offset((Plane){nav_vec3(plane->normal), (double)plane->distance}, point);
}

static int32_t root_of(const NavMap *map)
{
    return map->node_count > NAV_ROOT ? NAV_ROOT : 0;
}

static Vec3 raised(Vec3 point, double height)
{
    return (Vec3){point.x, point.y, point.z + height};
}

uint32_t nav_area_at(const NavMap *map, Vec3 point)
{
    int32_t child = root_of(map);
    while (child > 0) {
        const NavNode *node = &map->nodes[child];
        child = node->children[offset_from(map, node, point) > 0 ? 0 : 1];
    }
    return (uint32_t)-child;
}

static bool can_enter(const NavSpace *space, uint32_t area)
{
    return area != 0 && !space->closures[area] &&
           nav_allows(space->travel, space->map->shapes[area].needs);
}

static bool can_stay(const NavSpace *space, uint32_t area)
{
    return can_enter(space, area) && (space->map->shapes[area].flags & NAV_CAN_STAY);
}

// Lines

// Goes through the areas along a line, in order. A space has one trace at a time.
typedef struct {
    const NavSpace *space;
    Vec3 from, to;
    size_t pending;
    uint32_t area; // 0 in solid
    double enters, leaves;
} Trace;

static Trace trace_start(const NavSpace *space, Vec3 from, Vec3 to)
{
    space->branches[0] = (NavBranch){root_of(space->map), 0, 1};
    return (Trace){space, from, to, .pending = 1};
}

static bool trace_next(Trace *trace)
{
    if (trace->pending == 0) return false;
    NavBranch *branches = trace->space->branches;
    NavBranch branch = branches[--trace->pending];
    while (branch.child > 0) {
        const NavNode *node = &trace->space->map->nodes[branch.child];
        const double first = offset_from(trace->space->map, node, trace->from);
        const double last = offset_from(trace->space->map, node, trace->to);
        const size_t near = first > 0 ? 0 : 1;
        const float cut = (first > 0) == (last > 0) ? 1 : (float)(first / (first - last));
        if (cut > branch.enters && cut < branch.leaves) {
            branches[trace->pending++] = (NavBranch){node->children[1 - near], cut, branch.leaves};
            branch.leaves = cut;
        }
        branch.child = node->children[cut > branch.enters ? near : 1 - near];
    }
    trace->area = (uint32_t)-branch.child;
    trace->enters = (double)branch.enters;
    trace->leaves = (double)branch.leaves;
    return true;
}

// Just above the first floor on the way down, which may start in a ceiling. Area 0 if none.
static muster_spot floor_under(const NavSpace *space, Vec3 top, double depth)
{
    uint32_t above = 0;
    for (Trace trace = trace_start(space, top, raised(top, -depth)); trace_next(&trace);) {
        if (trace.area == 0 && above != 0) {
            const double drop = depth * trace.enters - CLEARANCE * (double)space->map->step_height;
            return (muster_spot){vec3_for_host(raised(top, -fmax(drop, 0))), above};
        }
        above = trace.area;
    }
    return (muster_spot){.area = 0};
}

// Walking

// Looks only from `from` on, since an area that is barred can still be left.
static bool is_open_at(const NavSpace *space, muster_spot from, muster_point to, double height)
{
    Trace trace =
        trace_start(space, (Vec3){from.point.x, from.point.y, height}, (Vec3){to.x, to.y, height});
    while (trace_next(&trace)) {
        if (trace.area != from.area && !can_enter(space, trace.area)) return false;
    }
    return true;
}

// Moves `at` over the ground to below or above `target`, or returns false.
static bool take_stride(const NavSpace *space, muster_spot *at, Vec3 target)
{
    const double step = (double)space->map->step_height;
    const muster_spot next =
        floor_under(space, (Vec3){target.x, target.y, at->point.z + step}, (2 + CLEARANCE) * step);
    if (next.area != at->area && !can_stay(space, next.area)) return false;

    // The first height passes under a low ceiling, and the second over a ridge or a sill.
    const bool is_open = is_open_at(space, *at, next.point, fmax(at->point.z, next.point.z)) ||
                         is_open_at(space, *at, next.point, at->point.z + step);
    *at = next;
    return is_open;
}

// Area 0 if the point is in a wall, or too high up.
static muster_spot ground_under(const NavSpace *space, Vec3 point)
{
    const double step = (double)space->map->step_height;
    const Vec3 lifted = raised(point, CLEARANCE * step);
    return nav_area_at(space->map, lifted) ? floor_under(space, lifted, DEEPEST_GROUND * step)
                                           : (muster_spot){.area = 0};
}

bool nav_walk(const NavSpace *space, Vec3 from, Vec3 *to)
{
    muster_spot at = ground_under(space, from);
    const double strides = ceil(vec3_length((Vec3){to->x - from.x, to->y - from.y, 0}) /
                                (STRIDE * (double)space->map->step_height));
    if (at.area == 0 || strides > MOST_STRIDES) return false;

    for (uint32_t i = 1; i <= (uint32_t)strides; i++) {
        if (!take_stride(space, &at, vec3_between(from, *to, i / strides))) return false;
    }
    *to = vec3_from_host(at.point);
    return true;
}

bool nav_can_walk(const NavSpace *space, Vec3 from, Vec3 to)
{
    const muster_spot end = ground_under(space, to);
    return end.area != 0 && nav_walk(space, from, &to) &&
           fabs(to.z - end.point.z) < (double)space->map->step_height;
}

// Locating

static muster_spot first_below(const NavSpace *space, Vec3 point, double reach)
{
    const double clearance = CLEARANCE * (double)space->map->step_height;
    Trace trace = trace_start(space, point, raised(point, -reach));
    while (trace_next(&trace) && trace.area != 0) {
        if (!can_stay(space, trace.area)) continue;
        const double drop =
            fmin(reach * trace.enters + clearance, reach * (trace.enters + trace.leaves) / 2);
        return (muster_spot){vec3_for_host(raised(point, -drop)), trace.area};
    }
    return (muster_spot){.area = 0};
}

static double within(double value, float low, float high, double margin)
{
    return fmax((double)low + margin, fmin(value, (double)high - margin));
}

static Vec3 nearest_in_bounds(const NavShape *shape, Vec3 point, double margin)
{
    return (Vec3){within(point.x, shape->low.x, shape->high.x, margin),
                  within(point.y, shape->low.y, shape->high.y, margin),
                  within(point.z, shape->low.z, shape->high.z, margin)};
}

// Moves a point of an area's bounds towards the middle until it is in the area, on the level if it
// can. False if not even the middle is.
static bool pull_inside(const NavMap *map, uint32_t area, Vec3 *point)
{
    if (nav_area_at(map, *point) == area) return true;
    const Vec3 centre = nav_vec3(map->shapes[area].centre);
    Vec3 inside = {centre.x, centre.y, point->z};
    if (nav_area_at(map, inside) != area) inside = centre;
    if (nav_area_at(map, inside) != area) return false;
    for (size_t i = 0; i < HALVINGS; i++) {
        const Vec3 half = vec3_between(inside, *point, 0.5);
        *(nav_area_at(map, half) == area ? &inside : point) = half;
    }
    *point = inside;
    return true;
}

static muster_spot nearest_around(const NavSpace *space, Vec3 point, double reach)
{
    const NavMap *map = space->map;
    muster_spot best = {.area = 0};
    space->branches[0].child = root_of(map);
    for (size_t pending = 1; pending > 0;) {
        int32_t child = space->branches[--pending].child;
        while (child > 0) {
            const NavNode *node = &map->nodes[child];
            const double offset = offset_from(map, node, point);
            if (fabs(offset) <= reach)
                space->branches[pending++].child = node->children[offset > 0 ? 1 : 0];
            child = node->children[offset > 0 ? 0 : 1];
        }
        const uint32_t area = (uint32_t)-child;
        if (!can_stay(space, area)) continue;
        Vec3 near =
            nearest_in_bounds(&map->shapes[area], point, CLEARANCE * (double)map->step_height);
        if (vec3_distance(near, point) < reach && pull_inside(map, area, &near) &&
            vec3_distance(near, point) < reach) {
            best = (muster_spot){vec3_for_host(near), area};
            reach = vec3_distance(near, point);
        }
    }
    return best;
}

muster_spot nav_locate(const NavSpace *space, Vec3 point, double reach)
{
    const uint32_t area = nav_area_at(space->map, point);
    if (can_stay(space, area)) return (muster_spot){vec3_for_host(point), area};
    const muster_spot below = first_below(space, point, reach);
    return below.area != 0 ? below : nearest_around(space, point, reach);
}
