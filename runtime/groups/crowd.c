#include "runtime/groups/crowd.h"

#include "runtime/host.h"
#include "runtime/navigation/navigator.h"

#define DEFAULT_PERSONAL_SPACE 0.8 // metres

// In personal spaces.
#define FORMED_UP_LAG 0.125
#define RESTING_LAG 0.01

// Members whose slots are too close to stand on come to rest after this long.
#define SECONDS_TO_SETTLE 2.0

// A longer step is cut into ticks, but never so many that the call seems to hang.
enum { LONGEST_TICK = MICROSECONDS_PER_SECOND, MOST_TICKS = 1 << 17 };

muster_crowd_options muster_crowd_options_default(void)
{
    return (muster_crowd_options){.seed = 1};
}

muster_status muster_crowd_create(const muster_crowd_options *options, muster_crowd **crowd)
{
    if (crowd) *crowd = NULL;
    if (!crowd) return MUSTER_INVALID_ARGUMENT;
    muster_crowd_options host = options ? *options : muster_crowd_options_default();
    const double metre = host.navigator ? 1 / muster_navigator_metres_per_unit(host.navigator) : 1;
    if (host.personal_space == 0) host.personal_space = DEFAULT_PERSONAL_SPACE * metre;
    if (!(host.personal_space >= SMALLEST_PERSONAL_SPACE && is_host_number(host.personal_space)))
        return MUSTER_INVALID_ARGUMENT;

    Memory memory = host_memory(&host.allocator);
    muster_crowd *made = memory_zeroed(&memory, 1, sizeof *made);
    if (!made) return MUSTER_OUT_OF_MEMORY;
    *made = (muster_crowd){.memory = memory,
                           .arena.memory = &made->memory,
                           .host = host,
                           .metre = metre,
                           .revision = host.navigator ? navigator_revision(host.navigator) : 0,
                           .roles_by_name = {.memory = &made->memory, .ignores_case = true}};
    if (!crowd_intern_role(made, "leader", &made->leader)) {
        muster_crowd_free(made);
        return MUSTER_OUT_OF_MEMORY;
    }
    *crowd = made;
    return MUSTER_OK;
}

void crowd_free_group(muster_crowd *crowd, Group *group)
{
    if (!group) return;
    for (size_t i = 0; i < group->members.count; i++)
        VEC_FREE(&crowd->memory, &group->members.items[i].detour.corners);
    VEC_FREE(&crowd->memory, &group->members);
    VEC_FREE(&crowd->memory, &group->path.corners);
    VEC_FREE(&crowd->memory, &group->reservations);
    memory_free(&crowd->memory, group);
}

void muster_crowd_free(muster_crowd *crowd)
{
    if (!crowd) return;
    Memory memory = crowd->memory;
    for (size_t i = 0; i < crowd->berths.count; i++)
        crowd_free_group(crowd, crowd->berths.items[i].group);
    VEC_FREE(&memory, &crowd->berths);
    VEC_FREE(&memory, &crowd->vacancies);
    VEC_FREE(&memory, &crowd->scratch.offsets);
    VEC_FREE(&memory, &crowd->scratch.pairings);
    separation_free(&crowd->separation, &memory);
    VEC_FREE(&memory, &crowd->roles);
    map_free(&crowd->roles_by_name);
    arena_free(&crowd->arena);
    memory_free(&memory, crowd);
}

void crowd_wake(muster_crowd *crowd, Group *group)
{
    crowd->awake_count += group->is_at_rest;
    group->is_at_rest = false;
    group->calm_for = 0;
    group->survey.is_final = false;
}

// Ticks

static void come_to_rest(muster_crowd *crowd, Group *group)
{
    for (size_t i = 0; i < group->members.count; i++) {
        group->members.items[i].velocity = (Vec3){0, 0, 0};
        group->members.items[i].push = (Vec2){0, 0};
    }
    group->is_at_rest = true;
    crowd->awake_count--;
}

// An anchor that has lost all its members has arrived nowhere. It goes back to them, and tries
// once more from there.
static void rejoin_members(muster_crowd *crowd, Group *group)
{
    group->anchor.position = group->members.items[0].position;
    group_start_afresh(group);
    nav_path_drop(&group->path);
    group->state = MUSTER_GROUP_UNREACHABLE;
    if (!group->has_rejoined) anchor_plan(group, &crowd->memory);
    group->has_rejoined = true;
}

static void review(muster_crowd *crowd, Group *group, double seconds)
{
    size_t cut_off = 0;
    bool is_calm = group->anchor.is_still && group->lag <= TOLERATED_LAG * group->personal_space;
    for (size_t i = 0; group->ground.navigator && i < group->members.count; i++) {
        cut_off += group->members.items[i].is_cut_off;
        is_calm &= nav_path_is_over(&group->members.items[i].detour);
    }
    // Between two leaps an anchor may touch ground that no route ends on.
    if (group->state == MUSTER_GROUP_MOVING && cut_off > 0 && cut_off == group->members.count &&
        !nav_path_leads_to_leap(&group->path)) {
        rejoin_members(crowd, group);
        return;
    }
    group->calm_for = is_calm ? group->calm_for + seconds : 0;
    if (!is_calm) return;

    const double lag = group->calm_for < SECONDS_TO_SETTLE ? group->lag / group->personal_space : 0;
    if (group->state == MUSTER_GROUP_MOVING && lag <= FORMED_UP_LAG)
        group->state = MUSTER_GROUP_ARRIVED;
    if (lag <= RESTING_LAG && group->calm_for >= (cut_off > 0 ? SECONDS_TO_SETTLE : 0))
        come_to_rest(crowd, group);
}

// Gives each member who is awake its push.
static NEVER_INLINE void separate(muster_crowd *crowd)
{
    for (size_t i = 0; i < crowd->berths.count; i++) {
        Group *group = crowd->berths.items[i].group;
        for (size_t j = 0; group && j < group->members.count; j++) {
            GroupMember *member = &group->members.items[j];
            separation_add(&crowd->separation, member->position,
                           group->is_at_rest ? NULL : &member->push);
        }
    }
    crowd->is_untouched = !separation_run(&crowd->separation, crowd->host.personal_space);
}

static void move(muster_crowd *crowd, Group *group, double seconds, double lead_share)
{
    if (group->needs_assignment) slots_reassign(group, &crowd->scratch, crowd->leader);
    anchor_advance(group, seconds, lead_share);
    if (group->pattern.looseness > 0 && group->anchor.speed > 0) slots_stray(group, seconds);
    const size_t moved =
        crowd->takes_no_shortcuts ? 0 : members_cruise(group, seconds, !crowd->is_untouched);
    if (moved > 0 && moved == group->members.count) return; // an empty group still needs its lag
    slots_aim(group, moved);
    members_move(group, &crowd->memory, seconds, moved);
}

static void tick(muster_crowd *crowd, double seconds, double lead_share)
{
    if (crowd->takes_no_shortcuts || !crowd->is_untouched || !broad_phase_is_clear(crowd))
        separate(crowd);
    for (size_t i = 0; i < crowd->berths.count; i++) {
        Group *group = crowd->berths.items[i].group;
        if (!group || group->is_at_rest) continue;
        move(crowd, group, seconds, lead_share);
        review(crowd, group, seconds);
    }
}

// A door or an area has been switched. False if memory ran out.
static bool plan_again(muster_crowd *crowd, Group *group)
{
    crowd_wake(crowd, group);
    ground_query_forget(&group->ground);
    group->has_rejoined = false;
    group->trail.count = 0;
    for (size_t i = 0; i < group->members.count; i++) {
        nav_path_drop(&group->members.items[i].detour);
        group->members.items[i].until_retry = 0;
    }
    if (group->state == MUSTER_GROUP_LED) return true;
    ground_query_settle(&group->ground, &group->anchor.position);
    const bool has_goal =
        group->state == MUSTER_GROUP_MOVING || group->state == MUSTER_GROUP_UNREACHABLE;
    return !has_goal || anchor_plan(group, &crowd->memory);
}

static void heed_navigator(muster_crowd *crowd)
{
    const uint64_t revision = navigator_revision(crowd->host.navigator);
    if (revision == crowd->revision) return;
    bool are_all_planned = true;
    for (size_t i = 0; i < crowd->berths.count; i++) {
        Group *group = crowd->berths.items[i].group;
        if (group && group->ground.navigator) are_all_planned &= plan_again(crowd, group);
    }
    if (are_all_planned) crowd->revision = revision;
}

muster_status muster_crowd_step(muster_crowd *crowd, int64_t microseconds)
{
    if (!crowd || microseconds < 0) return MUSTER_INVALID_ARGUMENT;
    crowd->memory.exhausted = false;
    if (crowd->host.navigator) heed_navigator(crowd);

    int64_t ticks = microseconds / LONGEST_TICK + (microseconds % LONGEST_TICK != 0);
    if (ticks > MOST_TICKS) ticks = MOST_TICKS;
    for (int64_t left = ticks; left > 0 && crowd->awake_count > 0; left--)
        tick(crowd, (double)microseconds / MICROSECONDS_PER_SECOND / (double)ticks,
             1 / (double)left);
    return crowd->memory.exhausted ? MUSTER_OUT_OF_MEMORY : MUSTER_OK;
}
