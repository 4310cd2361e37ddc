// Bodies are counting-sorted by the cell of a grid that they are in. The grid has no bounds: its
// rows are wound round a table of fixed size, so three cells side by side are still one run of
// bodies, and a body has just three runs to look through.
#include "runtime/separation.h"

#include <string.h>

enum {
    CELLS_PER_BODY = 4,
    FEWEST_CELLS = 16,
    MOST_IN_RUN = 48, // that one body looks at, so that a heap on one spot is not quadratic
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
           VEC_RESERVE(memory, &separation->sorted, count) &&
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
    const Jostler *added = separation->added.items;
    uint32_t *cells = separation->cells.items;
    uint32_t *starts = separation->starts.items;
    memset(starts, 0, (grid->size + 1) * sizeof *starts);
    for (size_t i = 0; i < separation->added.count; i++) {
        cells[i] = cell_of(grid, added[i].at);
        starts[cells[i]]++;
    }
    uint32_t end = 0;
    for (size_t i = 0; i <= grid->size; i++) starts[i] = end += starts[i];
    for (size_t i = separation->added.count; i-- > 0;)
        separation->sorted.items[--starts[cells[i]]] = added[i];
}

static Vec2 add_pushes(Vec2 push, const Grid *grid, const Jostler *body, const Jostler *first,
                       const Jostler *end)
{
    if (end - first > MOST_IN_RUN) end = first + MOST_IN_RUN;
    for (const Jostler *other = first; other < end; other++) {
        const Vec3 gap = vec3_subtract(body->at, other->at);
        const double square = vec3_dot(gap, gap);
        if (square >= grid->range * grid->range || other == body) continue;
        const double distance = sqrt(square);
        if (distance > SAME_SPOT * grid->range) {
            push = vec2_along(push, (Vec2){gap.x, gap.y}, 1 / distance - grid->per_range);
        } else { // only their order tells them apart; the slant keeps a heap from making a row
            const double ahead = (double)(body - other);
            push = vec2_along(push, vec2_unit((Vec2){ahead, ahead > 0 ? 1 : -1}), 1);
        }
    }
    return push;
}

static Vec2 push_on(const Separation *separation, const Grid *grid, const Jostler *body)
{
    const Jostler *sorted = separation->sorted.items;
    const uint32_t *starts = separation->starts.items;
    const uint32_t south_west = cell_of(grid, body->at) - grid->row - 1;
    Vec2 push = {0, 0};
    for (uint32_t row = 0; row < 3; row++) {
        const uint32_t first = (south_west + row * grid->row) & (grid->size - 1);
        uint32_t end = first + 3;
        if (end > grid->size) {
            push = add_pushes(push, grid, body, sorted, sorted + starts[end - grid->size]);
            end = grid->size;
        }
        push = add_pushes(push, grid, body, sorted + starts[first], sorted + starts[end]);
    }
    return vec2_capped(push, 1);
}

void separation_run(Separation *separation, double range)
{
    const size_t count = separation->added.count;
    if (count == 0) return;
    const uint32_t size = table_size(count);
    const Grid grid = {size, (uint32_t)(size * ROW_SHARE), range, 1 / range};
    sort_by_cell(separation, &grid);
    for (size_t i = 0; i < count; i++) {
        const Jostler *body = &separation->sorted.items[i];
        if (body->push) *body->push = push_on(separation, &grid, body);
    }
    separation->added.count = 0;
}
