// Squads and flocks that travel together. Part of libmuster-runtime, whose conventions hold here.
//
// A group has an anchor, which goes to a goal or is led by the host, and members, who keep to slots
// around it. Distances are in the navigator's unit, or metres if there is none, and a default that
// is stated in metres is converted. Every coordinate is at most 1e9 from 0.
//
// Ids are never 0 and never used again: for one that is gone, a call gives MUSTER_NOT_FOUND.
// A call that fails changes nothing. docs/formations.md describes the motion.
#ifndef MUSTER_GROUPS_H
#define MUSTER_GROUPS_H

#include <muster/formations.h>
#include <muster/navigation.h>

#ifdef __cplusplus
extern "C" {
#endif

// Groups on the same ground, whose members keep clear of each other. It belongs to one thread at a
// time, and so does its navigator.
typedef struct muster_crowd muster_crowd;

// The bundle and the navigator are optional, and must outlive the crowd.
typedef struct muster_crowd_options {
    uint64_t seed;
    muster_allocator allocator;
    const muster_bundle *bundle; // for its formations
    muster_navigator *navigator; // groups plan again by themselves when its doors or areas change
    double personal_space;       // members who are closer push each other apart; 0 for 0.8 m
} muster_crowd_options;

// The seed is 1, and every other field is 0 or NULL.
MUSTER_API muster_crowd_options muster_crowd_options_default(void);

// `options` may be NULL. On failure `*crowd` is NULL.
MUSTER_API muster_status muster_crowd_create(const muster_crowd_options *options,
                                             muster_crowd **crowd);

// NULL is allowed.
MUSTER_API void muster_crowd_free(muster_crowd *crowd);

// A step may have any length. After MUSTER_OUT_OF_MEMORY someone has waited for want of a route,
// and the crowd can still be used.
MUSTER_API muster_status muster_crowd_step(muster_crowd *crowd, int64_t microseconds);

// As muster_world_save. It includes which of the navigator's doors and areas are closed.
MUSTER_API size_t muster_crowd_save(muster_crowd *crowd, void *bytes, size_t capacity);

// As muster_world_restore. `options` must have a bundle and a navigator if the saved crowd had, and
// of the same bytes; its seed and personal space are ignored. On success, and only then, the
// navigator's doors and areas are put back as they were.
MUSTER_API muster_status muster_crowd_restore(const muster_crowd_options *options,
                                              const void *bytes, size_t size, muster_crowd **crowd,
                                              const char **reason);

// Groups

typedef struct muster_group_options {
    const char *name;              // of its random stream; NULL to use its id
    const muster_pattern *pattern; // NULL for the default
    uint32_t count;                // up to 10,000 members, with ids from 1, who start in formation
    const char *const *roles;      // NULL, or one for each member, which may be NULL
    muster_point anchor;
    double facing_x, facing_y; // any length but 0
    double speed;              // the anchor's, a second; 0 for 3.64 m, a jog
    uint32_t travel;           // muster_travels; 0 to ignore the navigator, as birds would
    muster_assignment assignment;
} muster_group_options;

// No members, at the origin and facing north, with the default travel and optimal assignment.
MUSTER_API muster_group_options muster_group_options_default(void);

// `options` may be NULL. MUSTER_NOT_FOUND for an unknown pattern, or if there is no ground to stand
// on within 10 m of the anchor. MUSTER_LIMIT_REACHED past a million groups or members in the crowd.
MUSTER_API muster_status muster_crowd_add_group(muster_crowd *crowd,
                                                const muster_group_options *options,
                                                uint64_t *group);
MUSTER_API muster_status muster_crowd_remove_group(muster_crowd *crowd, uint64_t group);

// Sends the anchor by the navigator's route, or else straight. A goal that cannot be reached is no
// error: it shows in the group's state at once.
MUSTER_API muster_status muster_crowd_set_goal(muster_crowd *crowd, uint64_t group,
                                               muster_point goal);

// Drops any goal, and says where the anchor is to be at the end of the next step. It does not wait
// for anyone. With a facing of (0, 0) the group turns the way that it goes.
MUSTER_API muster_status muster_crowd_lead(muster_crowd *crowd, uint64_t group, muster_point anchor,
                                           double facing_x, double facing_y);

// As in the options.
MUSTER_API muster_status muster_crowd_set_speed(muster_crowd *crowd, uint64_t group, double speed);
MUSTER_API muster_status muster_crowd_set_pattern(muster_crowd *crowd, uint64_t group,
                                                  const muster_pattern *pattern);

// Keeps a slot for members of a role, in any letter case; NULL frees it. Others take it only if
// there are too few of those. Unless it is given a slot here, "leader" has the pattern's foremost:
// the middle of a line, and otherwise slot 0.
MUSTER_API muster_status muster_crowd_reserve_slot(muster_crowd *crowd, uint64_t group,
                                                   uint32_t slot, const char *role);

typedef enum muster_group_state {
    MUSTER_GROUP_IDLE, // it has had no goal yet
    MUSTER_GROUP_MOVING,
    MUSTER_GROUP_ARRIVED,     // and formed up, but for any members who are cut off
    MUSTER_GROUP_UNREACHABLE, // it stands, and tries again when the navigator changes
    MUSTER_GROUP_LED,
} muster_group_state;

typedef struct muster_group {
    muster_group_state state;
    const char *pattern; // as drawn, if it was "Expansion/RANDOM"; lives as long as the bundle
    uint32_t count;
    muster_point anchor;
    double facing_x, facing_y; // of length 1
    double travelled;          // by the anchor so far
    double lag;                // the greatest of the members who are not cut off
    uint64_t slot_changes;     // how often a member has been given another slot
    bool is_at_rest;           // nobody will move until something is changed
    uint64_t id;
} muster_group;

// NULL if it is gone. Valid until the next call on this crowd.
MUSTER_API const muster_group *muster_crowd_group(muster_crowd *crowd, uint64_t group);

// The groups that it has; NULL past the last. Read them in turn, from either end. A new group may
// come anywhere in the list, and the others keep their order. Valid until the next call on this
// crowd.
MUSTER_API const muster_group *muster_crowd_live_group(muster_crowd *crowd, size_t index);

// Members. Slots are assigned again when one joins or leaves, or the pattern or a reservation
// changes, and at no other time.

// `role` and `member` may be NULL. It fails as muster_crowd_add_group does.
MUSTER_API muster_status muster_crowd_add_member(muster_crowd *crowd, uint64_t group,
                                                 muster_point at, const char *role,
                                                 uint64_t *member);
MUSTER_API muster_status muster_crowd_remove_member(muster_crowd *crowd, uint64_t group,
                                                    uint64_t member);

// For a game that owns movement: says where a member really is.
MUSTER_API muster_status muster_crowd_move_member(muster_crowd *crowd, uint64_t group,
                                                  uint64_t member, muster_point at);

typedef struct muster_member {
    uint64_t id;      // within its group
    const char *role; // as first spelt in this crowd; "" for none
    uint32_t slot;
    muster_point position, velocity;
    muster_point target;       // its slot's place, moved to walkable ground if need be
    double lag;                // the distance to that
    double facing_x, facing_y; // the way that its slot watches; of length 1
    bool is_cut_off;           // it has no route to its target, and the group does not wait
} muster_member;

// In the order that they joined; NULL past the last, or if the group is gone.
// Valid until the next call on this crowd.
MUSTER_API const muster_member *muster_crowd_member(muster_crowd *crowd, uint64_t group,
                                                    size_t index);

#ifdef __cplusplus
}
#endif

#endif
