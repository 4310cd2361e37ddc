#include "runtime/navigation/nav_cache.h"

// Keeps the look for the stalest entry cheaper than the search that follows it.
enum { MOST_ENTRIES = 4096 };

bool nav_cache_start(NavCache *cache, Arena *arena, const NavGraph *graph, size_t bytes)
{
    size_t capacity = bytes / (sizeof(NavCached) + graph->link_count * sizeof(uint32_t));
    capacity = capacity < 1 ? 1 : (capacity > MOST_ENTRIES ? MOST_ENTRIES : capacity);
    *cache = (NavCache){ARENA_ARRAY(arena, NavCached, capacity + 1), .capacity = capacity};
    cache->by_area = ARENA_ARRAY(arena, uint16_t, graph->area_count);

    uint32_t *times = NAV_SCRATCH(arena, uint32_t, capacity * graph->link_count);
    if (!cache->entries || !cache->by_area || !times) return false;
    for (size_t i = 0; i < capacity; i++)
        cache->entries[i + 1].left = times + i * graph->link_count;
    return true;
}

static uint16_t evict_stalest(NavCache *cache)
{
    NavCached *entries = cache->entries;
    size_t stalest = 1;
    for (size_t i = 2; i <= cache->count; i++) {
        if (entries[i].last_use < entries[stalest].last_use) stalest = i;
    }
    uint16_t *holder = &cache->by_area[entries[stalest].goal.area];
    while (*holder != stalest) holder = &entries[*holder].next;
    *holder = entries[stalest].next;
    return (uint16_t)stalest;
}

const uint32_t *nav_cache_get(NavCache *cache, NavSearch *search, NavGoal goal)
{
    NavCached *entries = cache->entries;
    uint16_t found = cache->by_area[goal.area];
    while (found != 0 && entries[found].goal.travel != goal.travel) found = entries[found].next;
    if (found == 0) {
        found = cache->count < cache->capacity ? (uint16_t)++cache->count : evict_stalest(cache);
        entries[found].goal = goal;
        entries[found].next = cache->by_area[goal.area];
        cache->by_area[goal.area] = found;
        nav_search_all(search, goal, entries[found].left);
    }
    entries[found].last_use = ++cache->uses;
    return entries[found].left;
}

void nav_cache_clear(NavCache *cache)
{
    for (; cache->count > 0; cache->count--)
        cache->by_area[cache->entries[cache->count].goal.area] = 0;
}
