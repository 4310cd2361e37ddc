// Keeps whole searches for the goals that were asked for most recently.
#ifndef RUNTIME_NAVIGATION_NAV_CACHE_H
#define RUNTIME_NAVIGATION_NAV_CACHE_H

#include "runtime/navigation/nav_search.h"

// Entries count from 1, so that 0 can be none.
typedef struct {
    NavGoal goal;
    uint64_t last_use;
    uint16_t next; // for the same area
    uint32_t *left;
} NavCached;

typedef struct {
    NavCached *entries;
    size_t count, capacity;
    uint16_t *by_area; // the first entry for each
    uint64_t uses;
} NavCache;

// Its entries take at most `bytes`, but there is always one. False if memory ran out.
bool nav_cache_start(NavCache *cache, Arena *arena, const NavGraph *graph, size_t bytes);

// What nav_search_all gives. Valid until the next call.
const uint32_t *nav_cache_get(NavCache *cache, NavSearch *search, NavGoal goal);

void nav_cache_clear(NavCache *cache);

#endif
