// How members keep to their targets.
//
// A member wants its target's own velocity, so that it does not lag, plus one that closes the gap.
// That second part is never more than it can brake from or than covers the gap in this tick, so it
// does not overshoot, however long the tick is.
#include "runtime/groups/gait.h"

#define RETRY_SECONDS 2.0

static ALWAYS_INLINE Vec3 capped(Vec3 v, double most)
{
    const double square = vec3_dot(v, v);
    return square > most * most ? vec3_scale(v, most / sqrt(square)) : v;
}

static ALWAYS_INLINE Vec3 next_velocity(const GroupMember *member, const Gait *gait)
{
    // The target has already moved in this tick.
    const Vec3 gap =
        vec3_along(vec3_subtract(member->target, member->position), member->drift, -gait->seconds);
    const double rate = vec3_dot(gap, gap) > gait->braking_gap * gait->braking_gap
                            ? gait->closing_rate * sqrt(gait->braking_gap / vec3_length(gap))
                            : gait->closing_rate;
    const Vec3 push = {member->push.x, member->push.y, 0};
    const Vec3 wanted = vec3_along(vec3_along(member->drift, gap, rate), push, gait->push_speed);
    const Vec3 change = vec3_subtract(capped(wanted, gait->top_speed), member->velocity);
    return vec3_add(member->velocity, capped(change, gait->most_change));
}

static void move_freely(GroupMember *member, const Gait *gait)
{
    member->velocity = next_velocity(member, gait);
    member->position = vec3_along(member->position, member->velocity, gait->seconds);
}

// On the ground

static bool try_step(const GroundQuery *ground, GroupMember *member, Vec3 velocity, double seconds)
{
    Vec3 to = vec3_along(member->position, velocity, seconds);
    if (!ground_query_walk(ground, member->position, &to)) return false;
    member->velocity = (Vec3){velocity.x, velocity.y, (to.z - member->position.z) / seconds};
    member->position = to;
    return true;
}

// If a wall is in the way of where its neighbours or its momentum take it, it goes straight.
static bool step_towards_target(const GroundQuery *ground, GroupMember *member, const Gait *gait)
{
    if (try_step(ground, member, next_velocity(member, gait), gait->seconds)) return true;
    const Vec3 gap = vec3_subtract(member->target, member->position);
    const Vec3 straight = capped(vec3_scale(gap, gait->closing_rate), gait->top_speed);
    return try_step(ground, member, straight, gait->seconds);
}

// One who is in place has the ground checked by the step itself.
static bool has_clear_path(const Group *group, const GroupMember *member, const Gait *gait)
{
    const Vec3 expected = vec3_along(member->position, member->drift, gait->seconds);
    if (vec3_distance(expected, member->target) < group->personal_space / 2) return true;
    return muster_navigator_can_walk(group->ground.navigator, vec3_for_host(member->position),
                                     vec3_for_host(member->target), group->ground.travel);
}

static void plan_detour(const Group *group, Memory *memory, GroupMember *member, const Gait *gait)
{
    member->until_retry -= gait->seconds;
    if (member->is_cut_off && member->until_retry > 0) return;
    member->is_cut_off = nav_path_plan(&member->detour, memory, &group->ground, member->position,
                                       member->target, gait->top_speed) == MUSTER_NOT_FOUND;
    member->until_retry = RETRY_SECONDS;
}

// A detour is followed to its end, so that nobody dithers between two ways.
static void move_on_ground(const Group *group, Memory *memory, GroupMember *member,
                           const Gait *gait)
{
    if (nav_path_is_over(&member->detour)) {
        if (!member->is_cut_off && has_clear_path(group, member, gait) &&
            step_towards_target(&group->ground, member, gait)) {
            return;
        }
        plan_detour(group, memory, member, gait);
    }
    const Vec3 from = member->position;
    const PathProgress progress = nav_path_follow(&member->detour, &group->ground, gait->top_speed,
                                                  gait->seconds, &member->position);
    const Vec3 moved = progress.has_leapt ? (Vec3){0, 0, 0} : vec3_subtract(member->position, from);
    member->velocity = capped(vec3_scale(moved, 1 / gait->seconds), gait->top_speed);
}

void members_move(Group *group, Memory *memory, double seconds, size_t first)
{
    const Gait gait = gait_of(group, seconds);
    for (size_t i = first; i < group->members.count; i++) {
        if (group->ground.navigator) {
            move_on_ground(group, memory, &group->members.items[i], &gait);
        } else {
            move_freely(&group->members.items[i], &gait);
        }
    }
    members_measure_lag(group);
}

void members_measure_lag(Group *group)
{
    double worst = 0;
    for (size_t i = 0; i < group->members.count; i++) {
        const GroupMember *member = &group->members.items[i];
        const Vec3 gap = vec3_subtract(member->target, member->position);
        if (!member->is_cut_off) worst = greater(worst, vec3_dot(gap, gap));
    }
    group->lag = sqrt(worst);
}
