// The peer: A* over every cell of the grid, with a binary heap and the octile distance.
#ifndef BENCH_TERRAIN_ASTAR_H
#define BENCH_TERRAIN_ASTAR_H

#include "base/min_heap.h"
#include "runtime/terrain/path_ground.h"

typedef struct {
    uint32_t width; // with a rim
    uint8_t *paces;
    struct AstarVisit *visits;
    uint32_t search;
    MinHeap heap;
} Astar;

// It has the ground's paces, moves and costs.
Astar astar_new(const Ground *ground);

// The least cost, or 0 if there is no way.
uint32_t astar_cost(Astar *astar, Cell from, Cell to);

#endif
