#include "runtime/groups/way.h"

#include "runtime/groups/vector.h"
#include "runtime/navigation/navigator.h"
#include "runtime/tables.h"

// In metres.
#define REACH 10.0            // to the ground, from a point that is not on it
#define NUDGE 0.35            // the same from a point of a route; less than any wall is thick
#define LONGEST_SHORTCUT 50.0 // keeps the time to plan in step with the length of the route

static bool locate(const Footing *footing, Vec3 point, double reach, muster_spot *spot)
{
    return muster_navigator_locate(footing->navigator, vec3_for_host(point), reach * footing->metre,
                                   footing->travel, spot) == MUSTER_OK;
}

bool footing_walk(const Footing *footing, Vec3 from, Vec3 *to)
{
    return !footing->navigator || navigator_walk(footing->navigator, from, to, footing->travel);
}

static bool settle_within(const Footing *footing, double reach, Vec3 *point)
{
    if (!footing->navigator) return true;
    muster_spot spot;
    if (!locate(footing, *point, reach, &spot)) return false;
    *point = vec3_from_host(spot.point);
    Vec3 floor = *point;
    if (footing_walk(footing, floor, &floor) && locate(footing, floor, 0, &spot)) *point = floor;
    return true;
}

bool footing_settle(const Footing *footing, Vec3 *point)
{
    return settle_within(footing, REACH, point);
}

// On the ground, heights follow from the rest.
static double length_between(const Footing *footing, Vec3 a, Vec3 b)
{
    if (footing->navigator) b.z = a.z;
    return vec3_distance(a, b);
}

// Planning

static bool can_cut_across(const Footing *footing, Vec3 from, Vec3 to)
{
    return vec3_distance(from, to) <= LONGEST_SHORTCUT * footing->metre &&
           muster_navigator_can_walk(footing->navigator, vec3_for_host(from), vec3_for_host(to),
                                     footing->travel);
}

static bool add_bend(Way *way, Memory *memory, Bend bend)
{
    return VEC_PUSH(memory, &way->bends, bend);
}

static bool add_legs(Way *way, Memory *memory, const Footing *footing, double speed)
{
    int64_t time = 0;
    const muster_leg *leg = NULL;
    for (size_t i = 0; (leg = muster_navigator_leg(footing->navigator, i)) != NULL; i++) {
        const Bend start = {.at = vec3_from_host(leg->start)};
        Bend end = {vec3_from_host(leg->end),
                    .is_leap = !(leg->kind & (MUSTER_TRAVEL_WALK | MUSTER_TRAVEL_CROUCH))};
        end.seconds = lesser(vec3_distance(start.at, end.at) / speed,
                             (double)(leg->time - time) / MICROSECONDS_PER_SECOND);
        time = leg->time;
        if (!add_bend(way, memory, start) || !add_bend(way, memory, end)) return false;
    }
    return true;
}

// Leaves out each bend that can be walked past.
static void straighten(Way *way, const Footing *footing)
{
    Bend *bends = way->bends.items;
    Vec3 from = way->cursor;
    size_t kept = 0;
    for (size_t i = 0; i < way->bends.count; i++) {
        const bool is_needed = i + 1 == way->bends.count || bends[i].is_leap ||
                               bends[i + 1].is_leap ||
                               !can_cut_across(footing, from, bends[i + 1].at);
        if (!is_needed) continue;
        from = bends[i].at;
        bends[kept++] = bends[i];
    }
    way->bends.count = kept;
}

// A zone that has closed round a traveller can be left, so he starts where he is.
static bool locate_start(const Footing *footing, Vec3 point, muster_spot *spot)
{
    if (locate(footing, point, REACH, spot)) return true;
    const muster_point at = vec3_for_host(point);
    *spot = (muster_spot){at, muster_navigator_area(footing->navigator, at)};
    return spot->area != 0;
}

static muster_status add_route(Way *way, Memory *memory, const Footing *footing, Vec3 to,
                               double speed)
{
    muster_spot start;
    muster_spot end;
    if (!locate_start(footing, way->cursor, &start) || !locate(footing, to, REACH, &end) ||
        muster_navigator_route(footing->navigator, start, end, footing->travel, NULL) !=
            MUSTER_OK) {
        return MUSTER_NOT_FOUND;
    }
    if (!add_legs(way, memory, footing, speed) ||
        !add_bend(way, memory, (Bend){.at = vec3_from_host(end.point)})) {
        return MUSTER_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < way->bends.count; i++)
        settle_within(footing, NUDGE, &way->bends.items[i].at);
    straighten(way, footing);
    return MUSTER_OK;
}

muster_status way_plan(Way *way, Memory *memory, const Footing *footing, Vec3 from, Vec3 to,
                       double speed)
{
    way->bends.count = way->next = 0;
    way->cursor = from;
    way->waited = 0;
    muster_status status = MUSTER_OK;
    if (footing->navigator && !can_cut_across(footing, from, to)) {
        status = add_route(way, memory, footing, to, speed);
    } else if (!add_bend(way, memory, (Bend){.at = to})) {
        status = MUSTER_OUT_OF_MEMORY;
    }
    if (status != MUSTER_OK) way_drop(way);

    Bend *bends = way->bends.items;
    for (size_t i = way->bends.count; i-- > 1;) {
        const double walk =
            bends[i].is_leap ? 0 : length_between(footing, bends[i - 1].at, bends[i].at);
        bends[i - 1].beyond = bends[i].beyond + walk;
    }
    return status;
}

// Following

// Where the line crosses what nobody can stand in, such as a teleporter, the traveller is left at
// its edge.
static void walk_cursor(Way *way, const Footing *footing, Vec3 to, Vec3 *position)
{
    const bool is_clear = footing_walk(footing, *position, &to);
    way->cursor = to;
    if (is_clear || settle_within(footing, NUDGE, &to)) *position = to;
}

Headway way_follow(Way *way, const Footing *footing, double speed, double seconds, Vec3 *position)
{
    Headway headway = {0};
    for (; !way_is_over(way); way->next++) {
        const Bend *bend = &way->bends.items[way->next];
        if (bend->is_leap) {
            way->waited += seconds;
            if (way->waited < bend->seconds) break;
            seconds = way->waited - bend->seconds;
            way->waited = 0;
            headway.has_leapt = true;
        } else {
            const double length = length_between(footing, way->cursor, bend->at);
            const double stride = speed * seconds;
            headway.walked += lesser(stride, length);
            if (stride < length) {
                walk_cursor(way, footing, vec3_between(way->cursor, bend->at, stride / length),
                            position);
                break;
            }
            if (length > 0) seconds = greater(seconds - length / speed, 0);
        }
        way->cursor = bend->at;
        Vec3 reached = bend->at; // which is in mid-air, if one leap leads into the next
        if (settle_within(footing, NUDGE, &reached)) *position = reached;
    }
    return headway;
}

double way_length_left(const Way *way, const Footing *footing)
{
    if (way_is_over(way)) return 0;
    const Bend *bend = &way->bends.items[way->next];
    return bend->beyond + (bend->is_leap ? 0 : length_between(footing, way->cursor, bend->at));
}
