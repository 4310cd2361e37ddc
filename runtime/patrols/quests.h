// The host's quest patrols. They have no place and no events, only a number; but they spawn and
// leave by the same test as all others, under the caps of Quest and Global.
#ifndef RUNTIME_PATROLS_QUESTS_H
#define RUNTIME_PATROLS_QUESTS_H

#include "runtime/patrols/caps.h"

typedef struct {
    Category *category;
    uint32_t wanted, staying, leaving; // those that are neither of the last two wait for room
    int64_t gone_at;                   // for those that are leaving
    int64_t next_turn;                 // or NEVER
} Quests;

// Those that are no longer wanted go at once. New ones wait for a turn, which is due now.
void quests_want(Quests *quests, Caps *caps, uint32_t count, int64_t now);

// Sends away as many as are over a cap.
void quests_shed(Quests *quests, Caps *caps, int64_t now);

// At `next_turn`: removes those that have left, and spawns as many as there is room for.
void quests_take_turn(Quests *quests, Caps *caps);

#endif
