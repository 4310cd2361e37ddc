// Turns a chain of portals into cells, by a search in the regions along it.
//
// A long chain is taken a stretch at a time, each in a window of fixed size, so the memory does not
// depend on the route.
#ifndef RUNTIME_TERRAIN_PATH_CORRIDOR_H
#define RUNTIME_TERRAIN_PATH_CORRIDOR_H

#include "runtime/terrain/path_search.h"

typedef struct {
    Cell cell;
    uint32_t cost; // from the start of the stretch
} PathStep;

typedef struct {
    const PortalSearch *chain;
    uint32_t side;  // of the window, in regions
    uint32_t width; // in cells, with a rim
    Cell origin;    // of the window, in regions; it may wrap round below 0

    // By the window's cells. The paces are 0 outside the corridor.
    uint8_t *paces;
    uint32_t *costs;
    uint8_t *moves; // towards the end
    NavQueue queue;
    bool *has_region; // by the window's regions

    PathStep *path;
    size_t path_length;
} Corridor;

// False if memory ran out.
bool corridor_start(Corridor *corridor, Arena *arena, const PortalSearch *chain);

// Finds the path from a cell along the chain from `*portal`, as far towards `goal` as the window
// allows. Moves `*portal` on to where the next stretch starts, or to NO_PORTAL at the goal.
void corridor_follow(Corridor *corridor, Cell from, uint32_t *portal, Cell goal);

#endif
