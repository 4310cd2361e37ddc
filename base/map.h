// A hash map from borrowed text to pointers. Keys must outlive the map.
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/memory.h"
#include "base/str.h"

typedef struct {
    const char *key;
    uint32_t length;
    uint32_t hash;
    void *value;
} MapSlot;

// Start one as (Map){.memory = memory}, with .ignores_case if wanted.
typedef struct {
    Memory *memory;
    bool ignores_case;
    MapSlot *slots;
    size_t count;
    size_t capacity; // 0 or a power of two
} Map;

// The key for an object's identity. `pointer` is the address of a pointer to the object.
static inline Str map_pointer_key(const void *pointer)
{
    return (Str){pointer, sizeof(void *)};
}

// NULL if the key is absent.
void *map_get(const Map *map, Str key);

// Adds or replaces. False if memory ran out.
bool map_put(Map *map, Str key, void *value);

void map_free(Map *map);

#endif
