// Works out the levels of sea, trees, houses and meadow, as docs/terrain.md describes.
#ifndef COMPILE_TERRAIN_COVER_H
#define COMPILE_TERRAIN_COVER_H

#include "base/arena.h"
#include "runtime/terrain.h"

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

#endif
