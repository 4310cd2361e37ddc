// Many allocations with one lifetime. Every function returns NULL when memory runs out.
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdarg.h>

#include "base/attributes.h"
#include "base/str.h"
#include "base/vec.h"

// Start one as (Arena){.memory = memory}.
typedef struct {
    Memory *memory;
    VEC(void *) blocks;
    char *next;
    size_t left;
    size_t block_size;
} Arena;

#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_zeroed(arena, count, sizeof(Type)))
#define ARENA_NEW(arena, Type) ARENA_ARRAY(arena, Type, 1)

// Aligned for pointers, doubles and 64-bit integers.
void *arena_zeroed(Arena *arena, size_t count, size_t item_size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size);

// A terminated copy.
char *arena_string(Arena *arena, Str text);
PRINTF_LIKE(2) char *arena_format(Arena *arena, const char *format, ...);
VPRINTF_LIKE(2) char *arena_vformat(Arena *arena, const char *format, va_list arguments);

// Takes over a block from the same Memory and returns it. On failure the block is freed.
void *arena_adopt(Arena *arena, void *block);

// Frees everything. The arena can be used again.
void arena_free(Arena *arena);

#endif
