// Bodies are counting-sorted by the cell of a grid that they are in. The grid has no bounds: its
// rows are wound round a table of fixed size, so cells side by side are still one run of bodies.
// Each pair is met once, from two runs: the rest of a body's cell with the cell to the east, and
// the three cells to the north.
//
// Whether two bodies are near is a toss-up that a processor cannot predict. So near pairs are
// first listed without branching, and then pushed apart in a batch.
#include "runtime/groups/separation.h"

#include <string.h>

#include "base/attributes.h"

enum {
    CELLS_PER_BODY = 2,
    FEWEST_CELLS = 16,
    MOST_IN_RUN = 48, // that one body looks at, so that a heap on one spot is not quadratic
    MOST_RUNS = 4,    // of one body, if both go round the end of the table
    BLOCK = 3,        // bodies that are tried at a time
    BATCH = 256,
};

// A body this close, as a share of the range, counts as on the same spot.
#define SAME_SPOT 1e-9

// Rows that start the golden section of the table apart overlap the least.
#define ROW_SHARE 0.381966

// Added to a cell's coordinates, so that truncating them rounds down.
#define CELL_BIAS 0x1p50

typedef struct {
    uint32_t size; // a power of two
    uint32_t row;  // how far a cell is from the one to its north
    double range, per_range;
} Grid;

static uint32_t table_size(size_t count)
{
    uint32_t size = FEWEST_CELLS;
    while (size < count * CELLS_PER_BODY) size *= 2;
    return size;
}

bool separation_reserve(Separation *separation, Memory *memory, size_t count)
{
    const size_t starts = table_size(count) + 1;
    separation->added.count = 0;
    return VEC_RESERVE(memory, &separation->added, count) &&
           VEC_RESERVE(memory, &separation->sorted, count + BLOCK) &&
           VEC_RESERVE(memory, &separation->cells, count) &&
           VEC_RESERVE(memory, &separation->starts, starts);
}

void separation_free(Separation *separation, Memory *memory)
{
    VEC_FREE(memory, &separation->added);
    VEC_FREE(memory, &separation->sorted);
    VEC_FREE(memory, &separation->cells);
    VEC_FREE(memory, &separation->starts);
}

static uint32_t grid_line(const Grid *grid, double coordinate)
{
    const double cells = lesser(greater(coordinate * grid->per_range, -CELL_BIAS), CELL_BIAS);
    return (uint32_t)(int64_t)(cells + CELL_BIAS);
}

static uint32_t cell_of(const Grid *grid, Vec3 at)
{
    return (grid_line(grid, at.y) * grid->row + grid_line(grid, at.x)) & (grid->size - 1);
}

static void sort_by_cell(Separation *separation, const Grid *grid)
{
    const size_t count = separation->added.count;
    const Jostler *added = separation->added.items;
    SortedJostler *sorted = separation->sorted.items;
    uint32_t *cells = separation->cells.items;
    uint32_t *starts = separation->starts.items;
    memset(starts, 0, (grid->size + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        cells[i] = cell_of(grid, added[i].at);
        starts[cells[i]]++;
    }
    uint32_t end = 0;
    for (size_t i = 0; i <= grid->size; i++) starts[i] = end += starts[i];
    for (uint32_t i = (uint32_t)count; i-- > 0;)
        sorted[--starts[cells[i]]] = (SortedJostler){added[i].at, cells[i], i, {0, 0}};
    memset(sorted + count, 0, BLOCK * sizeof *sorted);
}

typedef struct {
    uint32_t first, second;
} Pair;

// Returns the new end of the list. It reads and writes up to a block beyond what counts.
static ALWAYS_INLINE Pair *list_near(Pair *list, const Grid *grid, const SortedJostler *sorted,
                                     uint32_t body, uint32_t other, uint32_t end)
{
    if (end - other > MOST_IN_RUN) end = other + MOST_IN_RUN;
    const Vec3 at = sorted[body].at;
    const double reach = grid->range * grid->range;
    do {
#pragma GCC unroll 3
        for (size_t i = 0; i < BLOCK; i++, other++) {
            const Vec3 gap = vec3_subtract(at, sorted[other].at);
            *list = (Pair){body, other};
            list += (other < end) & (vec3_dot(gap, gap) < reach);
        }
    } while (other < end);
    return list;
}

// The run ends before `end_cell`, which may be round the end of the table.
static ALWAYS_INLINE Pair *list_run(Pair *list, const Separation *separation, const Grid *grid,
                                    uint32_t body, uint32_t first_body, uint32_t end_cell)
{
    const SortedJostler *sorted = separation->sorted.items;
    const uint32_t *starts = separation->starts.items;
    if (end_cell > grid->size) {
        list = list_near(list, grid, sorted, body, 0, starts[end_cell - grid->size]);
        end_cell = grid->size;
    }
    return list_near(list, grid, sorted, body, first_body, starts[end_cell]);
}

static void push_apart(SortedJostler *sorted, const Grid *grid, const Pair *pair, const Pair *end)
{
    for (; pair < end; pair++) {
        SortedJostler *first = &sorted[pair->first];
        SortedJostler *second = &sorted[pair->second];
        const Vec3 gap = vec3_subtract(first->at, second->at);
        const double distance = vec3_length(gap);
        // On one spot only their order tells them apart. The slant keeps a heap from making a row.
        const Vec2 push = distance > SAME_SPOT * grid->range
                              ? vec2_scale((Vec2){gap.x, gap.y}, 1 / distance - grid->per_range)
                              : vec2_unit((Vec2){(double)pair->first - pair->second, 1});
        first->push = vec2_along(first->push, push, 1);
        second->push = vec2_subtract(second->push, push);
    }
}

bool separation_run(Separation *separation, double range)
{
    const size_t count = separation->added.count;
    if (count == 0) return false;
    const uint32_t size = table_size(count);
    const Grid grid = {size, (uint32_t)(size * ROW_SHARE), range, 1 / range};
    sort_by_cell(separation, &grid);

    SortedJostler *sorted = separation->sorted.items;
    Pair batch[BATCH + MOST_RUNS * (MOST_IN_RUN + BLOCK)];
    Pair *end = batch;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t north_west = (sorted[i].cell + grid.row - 1) & (size - 1);
        end = list_run(end, separation, &grid, i, i + 1, sorted[i].cell + 2);
        end = list_run(end, separation, &grid, i, separation->starts.items[north_west],
                       north_west + 3);
        if (end - batch < BATCH && i + 1 < count) continue;
        push_apart(sorted, &grid, batch, end);
        end = batch;
    }
    double strongest = 0;
    for (size_t i = 0; i < count; i++) {
        const Vec2 push = sorted[i].push;
        Vec2 *result = separation->added.items[sorted[i].index].push;
        if (!result) continue;
        *result = vec2_scale(push, 1 / greater(vec2_length(push), 1));
        strongest = greater(strongest, fabs(push.x) + fabs(push.y));
    }
    separation->added.count = 0;
    return strongest > 0;
}
