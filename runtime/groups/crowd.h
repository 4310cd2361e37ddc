// A crowd: its life and its ticks (crowd.c), and the host's calls on groups and their members
// (crowd_groups.c).
#ifndef RUNTIME_GROUPS_CROWD_H
#define RUNTIME_GROUPS_CROWD_H

#include "base/map.h"
#include "runtime/groups/group.h"
#include "runtime/groups/separation.h"
#include "runtime/host.h"

#define SMALLEST_PERSONAL_SPACE 1e-9
#define SLOWEST_GROUP 1e-9

typedef struct {
    uint32_t number; // its place in the crowd's list, from 1
    char name[];
} Role;

// A group's id is its berth's generation, and then its index, in 32 bits each.
typedef struct {
    Group *group; // NULL while it is vacant
    uint32_t generation;
} Berth;

// Where the list of groups was last read, so that reading on from there is quick.
typedef struct {
    size_t berth;
    size_t index; // how many groups are in the berths before it
} ListCursor;

struct muster_crowd {
    Memory memory;
    Arena arena;
    muster_crowd_options host;
    double metre;
    uint64_t revision; // of the navigator, when ways were last planned
    VEC(Berth) berths;
    VEC(uint32_t) vacancies; // has room for all berths
    size_t member_count;
    size_t awake_count;
    VEC(const char *) roles; // the one copy of each name, in order of first use
    Map roles_by_name;       // to their Role
    const char *leader;
    bool takes_no_shortcuts; // neither the broad phase nor cruising; for tests, which compare

    // Working space, which holds nothing from one call to the next.
    SlotScratch scratch;
    Separation separation;

    // Caches. No result depends on them, and zero is a valid value.
    bool is_untouched; // every member's push is zero, so the broad phase is worth a try
    BroadPhase broad_phase;
    ListCursor cursor;

    // What the host was last given a pointer to.
    muster_group shown_group;
    muster_member shown_member;
};

// NULL if it is gone.
Group *crowd_find(const muster_crowd *crowd, uint64_t id);

void crowd_wake(muster_crowd *crowd, Group *group);

// Makes room for `extra` members in the group, and for all that a step needs for them.
muster_status crowd_make_room(muster_crowd *crowd, Group *group, size_t extra);

// Finds the crowd's copy of a role, which is NULL for NULL and "". False if memory ran out.
bool crowd_intern_role(muster_crowd *crowd, const char *name, const char **role);

void crowd_free_group(muster_crowd *crowd, Group *group);

#endif
