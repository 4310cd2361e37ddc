#include "tests/hardening/sweep.h"

#include <execinfo.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "base/os/os.h"
#include "cli/console.h"
#include "tests/support/budget.h"

// A path is the sweep's own few frames, the place of the request, and its nearest callers.
enum { PATH_FRAMES = 8, PATH_SLOTS = 1 << 17 };

static struct {
    Budget blocks;   // only counts
    size_t requests; // so far in this round
    size_t first_refused, last_refused;
    bool is_choosing; // in the first round, in which nothing is refused
    SweepDepth depth;
    VEC(size_t) chosen;
    uint32_t paths[PATH_SLOTS]; // a set of hashes
} state;

// It has an allocator, so that it is never taken for a command's.
static Memory own_memory = {fail_once, .user = &(Budget){0}};

static bool is_new_path(void)
{
    void *frames[PATH_FRAMES] = {0};
    backtrace(frames, PATH_FRAMES);
    const uint32_t path = bytes_crc32((Str){(const char *)frames, sizeof frames}) | 1;
    size_t slot = path / 2 % PATH_SLOTS;
    while (state.paths[slot] && state.paths[slot] != path) slot = (slot + 1) % PATH_SLOTS;
    const bool is_new = state.paths[slot] == 0;
    state.paths[slot] = path;
    return is_new;
}

static bool is_refused(bool is_allocation)
{
    const size_t request = ++state.requests;
    const bool is_new = state.is_choosing && is_new_path() && state.depth != NO_PATH;
    if (is_new || (state.is_choosing && is_allocation && state.depth == EACH_ALLOCATION))
        VEC_PUSH(&own_memory, &state.chosen, request);
    return request >= state.first_refused && request <= state.last_refused;
}

static void *reallocate(void *user, void *block, size_t size)
{
    return size > 0 && is_refused(true) ? NULL : fail_once(user, block, size);
}

// A command gives its worlds and navigators the C library's allocator. They get the sweep's here.
static bool is_swept(Memory *memory)
{
    if (!memory->reallocate && console_memory()->reallocate == reallocate)
        *memory = (Memory){reallocate, &state.blocks, memory->exhausted};
    return memory->reallocate == reallocate;
}

static bool runs_out(Memory *memory, bool is_allocation)
{
    if (!is_swept(memory) || !is_refused(is_allocation)) return false;
    return memory->exhausted = true;
}

// What a VEC of this capacity really has room for.
static size_t room_for(size_t capacity)
{
    size_t room = capacity > 0 ? 16 : 0;
    while (room < capacity) room *= 2;
    return room;
}

// The linker's names: a call of f comes to __wrap_f, and __real_f is f itself.
// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name
WRAPPED(arena_zeroed);
WRAPPED(arena_copy);
WRAPPED(arena_string);
WRAPPED(arena_format);
WRAPPED(arena_vformat);
WRAPPED(vec_grow);
WRAPPED(memory_resize);
WRAPPED(memory_zeroed);
WRAPPED(os_run_parallel);

void *__wrap_memory_resize(Memory *memory, void *block, size_t count, size_t item_size)
{
    is_swept(memory);
    return __real_memory_resize(memory, block, count, item_size);
}

void *__wrap_memory_zeroed(Memory *memory, size_t count, size_t item_size)
{
    is_swept(memory);
    return __real_memory_zeroed(memory, count, item_size);
}

void *__wrap_arena_zeroed(Arena *arena, size_t count, size_t item_size)
{
    return runs_out(arena->memory, true) ? NULL : __real_arena_zeroed(arena, count, item_size);
}

void *__wrap_arena_copy(Arena *arena, const void *items, size_t count, size_t item_size)
{
    return runs_out(arena->memory, true) ? NULL : __real_arena_copy(arena, items, count, item_size);
}

char *__wrap_arena_string(Arena *arena, Str text)
{
    return runs_out(arena->memory, true) ? NULL : __real_arena_string(arena, text);
}

char *__wrap_arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    return runs_out(arena->memory, true) ? NULL : __real_arena_vformat(arena, format, arguments);
}

char *__wrap_arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = __wrap_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

// It keeps quiet about spare room, so that the next item comes here too.
void *__wrap_vec_grow(Memory *memory, void *items, size_t *capacity, size_t wanted,
                      size_t item_size)
{
    if (!is_swept(memory)) return __real_vec_grow(memory, items, capacity, wanted, item_size);
    size_t room = room_for(*capacity);
    if (wanted > room) {
        items = __real_vec_grow(memory, items, &room, room_for(wanted), item_size);
    } else if (runs_out(memory, false)) {
        return items;
    }
    if (wanted <= room) *capacity = wanted;
    return items;
}

// On one thread, requests come in the same order each time.
void __wrap_os_run_parallel(size_t count, size_t most_threads,
                            void (*work)(void *context, size_t index), void *context)
{
    __real_os_run_parallel(count, console_memory()->reallocate ? 1 : most_threads, work, context);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static bool play_round(Work *work, const void *context, size_t first, size_t last, Buffer *result)
{
    state.requests = result->count = 0;
    state.first_refused = first;
    state.last_refused = last;
    state.blocks = (Budget){0};
    return work(context, (muster_allocator){reallocate, &state.blocks}, result);
}

// Where the first line that differs starts.
static size_t line_of_difference(Str a, Str b)
{
    size_t start = 0;
    for (size_t i = 0; i < a.length && i < b.length && a.start[i] == b.start[i]; i++) {
        if (a.start[i] == '\n') start = i + 1;
    }
    return start;
}

const char *sweep(const char *name, SweepDepth depth, Work *work, const void *context)
{
    Buffer result = {.memory = test_arena()->memory};
    state.depth = depth != NO_PATH && os_environment("SWEEP") ? EACH_ALLOCATION : depth;
    state.is_choosing = true;
    cr_assert(play_round(work, context, 0, 0, &result) && state.requests > 0, "%s", name);
    state.is_choosing = false;
    const Str expected = buffer_finish(&result, test_arena());

    for (size_t i = 0; i < 2 * state.chosen.count; i++) {
        const size_t first = state.chosen.items[i / 2];
        const char *how = i % 2 ? "and all after it" : "alone";
        const bool is_done = play_round(work, context, first, i % 2 ? SIZE_MAX : first, &result);
        if (is_done && !str_equal(buffer_text(&result), expected)) {
            const size_t from = line_of_difference(buffer_text(&result), expected);
            cr_expect_fail("%s, without request %zu %s, gives\n%.1000s\ninstead of\n%.1000s", name,
                           first, how, buffer_terminated(&result) + from, expected.start + from);
            break;
        }
        if (state.blocks.live_blocks != 0) {
            cr_expect_fail("%s, without request %zu %s, leaves %ld blocks", name, first, how,
                           state.blocks.live_blocks);
            break;
        }
    }
    VEC_FREE(&own_memory, &state.chosen);
    buffer_free(&result);
    return expected.start;
}
