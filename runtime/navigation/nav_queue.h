// A priority queue for searches whose keys never fall below the last one taken: a ring of buckets,
// one for each key, with a bit for each that is in use.
#ifndef RUNTIME_NAVIGATION_NAV_QUEUE_H
#define RUNTIME_NAVIGATION_NAV_QUEUE_H

#include "base/str.h"

// A key must be less than NAV_QUEUE_SPAN above the last one taken.
enum { NAV_QUEUE_SPAN = 1 << 17, NAV_QUEUE_WORDS = NAV_QUEUE_SPAN / 64 };

typedef struct {
    uint32_t item;
    uint32_t next; // in its bucket; entries count from 1
} NavQueueEntry;

typedef struct {
    NavQueueEntry *entries; // one for every time that something is added
    uint32_t *firsts;       // by bucket; meaningless for one that is not in use
    uint64_t *in_use;
    uint32_t added, taken;
    uint32_t key;      // the last one taken
    uint32_t key_bits; // those of any key, so no bucket in use is beyond it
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
    memset(queue->in_use, 0, (queue->key_bits % NAV_QUEUE_SPAN / 64 + 1) * sizeof *queue->in_use);
    queue->added = queue->taken = queue->key = queue->key_bits = 0;
}

static inline void nav_queue_add(NavQueue *queue, uint32_t item, uint32_t key)
{
    const uint32_t bucket = key % NAV_QUEUE_SPAN;
    const uint64_t word = queue->in_use[bucket / 64];
    const uint32_t if_used = 0U - (uint32_t)(word >> bucket % 64 & 1);
    queue->entries[++queue->added] = (NavQueueEntry){item, queue->firsts[bucket] & if_used};
    queue->firsts[bucket] = queue->added;
    queue->key_bits |= key;
    queue->in_use[bucket / 64] = word | (uint64_t)1 << bucket % 64;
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
    const uint32_t bucket = queue->key % NAV_QUEUE_SPAN;
    const NavQueueEntry entry = queue->entries[queue->firsts[bucket]];
    queue->firsts[bucket] = entry.next;
    queue->in_use[bucket / 64] ^= (uint64_t)(entry.next == 0) << bucket % 64;
    queue->taken++;
    return entry.item;
}

#endif
