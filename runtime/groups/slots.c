// Which slot each member of a group has, and where on the ground that is.
#include <assert.h>

#include "runtime/groups/group.h"

// Who takes which slot

#define NOBODY UINT32_MAX

static void give(Pairing *all, uint32_t member, uint32_t slot)
{
    all[member].slot_taken = slot;
    all[slot].holder = member;
}

// Greedy

// The lowest slot wins a tie. With a `role`, only its slots count, and there may be none.
static void take_nearest(Pairing *all, size_t count, uint32_t member, const char *role)
{
    uint32_t best = NOBODY;
    double nearest = HUGE_VAL;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (all[slot].holder != NOBODY || (role && all[slot].slot_role != role)) continue;
        const double distance = vec2_distance(all[member].member, all[slot].slot);
        if (distance < nearest) {
            nearest = distance;
            best = slot;
        }
    }
    if (best != NOBODY) give(all, member, best);
}

static void assign_greedily(Pairing *all, size_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].member_role) take_nearest(all, count, i, all[i].member_role);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].slot_taken == NOBODY) take_nearest(all, count, i, NULL);
    }
}

// Optimal: the Hungarian method. Members are seated one at a time, each along the cheapest chain
// of others who move over. Prices keep every cost from going negative, so Dijkstra's search finds
// that chain.

typedef struct {
    Pairing *all;
    size_t count;
    double misfit; // what a slot costs more if it is kept for another role
} Seating;

// More than all the distances of any assignment together.
static double prohibitive_cost(const Pairing *all, size_t count)
{
    double furthest = 0;
    for (size_t i = 0; i < count; i++) {
        furthest = greater(furthest, greater(vec2_distance(all[i].member, all[0].slot),
                                             vec2_distance(all[i].slot, all[0].slot)));
    }
    return 2 * furthest * (double)count + 1;
}

static double reduced_cost(const Seating *seating, const Pairing *member, const Pairing *slot)
{
    const bool fits = !slot->slot_role || slot->slot_role == member->member_role;
    return vec2_distance(member->member, slot->slot) + (fits ? 0 : seating->misfit) -
           member->member_price - slot->slot_price;
}

// Tries `member`, who was reached at the cost `so_far`, in every slot that is not reached yet.
// Returns the cheapest of those.
static uint32_t relax(const Seating *seating, uint32_t member, double so_far)
{
    Pairing *all = seating->all;
    uint32_t cheapest = NOBODY;
    for (uint32_t slot = 0; slot < seating->count; slot++) {
        if (all[slot].is_reached) continue;
        const double cost = so_far + reduced_cost(seating, &all[member], &all[slot]);
        if (cost < all[slot].slack) {
            all[slot].slack = cost;
            all[slot].previous = member;
        }
        if (cheapest == NOBODY || all[slot].slack < all[cheapest].slack) cheapest = slot;
    }
    return cheapest;
}

static void seat(const Seating *seating, uint32_t newcomer)
{
    Pairing *all = seating->all;
    for (size_t i = 0; i < seating->count; i++) {
        all[i].slack = HUGE_VAL;
        all[i].is_reached = false;
    }
    uint32_t last = relax(seating, newcomer, 0);
    while (all[last].holder != NOBODY) {
        all[last].is_reached = true;
        last = relax(seating, all[last].holder, all[last].slack);
    }

    all[newcomer].member_price += all[last].slack;
    for (size_t i = 0; i < seating->count; i++) {
        if (!all[i].is_reached) continue;
        const double saving = all[last].slack - all[i].slack;
        all[all[i].holder].member_price += saving;
        all[i].slot_price -= saving;
    }
    while (last != NOBODY) {
        const uint32_t mover = all[last].previous;
        const uint32_t vacated = all[mover].slot_taken;
        give(all, mover, last);
        last = vacated;
    }
}

// As many slots as can go to members of their role do. Within that, the method decides.
static void pairings_assign(Pairing *pairings, size_t count, muster_assignment method)
{
    for (size_t i = 0; i < count; i++) {
        pairings[i].slot_taken = pairings[i].holder = NOBODY;
        pairings[i].member_price = pairings[i].slot_price = 0;
    }
    if (method == MUSTER_ASSIGN_GREEDY || count > MOST_ASSIGNED_OPTIMALLY) {
        assign_greedily(pairings, count);
        return;
    }
    const Seating seating = {pairings, count, prohibitive_cost(pairings, count)};
    for (uint32_t i = 0; i < count; i++) seat(&seating, i);
}

// Far beyond any slot that a pattern gives, and far below where a square overflows.
static bool is_measurable(Vec2 point)
{
    return fabs(point.x) <= 1e100 && fabs(point.y) <= 1e100;
}

muster_status muster_assign_slots(const muster_vector *members, const muster_vector *slots,
                                  size_t count, muster_assignment method,
                                  const muster_allocator *allocator, uint32_t *slot_of_member)
{
    if ((unsigned)method > MUSTER_ASSIGN_GREEDY) return MUSTER_INVALID_ARGUMENT;
    if (count == 0) return MUSTER_OK;
    if (!members || !slots || !slot_of_member) return MUSTER_INVALID_ARGUMENT;
    if (count > LIMIT_GROUP_MEMBERS) return MUSTER_LIMIT_REACHED;
    for (size_t i = 0; i < count; i++) {
        if (!is_measurable(members[i]) || !is_measurable(slots[i])) return MUSTER_INVALID_ARGUMENT;
    }

    Memory memory = host_memory(allocator);
    Pairing *pairings = memory_zeroed(&memory, count, sizeof *pairings);
    if (!pairings) return MUSTER_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++) pairings[i] = (Pairing){members[i], .slot = slots[i]};
    pairings_assign(pairings, count, method);
    for (size_t i = 0; i < count; i++) slot_of_member[i] = pairings[i].slot_taken;
    memory_free(&memory, pairings);
    return MUSTER_OK;
}

// Slots

enum { MOST_HALVINGS = 2 }; // of an offset that leads into a wall

static Vec3 level(Vec2 v)
{
    return (Vec3){v.x, v.y, 0};
}

// Assignment

// Gives the pairings their slots, relative to the anchor, and their roles.
static void lay_out(Group *group, SlotScratch *scratch, const char *leader)
{
    const size_t count = group->members.count;
    Pairing *pairings = scratch->pairings.items;
    formation_lay(&group->pattern, count, scratch->offsets.items);
    group->extent = 0;
    for (size_t i = 0; i < count; i++) {
        const Vec2 offset = scratch->offsets.items[i];
        pairings[i] = (Pairing){.slot = vec2_turned(offset, group->anchor.facing),
                                .member_role = group->members.items[i].role};
        group->extent = greater(group->extent, vec2_length(offset));
    }
    for (size_t i = 0; i < group->reservations.count; i++) {
        const Reservation *reservation = &group->reservations.items[i];
        if (reservation->slot >= count) continue;
        pairings[reservation->slot].slot_role = reservation->role;
        if (reservation->role == leader) leader = NULL;
    }
    const size_t leading = formation_leading_slot(&group->pattern, count);
    if (count > 0 && !pairings[leading].slot_role) pairings[leading].slot_role = leader;
}

static void take_slots(Group *group, const SlotScratch *scratch)
{
    const bool is_flock = group_flocks_freely(group);
    if (!is_flock)
        pairings_assign(scratch->pairings.items, group->members.count, group->assignment);
    for (uint32_t i = 0; i < group->members.count; i++) {
        GroupMember *member = &group->members.items[i];
        const uint32_t slot = is_flock ? i : scratch->pairings.items[i].slot_taken;
        group->slot_changes += !is_flock && member->slot != NO_SLOT && member->slot != slot;
        member->slot = slot;
        member->offset = scratch->offsets.items[slot];
    }
    group->needs_assignment = false;
}

void slots_reassign(Group *group, SlotScratch *scratch, const char *leader)
{
    // The extent may change. Between two steps, something may also have closed.
    ground_query_forget(&group->ground);
    lay_out(group, scratch, leader);
    for (size_t i = 0; i < group->members.count; i++) {
        const Vec3 from = vec3_subtract(group->members.items[i].position, group->anchor.position);
        scratch->pairings.items[i].member = (Vec2){from.x, from.y};
    }
    take_slots(group, scratch);
    slots_aim(group, 0);
    members_measure_lag(group);
}

// Targets

// The leading slot is first.
static size_t place_in_file(const Group *group, const GroupMember *member)
{
    const size_t leading = formation_leading_slot(&group->pattern, group->members.count);
    if (member->slot == leading) return 0;
    return member->slot < leading ? member->slot + 1 : member->slot;
}

// Between two marks of the trail, so that it moves as smoothly as the anchor does.
static void aim_along_trail(const Group *group, GroupMember *member, size_t place)
{
    const Track *trail = &group->trail;
    const Vec3 older = trail->marks[place];
    const Vec3 newer = trail->marks[place - 1];
    const double spacing = MARK_SPACING * group->personal_space;
    const double share = lesser((group->anchor.travelled - trail->travelled) / spacing, 1);
    member->target = vec3_between(older, newer, share);
    if (!ground_query_walk(&group->ground, older, &member->target)) member->target = older;
    member->drift =
        vec3_scale(vec3_unit(vec3_subtract(newer, older)), vec3_length(group->anchor.velocity));
}

// For a slot that cannot be walked to from the anchor: a place in a file behind it, or where it has
// not come far enough for that, a place nearer in.
static void aim_elsewhere(const Group *group, GroupMember *member, Vec3 offset)
{
    const size_t place = place_in_file(group, member);
    if (place > 0 && place < group->trail.count) {
        aim_along_trail(group, member, place);
        return;
    }
    const Vec3 anchor = group->anchor.position;
    member->drift = group->anchor.velocity;
    for (size_t i = 0; i < MOST_HALVINGS; i++) {
        offset = vec3_scale(offset, 0.5);
        member->target = vec3_add(anchor, offset);
        if (ground_query_walk(&group->ground, anchor, &member->target)) return;
    }
    const bool is_last = place > 0 && group->trail.count > 0;
    member->target = is_last ? group->trail.marks[group->trail.count - 1] : anchor;
}

// `offset` and `swing`, its velocity, are in the world's axes.
static ALWAYS_INLINE void aim_at(const Group *group, GroupMember *member, Vec2 offset, Vec2 swing)
{
    const Anchor *anchor = &group->anchor;
    member->target = vec3_add(anchor->position, level(offset));
    member->drift = vec3_add(anchor->velocity, level(swing));
    if (!group->ground.navigator) return;
    if (anchor->is_off_ground) {
        member->target = member->position;
        member->drift = (Vec3){0, 0, 0};
    } else if (!ground_query_walk(&group->ground, anchor->position, &member->target)) {
        aim_elsewhere(group, member, level(offset));
    }
}

static ALWAYS_INLINE void aim_at_slot(const Group *group, GroupMember *member)
{
    const Vec2 offset = vec2_along(member->offset, member->stray, 1);
    aim_at(group, member, vec2_turned(offset, group->anchor.facing),
           vec2_turned(offset, group->anchor.turning));
}

// A free flock has no slots. Its centre seeks the anchor, all match the anchor's velocity, and one
// who is outside the flock's extent seeks the centre. Looseness makes them wander.
static void aim_flock(Group *group)
{
    const Vec2 centre = flock_centre(group);
    const double wander = flock_wander(group);
    for (size_t i = 0; i < group->members.count; i++) {
        GroupMember *member = &group->members.items[i];
        const Vec2 out = vec2_subtract(vec2_of(member->position), centre);
        aim_at(group, member, vec2_capped(out, group->extent), vec2_scale(member->stray, wander));
    }
}

void slots_stray(Group *group, double seconds)
{
    const double looseness = group->pattern.looseness;
    for (size_t i = 0; i < group->members.count; i++) {
        GroupMember *member = &group->members.items[i];
        member->until_redraw -= seconds;
        if (member->until_redraw > 0) continue;
        member->stray.x = (2 * random_unit(&group->random) - 1) * looseness;
        member->stray.y = (2 * random_unit(&group->random) - 1) * looseness;
        member->until_redraw =
            SHORTEST_STRAY + (LONGEST_STRAY - SHORTEST_STRAY) * random_unit(&group->random);
    }
}

void slots_aim(Group *group, size_t first)
{
    if (group_flocks_freely(group)) {
        assert(first == 0);
        aim_flock(group);
        return;
    }
    for (size_t i = first; i < group->members.count; i++)
        aim_at_slot(group, &group->members.items[i]);
}

void slots_fill(Group *group, SlotScratch *scratch, const char *leader)
{
    lay_out(group, scratch, leader);
    Pairing *pairings = scratch->pairings.items;
    for (size_t i = 0; i < group->members.count; i++) pairings[i].member = pairings[i].slot;
    take_slots(group, scratch);
    for (size_t i = 0; i < group->members.count; i++) {
        GroupMember *member = &group->members.items[i];
        aim_at_slot(group, member);
        member->position = member->target;
    }
}
