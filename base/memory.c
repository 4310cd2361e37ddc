#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

Memory memory_fork(const Memory *memory)
{
    return (Memory){.reallocate = memory->reallocate, .user = memory->user};
}

void *memory_resize(Memory *memory, void *block, size_t count, size_t item_size)
{
    void *resized = NULL;
    if (count <= SIZE_MAX / item_size) {
        const size_t size = count > 0 ? count * item_size : 1;
        resized = memory->reallocate ? memory->reallocate(memory->user, block, size)
                                     : realloc(block, size);
    }
    if (!resized) memory->exhausted = true;
    return resized;
}

void *memory_zeroed(Memory *memory, size_t count, size_t item_size)
{
    void *block = memory_resize(memory, NULL, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void memory_free(Memory *memory, void *block)
{
    if (!block) return;
    if (memory->reallocate) {
        memory->reallocate(memory->user, block, 0);
    } else {
        free(block);
    }
}
