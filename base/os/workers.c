#include "base/os/workers.h"

#include "base/os/os.h"

typedef struct {
    Memory memory;
    Arena arena;
} StepStore;

typedef struct {
    WorkStep *step;
    void *context;
    StepStore *stores;
} Loop;

static void run_step(void *context, size_t index)
{
    const Loop *loop = context;
    loop->step(loop->context, index, &loop->stores[index].arena);
}

static void take_over(Arena *arena, StepStore *store)
{
    for (size_t i = 0; i < store->arena.blocks.count; i++)
        arena_adopt(arena, store->arena.blocks.items[i]);
    VEC_FREE(&store->memory, &store->arena.blocks);
    arena->memory->exhausted |= store->memory.exhausted;
}

bool workers_run(const Workers *workers, Arena *arena, size_t count, WorkStep *step, void *context)
{
    StepStore *stores = memory_resize(arena->memory, NULL, count, sizeof *stores);
    if (!stores) return false;
    for (size_t i = 0; i < count; i++)
        stores[i] = (StepStore){memory_fork(arena->memory), {.memory = &stores[i].memory}};
    os_run_parallel(count, workers->most_threads, run_step, &(Loop){step, context, stores});
    for (size_t i = 0; i < count; i++) take_over(arena, &stores[i]);
    memory_free(arena->memory, stores);
    return !arena->memory->exhausted;
}
