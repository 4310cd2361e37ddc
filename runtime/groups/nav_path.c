#include "runtime/groups/nav_path.h"

#include "runtime/navigation/navigator.h"
#include "runtime/tables.h"

// In metres.
#define REACH 10.0            // to the ground, from a point that is not on it
#define NUDGE 0.35            // the same from a point of a route; less than any wall is thick
#define LONGEST_SHORTCUT 50.0 // keeps the time to plan in step with the length of the route

static bool locate(const GroundQuery *ground, Vec3 point, double reach, muster_spot *spot)
{
    return muster_navigator_locate(ground->navigator, vec3_for_host(point), reach * ground->metre,
                                   ground->travel, spot) == MUSTER_OK;
}

bool ground_query_walk(const GroundQuery *ground, Vec3 from, Vec3 *to)
{
    return ground_query_walk_openly(ground, from, to) ||
           navigator_walk(ground->navigator, from, to, ground->travel);
}

void ground_query_focus(GroundQuery *ground, Vec3 centre, double radius, double stride)
{
    // With a stride of more than a cell, it would be left behind before it has paid off.
    const Ground *cells = navigator_ground(ground->navigator);
    if (cells && stride <= (double)cells->terrain->cell)
        open_ground_find(&ground->nearby, cells, centre, radius);
}

static bool settle_within(const GroundQuery *ground, double reach, Vec3 *point)
{
    if (!ground->navigator) return true;
    muster_spot spot;
    if (!locate(ground, *point, reach, &spot)) return false;
    *point = vec3_from_host(spot.point);
    Vec3 floor = *point; // not by the open ground, which may be out of date between two steps
    if (navigator_walk(ground->navigator, floor, &floor, ground->travel) &&
        locate(ground, floor, 0, &spot)) {
        *point = floor;
    }
    return true;
}

bool ground_query_settle(const GroundQuery *ground, Vec3 *point)
{
    return settle_within(ground, REACH, point);
}

// Planning

static bool can_cut_across(const GroundQuery *ground, Vec3 from, Vec3 to)
{
    return vec3_distance(from, to) <= LONGEST_SHORTCUT * ground->metre &&
           muster_navigator_can_walk(ground->navigator, vec3_for_host(from), vec3_for_host(to),
                                     ground->travel);
}

static bool add_legs(NavPath *path, Memory *memory, const GroundQuery *ground, double speed)
{
    int64_t time = 0;
    const muster_leg *leg = NULL;
    for (size_t i = 0; (leg = muster_navigator_leg(ground->navigator, i)) != NULL; i++) {
        const PathCorner start = {.at = vec3_from_host(leg->start)};
        PathCorner end = {vec3_from_host(leg->end),
                          .is_leap = !(leg->kind & (MUSTER_TRAVEL_WALK | MUSTER_TRAVEL_CROUCH))};
        end.seconds = lesser(vec3_distance(start.at, end.at) / speed,
                             (double)(leg->time - time) / MICROSECONDS_PER_SECOND);
        time = leg->time;
        if (!VEC_PUSH(memory, &path->corners, start) || !VEC_PUSH(memory, &path->corners, end))
            return false;
    }
    return true;
}

// Leaves out each corner that can be walked past.
static void straighten(NavPath *path, const GroundQuery *ground)
{
    PathCorner *corners = path->corners.items;
    Vec3 from = path->cursor;
    size_t kept = 0;
    for (size_t i = 0; i < path->corners.count; i++) {
        const bool is_needed = i + 1 == path->corners.count || corners[i].is_leap ||
                               corners[i + 1].is_leap ||
                               !can_cut_across(ground, from, corners[i + 1].at);
        if (!is_needed) continue;
        from = corners[i].at;
        corners[kept++] = corners[i];
    }
    path->corners.count = kept;
}

// A zone that has closed round a traveller can be left, so he starts where he is.
static bool locate_start(const GroundQuery *ground, Vec3 point, muster_spot *spot)
{
    if (locate(ground, point, REACH, spot)) return true;
    const muster_point at = vec3_for_host(point);
    *spot = (muster_spot){at, muster_navigator_area(ground->navigator, at)};
    return spot->area != 0;
}

static muster_status add_route(NavPath *path, Memory *memory, const GroundQuery *ground, Vec3 to,
                               double speed)
{
    muster_spot start;
    muster_spot end;
    if (!locate_start(ground, path->cursor, &start) || !locate(ground, to, REACH, &end) ||
        muster_navigator_route(ground->navigator, start, end, ground->travel, NULL) != MUSTER_OK) {
        return MUSTER_NOT_FOUND;
    }
    if (!add_legs(path, memory, ground, speed) ||
        !VEC_PUSH(memory, &path->corners, (PathCorner){.at = vec3_from_host(end.point)})) {
        return MUSTER_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < path->corners.count; i++)
        settle_within(ground, NUDGE, &path->corners.items[i].at);
    straighten(path, ground);
    return MUSTER_OK;
}

muster_status nav_path_plan(NavPath *path, Memory *memory, const GroundQuery *ground, Vec3 from,
                            Vec3 to, double speed)
{
    path->corners.count = path->next = 0;
    path->cursor = from;
    path->waited = 0;
    muster_status status = MUSTER_OK;
    if (ground->navigator && !can_cut_across(ground, from, to)) {
        status = add_route(path, memory, ground, to, speed);
    } else if (!VEC_PUSH(memory, &path->corners, (PathCorner){.at = to})) {
        status = MUSTER_OUT_OF_MEMORY;
    }
    if (status != MUSTER_OK) nav_path_drop(path);

    PathCorner *corners = path->corners.items;
    for (size_t i = path->corners.count; i-- > 1;) {
        const double walk =
            corners[i].is_leap ? 0 : ground_query_length(ground, corners[i - 1].at, corners[i].at);
        corners[i - 1].beyond = corners[i].beyond + walk;
    }
    return status;
}

// Following

// Where the line crosses what nobody can stand in, such as a teleporter, the traveller is left at
// its edge.
static void walk_cursor(NavPath *path, const GroundQuery *ground, Vec3 to, Vec3 *position)
{
    const bool is_clear = ground_query_walk(ground, *position, &to);
    path->cursor = to;
    if (is_clear || settle_within(ground, NUDGE, &to)) *position = to;
}

PathProgress nav_path_follow(NavPath *path, const GroundQuery *ground, double speed, double seconds,
                             Vec3 *position)
{
    PathProgress progress = {0};
    for (; !nav_path_is_over(path); path->next++) {
        const PathCorner *corner = &path->corners.items[path->next];
        if (corner->is_leap) {
            path->waited += seconds;
            if (path->waited < corner->seconds) break;
            seconds = path->waited - corner->seconds;
            path->waited = 0;
            progress.has_leapt = true;
        } else {
            const double length = ground_query_length(ground, path->cursor, corner->at);
            const double stride = speed * seconds;
            progress.walked += lesser(stride, length);
            if (stride < length) {
                walk_cursor(path, ground, vec3_between(path->cursor, corner->at, stride / length),
                            position);
                break;
            }
            if (length > 0) seconds = greater(seconds - length / speed, 0);
        }
        path->cursor = corner->at;
        Vec3 reached = corner->at; // which is in mid-air, if one leap leads into the next
        if (settle_within(ground, NUDGE, &reached)) *position = reached;
    }
    return progress;
}
