// The host's calls on members.
#include "base/limits.h"
#include "runtime/groups/crowd.h"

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

bool crowd_intern_role(muster_crowd *crowd, const char *name, const char **role)
{
    *role = NULL;
    if (!name || name[0] == '\0') return true;
    *role = map_get(&crowd->roles, str_from(name));
    if (*role) return true;
    char *copy = arena_string(&crowd->arena, str_from(name));
    *role = copy;
    return copy && map_put(&crowd->roles, str_from(copy), copy);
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
