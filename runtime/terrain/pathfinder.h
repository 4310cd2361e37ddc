// Finds the way over a terrain: what a navigator is when its bundle has no map.
//
// A search over portals picks the regions to go through (path_search.h), a search over their cells
// finds the path, and that is pulled straight into legs. All memory is taken at the start. Points
// here are in metres, and their z is ignored.
#ifndef RUNTIME_TERRAIN_PATHFINDER_H
#define RUNTIME_TERRAIN_PATHFINDER_H

#include "runtime/terrain/path_search.h"

// All that takes long to work out, with the zones as they start. Nothing changes it afterwards, so
// the pathfinders of any number of threads can share it.
typedef struct PathTables {
    Ground ground;
    RegionGraph graph;
    Landmarks landmarks;
} PathTables;

// NULL if memory ran out.
const PathTables *path_tables_build(Arena *arena, const Terrain *terrain);

// Turns a chain of portals into cells, by a search in the regions along it.
//
// A long chain is taken a stretch at a time, each in a window of fixed size, so the memory does not
// depend on the route.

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

#define WALKING_SPEED 1.4 // metres a second, on flat ground

typedef struct {
    GroundPoint at;
    double cost; // from the start of the route
} Corner;

typedef struct {
    Ground ground;
    RegionGraph graph;
    PortalSearch search;
    Corridor corridor;
    bool *is_open;        // by zone
    muster_place *places; // by zone

    Corner *corners; // of the last route, with both its ends
    size_t corner_count, most_corners;
    uint64_t path_cost; // of the last route, before it was pulled straight
} Pathfinder;

// It builds tables only if the terrain has none. The pathfinder must not move afterwards. False if
// memory ran out.
bool pathfinder_start(Pathfinder *pathfinder, Arena *arena, const Terrain *terrain);

// The same for one that writes nothing to the tables, and so needs no copy of them. It may set no
// zone, and start no route in a closed one.
bool pathfinder_start_fixed(Pathfinder *pathfinder, Arena *arena, const Terrain *terrain);

// Whether there is a route between two open points. That takes far less time than finding it.
bool pathfinder_connects(Pathfinder *pathfinder, muster_point from, muster_point to);

// These do what the navigator's functions of the same names do, for sound arguments. An area is a
// cell, and a door is a zone.
uint32_t pathfinder_area(const Pathfinder *pathfinder, muster_point point);
muster_spot pathfinder_locate(const Pathfinder *pathfinder, muster_point point, double reach);
bool pathfinder_can_walk(const Pathfinder *pathfinder, muster_point from, muster_point to);
muster_status pathfinder_route(Pathfinder *pathfinder, muster_point from, muster_point to,
                               int64_t *time);
muster_leg pathfinder_leg(const Pathfinder *pathfinder, size_t index);
void pathfinder_set_zone(Pathfinder *pathfinder, size_t zone, bool is_open);

#endif
