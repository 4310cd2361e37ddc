// Finds the cheapest chain of portals between two cells, by A* with landmarks.
//
// Each island of portals has its own landmarks. They are measured with all zones open, so their
// bounds hold whichever are closed.
#ifndef RUNTIME_TERRAIN_PATH_SEARCH_H
#define RUNTIME_TERRAIN_PATH_SEARCH_H

#include "runtime/navigation/nav_search.h"
#include "runtime/terrain/path_regions.h"

enum { PATHFINDER_LANDMARKS = 8 };

#define NO_PORTAL UINT32_MAX

typedef struct {
    int32_t from[PATHFINDER_LANDMARKS];
} LandmarkCosts;

// Both are by portal.
typedef struct {
    uint32_t *islands; // the first portal of its island
    LandmarkCosts *costs;
} Landmarks;

// All zones must be open. False if memory ran out.
bool landmarks_measure(Landmarks *landmarks, Arena *arena, const RegionGraph *graph);

typedef struct {
    uint32_t search; // the rest is of no meaning unless this is the current one
    uint32_t cost;
    uint32_t bound; // on the cost that is left, or SETTLED
    uint32_t next;  // the portal on the way to where the search began, or NO_PORTAL
} PortalVisit;

typedef struct {
    const RegionGraph *graph;
    Landmarks landmarks;
    PortalVisit *visits; // by portal
    NavQueue queue;
    uint32_t search;
    const LandmarkCosts *aim; // or NULL to search all
} PortalSearch;

// False if memory ran out.
bool portal_search_start(PortalSearch *search, Arena *arena, const RegionGraph *graph,
                         Landmarks landmarks);

// False if there is no way. Otherwise the chain leads from `*first` through each visit's `next`,
// and is empty if the best way stays in one region.
bool portal_search_find(PortalSearch *search, Cell from, Cell to, uint32_t *first);

#endif
