// Finds floors by their place.
#include "compile/maps/reachabilities/floors.h"

#define LEAST_SQUARE 64.0

typedef struct {
    uint32_t left, right, bottom, top; // all included
} Squares;

static uint32_t square_at(double offset, double square, uint32_t count)
{
    const double index = offset / square;
    if (index <= 0) return 0;
    return index < count ? (uint32_t)index : count - 1;
}

static Squares squares_under(const FloorGrid *grid, Box box)
{
    box = box_moved(box, vec3_scale(grid->corner, -1));
    return (Squares){square_at(box.low.x, grid->square, grid->columns),
                     square_at(box.high.x, grid->square, grid->columns),
                     square_at(box.low.y, grid->square, grid->rows),
                     square_at(box.high.y, grid->square, grid->rows)};
}

// Advances `next` for each square of each floor, and lists the floor there if there is a list yet.
static void deal_out(const FloorGrid *grid, const AreaList *areas, uint32_t *next, uint32_t *listed)
{
    for (size_t i = 0; i < areas->count; i++) {
        const Squares squares = squares_under(grid, grid->floors[areas->items[i]].bounds);
        for (uint32_t row = squares.bottom; row <= squares.top; row++) {
            for (uint32_t column = squares.left; column <= squares.right; column++) {
                const uint32_t place = next[row * grid->columns + column]++;
                if (listed) listed[place] = areas->items[i];
            }
        }
    }
}

bool floor_grid_build(Arena *arena, const Floor *floors, const AreaList *areas, FloorGrid *grid)
{
    Box bounds = areas->count > 0 ? EMPTY_BOX : (Box){0};
    for (size_t i = 0; i < areas->count; i++)
        bounds = box_join(bounds, floors[areas->items[i]].bounds);
    const Vec3 size = vec3_subtract(bounds.high, bounds.low);
    const double square = fmax(fmax(size.x, size.y) / sqrt((double)areas->count + 1), LEAST_SQUARE);
    *grid = (FloorGrid){floors, bounds.low, square, (uint32_t)(size.x / square) + 1,
                        .rows = (uint32_t)(size.y / square) + 1};
    const size_t count = (size_t)grid->columns * grid->rows;
    uint32_t *first = ARENA_ARRAY(arena, uint32_t, count + 2);
    if (!first) return false;
    deal_out(grid, areas, first + 2, NULL);
    for (size_t i = 0; i < count; i++) first[i + 2] += first[i + 1];
    uint32_t *listed = ARENA_ARRAY(arena, uint32_t, first[count + 1]);
    if (!listed) return false;
    deal_out(grid, areas, first + 1, listed);
    grid->first = first;
    grid->listed = listed;
    return true;
}

// A floor in several of the squares is taken in the first of them.
static bool is_first_square(Squares own, Squares asked, uint32_t column, uint32_t row)
{
    return (column == asked.left || column == own.left) &&
           (row == asked.bottom || row == own.bottom);
}

void floors_meeting(Memory *memory, const FloorGrid *grid, Box box, AreaList *found)
{
    found->count = 0;
    const Squares asked = squares_under(grid, box);
    for (uint32_t row = asked.bottom; row <= asked.top; row++) {
        for (uint32_t column = asked.left; column <= asked.right; column++) {
            const uint32_t *first = &grid->first[row * grid->columns + column];
            for (uint32_t i = first[0]; i < first[1]; i++) {
                const Box *bounds = &grid->floors[grid->listed[i]].bounds;
                if (boxes_meet(*bounds, box) &&
                    is_first_square(squares_under(grid, *bounds), asked, column, row))
                    VEC_PUSH(memory, found, grid->listed[i]);
            }
        }
    }
}
