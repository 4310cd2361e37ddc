// A cell is cut until no shard is left in it, and only then asked what it is, at its centre. So a
// shard that is lost to rounding costs a sliver, and can never turn a room solid or open a wall.
#include "compile/maps/areas/area_tree.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/os/os.h"
#include "compile/maps/areas/area_cuts.h"

#define WORLD_MARGIN 128.0

enum {
    SHARDS_IN_A_STEP = 1500,
    LOPSIDED_DEPTH = 40,                // for a cell that still has many shards
    DEEPEST_CUT = LIMIT_NODE_DEPTH / 2, // ledges need the rest
};

// A cell that is still to be cut.
typedef struct {
    Cell *cell;
    const Shard **shards; // the task's to free
    size_t count, depth;
} Task;

typedef VEC(Task) Tasks;

typedef struct {
    const Solids *solids;
    size_t most_cells;
    Tasks steps;
    OsLock *lock; // for the count
    size_t cell_count;
} Tree;

// False once there are too many.
static bool count_cells(Tree *tree, size_t more)
{
    os_lock(tree->lock);
    const bool has_room = (tree->cell_count += more) <= tree->most_cells;
    os_unlock(tree->lock);
    return has_room;
}

static int compare_shards(const void *a, const void *b)
{
    const Shard *left = *(const Shard *const *)a;
    const Shard *right = *(const Shard *const *)b;
    const int order = planes_compare(left->plane, right->plane);
    return order ? order : (left > right) - (left < right);
}

static void split_shard(Arena *scratch, const Shard *shard, Plane plane, Task parts[2])
{
    Winding halves[2];
    polygon_split(shard->polygon, plane, AREA_GRAIN, halves);
    for (size_t side = 0; side < 2; side++) {
        const Polygon half = polygon_copy(scratch, winding_view(&halves[side]));
        const Shard part = {half, shard->plane, polygon_bounds(half), polygon_area(half),
                            shard->marks};
        const Shard *kept = arena_copy(scratch, &part, 1, sizeof part);
        if (kept) parts[side].shards[parts[side].count++] = kept;
    }
}

static void push_task(Memory *memory, Tasks *tasks, Task task)
{
    if (!task.shards || !VEC_PUSH(memory, tasks, task)) memory_free(memory, (void *)task.shards);
}

// The part in front takes over the task's list.
static void deal_shards(Arena *scratch, const Task *task, Tasks *pending)
{
    const Cell *cell = task->cell;
    Task parts[] = {{&cell->parts[0], task->shards, 0, task->depth + 1},
                    {&cell->parts[1],
                     memory_resize(scratch->memory, NULL, task->count, sizeof(Shard *)), 0,
                     task->depth + 1}};
    for (size_t i = 0; parts[1].shards && i < task->count; i++) {
        const Shard *shard = task->shards[i];
        const Lie lie = shard_lie(shard, cell->plane);
        Task *part = &parts[lie == LIES_BEHIND];
        if (lie == LIES_ACROSS) {
            split_shard(scratch, shard, cell->plane, parts);
        } else if (lie != LIES_ON) {
            part->shards[part->count++] = shard;
        }
    }
    push_task(scratch->memory, pending, parts[0]);
    push_task(scratch->memory, pending, parts[1]);
}

static void drop_plane(Task *task, Plane plane)
{
    size_t kept = 0;
    for (size_t i = 0; i < task->count; i++) {
        if (planes_compare(task->shards[i]->plane, plane)) task->shards[kept++] = task->shards[i];
    }
    task->count = kept;
}

// Makes the task's cell a leaf, or two more tasks.
static void do_task(Tree *tree, Arena *arena, Arena *scratch, Task task, Tasks *pending)
{
    Cell *cell = task.cell;
    const bool has_room = count_cells(tree, task.depth > DEEPEST_CUT ? tree->most_cells : 1);
    while (task.count > 0 && has_room && !arena->memory->exhausted) {
        const ShardList shards = {task.shards, task.count};
        Plane plane;
        const bool is_halved = task.depth >= LOPSIDED_DEPTH && cut_in_half(shards, &plane) &&
                               cell_split(arena, scratch, cell, cell->shape, plane);
        if (!is_halved) plane = cut_along_shard(shards);
        if (is_halved || cell_split(arena, scratch, cell, cell->shape, plane)) {
            deal_shards(scratch, &task, pending);
            return;
        }
        drop_plane(&task, plane);
    }
    memory_free(arena->memory, (void *)task.shards);
    cell->marks = solids_marks_at(tree->solids, shape_centre(cell->shape));
    cell->shape = cell->marks == MARK_SOLID ? (CellShape){0} : shape_copy(arena, cell->shape);
}

static void grow_branch(void *context, size_t index, Arena *arena)
{
    Tree *tree = context;
    Arena scratch = {.memory = arena->memory};
    Tasks pending = {0};
    push_task(arena->memory, &pending, tree->steps.items[index]);
    tree->steps.items[index].shards = NULL;
    while (pending.count > 0) {
        const Task task = pending.items[--pending.count];
        do_task(tree, arena, &scratch, task, &pending);
    }
    VEC_FREE(arena->memory, &pending);
    arena_free(&scratch);
}

// Cuts until the tasks are small enough to be the workers' steps.
static void grow_trunk(Tree *tree, Arena *arena, Arena *scratch, Task first)
{
    Tasks pending = {0};
    push_task(arena->memory, &pending, first);
    while (pending.count > 0) {
        const Task task = pending.items[--pending.count];
        if (task.count <= SHARDS_IN_A_STEP) {
            push_task(arena->memory, &tree->steps, task);
        } else {
            do_task(tree, arena, scratch, task, &pending);
        }
    }
    VEC_FREE(arena->memory, &pending);
}

static Task first_task(Memory *memory, Cell *root, const Shards *shards)
{
    const Shard **sorted = memory_resize(memory, NULL, shards->count, sizeof(Shard *));
    for (size_t i = 0; sorted && i < shards->count; i++) sorted[i] = &shards->items[i];
    if (sorted) qsort((void *)sorted, shards->count, sizeof(Shard *), compare_shards);
    return (Task){root, sorted, shards->count, 0};
}

Cell *cell_tree_build(Arena *arena, const Solids *solids, const Workers *workers, size_t most_cells)
{
    Memory *memory = arena->memory;
    Cell *root = ARENA_NEW(arena, Cell);
    Tree tree = {solids, most_cells, .lock = os_lock_new(arena)};
    if (!root || !tree.lock) return NULL;
    Arena scratch = {.memory = memory};
    Shards shards = {0};
    if (!solids_find_shards(&scratch, solids, workers, &shards)) count_cells(&tree, most_cells);
    root->shape = shape_of_box(&scratch, box_grown(solids->bounds, WORLD_MARGIN));
    grow_trunk(&tree, arena, &scratch, first_task(memory, root, &shards));
    if (!memory->exhausted) workers_run(workers, arena, tree.steps.count, grow_branch, &tree);

    for (size_t i = 0; i < tree.steps.count; i++)
        memory_free(memory, (void *)tree.steps.items[i].shards);
    VEC_FREE(memory, &tree.steps);
    VEC_FREE(memory, &shards);
    arena_free(&scratch);
    return memory->exhausted || tree.cell_count > most_cells ? NULL : root;
}
