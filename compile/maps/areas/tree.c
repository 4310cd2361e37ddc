// Builds the BSP tree. A cell is split along the plane of one of the face fragments in it, and the
// fragments are passed on to its two parts. The top of the tree is built on one thread, and the
// subtrees on all.
//
// A cell is split until no fragment is left in it, and only then are its contents tested, at its
// centre. So a fragment that is lost to rounding costs a sliver, and can never turn a room solid or
// open a wall.
#include <assert.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/os/os.h"
#include "compile/maps/areas/cells.h"

// Choosing a plane

#define BALANCE_MATTERS_FROM 50.0 // fragments

enum { PLANES_TRIED = 12, FRAGMENTS_SAMPLED = 128, FEWEST_HALVED = 512 };

// Not empty, and in the order of their planes.
typedef struct {
    const FaceFragment *const *items;
    size_t count;
} FragmentList;

static int planes_compare(Plane a, Plane b)
{
    const double keys[][2] = {{a.distance, b.distance},
                              {a.normal.z, b.normal.z},
                              {a.normal.y, b.normal.y},
                              {a.normal.x, b.normal.x}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    }
    return 0;
}

static bool is_axial(Plane plane)
{
    return fabs(plane.normal.x) == 1 || fabs(plane.normal.y) == 1 || fabs(plane.normal.z) == 1;
}

// To within AREA_GRAIN.
static PlaneSides fragment_sides(const FaceFragment *fragment, Plane plane)
{
    if (box_lowest_along(fragment->bounds, plane.normal) > plane.distance + AREA_GRAIN)
        return SIDE_FRONT;
    if (box_lowest_along(fragment->bounds, vec3_scale(plane.normal, -1)) >
        AREA_GRAIN - plane.distance)
        return SIDE_BACK;
    return polygon_sides(fragment->polygon, plane, AREA_GRAIN);
}

typedef struct {
    const FaceFragment *fragment;
    double weight;
} Option;

// Solid goes before other contents. Vertical planes go first, which gives areas from floor to
// ceiling.
static double weight_of(const FaceFragment *fragment)
{
    const bool is_vertical = fabs(fragment->plane.normal.z) < 0.01;
    return fragment->size * (fragment->contents == LEAF_SOLID ? 20 : 1) * (is_vertical ? 8 : 1) *
           (is_axial(fragment->plane) ? 4 : 1);
}

// The planes with the most surface in them, the heaviest first.
static size_t list_options(FragmentList fragments, Option *options)
{
    size_t count = 0;
    for (size_t i = 0; i < fragments.count;) {
        Option option = {fragments.items[i], 0};
        for (; i < fragments.count &&
               !planes_compare(fragments.items[i]->plane, option.fragment->plane);
             i++)
            option.weight += weight_of(fragments.items[i]);
        if (count == PLANES_TRIED && option.weight <= options[count - 1].weight) continue;
        size_t place = count < PLANES_TRIED ? count++ : count - 1;
        for (; place > 0 && options[place - 1].weight < option.weight; place--)
            options[place] = options[place - 1];
        options[place] = option;
    }
    return count;
}

// A good plane is mostly wall, cuts few fragments and, among many, halves them.
static double merit_of(FragmentList fragments, Option option)
{
    const size_t stride = fragments.count / FRAGMENTS_SAMPLED + 1;
    double counts[SIDE_CROSS + 1] = {0};
    for (size_t i = 0; i < fragments.count; i += stride)
        counts[fragment_sides(fragments.items[i], option.fragment->plane)] += (double)stride;
    const double fewer = fmin(counts[SIDE_FRONT], counts[SIDE_BACK]);
    return option.weight * (BALANCE_MATTERS_FROM + fewer) / (2 + counts[SIDE_CROSS]);
}

static Plane cut_along_fragment(FragmentList fragments)
{
    assert(fragments.count > 0);
    Option options[PLANES_TRIED];
    const size_t count = list_options(fragments, options);
    const FaceFragment *best = fragments.items[0];
    double most = 0;
    for (size_t i = 0; count > 1 && i < count; i++) {
        const double merit = merit_of(fragments, options[i]);
        if (merit > most) best = options[i].fragment;
        most = fmax(most, merit);
    }
    return best->plane;
}

// Among many small, similar brushes, a plane of one of them splits off only a few. This axial plane
// halves them instead. False if they are few, or it would cross too many.
static bool cut_in_half(FragmentList fragments, Plane *plane)
{
    if (fragments.count < FEWEST_HALVED) return false;
    Box centres = EMPTY_BOX;
    for (size_t i = 0; i < fragments.count; i++)
        centres = box_including(centres, box_centre(fragments.items[i]->bounds));
    const int axis = vec3_longest_axis(vec3_subtract(centres.high, centres.low));
    *plane = (Plane){vec3_on_axis(axis, 1), vec3_at(box_centre(centres), axis)};
    size_t across = 0;
    for (size_t i = 0; i < fragments.count; i++)
        across += fragment_sides(fragments.items[i], *plane) == SIDE_CROSS;
    return across < fragments.count / 4;
}

// Splitting

#define WORLD_MARGIN 128.0

enum {
    FRAGMENTS_IN_A_STEP = 1500,
    UNBALANCED_DEPTH = 40,              // for a cell that still has many fragments
    DEEPEST_CUT = LIMIT_NODE_DEPTH / 2, // ledges need the rest
};

// A cell that is still to be cut.
typedef struct {
    Cell *cell;
    const FaceFragment **fragments; // owned by the task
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

static int compare_fragments(const void *a, const void *b)
{
    const FaceFragment *left = *(const FaceFragment *const *)a;
    const FaceFragment *right = *(const FaceFragment *const *)b;
    const int order = planes_compare(left->plane, right->plane);
    return order ? order : (left > right) - (left < right);
}

static void split_fragment(Arena *scratch, const FaceFragment *fragment, Plane plane, Task parts[2])
{
    Winding halves[2];
    polygon_split(fragment->polygon, plane, AREA_GRAIN, halves);
    for (size_t side = 0; side < 2; side++) {
        const Polygon half = polygon_copy(scratch, winding_view(&halves[side]));
        const FaceFragment part = {.polygon = half,
                                   .plane = fragment->plane,
                                   .bounds = polygon_bounds(half),
                                   .size = polygon_area(half),
                                   .contents = fragment->contents};
        const FaceFragment *kept = arena_copy(scratch, &part, 1, sizeof part);
        if (kept) parts[side].fragments[parts[side].count++] = kept;
    }
}

static void push_task(Memory *memory, Tasks *tasks, Task task)
{
    if (!task.fragments || !VEC_PUSH(memory, tasks, task))
        memory_free(memory, (void *)task.fragments);
}

// The part in front takes over the task's list.
static void distribute_fragments(Arena *scratch, const Task *task, Tasks *pending)
{
    const Cell *cell = task->cell;
    Task parts[] = {
        {.cell = &cell->parts[0], .fragments = task->fragments, .depth = task->depth + 1},
        {.cell = &cell->parts[1],
         .fragments = memory_resize(scratch->memory, NULL, task->count, sizeof(FaceFragment *)),
         .depth = task->depth + 1}};
    for (size_t i = 0; parts[1].fragments && i < task->count; i++) {
        const FaceFragment *fragment = task->fragments[i];
        const PlaneSides sides = fragment_sides(fragment, cell->plane);
        Task *part = &parts[sides == SIDE_BACK];
        if (sides == SIDE_CROSS) {
            split_fragment(scratch, fragment, cell->plane, parts);
        } else if (sides != SIDE_ON) {
            part->fragments[part->count++] = fragment;
        }
    }
    push_task(scratch->memory, pending, parts[0]);
    push_task(scratch->memory, pending, parts[1]);
}

static void drop_plane(Task *task, Plane plane)
{
    size_t kept = 0;
    for (size_t i = 0; i < task->count; i++) {
        if (planes_compare(task->fragments[i]->plane, plane))
            task->fragments[kept++] = task->fragments[i];
    }
    task->count = kept;
}

// Makes the task's cell a leaf, or two more tasks.
static void do_task(Tree *tree, Arena *arena, Arena *scratch, Task task, Tasks *pending)
{
    Cell *cell = task.cell;
    const bool has_room = count_cells(tree, task.depth > DEEPEST_CUT ? tree->most_cells : 1);
    while (task.count > 0 && has_room && !arena->memory->exhausted) {
        const FragmentList fragments = {task.fragments, task.count};
        Plane plane;
        const bool is_halved = task.depth >= UNBALANCED_DEPTH && cut_in_half(fragments, &plane) &&
                               cell_split(arena, scratch, cell, cell->shape, plane);
        if (!is_halved) plane = cut_along_fragment(fragments);
        if (is_halved || cell_split(arena, scratch, cell, cell->shape, plane)) {
            distribute_fragments(scratch, &task, pending);
            return;
        }
        drop_plane(&task, plane);
    }
    memory_free(arena->memory, (void *)task.fragments);
    cell->contents = solids_contents_at(tree->solids, shape_centre(cell->shape));
    cell->shape = cell->contents == LEAF_SOLID ? (CellShape){0} : shape_copy(arena, cell->shape);
}

static void build_subtree(void *context, size_t index, Arena *arena)
{
    Tree *tree = context;
    Arena scratch = {.memory = arena->memory};
    Tasks pending = {0};
    push_task(arena->memory, &pending, tree->steps.items[index]);
    tree->steps.items[index].fragments = NULL;
    while (pending.count > 0) {
        const Task task = pending.items[--pending.count];
        do_task(tree, arena, &scratch, task, &pending);
    }
    VEC_FREE(arena->memory, &pending);
    arena_free(&scratch);
}

// Cuts until the tasks are small enough to be the workers' steps.
static void build_top(Tree *tree, Arena *arena, Arena *scratch, Task first)
{
    Tasks pending = {0};
    push_task(arena->memory, &pending, first);
    while (pending.count > 0) {
        const Task task = pending.items[--pending.count];
        if (task.count <= FRAGMENTS_IN_A_STEP) {
            push_task(arena->memory, &tree->steps, task);
        } else {
            do_task(tree, arena, scratch, task, &pending);
        }
    }
    VEC_FREE(arena->memory, &pending);
}

static Task first_task(Memory *memory, Cell *root, const FaceFragments *fragments)
{
    const FaceFragment **sorted =
        memory_resize(memory, NULL, fragments->count, sizeof(FaceFragment *));
    for (size_t i = 0; sorted && i < fragments->count; i++) sorted[i] = &fragments->items[i];
    if (sorted) qsort((void *)sorted, fragments->count, sizeof(FaceFragment *), compare_fragments);
    return (Task){.cell = root, .fragments = sorted, .count = fragments->count, .depth = 0};
}

Cell *cell_tree_build(Arena *arena, const Solids *solids, const Workers *workers, size_t most_cells)
{
    Memory *memory = arena->memory;
    Cell *root = ARENA_NEW(arena, Cell);
    Tree tree = {.solids = solids, .most_cells = most_cells, .lock = os_lock_new(arena)};
    if (!root || !tree.lock) return NULL;
    Arena scratch = {.memory = memory};
    FaceFragments fragments = {0};
    if (!solids_find_fragments(&scratch, solids, workers, &fragments))
        count_cells(&tree, most_cells);
    root->shape = shape_of_box(&scratch, box_grown(solids->bounds, WORLD_MARGIN));
    build_top(&tree, arena, &scratch, first_task(memory, root, &fragments));
    if (!memory->exhausted) workers_run(workers, arena, tree.steps.count, build_subtree, &tree);

    for (size_t i = 0; i < tree.steps.count; i++)
        memory_free(memory, (void *)tree.steps.items[i].fragments);
    VEC_FREE(memory, &tree.steps);
    VEC_FREE(memory, &fragments);
    arena_free(&scratch);
    return memory->exhausted || tree.cell_count > most_cells ? NULL : root;
}
