#include "runtime/patrols/quests.h"

#include "runtime/tables.h"

#define LEAVE_TIME (8 * (int64_t)MICROSECONDS_PER_SECOND) // the middle of a patrol's 5 to 11 s

// `count`, but no less than 0 and no more than `most`.
static uint32_t at_most(uint32_t most, int64_t count)
{
    if (count <= 0) return 0;
    return count < most ? (uint32_t)count : most;
}

static int64_t waiting(const Quests *quests)
{
    return (int64_t)quests->wanted - quests->staying - quests->leaving;
}

void quests_want(Quests *quests, Caps *caps, uint32_t count, int64_t now)
{
    if (count > quests->wanted) quests->next_turn = now;
    quests->wanted = count;
    const uint32_t ended = at_most(quests->staying, (int64_t)quests->staying - count);
    if (ended == 0) return;
    quests->staying -= ended;
    caps_count(caps, quests->category, -(int32_t)ended, 0, now);
}

void quests_shed(Quests *quests, Caps *caps, int64_t now)
{
    const uint32_t excess = at_most(quests->staying, -caps_room(caps, quests->category));
    if (excess == 0) return;
    quests->staying -= excess;
    quests->leaving += excess;
    quests->gone_at = now + LEAVE_TIME;
    quests->next_turn = now + MICROSECONDS_PER_SECOND;
    caps_count(caps, quests->category, 0, (int32_t)excess, now);
}

void quests_take_turn(Quests *quests, Caps *caps)
{
    const int64_t now = quests->next_turn;
    if (quests->leaving > 0 && now >= quests->gone_at) {
        const int32_t change = -(int32_t)quests->leaving;
        caps_count(caps, quests->category, change, change, now);
        quests->leaving = 0;
    }
    const uint32_t spawned =
        at_most(at_most(quests->wanted, waiting(quests)), caps_room(caps, quests->category));
    quests->staying += spawned;
    if (spawned > 0) caps_count(caps, quests->category, (int32_t)spawned, 0, now);

    const bool is_settled = quests->leaving == 0 && waiting(quests) <= 0;
    quests->next_turn = is_settled ? NEVER : now + MICROSECONDS_PER_SECOND;
}
