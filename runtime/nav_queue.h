// A priority queue for searches whose keys never fall below the last one taken: a ring of buckets,
// one for each key, with a bit for each that is in use.
#ifndef RUNTIME_NAV_QUEUE_H
#define RUNTIME_NAV_QUEUE_H

#include "base/str.h"

// A key must be less than NAV_QUEUE_SPAN above the last one taken.
enum { NAV_QUEUE_SPAN = 1 << 17, NAV_QUEUE_WORDS = NAV_QUEUE_SPAN / 64 };

// Items count from 0. One more entry than there are items stands for none, and may be written to.
typedef struct {
    uint32_t previous, next;
} NavQueueEntry;

typedef struct {
    NavQueueEntry *entries;
    uint32_t *firsts; // by bucket; meaningless for one that is not in use
    uint64_t *in_use;
    uint32_t none;
    uint32_t count;
    uint32_t key; // the last one taken
} NavQueue;

// `bits` is not 0.
static inline uint32_t lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t number = 0;
    for (; !(bits & 1); bits >>= 1) number++;
    return number;
#endif
}

static inline void nav_queue_clear(NavQueue *queue)
{
    memset(queue->in_use, 0, NAV_QUEUE_WORDS * sizeof *queue->in_use);
    queue->count = queue->key = 0;
}

static inline void nav_queue_add(NavQueue *queue, uint32_t item, uint32_t key)
{
    const uint32_t bucket = key % NAV_QUEUE_SPAN;
    const uint64_t bit = (uint64_t)1 << bucket % 64;
    const uint32_t first = queue->firsts[bucket];
    const uint32_t next = queue->in_use[bucket / 64] & bit ? first : queue->none;
    queue->entries[item] = (NavQueueEntry){queue->none, next};
    queue->entries[next].previous = item;
    queue->firsts[bucket] = item;
    queue->in_use[bucket / 64] |= bit;
    queue->count++;
}

// `key` is the one that it was added with.
static inline void nav_queue_remove(NavQueue *queue, uint32_t item, uint32_t key)
{
    const uint32_t bucket = key % NAV_QUEUE_SPAN;
    const NavQueueEntry entry = queue->entries[item];
    const bool is_first = entry.previous == queue->none;
    const bool is_last = entry.next == queue->none;
    *(is_first ? &queue->firsts[bucket] : &queue->entries[entry.previous].next) = entry.next;
    queue->entries[entry.next].previous = entry.previous;
    queue->in_use[bucket / 64] ^= (uint64_t)(is_first & is_last) << bucket % 64;
    queue->count--;
}

// Takes an item with the lowest key. The queue must not be empty.
static inline uint32_t nav_queue_take(NavQueue *queue)
{
    uint32_t key = queue->key;
    uint64_t ahead = queue->in_use[key / 64 % NAV_QUEUE_WORDS] >> key % 64;
    while (ahead == 0) {
        key += 64 - key % 64;
        ahead = queue->in_use[key / 64 % NAV_QUEUE_WORDS];
    }
    queue->key = key + lowest_bit(ahead);
    const uint32_t item = queue->firsts[queue->key % NAV_QUEUE_SPAN];
    nav_queue_remove(queue, item, queue->key);
    return item;
}

#endif
