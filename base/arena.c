#include "base/arena.h"

#include <stdio.h>

enum { ALIGNMENT = 8, FIRST_BLOCK = 4 << 10, LARGEST_BLOCK = 1 << 20 };

// AddressSanitizer knows only whole blocks, so it is told what of a shared one is in use, and a gap
// is left after each allocation. A host's allocator is never handed back a marked block.
#ifdef HAS_ADDRESS_SANITIZER
void __asan_poison_memory_region(const volatile void *start, size_t size);
void __asan_unpoison_memory_region(const volatile void *start, size_t size);
enum { GAP = ALIGNMENT };
#define MARK_UNUSED(arena, start, size) \
    ((arena)->memory->reallocate ? (void)0 : __asan_poison_memory_region(start, size))
#define MARK_USED(start, size) __asan_unpoison_memory_region(start, size)
#else
enum { GAP = 0 };
#define MARK_UNUSED(arena, start, size) ((void)0)
#define MARK_USED(start, size) ((void)0)
#endif

void *arena_adopt(Arena *arena, void *block)
{
    if (!block || VEC_PUSH(arena->memory, &arena->blocks, block)) return block;
    memory_free(arena->memory, block);
    return NULL;
}

static void *own_block(Arena *arena, size_t count, size_t item_size)
{
    return arena_adopt(arena, memory_resize(arena->memory, NULL, count, item_size));
}

static bool start_block(Arena *arena, size_t needed)
{
    size_t size = arena->block_size == 0 ? FIRST_BLOCK : arena->block_size * 2;
    while (size < needed) size *= 2;
    if (size > LARGEST_BLOCK) size = LARGEST_BLOCK;

    char *block = own_block(arena, size, 1);
    if (!block) return false;
    MARK_UNUSED(arena, block, size);
    arena->next = block;
    arena->left = arena->block_size = size;
    return true;
}

static void *allocate(Arena *arena, size_t count, size_t item_size)
{
    // A large request would waste the rest of a shared block.
    if (count > LARGEST_BLOCK || count * item_size > LARGEST_BLOCK / 8) {
        return own_block(arena, count, item_size);
    }
    const size_t size = (count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + GAP;
    if ((!arena->next || size > arena->left) && !start_block(arena, size)) return NULL;

    void *allocation = arena->next;
    MARK_USED(allocation, count * item_size);
    arena->next += size;
    arena->left -= size;
    return allocation;
}

void *arena_zeroed(Arena *arena, size_t count, size_t item_size)
{
    void *items = allocate(arena, count, item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size)
{
    void *copy = allocate(arena, count, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

char *arena_string(Arena *arena, Str text)
{
    char *copy = allocate(arena, text.length + 1, 1);
    if (!copy) return NULL;
    if (text.length > 0) memcpy(copy, text.start, text.length);
    copy[text.length] = '\0';
    return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    const int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);

    char *text = length < 0 ? NULL : allocate(arena, (size_t)length + 1, 1);
    if (text) vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena)
{
    for (size_t i = 0; i < arena->blocks.count; i++) {
        memory_free(arena->memory, arena->blocks.items[i]);
    }
    memory_free(arena->memory, arena->blocks.items);
    *arena = (Arena){.memory = arena->memory};
}
