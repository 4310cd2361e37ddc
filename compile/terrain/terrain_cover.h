// Works out the levels of sea, trees, houses and meadow, as docs/terrain.md describes.
#ifndef COMPILE_TERRAIN_TERRAIN_COVER_H
#define COMPILE_TERRAIN_TERRAIN_COVER_H

#include "base/arena.h"
#include "runtime/terrain/terrain.h"

typedef enum {
    KIND_NOTHING,
    KIND_HARD_TREE,
    KIND_SOFT_TREE,
    KIND_HARD_BUSH,
    KIND_SOFT_BUSH,
    KIND_FOREST,
    KIND_HOUSE,
    KIND_CHURCH,
} CoverKind;

// Covers in the making.
typedef struct {
    Terrain *terrain;
    uint32_t columns, rows;
    double cell;
    uint8_t *covers;
    Arena *scratch;
    struct CoverWeights *weights; // once there is an object
} CoverGrid;

// For a terrain that has its heights. The covers are in `arena`, and `scratch` must last until
// cover_finish. False if memory ran out.
bool cover_start(CoverGrid *grid, Terrain *terrain, Arena *arena, Arena *scratch);

// The object must be on the terrain.
void cover_add_object(CoverGrid *grid, CoverKind kind, double x, double y);

// Makes a level of trees or houses at least this.
void cover_raise(const CoverGrid *grid, size_t index, CoverLayer layer, unsigned level);

// Gives the terrain its covers.
void cover_finish(const CoverGrid *grid);

static inline CoverLayer cover_layer_of(CoverKind kind)
{
    return kind >= KIND_HOUSE ? COVER_HOUSES : COVER_TREES;
}

#endif
