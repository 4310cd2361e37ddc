#include "runtime/groups/assignment.h"

#include "base/limits.h"
#include "runtime/host.h"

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

void pairings_assign(Pairing *pairings, size_t count, muster_assignment method)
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
