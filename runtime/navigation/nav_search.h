// Finds the time that is left from the start of each link to a goal, and so the fastest routes. Of
// equally fast ones it takes the one with the lower link numbers, whatever the order of the search.
#ifndef RUNTIME_NAVIGATION_NAV_SEARCH_H
#define RUNTIME_NAVIGATION_NAV_SEARCH_H

#include "base/bits.h"
#include "runtime/navigation/nav_graph.h"

// A priority queue for searches whose keys never fall below the last one taken: a ring of buckets,
// one for each key, with a bit for each that is in use.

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
    uint32_t key_bits; // all keys joined by |, so no bucket in use is beyond it
} NavQueue;

// Makes room for `count` additions. False if memory ran out.
bool nav_queue_start(NavQueue *queue, Arena *arena, size_t count);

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

// Searches

// A time left is at least 1, which is Quake 3's time for being there already.

typedef struct NavBatch NavBatch;
typedef struct NavDue NavDue;

typedef struct {
    const NavGraph *graph;
    const NavGuide *guide; // or NULL
    uint8_t *closures;     // by area; one that is not 0 cannot be entered

    NavQueue queue;
    NavBatch *batches;
    NavDue *due;
    uint32_t *first_batches; // by area
} NavSearch;

typedef struct {
    uint32_t area;
    uint32_t travel;
} NavGoal;

// Room that is not zeroed, so that the system need not supply the part that is never used.
#define NAV_SCRATCH(arena, Type, count) \
    ((Type *)arena_adopt(arena,         \
                         memory_resize((arena)->memory, NULL, (size_t)(count) + 1, sizeof(Type))))

// False if memory ran out.
bool nav_search_start(NavSearch *search, Arena *arena, const NavGraph *graph,
                      const NavGuide *guide);

typedef struct {
    uint32_t link;
    uint32_t ticks; // at its end
} NavLeg;

// Both are 0 if there is no route.
typedef struct {
    uint32_t ticks;
    size_t leg_count;
} NavRoute;

// From a point in another area than the goal. A route takes no link twice, so `legs` needs room for
// no more than the graph has links.
NavRoute nav_search_route(NavSearch *search, NavGoal goal, uint32_t area, NavPoint point,
                          NavLeg *legs);

// Fills `left`, by arrival: 0 for a link that does not lead to the goal.
void nav_search_all(NavSearch *search, NavGoal goal, uint32_t *left);

// The time and the first leg of the same route, from what nav_search_all found.
NavRoute nav_next_hop(const NavGraph *graph, const uint32_t *left, uint32_t area, NavPoint point,
                      NavLeg *leg);

#endif
