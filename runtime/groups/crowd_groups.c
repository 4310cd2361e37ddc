// The host's calls on groups and their members.
#include "runtime/groups/crowd.h"
#include "runtime/host.h"

#define DEFAULT_SPEED 3.64 // metres a second

enum { INDEX_BITS = 32 };

static bool is_speed(double speed)
{
    return speed == 0 || (speed >= SLOWEST_GROUP && is_host_number(speed));
}

// Of length 1, or zero. Scaling first keeps the square of a very long or short one in range.
static Vec2 direction(double x, double y)
{
    const double longer = greater(fabs(x), fabs(y));
    return longer > 0 ? vec2_unit((Vec2){x / longer, y / longer}) : (Vec2){0, 0};
}

Group *crowd_find(const muster_crowd *crowd, uint64_t id)
{
    const uint32_t index = (uint32_t)id;
    if (!crowd || index >= crowd->berths.count) return NULL;
    const Berth *berth = &crowd->berths.items[index];
    return berth->generation == id >> INDEX_BITS ? berth->group : NULL;
}

// The same, with its slots assigned.
static Group *crowd_find_current(muster_crowd *crowd, uint64_t id)
{
    Group *group = crowd_find(crowd, id);
    if (group && group->needs_assignment) slots_reassign(group, &crowd->scratch, crowd->leader);
    return group;
}

static uint64_t id_in_berth(const muster_crowd *crowd, size_t berth)
{
    return (uint64_t)crowd->berths.items[berth].generation << INDEX_BITS | berth;
}

// Adding and removing

muster_status crowd_make_room(muster_crowd *crowd, Group *group, size_t extra)
{
    if (extra > LIMIT_GROUP_MEMBERS - group->members.count ||
        extra > LIMIT_COUNT - crowd->member_count) {
        return MUSTER_LIMIT_REACHED;
    }
    Memory *memory = &crowd->memory;
    const size_t count = group->members.count + extra;
    const bool has_room =
        VEC_RESERVE(memory, &group->members, extra) &&
        VEC_RESERVE(memory, &crowd->scratch.offsets, count) &&
        VEC_RESERVE(memory, &crowd->scratch.pairings, count) &&
        separation_reserve(&crowd->separation, memory, crowd->member_count + extra);
    return has_room ? MUSTER_OK : MUSTER_OUT_OF_MEMORY;
}

// Makes sure of a vacancy, and gives the id that a group would have in it.
static muster_status find_berth(muster_crowd *crowd, uint64_t *id)
{
    if (crowd->vacancies.count == 0) {
        if (crowd->berths.count == LIMIT_COUNT) return MUSTER_LIMIT_REACHED;
        if (!VEC_RESERVE(&crowd->memory, &crowd->vacancies, crowd->berths.count + 1) ||
            !VEC_PUSH(&crowd->memory, &crowd->berths, (Berth){NULL, 1})) {
            return MUSTER_OUT_OF_MEMORY;
        }
        crowd->vacancies.items[crowd->vacancies.count++] = (uint32_t)crowd->berths.count - 1;
    }
    *id = id_in_berth(crowd, crowd->vacancies.items[crowd->vacancies.count - 1]);
    return MUSTER_OK;
}

static bool are_valid(const muster_group_options *options)
{
    return is_host_point(options->anchor) && isfinite(options->facing_x) &&
           isfinite(options->facing_y) && (options->facing_x != 0 || options->facing_y != 0) &&
           is_speed(options->speed) && (unsigned)options->assignment <= MUSTER_ASSIGN_GREEDY;
}

static muster_status start_group(muster_crowd *crowd, const muster_group_options *options,
                                 uint64_t id, Group *group)
{
    const uint64_t seed = crowd->host.seed;
    *group = (Group){
        .is_at_rest = true,
        .ground = {.navigator = options->travel ? crowd->host.navigator : NULL,
                   .travel = options->travel,
                   .metre = crowd->metre},
        .speed = options->speed > 0 ? options->speed : DEFAULT_SPEED * crowd->metre,
        .personal_space = crowd->host.personal_space,
        .anchor = {.position = vec3_from_host(options->anchor),
                   .facing = direction(options->facing_x, options->facing_y)},
        .assignment = options->assignment,
        .random = options->name ? random_stream(seed, str_from(options->name))
                                : random_stream(seed ^ random_mix(id), STR("")),
    };
    muster_status status = formation_resolve(crowd->host.bundle, options->pattern, crowd->metre,
                                             &group->random, &group->pattern);
    if (status == MUSTER_OK) status = crowd_make_room(crowd, group, options->count);
    if (status != MUSTER_OK) return status;
    if (!ground_query_settle(&group->ground, &group->anchor.position)) return MUSTER_NOT_FOUND;

    for (size_t i = 0; i < options->count; i++) {
        GroupMember member = {.id = ++group->last_member_id, .slot = NO_SLOT};
        if (options->roles && !crowd_intern_role(crowd, options->roles[i], &member.role))
            return MUSTER_OUT_OF_MEMORY;
        group->members.items[group->members.count++] = member;
    }
    slots_fill(group, &crowd->scratch, crowd->leader);
    return MUSTER_OK;
}

muster_group_options muster_group_options_default(void)
{
    return (muster_group_options){
        .facing_y = 1, .travel = MUSTER_TRAVEL_DEFAULT, .assignment = MUSTER_ASSIGN_OPTIMAL};
}

muster_status muster_crowd_add_group(muster_crowd *crowd, const muster_group_options *options,
                                     uint64_t *group)
{
    const muster_group_options host = options ? *options : muster_group_options_default();
    if (!crowd || !group || !are_valid(&host)) return MUSTER_INVALID_ARGUMENT;
    uint64_t id = 0;
    muster_status status = find_berth(crowd, &id);
    if (status != MUSTER_OK) return status;
    Group *made = memory_zeroed(&crowd->memory, 1, sizeof *made);
    status = made ? start_group(crowd, &host, id, made) : MUSTER_OUT_OF_MEMORY;
    if (status != MUSTER_OK) {
        crowd_free_group(crowd, made);
        return status;
    }
    const uint32_t berth = crowd->vacancies.items[--crowd->vacancies.count];
    crowd->berths.items[berth].group = made;
    crowd->cursor.index += berth < crowd->cursor.berth;
    crowd->member_count += made->members.count;
    crowd_wake(crowd, made);
    *group = id;
    return MUSTER_OK;
}

muster_status muster_crowd_remove_group(muster_crowd *crowd, uint64_t group)
{
    Group *found = crowd_find(crowd, group);
    if (!found) return MUSTER_NOT_FOUND;
    crowd->member_count -= found->members.count;
    crowd->awake_count -= !found->is_at_rest;
    crowd->cursor.index -= (uint32_t)group < crowd->cursor.berth;
    crowd_free_group(crowd, found);

    // A berth that has run out of generations is not used again.
    Berth *berth = &crowd->berths.items[(uint32_t)group];
    *berth = (Berth){NULL, berth->generation + 1};
    if (berth->generation != 0) crowd->vacancies.items[crowd->vacancies.count++] = (uint32_t)group;
    return MUSTER_OK;
}

// Orders

muster_status muster_crowd_set_goal(muster_crowd *crowd, uint64_t group, muster_point goal)
{
    Group *found = crowd_find(crowd, group);
    if (!found) return MUSTER_NOT_FOUND;
    if (!is_host_point(goal)) return MUSTER_INVALID_ARGUMENT;

    Group changed = *found;
    changed.path = (NavPath){0};
    changed.has_rejoined = false;
    changed.goal = vec3_from_host(goal);
    if (changed.anchor.is_off_ground && changed.members.count > 0) {
        changed.anchor.position = changed.members.items[0].position;
        changed.anchor.is_off_ground = false;
    }
    if (!anchor_plan(&changed, &crowd->memory)) {
        VEC_FREE(&crowd->memory, &changed.path.corners);
        return MUSTER_OUT_OF_MEMORY;
    }
    VEC_FREE(&crowd->memory, &found->path.corners);
    *found = changed;
    crowd_wake(crowd, found);
    return MUSTER_OK;
}

muster_status muster_crowd_lead(muster_crowd *crowd, uint64_t group, muster_point anchor,
                                double facing_x, double facing_y)
{
    Group *found = crowd_find(crowd, group);
    if (!found) return MUSTER_NOT_FOUND;
    if (!is_host_point(anchor) || !isfinite(facing_x) || !isfinite(facing_y))
        return MUSTER_INVALID_ARGUMENT;

    const bool was_led = found->state == MUSTER_GROUP_LED;
    const Lead lead = {was_led ? found->lead.from : found->anchor.position, vec3_from_host(anchor),
                       direction(facing_x, facing_y)};
    const bool is_news = !was_led || vec3_distance(lead.to, found->lead.to) > 0 ||
                         vec2_distance(lead.facing, found->lead.facing) > 0;
    found->state = MUSTER_GROUP_LED;
    found->lead = lead;
    nav_path_drop(&found->path);
    if (is_news) crowd_wake(crowd, found);
    return MUSTER_OK;
}

muster_status muster_crowd_set_speed(muster_crowd *crowd, uint64_t group, double speed)
{
    Group *found = crowd_find(crowd, group);
    if (!found) return MUSTER_NOT_FOUND;
    if (!is_speed(speed)) return MUSTER_INVALID_ARGUMENT;
    found->speed = speed > 0 ? speed : DEFAULT_SPEED * crowd->metre;
    return MUSTER_OK;
}

muster_status muster_crowd_set_pattern(muster_crowd *crowd, uint64_t group,
                                       const muster_pattern *pattern)
{
    Group *found = crowd_find(crowd, group);
    if (!found) return MUSTER_NOT_FOUND;
    Formation resolved;
    const muster_status status =
        formation_resolve(crowd->host.bundle, pattern, crowd->metre, &found->random, &resolved);
    if (status != MUSTER_OK) return status;

    found->pattern = resolved;
    for (size_t i = 0; i < found->members.count; i++) found->members.items[i].stray = (Vec2){0, 0};
    found->needs_assignment = true;
    crowd_wake(crowd, found);
    return MUSTER_OK;
}

muster_status muster_crowd_reserve_slot(muster_crowd *crowd, uint64_t group, uint32_t slot,
                                        const char *role)
{
    Group *found = crowd_find(crowd, group);
    if (!found) return MUSTER_NOT_FOUND;
    if (slot >= LIMIT_GROUP_MEMBERS) return MUSTER_INVALID_ARGUMENT;
    Reservation reservation = {.slot = slot};
    if (!crowd_intern_role(crowd, role, &reservation.role) ||
        !VEC_RESERVE(&crowd->memory, &found->reservations, 1)) {
        return MUSTER_OUT_OF_MEMORY;
    }
    size_t at = 0;
    while (at < found->reservations.count && found->reservations.items[at].slot != slot) at++;
    found->reservations.items[at] = reservation;
    found->reservations.count += at == found->reservations.count;
    found->needs_assignment = true;
    crowd_wake(crowd, found);
    return MUSTER_OK;
}

const muster_group *muster_crowd_group(muster_crowd *crowd, uint64_t group)
{
    const Group *found = crowd_find_current(crowd, group);
    if (!found) return NULL;
    crowd->shown_group = (muster_group){
        .state = found->state,
        .pattern = found->pattern.name,
        .count = (uint32_t)found->members.count,
        .anchor = vec3_for_host(found->anchor.position),
        .facing_x = found->anchor.facing.x,
        .facing_y = found->anchor.facing.y,
        .travelled = found->anchor.travelled,
        .lag = found->lag,
        .slot_changes = found->slot_changes,
        .is_at_rest = found->is_at_rest,
        .id = group,
    };
    return &crowd->shown_group;
}

const muster_group *muster_crowd_live_group(muster_crowd *crowd, size_t index)
{
    if (!crowd) return NULL;
    const Berth *berths = crowd->berths.items;
    ListCursor *cursor = &crowd->cursor;
    while (cursor->index > index) cursor->index -= berths[--cursor->berth].group != NULL;
    for (; cursor->berth < crowd->berths.count; cursor->berth++) {
        if (!berths[cursor->berth].group) continue;
        if (cursor->index == index)
            return muster_crowd_group(crowd, id_in_berth(crowd, cursor->berth));
        cursor->index++;
    }
    return NULL;
}

// Members

bool crowd_intern_role(muster_crowd *crowd, const char *name, const char **role)
{
    *role = NULL;
    if (!name || name[0] == '\0') return true;
    Role *found = map_get(&crowd->roles_by_name, str_from(name));
    if (!found) {
        const size_t size = strlen(name) + 1;
        found = arena_zeroed(&crowd->arena, 1, sizeof *found + size);
        if (!found || !VEC_RESERVE(&crowd->memory, &crowd->roles, 1)) return false;
        memcpy(found->name, name, size);
        if (!map_put(&crowd->roles_by_name, str_from(found->name), found)) return false;
        crowd->roles.items[crowd->roles.count++] = found->name;
        found->number = (uint32_t)crowd->roles.count;
    }
    *role = found->name;
    return true;
}

// `group` may be NULL.
static GroupMember *find_member(const Group *group, uint64_t id)
{
    if (!group) return NULL;
    size_t low = 0;
    for (size_t high = group->members.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (group->members.items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool is_there = low < group->members.count && group->members.items[low].id == id;
    return is_there ? &group->members.items[low] : NULL;
}

muster_status muster_crowd_add_member(muster_crowd *crowd, uint64_t group, muster_point at,
                                      const char *role, uint64_t *member)
{
    Group *found = crowd_find(crowd, group);
    if (!found) return MUSTER_NOT_FOUND;
    if (!is_host_point(at)) return MUSTER_INVALID_ARGUMENT;
    GroupMember joiner = {vec3_from_host(at), .slot = NO_SLOT};
    if (!ground_query_settle(&found->ground, &joiner.position)) return MUSTER_NOT_FOUND;
    const muster_status status = crowd_make_room(crowd, found, 1);
    if (status != MUSTER_OK) return status;
    if (!crowd_intern_role(crowd, role, &joiner.role)) return MUSTER_OUT_OF_MEMORY;

    joiner.id = ++found->last_member_id;
    found->members.items[found->members.count++] = joiner;
    found->needs_assignment = true;
    found->survey = (Survey){0};
    crowd->member_count++;
    crowd_wake(crowd, found);
    if (member) *member = joiner.id;
    return MUSTER_OK;
}

muster_status muster_crowd_remove_member(muster_crowd *crowd, uint64_t group, uint64_t member)
{
    Group *found = crowd_find(crowd, group);
    GroupMember *leaver = find_member(found, member);
    if (!leaver) return MUSTER_NOT_FOUND;
    VEC_FREE(&crowd->memory, &leaver->detour.corners);
    const GroupMember *last = &found->members.items[--found->members.count];
    memmove(leaver, leaver + 1, (size_t)(last - leaver) * sizeof *leaver);
    found->needs_assignment = true;
    found->survey = (Survey){0};
    crowd->member_count--;
    crowd_wake(crowd, found);
    return MUSTER_OK;
}

muster_status muster_crowd_move_member(muster_crowd *crowd, uint64_t group, uint64_t member,
                                       muster_point at)
{
    Group *found = crowd_find(crowd, group);
    GroupMember *moved = find_member(found, member);
    if (!moved) return MUSTER_NOT_FOUND;
    if (!is_host_point(at)) return MUSTER_INVALID_ARGUMENT;
    const double distance = vec3_distance(moved->position, vec3_from_host(at));
    if (distance == 0) return MUSTER_OK;

    moved->position = vec3_from_host(at);
    if (distance > found->personal_space) nav_path_drop(&moved->detour);
    if (!moved->is_cut_off)
        found->lag = greater(found->lag, vec3_distance(moved->position, moved->target));
    crowd_wake(crowd, found);
    return MUSTER_OK;
}

const muster_member *muster_crowd_member(muster_crowd *crowd, uint64_t group, size_t index)
{
    const Group *found = crowd_find_current(crowd, group);
    if (!found || index >= found->members.count) return NULL;
    const GroupMember *member = &found->members.items[index];
    const Vec2 watch =
        vec2_turned(formation_watch(&found->pattern, member->slot), found->anchor.facing);
    crowd->shown_member = (muster_member){
        .id = member->id,
        .role = member->role ? member->role : "",
        .slot = member->slot,
        .position = vec3_for_host(member->position),
        .velocity = vec3_for_host(member->velocity),
        .target = vec3_for_host(member->target),
        .lag = vec3_distance(member->position, member->target),
        .facing_x = watch.x,
        .facing_y = watch.y,
        .is_cut_off = member->is_cut_off,
    };
    return &crowd->shown_member;
}
