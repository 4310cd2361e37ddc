#include "runtime/patrols/alarms.h"

#include <stdlib.h>

#define SECOND ((int64_t)MICROSECONDS_PER_SECOND)
#define FURTHEST_FILING ((WHEEL_SECONDS - 2 - TURNS_PER_TICK) * SECOND)

enum { SET_COUNT = WHEEL_SECONDS + 2 };

bool alarms_clear(Alarms *alarms, Memory *memory, size_t count)
{
    alarms->list.count = 0;
    const size_t words = count / ALARMS_PER_WORD + 1;
    if (!VEC_RESERVE(memory, &alarms->list, count) ||
        !VEC_RESERVE(memory, &alarms->filed, count + 1) ||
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
    VEC_FREE(memory, &alarms->filed);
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
        list[laid++] = (Alarm){.phase = (int32_t)(patrol->first_turn % SECOND),
                               .tick = (uint8_t)(patrol->first_turn / SECOND % TURNS_PER_TICK),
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

static uint64_t *set_of_second(const Alarms *alarms, uint64_t second)
{
    return &alarms->sets.items[second % WHEEL_SECONDS * alarms->words];
}

// Under the second of its first turn from `time` on in which it can ring.
static inline void file_under(Alarms *alarms, size_t index, int64_t time)
{
    const Alarm *alarm = &alarms->list.items[index];
    const uint64_t second = (uint64_t)(time + (SECOND - 1 - alarm->phase)) / SECOND;
    const uint64_t to_tick =
        TURNS_PER_TICK - 1 - (second + TURNS_PER_TICK - 1 - alarm->tick) % TURNS_PER_TICK;
    set_of_second(alarms, second + to_tick * alarm->rings_at_ticks)[index / ALARMS_PER_WORD] |=
        bit_of(index);
}

void alarms_take_filed(Alarms *alarms, size_t first, size_t stop, int64_t now)
{
    uint64_t *set = set_of_second(alarms, (uint64_t)now / SECOND);
    uint32_t *filed = alarms->filed.items;
    size_t count = 0;
    uint64_t wanted = ~(bit_of(first) - 1);
    for (size_t word = first / ALARMS_PER_WORD; word * ALARMS_PER_WORD < stop; word++) {
        if (word == stop / ALARMS_PER_WORD) wanted &= bit_of(stop) - 1;
        count = list_bits(filed, count, set[word] & wanted, (uint32_t)word * ALARMS_PER_WORD, 3);
        set[word] &= ~wanted;
        wanted = UINT64_MAX;
    }
    filed[count] = (uint32_t)stop;
    for (size_t i = 0; i < count; i++) patrol_prefetch(alarms->list.items[filed[i]].patrol);
    for (size_t i = 0; i < count; i++) patrol_prefetch_entry(alarms->list.items[filed[i]].patrol);
}

void alarms_set(Alarms *alarms, size_t index, int64_t now)
{
    const size_t word = index / ALARMS_PER_WORD;
    const uint64_t bit = bit_of(index);
    const Alarm *alarm = &alarms->list.items[index];
    uint64_t *waiting = &alarms_with_verdicts(alarms)[word];
    *waiting = (*waiting & ~bit) | (alarm->verdicts != 0 ? bit : 0);
    if (alarm->time == NEVER) return;
    const int64_t wait = alarm->time > now ? alarm->time - now : 1;
    file_under(alarms, index, now + (wait < FURTHEST_FILING ? wait : FURTHEST_FILING));
}

void alarms_wake(Alarms *alarms, size_t index, int64_t now)
{
    alarm_reset(&alarms->list.items[index], now);
    file_under(alarms, index, now);
}

void alarms_alert(Alarms *alarms, size_t index, int64_t now)
{
    alarms->list.items[index].time = now;
    file_under(alarms, index, now);
}

static uint64_t *trusting(const Alarms *alarms)
{
    return alarms_with_verdicts(alarms) + alarms->words;
}

void alarms_trust(Alarms *alarms, size_t index)
{
    trusting(alarms)[index / ALARMS_PER_WORD] |= bit_of(index);
    alarms->any_trust = true;
}

void alarms_wake_trusting(Alarms *alarms, int64_t now)
{
    if (!alarms->any_trust) return;
    alarms->any_trust = false;
    uint64_t *set = trusting(alarms);
    for (size_t word = 0; word < alarms->words; word++) {
        for (; set[word] != 0; set[word] &= set[word] - 1)
            alarms_alert(alarms, word * ALARMS_PER_WORD + lowest_bit(set[word]), now);
    }
}

void alarms_wake_all(Alarms *alarms, int64_t now)
{
    for (size_t i = 0; i < alarms->list.count; i++) alarms_wake(alarms, i, now);
}
