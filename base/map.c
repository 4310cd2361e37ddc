#include "base/map.h"

enum { FIRST_CAPACITY = 32 };

static bool holds(const Map *map, const MapSlot *slot, Str key, uint32_t hash)
{
    const Str stored = {slot->key, slot->length};
    if (slot->hash != hash) return false;
    return map->ignores_case ? str_equal_nocase(stored, key) : str_equal(stored, key);
}

// The slot that holds the key, or the empty one where it belongs.
static MapSlot *probe(const Map *map, Str key, uint32_t hash)
{
    const size_t mask = map->capacity - 1;
    size_t i = hash & mask;
    while (map->slots[i].key && !holds(map, &map->slots[i], key, hash)) i = (i + 1) & mask;
    return &map->slots[i];
}

static bool grow(Map *map)
{
    Map grown = *map;
    grown.capacity = map->capacity > 0 ? map->capacity * 2 : FIRST_CAPACITY;
    grown.slots = memory_zeroed(map->memory, grown.capacity, sizeof *grown.slots);
    if (!grown.slots) return false;

    for (size_t i = 0; i < map->capacity; i++) {
        const MapSlot slot = map->slots[i];
        if (slot.key) *probe(&grown, (Str){slot.key, slot.length}, slot.hash) = slot;
    }
    memory_free(map->memory, map->slots);
    *map = grown;
    return true;
}

void *map_get(const Map *map, Str key)
{
    return map->count > 0 ? probe(map, key, str_hash(key))->value : NULL;
}

bool map_put(Map *map, Str key, void *value)
{
    if (map->count * 4 >= map->capacity * 3 && !grow(map)) return false;

    const uint32_t hash = str_hash(key);
    MapSlot *slot = probe(map, key, hash);
    if (!slot->key) map->count++;
    *slot = (MapSlot){key.start ? key.start : "", (uint32_t)key.length, hash, value};
    return true;
}

void map_free(Map *map)
{
    memory_free(map->memory, map->slots);
    *map = (Map){.memory = map->memory, .ignores_case = map->ignores_case};
}
