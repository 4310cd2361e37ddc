// The limits that a group's members move within.
#ifndef RUNTIME_GROUPS_GAIT_H
#define RUNTIME_GROUPS_GAIT_H

#include "runtime/groups/group.h"

#define ACCELERATION 4.0 // times the group's speed, a second
#define CLOSING_SECONDS 0.25

// Neighbours push a member at no more than any of these.
#define PUSH_SHARE_OF_SPEED 0.5
#define PUSH_SPACES_A_SECOND 2.0
#define PUSH_SPACES_A_TICK 0.25 // more would make two of them bounce

// What is the same for all members in one tick.
typedef struct {
    double seconds;
    double top_speed;
    double most_change;  // of velocity
    double closing_rate; // the share of the gap, a second
    double braking_gap;  // beyond this, that rate would be too fast to stop from
    double push_speed;
} Gait;

static inline Gait gait_of(const Group *group, double seconds)
{
    const double pace = group_pace(group);
    const double spaces = lesser(PUSH_SPACES_A_SECOND, PUSH_SPACES_A_TICK / seconds);
    const double closing_seconds = greater(CLOSING_SECONDS, seconds);
    return (Gait){
        .seconds = seconds,
        .top_speed = TOP_SPEED * pace,
        .most_change = ACCELERATION * pace * seconds,
        .closing_rate = 1 / closing_seconds,
        .braking_gap = ACCELERATION * pace / 2 * closing_seconds * closing_seconds,
        .push_speed = lesser(PUSH_SHARE_OF_SPEED * pace, spaces * group->personal_space),
    };
}

#endif
