// Says which patrols need their turn in each second.
//
// The alarms stand in the order of their turns within a second. A timing wheel has a set of them
// for each of the next seconds, as bits in that order. So a second costs one word for 64 patrols
// that sleep, and those that ring come out sorted. The wheel has only lower bounds: an alarm is
// reviewed when its second comes, and most are then filed again further on.
//
// All of this is derived: a turn that was not needed changes nothing.
#ifndef RUNTIME_PATROLS_ALARMS_H
#define RUNTIME_PATROLS_ALARMS_H

#include "runtime/navigation/nav_search.h"
#include "runtime/patrols/patrol.h"
#include "runtime/patrols/players.h"

enum { WHEEL_SECONDS = 128, ALARMS_PER_WORD = 64 };

// It rings at the first turn from `time` on, or at which its suspect may have crossed; or when the
// verdict on `category` is one of `verdicts`.
typedef struct {
    int64_t time;      // or NEVER
    int32_t phase;     // within each second
    uint32_t verdicts; // a bit for each muster_patrol_state
    Suspect suspect;
    uint32_t period; // only every so many turns count, from that in which it was set: 1 or 5
    float frequency; // 1 over that
    Watch watch;
    uint32_t soldier_hint;
    const Category *category;
    Patrol *patrol;
} Alarm;

static inline void alarm_count_every(Alarm *alarm, uint32_t turns)
{
    alarm->period = turns;
    alarm->frequency = 1 / (float)turns;
}

// Leaves it no other reason to ring than that time.
static inline void alarm_reset(Alarm *alarm, int64_t time)
{
    alarm->time = time;
    alarm->verdicts = 0;
    suspect_clear(&alarm->suspect);
    alarm_count_every(alarm, 1);
}

typedef struct {
    VEC(Alarm) list;
    VEC(uint64_t) sets; // one for each second of the wheel, and then that of those with verdicts
    size_t words;       // in a set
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

// The same for all, which also lose their watches.
void alarms_wake_all(Alarms *alarms, int64_t now);

// Looks again at those from `first` up to `stop` that are filed under the second of `now`, whose
// turns in it must be still to come. Only those that do ring stay there.
void alarms_review(Alarms *alarms, const Players *players, size_t first, size_t stop, int64_t now);

// Files an alarm that has changed in its turn at `now`.
void alarms_set(Alarms *alarms, size_t index, int64_t now);

// The set for the whole second that `time` is in.
static inline uint64_t *alarms_of_second(const Alarms *alarms, int64_t time)
{
    const uint64_t second = (uint64_t)time / MICROSECONDS_PER_SECOND;
    return &alarms->sets.items[second % WHEEL_SECONDS * alarms->words];
}

static inline uint64_t *alarms_with_verdicts(const Alarms *alarms)
{
    return &alarms->sets.items[WHEEL_SECONDS * alarms->words];
}

static inline bool alarms_have(const uint64_t *set, size_t index)
{
    return set[index / ALARMS_PER_WORD] >> index % ALARMS_PER_WORD & 1;
}

// The first alarm from `first` on that is in either set, and before `stop`; or else `stop`.
static inline size_t alarms_next(const uint64_t *set, const uint64_t *other, size_t first,
                                 size_t stop)
{
    while (first < stop) {
        const size_t word = first / ALARMS_PER_WORD;
        const uint64_t ahead = (set[word] | other[word]) >> first % ALARMS_PER_WORD;
        if (ahead != 0) {
            first += lowest_bit(ahead);
            break;
        }
        first = (word + 1) * ALARMS_PER_WORD;
    }
    return first < stop ? first : stop;
}

#endif
