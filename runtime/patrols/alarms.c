#include "runtime/patrols/alarms.h"

#include <stdlib.h>

#define ALMOST_ONE 0.999F // rounds up, but errs on the early side by more than a float can be off

enum {
    SET_COUNT = WHEEL_SECONDS + 1,
    BATCH = 4 * ALARMS_PER_WORD,
    MOST_TURNS = 125, // asleep without a review: less than the wheel, and whole periods
};

bool alarms_clear(Alarms *alarms, Memory *memory, size_t count)
{
    alarms->list.count = 0;
    const size_t words = count / ALARMS_PER_WORD + 1;
    if (!VEC_RESERVE(memory, &alarms->list, count) ||
        !VEC_RESERVE(memory, &alarms->sets, SET_COUNT * words)) {
        return false;
    }
    alarms->words = words;
    memset(alarms->sets.items, 0, SET_COUNT * words * sizeof *alarms->sets.items);
    return true;
}

void alarms_free(Alarms *alarms, Memory *memory)
{
    VEC_FREE(memory, &alarms->list);
    VEC_FREE(memory, &alarms->sets);
}

static int compare_phases(const void *a, const void *b)
{
    const Alarm *left = a;
    const Alarm *right = b;
    if (left->phase != right->phase) return left->phase < right->phase ? -1 : 1;
    return left->patrol->alarm < right->patrol->alarm ? -1 : 1;
}

void alarms_lay_out(Alarms *alarms, Patrol *const *patrols, size_t count, int64_t now)
{
    Alarm *list = alarms->list.items;
    uint32_t laid = 0;
    for (size_t i = 0; i < count; i++) {
        Patrol *patrol = patrols[i];
        if (!patrol->record) continue;
        patrol->alarm = laid; // for now, the order among equal phases
        list[laid++] = (Alarm){.phase = (int32_t)(patrol->first_turn % MICROSECONDS_PER_SECOND),
                               .category = patrol->category,
                               .patrol = patrol};
    }
    if (laid > 0) qsort(list, laid, sizeof *list, compare_phases);
    alarms->list.count = laid;
    for (uint32_t i = 0; i < laid; i++) list[i].patrol->alarm = i;
    alarms_wake_all(alarms, now);
}

size_t alarms_first_from(const Alarms *alarms, int64_t phase)
{
    size_t low = 0;
    size_t high = alarms->list.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (alarms->list.items[middle].phase < phase) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Filing

static uint64_t bit_of(size_t index)
{
    return (uint64_t)1 << index % ALARMS_PER_WORD;
}

// No branch depends on an alarm, and no load on the store for the one before. So a processor works
// on several at once.
static void file_again(const Alarms *alarms, const Players *players, const uint32_t *indices,
                       size_t count, int64_t now)
{
    const int64_t start = now - now % MICROSECONDS_PER_SECOND;
    const int64_t since = players_moving_since(players, now);
    const size_t slot = (size_t)(now / MICROSECONDS_PER_SECOND % WHEEL_SECONDS);
    const Alarm *list = alarms->list.items;
    float periods[BATCH]; // that each sleeps through, once rounded towards 0
    for (size_t i = 0; i < count; i++) {
        const Alarm *alarm = &list[indices[i]];
        const int64_t turn = start + alarm->phase;
        const float by_suspect =
            suspect_seconds(&alarm->suspect, players, turn, seconds_of(turn - since));
        const float by_time = seconds_of(alarm->time - turn);
        periods[i] = (by_suspect < by_time ? by_suspect : by_time) * alarm->frequency + ALMOST_ONE;
    }
    uint64_t *sets = alarms->sets.items;
    uint32_t ringing[BATCH];
    size_t ringing_count = 0;
    const size_t words = alarms->words;
    for (size_t i = 0; i < count; i++) {
        int64_t turns = (int64_t)periods[i] * list[indices[i]].period;
        turns = turns > 0 ? turns : 0;
        turns = turns < MOST_TURNS ? turns : MOST_TURNS;
        sets[(slot + (size_t)turns) % WHEEL_SECONDS * words + indices[i] / ALARMS_PER_WORD] |=
            bit_of(indices[i]);
        ringing[ringing_count] = indices[i];
        ringing_count += turns == 0;
    }
    for (size_t i = 0; i < ringing_count; i++) patrol_prefetch(list[ringing[i]].patrol);
}

void alarms_review(Alarms *alarms, const Players *players, size_t first, size_t stop, int64_t now)
{
    uint64_t *filed = alarms_of_second(alarms, now);
    uint32_t batch[BATCH];
    size_t count = 0;
    for (size_t word = first / ALARMS_PER_WORD; word * ALARMS_PER_WORD < stop; word++) {
        uint64_t taken = filed[word];
        if (word == first / ALARMS_PER_WORD) taken &= ~(bit_of(first) - 1);
        if (word == stop / ALARMS_PER_WORD) taken &= bit_of(stop) - 1;
        filed[word] &= ~taken;
        if (count + ALARMS_PER_WORD > BATCH) {
            file_again(alarms, players, batch, count, now);
            count = 0;
        }
        for (; taken != 0; taken &= taken - 1)
            batch[count++] = (uint32_t)word * ALARMS_PER_WORD + lowest_bit(taken);
    }
    file_again(alarms, players, batch, count, now);
}

// The review before its next turn that counts will find its true place.
void alarms_set(Alarms *alarms, size_t index, int64_t now)
{
    const size_t word = index / ALARMS_PER_WORD;
    const uint64_t bit = bit_of(index);
    const Alarm *alarm = &alarms->list.items[index];
    uint64_t *waiting = &alarms_with_verdicts(alarms)[word];
    *waiting = (*waiting & ~bit) | (alarm->verdicts != 0 ? bit : 0);
    alarms_of_second(alarms, now)[word] &= ~bit;
    alarms_of_second(alarms, now + (int64_t)alarm->period * MICROSECONDS_PER_SECOND)[word] |= bit;
}

void alarms_wake(Alarms *alarms, size_t index, int64_t now)
{
    Alarm *alarm = &alarms->list.items[index];
    alarm_reset(alarm, now);
    const int64_t in_second_of_turn = now + (MICROSECONDS_PER_SECOND - 1 - alarm->phase);
    alarms_of_second(alarms, in_second_of_turn)[index / ALARMS_PER_WORD] |= bit_of(index);
}

void alarms_wake_all(Alarms *alarms, int64_t now)
{
    for (size_t i = 0; i < alarms->list.count; i++) {
        alarms->list.items[i].watch = (Watch){0};
        alarms_wake(alarms, i, now);
    }
}
