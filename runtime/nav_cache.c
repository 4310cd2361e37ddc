#include "runtime/nav_cache.h"

// Keeps the look for the stalest entry cheaper than the search that follows it.
enum { MOST_ENTRIES = 4096 };

bool nav_cache_start(NavCache *cache, Arena *arena, const NavGraph *graph, size_t bytes)
{
    size_t capacity = bytes / (sizeof(NavCached) + graph->link_count * sizeof(uint32_t));
    capacity = capacity < 1 ? 1 : (capacity > MOST_ENTRIES ? MOST_ENTRIES : capacity);
    *cache = (NavCache){ARENA_ARRAY(arena, NavCached, capacity), .capacity = capacity};
    cache->by_area = ARENA_ARRAY(arena, NavCached *, graph->area_count);

    // Not zeroed, so that the system need not supply the part that is never used.
    uint32_t *times = arena_adopt(
        arena, memory_resize(arena->memory, NULL, capacity * graph->link_count + 1, sizeof *times));
    if (!cache->entries || !cache->by_area || !times) return false;
    for (size_t i = 0; i < capacity; i++) cache->entries[i].left = times + i * graph->link_count;
    return true;
}

static NavCached *evict_stalest(NavCache *cache)
{
    NavCached *stalest = cache->entries;
    for (size_t i = 1; i < cache->count; i++) {
        if (cache->entries[i].last_use < stalest->last_use) stalest = &cache->entries[i];
    }
    NavCached **holder = &cache->by_area[stalest->goal.area];
    while (*holder != stalest) holder = &(*holder)->next;
    *holder = stalest->next;
    return stalest;
}

const uint32_t *nav_cache_get(NavCache *cache, NavSearch *search, NavGoal goal)
{
    NavCached *entry = cache->by_area[goal.area];
    while (entry && entry->goal.travel != goal.travel) entry = entry->next;
    if (!entry) {
        entry =
            cache->count < cache->capacity ? &cache->entries[cache->count++] : evict_stalest(cache);
        entry->goal = goal;
        entry->next = cache->by_area[goal.area];
        cache->by_area[goal.area] = entry;
        nav_search_all(search, goal, entry->left);
    }
    entry->last_use = ++cache->uses;
    return entry->left;
}

void nav_cache_clear(NavCache *cache)
{
    for (size_t i = 0; i < cache->count; i++) cache->by_area[cache->entries[i].goal.area] = NULL;
    cache->count = 0;
}
