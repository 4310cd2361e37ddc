// How an anchor moves: along its path, or where the host leads it.
#include "runtime/groups/group.h"

#define SECONDS_TO_SPEED 1.0 // from standing, and back

// A group wheels no faster than its outermost member can, with this share of its speed to spare.
#define WHEELING_SHARE 0.35
#define FASTEST_TURN 3.0 // radians a second

// A slot that strays may jump by the diagonal of its square.
#define LAG_PER_LOOSENESS 3.0

bool anchor_plan(Group *group, Memory *memory)
{
    const muster_status status = nav_path_plan(&group->path, memory, &group->ground,
                                               group->anchor.position, group->goal, group->speed);
    group->state = status == MUSTER_OK ? MUSTER_GROUP_MOVING : MUSTER_GROUP_UNREACHABLE;
    return status != MUSTER_OUT_OF_MEMORY;
}

// It slows once the worst straggler is further behind than is tolerated, and stands at three times
// that. Among walls, members also have to get between their slots and the file.
static double choose_speed(const Group *group, double seconds)
{
    const double tolerated = TOLERATED_LAG * group->personal_space +
                             LAG_PER_LOOSENESS * group->pattern.looseness +
                             (group->ground.navigator ? group->extent : 0);
    const double acceleration = group->speed / SECONDS_TO_SPEED;
    double speed = lesser(group->speed, group->anchor.speed + acceleration * seconds);
    if (group->lag > tolerated)
        speed = lesser(speed, group->speed * greater((3 - group->lag / tolerated) / 2, 0));
    const double square_to_stop =
        2 * acceleration * nav_path_length_left(&group->path, &group->ground);
    return square_to_stop > 2 * speed * speed ? speed : lesser(speed, sqrt(square_to_stop));
}

static void follow_path(Group *group, double seconds)
{
    Anchor *anchor = &group->anchor;
    const Vec3 from = anchor->position;
    anchor->speed = choose_speed(group, seconds);
    PathProgress progress = {.walked = anchor->speed * seconds};
    if (!nav_path_stride(&group->path, &group->ground, progress.walked, &anchor->position))
        progress = nav_path_follow(&group->path, &group->ground, anchor->speed, seconds,
                                   &anchor->position);
    anchor->travelled += progress.walked;
    if (progress.has_leapt) {
        group_start_afresh(group);
    } else if (progress.walked > 0) {
        anchor->velocity = vec3_scale(vec3_subtract(anchor->position, from), 1 / seconds);
    }
}

static void follow_lead(Group *group, double seconds, double share)
{
    Anchor *anchor = &group->anchor;
    Lead *lead = &group->lead;
    const Vec3 to = share < 1 ? vec3_between(lead->from, lead->to, share) : lead->to;
    const double length = vec3_distance(lead->from, to);
    anchor->velocity = vec3_scale(vec3_subtract(to, lead->from), 1 / seconds);
    anchor->speed = length / seconds;
    anchor->travelled += length;
    anchor->position = lead->from = to;
    anchor->is_off_ground = !ground_query_settle(&group->ground, &anchor->position);
}

// Turns by at most about `radians`, through the tangent of half the angle, which needs no sine.
static Vec2 turned_towards(Vec2 facing, Vec2 wanted, double radians)
{
    const double half = lesser(radians / 2, 1);
    const double cosine = (1 - half * half) / (1 + half * half);
    if (facing.x * wanted.x + facing.y * wanted.y >= cosine) return wanted;
    const bool is_to_the_left = facing.x * wanted.y - facing.y * wanted.x > 0;
    const double sine = (is_to_the_left ? 2 : -2) * half / (1 + half * half);
    return vec2_unit(
        (Vec2){facing.x * cosine - facing.y * sine, facing.x * sine + facing.y * cosine});
}

static void turn(Group *group, double seconds)
{
    Anchor *anchor = &group->anchor;
    Vec2 wanted = group->state == MUSTER_GROUP_LED ? group->lead.facing : (Vec2){0, 0};
    if (wanted.x == 0 && wanted.y == 0) {
        const Vec2 velocity = vec2_of(anchor->velocity);
        wanted = vec2_square(velocity) > 0 ? vec2_unit(velocity) : anchor->facing;
    }

    const double spare_speed = WHEELING_SHARE * group_pace(group);
    const double rate = spare_speed / greater(group->extent, spare_speed / FASTEST_TURN);
    const Vec2 facing = turned_towards(anchor->facing, wanted, rate * seconds);
    anchor->turning = vec2_scale(vec2_subtract(facing, anchor->facing), 1 / seconds);
    anchor->facing = facing;
}

static void mark_trail(Group *group)
{
    Track *trail = &group->trail;
    const Anchor *anchor = &group->anchor;
    if (anchor->is_off_ground) {
        trail->count = 0;
        return;
    }
    const double since = anchor->travelled - trail->travelled;
    if (trail->count > 0 && since < MARK_SPACING * group->personal_space) return;
    if (trail->count < TRAIL_LENGTH) trail->count++;
    memmove(trail->marks + 1, trail->marks, (trail->count - 1) * sizeof *trail->marks);
    trail->marks[0] = anchor->position;
    trail->travelled = anchor->travelled;
}

void anchor_advance(Group *group, double seconds, double lead_share)
{
    Anchor *anchor = &group->anchor;
    anchor->velocity = (Vec3){0, 0, 0};
    if (group->state == MUSTER_GROUP_LED) {
        follow_lead(group, seconds, lead_share);
    } else if (!nav_path_is_over(&group->path)) {
        follow_path(group, seconds);
    } else {
        anchor->speed = 0;
    }
    turn(group, seconds);
    if (group->ground.navigator) {
        mark_trail(group);
        if (!rectangle_holds(&group->ground.nearby.home, anchor->position)) {
            ground_query_focus(&group->ground, anchor->position,
                               group->extent + group->pattern.looseness, anchor->speed * seconds);
        }
    }
    anchor->is_still = nav_path_is_over(&group->path) && anchor->speed == 0 &&
                       anchor->turning.x == 0 && anchor->turning.y == 0;
}
