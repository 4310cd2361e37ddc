// One group: its anchor (anchor.c), its slots (slots.c) and its members' motion (members.c, and
// cruise.c for the easy case).
#ifndef RUNTIME_GROUPS_GROUP_H
#define RUNTIME_GROUPS_GROUP_H

#include <muster/groups.h>

#include "runtime/groups/broad_phase.h"
#include "runtime/groups/formation.h"
#include "runtime/groups/nav_path.h"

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

#define NO_SLOT UINT32_MAX

// Of the group's speed: what a member has to catch up with.
#define TOP_SPEED 1.5

// In personal spaces.
#define TOLERATED_LAG 1.5 // more than neighbours can push a member off its target
#define MARK_SPACING 1.25 // on the trail, and so in a file

// Seconds between the draws of a loose slot.
#define SHORTEST_STRAY 2.0
#define LONGEST_STRAY 4.0

typedef struct {
    Vec3 position, velocity;
    Vec3 target;
    Vec2 offset; // of its slot
    Vec2 stray;  // from its slot, by the pattern's looseness
    double until_redraw;
    double until_retry; // of a route, while it is cut off
    bool is_cut_off;
    uint32_t slot;
    uint64_t id;
    const char *role; // or NULL
    NavPath detour;   // round what is between it and its target

    // Worked out anew in each tick that needs them.
    Vec3 drift; // the target's velocity
    Vec2 push;  // from its neighbours

    Vec2 surveyed; // a cache: part of the group's `survey`
} GroupMember;

typedef struct {
    Vec3 position; // where one can stand, unless it is off the ground
    Vec2 facing;
    double speed; // along its path
    double travelled;
    bool is_off_ground; // the host has led it away from all ground

    // Worked out anew in each tick.
    Vec3 velocity;
    Vec2 turning;  // the change of `facing`, a second
    bool is_still; // it has neither moved nor turned in the last tick, and has nowhere to go
} Anchor;

// What the host last asked of a group that it leads.
typedef struct {
    Vec3 from, to;
    Vec2 facing; // or zero
} Lead;

// Where the anchor has been since it last leapt, newest first. A file forms along it.
enum { TRAIL_LENGTH = 32 };
typedef struct {
    Vec3 marks[TRAIL_LENGTH];
    size_t count;
    double travelled; // by the anchor at the newest
} Track;

typedef struct {
    uint32_t slot;
    const char *role;
} Reservation;

typedef struct {
    muster_group_state state;
    bool is_at_rest;
    bool needs_assignment;
    bool has_rejoined;        // its anchor has gone back to its members since the last goal or door
    VEC(GroupMember) members; // in order of id
    GroundQuery ground;
    double speed;
    double personal_space;
    double extent; // from the anchor to the furthest slot
    double lag;
    double calm_for; // seconds, with the anchor still and everyone near their targets
    Anchor anchor;
    NavPath path;
    Vec3 goal;
    Lead lead;
    Formation pattern;
    muster_assignment assignment;
    VEC(Reservation) reservations;
    Random random;
    uint64_t last_member_id, slot_changes;
    Track trail;

    Survey survey; // a cache, as is `ground.nearby`
} Group;

// anchor.c

// Plans the path to the group's goal, and sets its state. False if memory ran out.
bool anchor_plan(Group *group, Memory *memory);

// `lead_share` is how much of what is left of a lead falls in this tick.
void anchor_advance(Group *group, double seconds, double lead_share);

// slots.c

// Each has room for the group's members.
typedef struct {
    VEC(Vec2) offsets;
    VEC(Pairing) pairings;
} SlotScratch;

// Puts the members of a new group on their slots.
void slots_fill(Group *group, SlotScratch *scratch, const char *leader);

// `leader` is the role of that name.
void slots_reassign(Group *group, SlotScratch *scratch, const char *leader);

// Lets `seconds` pass for the loose slots of a group that is moving.
void slots_stray(Group *group, double seconds);

// Works out the targets of the members from index `first` on. For a free flock that is 0.
void slots_aim(Group *group, size_t first);

// members.c

// Moves those from `first` on towards their targets, and measures the lag of all. Running out of
// memory makes one wait.
void members_move(Group *group, Memory *memory, double seconds, size_t first);

void members_measure_lag(Group *group);

// cruise.c

// Does slots_aim and members_move for as many of the first members as it can do quickly, and
// returns how many. If that is all, it also measures the lag. Without `are_pushed`, every push must
// be zero.
size_t members_cruise(Group *group, double seconds, bool are_pushed);

// Among walls a flock keeps to slots, since the places that its members drift to may be out of
// reach.
static inline bool group_flocks_freely(const Group *group)
{
    return group->pattern.kind == FORMATION_FLOCK && !group->ground.navigator;
}

// The mean place of its members.
static ALWAYS_INLINE Vec2 flock_centre(const Group *group)
{
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < group->members.count; i++) {
        x += group->members.items[i].position.x;
        y += group->members.items[i].position.y;
    }
    return vec2_scale((Vec2){x, y}, 1 / greater((double)group->members.count, 1));
}

// How fast a member of a free flock wanders, for each unit that it strays.
static inline double flock_wander(const Group *group)
{
    return group->anchor.speed > 0 ? 1 / SHORTEST_STRAY : 0;
}

// For when the anchor is suddenly elsewhere: its trail ends, and who is cut off is open again.
static inline void group_start_afresh(Group *group)
{
    group->trail.count = 0;
    for (size_t i = 0; i < group->members.count; i++) group->members.items[i].is_cut_off = false;
}

// The speed that members reckon with: a host may lead a group faster than it said.
static inline double group_pace(const Group *group)
{
    const double most_hurry = 4;
    return lesser(greater(group->speed, group->anchor.speed), most_hurry * group->speed);
}

#endif
