// Who takes which slot.
#ifndef RUNTIME_GROUPS_ASSIGNMENT_H
#define RUNTIME_GROUPS_ASSIGNMENT_H

#include "base/vec.h"
#include "runtime/groups/vector.h"

enum { MOST_ASSIGNED_OPTIMALLY = 256 };

// A member and a slot, which have nothing to do with each other until they are assigned.
// Roles are compared by address, and NULL is none.
typedef struct {
    Vec2 member, slot;
    const char *member_role, *slot_role;
    uint32_t slot_taken; // the result, for the member

    // Working state.
    uint32_t holder, previous;
    double member_price, slot_price, slack;
    bool is_reached;
} Pairing;

// As many slots as can go to members of their role do. Within that, the method decides.
void pairings_assign(Pairing *pairings, size_t count, muster_assignment method);

#endif
