#include "base/vec.h"

enum { SMALLEST_CAPACITY = 16 };

void *vec_grow(Memory *memory, void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t grown = *capacity < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : *capacity * 2;
    if (grown < wanted) grown = wanted;

    void *resized = memory_resize(memory, items, grown, item_size);
    if (!resized) return items;
    *capacity = grown;
    return resized;
}
