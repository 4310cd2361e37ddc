#include "compile/terrain/terrain_cover.h"

#include <math.h>

// The usual sides of the game's cells, in metres.
#define COVER_CELL 8.0
#define LAND_CELL 30.0
#define ROOT_OF_2 1.4142135623730951

enum { WHOLE_WEIGHT = 80 };

static const uint8_t kind_weights[] = {
    [KIND_HARD_TREE] = 16,        [KIND_SOFT_TREE] = 4, [KIND_HARD_BUSH] = 2, [KIND_SOFT_BUSH] = 1,
    [KIND_FOREST] = WHOLE_WEIGHT, [KIND_HOUSE] = 32,    [KIND_CHURCH] = 60,
};

struct CoverWeights {
    uint16_t trees, houses;
};

// How often a cell is doubled to come nearest to a size.
static uint8_t shift_for(const Terrain *terrain, double size)
{
    uint8_t shift = 0;
    while (shift < TERRAIN_LARGEST_SHIFT && (double)terrain->cell * (1 << shift) * ROOT_OF_2 < size)
        shift++;
    return shift;
}

bool cover_start(CoverGrid *grid, Terrain *terrain, Arena *arena, Arena *scratch)
{
    terrain->cover_shift = shift_for(terrain, COVER_CELL);
    *grid = (CoverGrid){terrain,
                        terrain_covers_along(terrain, terrain->columns),
                        terrain_covers_along(terrain, terrain->rows),
                        (double)terrain->cell * (1 << terrain->cover_shift),
                        ARENA_ARRAY(arena, uint8_t, terrain_cover_count(terrain)),
                        .scratch = scratch};
    return grid->covers != NULL;
}

void cover_raise(const CoverGrid *grid, size_t index, CoverLayer layer, unsigned level)
{
    const unsigned old = cover_level(grid->covers[index], layer);
    if (level > old) grid->covers[index] += (uint8_t)((level - old) << layer);
}

// Objects

static size_t index_along(double distance, double cell, uint32_t count)
{
    const size_t index = (size_t)(distance / cell);
    return index < count ? index : count - 1;
}

void cover_add_object(CoverGrid *grid, CoverKind kind, double x, double y)
{
    if (!grid->weights && !grid->scratch->memory->exhausted) {
        grid->weights =
            ARENA_ARRAY(grid->scratch, struct CoverWeights, terrain_cover_count(grid->terrain));
    }
    if (!grid->weights) return;
    struct CoverWeights *weights =
        &grid->weights[index_along(y, grid->cell, grid->rows) * grid->columns +
                       index_along(x, grid->cell, grid->columns)];
    uint16_t *sum = cover_layer_of(kind) == COVER_TREES ? &weights->trees : &weights->houses;
    if (*sum <= UINT16_MAX - WHOLE_WEIGHT) *sum += kind_weights[kind];
}

// A cell that is much larger than the game's needs as many more objects as it has more room.
static unsigned level_of(const CoverGrid *grid, uint16_t weight)
{
    const double sides = grid->cell / COVER_CELL;
    const double whole = WHOLE_WEIGHT * (sides > ROOT_OF_2 ? sides * sides : 1);
    return weight >= whole ? COVER_FULL : (unsigned)(weight * COVER_FULL / whole + 0.5);
}

static void raise_around(const CoverGrid *grid, size_t index, CoverLayer layer, uint16_t weight)
{
    if (weight == 0) return;
    const unsigned level = level_of(grid, weight);
    const size_t column = index % grid->columns;
    const size_t row = index / grid->columns;
    for (size_t y = row - (row > 0); y <= row + 1 && y < grid->rows; y++) {
        for (size_t x = column - (column > 0); x <= column + 1 && x < grid->columns; x++)
            cover_raise(grid, y * grid->columns + x, layer, level);
    }
}

// Sea and meadow

// `side` is that of a land cell, in cells.
static bool holds_water(const Terrain *terrain, size_t west, size_t south, size_t side)
{
    for (size_t row = south; row < south + side && row < terrain->rows; row++) {
        for (size_t column = west; column < west + side && column < terrain->columns; column++) {
            if (terrain_steps(terrain, column, row) < 0) return true;
        }
    }
    return false;
}

static uint8_t with_meadow(uint8_t cover)
{
    const unsigned open = (COVER_FULL - cover_level(cover, COVER_TREES)) *
                          (COVER_FULL - cover_level(cover, COVER_HOUSES));
    return (uint8_t)(cover | (open + 1) / COVER_FULL << COVER_MEADOW);
}

// The corner and the side are in covers.
static void finish_land_cell(const CoverGrid *grid, size_t west, size_t south, size_t side)
{
    const unsigned shift = grid->terrain->cover_shift;
    const bool is_sea = holds_water(grid->terrain, west << shift, south << shift, side << shift);
    for (size_t row = south; row < south + side && row < grid->rows; row++) {
        uint8_t *covers = grid->covers + row * grid->columns;
        for (size_t i = west; i < west + side && i < grid->columns; i++)
            covers[i] = is_sea ? covers[i] | COVER_FULL << COVER_SEA : with_meadow(covers[i]);
    }
}

void cover_finish(const CoverGrid *grid)
{
    Terrain *terrain = grid->terrain;
    for (size_t i = 0; grid->weights && i < terrain_cover_count(terrain); i++) {
        raise_around(grid, i, COVER_TREES, grid->weights[i].trees);
        raise_around(grid, i, COVER_HOUSES, grid->weights[i].houses);
    }
    const size_t side = (size_t)1 << (shift_for(terrain, LAND_CELL) - terrain->cover_shift);
    for (size_t south = 0; south < grid->rows; south += side) {
        for (size_t west = 0; west < grid->columns; west += side)
            finish_land_cell(grid, west, south, side);
    }
    terrain->covers = grid->covers;
}
