// The one way to the host's allocator.
//
// A failure is remembered in `exhausted`. Code that cannot store something may therefore just
// leave it out and carry on: whoever owns the Memory checks the flag before trusting a result.
// One thread uses a Memory at a time.
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

// As realloc, except that a size of 0 frees the block.
typedef void *Reallocate(void *user, void *block, size_t size);

// All zero, it uses the C library's allocator.
typedef struct {
    Reallocate *reallocate;
    void *user;
    bool exhausted;
} Memory;

// The same allocator with a flag of its own, for another thread.
Memory memory_fork(const Memory *memory);

// Room for `count` items. On failure it returns NULL and `block` stays valid.
void *memory_resize(Memory *memory, void *block, size_t count, size_t item_size);

// Zeroed room for `count` items, or NULL.
void *memory_zeroed(Memory *memory, size_t count, size_t item_size);

void memory_free(Memory *memory, void *block);

#endif
