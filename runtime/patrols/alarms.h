// Says which patrols need their turn in each second.
//
// The alarms stand in the order of their turns within a second. A timing wheel has a set of them
// for each of the next seconds, as bits in that order. So a second costs one word for 64 patrols
// that sleep, and those that ring come out sorted. An alarm may be filed too early, if its time is
// beyond the wheel or has changed. It is then filed again.
//
// All of this is derived: a turn that was not needed changes nothing.
#ifndef RUNTIME_PATROLS_ALARMS_H
#define RUNTIME_PATROLS_ALARMS_H

#include "base/bits.h"
#include "base/vec.h"
#include "runtime/patrols/patrol.h"

enum { WHEEL_SECONDS = 128, ALARMS_PER_WORD = 64 };

// It rings at the first turn from `time` on, or when the verdict on `category` is one of
// `verdicts`.
typedef struct {
    int64_t time;        // or NEVER
    int32_t phase;       // within each second
    uint16_t verdicts;   // a bit for each muster_patrol_state
    bool rings_at_ticks; // and at no other turns
    uint8_t tick;        // the remainder of their seconds, divided by TURNS_PER_TICK
    const Category *category;
    Patrol *patrol;
} Alarm;

// Leaves it no other reason to ring than that time.
static inline void alarm_reset(Alarm *alarm, int64_t time)
{
    alarm->time = time;
    alarm->verdicts = 0;
    alarm->rings_at_ticks = false;
}

typedef struct {
    VEC(Alarm) list;
    VEC(uint64_t) sets; // for each second of the wheel; of those with verdicts; of those that trust
    VEC(uint32_t) filed; // see alarms_take_filed
    size_t words;        // in a set
    bool any_trust;
} Alarms;

// Removes all alarms, and makes room for so many. False if memory ran out.
bool alarms_clear(Alarms *alarms, Memory *memory, size_t count);
void alarms_free(Alarms *alarms, Memory *memory);

// Gives each patrol that has an entry an alarm, which rings at its first turn from `now` on.
void alarms_lay_out(Alarms *alarms, Patrol *const *patrols, size_t count, int64_t now);

// The index of the first alarm whose phase is not before `phase`, or their count.
size_t alarms_first_from(const Alarms *alarms, int64_t phase);

// Makes one ring at its first turn from `now` on.
void alarms_wake(Alarms *alarms, size_t index, int64_t now);
void alarms_wake_all(Alarms *alarms, int64_t now);

// For one whose time trusts that no living patrol is killed, moved or sent away.
void alarms_trust(Alarms *alarms, size_t index);

// Wakes those, now that one has been.
void alarms_wake_trusting(Alarms *alarms, int64_t now);

// The same as alarms_wake, but one that rings only at ticks waits for the next.
void alarms_alert(Alarms *alarms, size_t index, int64_t now);

// Takes those from `first` up to `stop` off the wheel that are filed under the second of `now`, and
// lists them in `filed`, with `stop` after the last.
void alarms_take_filed(Alarms *alarms, size_t first, size_t stop, int64_t now);

// Files an alarm again after its turn at `now`.
void alarms_set(Alarms *alarms, size_t index, int64_t now);

static inline uint64_t *alarms_with_verdicts(const Alarms *alarms)
{
    return &alarms->sets.items[WHEEL_SECONDS * alarms->words];
}

// The first from `first` on that has verdicts, and is before `stop`; or else `stop`.
static inline size_t alarms_next_waiting(const Alarms *alarms, size_t first, size_t stop)
{
    const uint64_t *waiting = alarms_with_verdicts(alarms);
    while (first < stop) {
        const size_t word = first / ALARMS_PER_WORD;
        const uint64_t ahead = waiting[word] >> first % ALARMS_PER_WORD;
        if (ahead != 0) {
            first += lowest_bit(ahead);
            break;
        }
        first = (word + 1) * ALARMS_PER_WORD;
    }
    return first < stop ? first : stop;
}

#endif
