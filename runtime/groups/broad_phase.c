// Members of a marching group move far, but hardly at all relative to each other. So a group is
// surveyed once: all its pairs are measured, and each member's place is noted relative to the
// first. Half of what the closest pair has to spare is the slack, like the skin of a Verlet list.
// Until someone has moved that far within the group, no two of them can touch.
//
// Between groups, bounding circles are compared, and members only where those meet. Half of the
// narrowest gap is the leeway: until a group has gone that far, they need not be compared again.
// All distances are horizontal, which can only make two bodies seem closer than they are.
//
// Both parts are quadratic. Each tick earns them a few distances for each member, which is less
// than separation costs, and they give up when that credit is spent.
#include "runtime/groups/broad_phase.h"

#include "runtime/groups/crowd.h"

enum { CREDIT_PER_MEMBER = 4, MOST_SAVED_CREDIT = 1 << 16 };

#define MOST_SLACK 2.0 // personal spaces; more would make the bounding circle loose
#define ROUNDING 1e-9  // of a distance; more than its errors come to

static bool spend(BroadPhase *phase, uint64_t distances)
{
    if (distances > phase->credit) return false;
    phase->credit -= (size_t)distances;
    return true;
}

static double square_distance(Vec3 a, Vec3 b)
{
    return vec2_square(vec2_of(vec3_subtract(a, b)));
}

// The square of the distance to the nearest of them.
static double nearest_square(Vec3 point, const GroupMember *members, size_t count)
{
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < count; i++)
        nearest = lesser(nearest, square_distance(point, members[i].position));
    return nearest;
}

// Within a group, which has members

static double radius_of(const Group *group)
{
    const GroupMember *members = group->members.items;
    double furthest = 0;
    for (size_t i = 1; i < group->members.count; i++)
        furthest = greater(furthest, square_distance(members[i].position, members[0].position));
    return sqrt(furthest);
}

static bool is_as_surveyed(const Group *group)
{
    const GroupMember *members = group->members.items;
    const Vec2 first = vec2_of(members[0].position);
    const double slack = group->survey.slack;
    for (size_t i = 1; i < group->members.count; i++) {
        const Vec2 place = vec2_subtract(vec2_of(members[i].position), first);
        if (vec2_square(vec2_subtract(place, members[i].surveyed)) >= slack * slack) return false;
    }
    return slack > 0;
}

// False if two members touch.
static NEVER_INLINE bool survey(Group *group)
{
    GroupMember *members = group->members.items;
    const double range = group->personal_space;
    double closest = HUGE_VAL;
    group->survey = (Survey){0};
    for (size_t i = 0; i < group->members.count; i++) {
        members[i].surveyed = vec2_of(vec3_subtract(members[i].position, members[0].position));
        closest = lesser(closest, nearest_square(members[i].position, members, i));
        if (closest < range * range) return false;
    }
    const double radius = radius_of(group);
    const double spare = (sqrt(closest) - range) / 2 - ROUNDING * (radius + range);
    const double slack = lesser(greater(spare, 0), MOST_SLACK * range);
    group->survey = (Survey){.slack = slack, .radius = radius + slack};
    return true;
}

// Whether no member pushes another. If none does, the survey's radius is up to date too. Members at
// rest may touch, since they are not pushed.
static bool is_clear_within(BroadPhase *phase, Group *group)
{
    if (group->is_at_rest ? group->survey.is_final : is_as_surveyed(group)) return true;
    phase->leeway = 0;
    if (group->is_at_rest) {
        group->survey = (Survey){.radius = radius_of(group), .is_final = true};
        return true;
    }
    const uint64_t count = group->members.count;
    return spend(phase, count * (count - 1) / 2) && survey(group);
}

// Between groups, which have members

// How far a circle is from touching anyone in the group's bounding circle.
static double gap_to(const Group *group, Vec3 centre, double radius)
{
    const double distance = sqrt(square_distance(group->members.items[0].position, centre));
    return distance * (1 - ROUNDING) - (group->survey.radius + radius + group->personal_space);
}

static bool are_members_apart(BroadPhase *phase, const Group *group, const Group *other)
{
    if (!spend(phase, group->members.count)) return false;
    const double range = group->personal_space;
    for (size_t i = 0; i < group->members.count; i++) {
        const Vec3 at = group->members.items[i].position;
        if (gap_to(other, at, 0) > 0) continue;
        if (!spend(phase, other->members.count) ||
            nearest_square(at, other->members.items, other->members.count) < range * range) {
            return false;
        }
    }
    return true;
}

// NULL if the berth is vacant or its group is empty.
static Group *manned_group(const muster_crowd *crowd, size_t berth)
{
    Group *group = crowd->berths.items[berth].group;
    return group && group->members.count > 0 ? group : NULL;
}

// Compares each group that is awake with those at rest, and with the others before it.
static NEVER_INLINE bool are_groups_apart(muster_crowd *crowd)
{
    BroadPhase *phase = &crowd->broad_phase;
    phase->leeway = 0;
    if (!spend(phase, (uint64_t)crowd->awake_count * crowd->berths.count)) return false;
    double narrowest = HUGE_VAL;
    for (size_t i = 0; i < crowd->berths.count; i++) {
        Group *group = manned_group(crowd, i);
        if (!group) continue;
        const Vec3 first = group->members.items[0].position;
        group->survey.origin = vec2_of(first);
        for (size_t j = 0; !group->is_at_rest && j < crowd->berths.count; j++) {
            const Group *other = manned_group(crowd, j);
            if (!other || (j >= i && !other->is_at_rest)) continue;
            const double gap = gap_to(other, first, group->survey.radius);
            if (gap <= 0 && !are_members_apart(phase, group, other)) return false;
            narrowest = lesser(narrowest, gap);
        }
    }
    phase->leeway = greater(narrowest / 2, 0);
    return true;
}

bool broad_phase_is_clear(muster_crowd *crowd)
{
    BroadPhase *phase = &crowd->broad_phase;
    if (phase->credit < MOST_SAVED_CREDIT) phase->credit += CREDIT_PER_MEMBER * crowd->member_count;

    double furthest = 0; // the square of the distance from an origin
    for (size_t i = 0; i < crowd->berths.count; i++) {
        Group *group = manned_group(crowd, i);
        if (!group) continue;
        if (!is_clear_within(phase, group)) return false;
        const Vec2 first = vec2_of(group->members.items[0].position);
        furthest = greater(furthest, vec2_square(vec2_subtract(first, group->survey.origin)));
    }
    return furthest < phase->leeway * phase->leeway || are_groups_apart(crowd);
}
