// The paths that patrols take over a terrain.
//
// A path depends on the terrain and on its two ends alone. So all that is kept here is a cache:
// paths are found when they are first walked, and all are forgotten when it is full.
#ifndef RUNTIME_PATROLS_PATHS_H
#define RUNTIME_PATROLS_PATHS_H

#include "runtime/stage.h"
#include "runtime/terrain/pathfinder.h"

static inline bool is_same_point(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

// How far an end of a path moves to ground that can be walked, in cells.
enum { PATH_REACH = 5 };

typedef struct {
    Point from, to;
    uint32_t first_corner, corner_count;
    bool is_used;
} PathSlot;

typedef struct {
    Memory *memory;
    Pathfinder pathfinder;
    PathSlot *slots; // a hash table, at most half full
    size_t slot_count, used_slots;
    VEC(Point) corners; // it never grows while a path is found
} Paths;

// Zones stay as they start. NULL if memory ran out.
Paths *paths_new(Arena *arena, const Terrain *terrain);

// Frees what is not in the arena. NULL is allowed.
void paths_end(Paths *paths);

// Makes room for about so many paths. False if memory ran out, with the room as it was.
bool paths_reserve(Paths *paths, uint64_t count);

// Straight stretches lead from corner to corner.
typedef struct {
    const Point *corners; // after the start; valid until the next path is asked for
    uint32_t count;       // 0 if there is no way
} Path;

// The router's path, between the ground that can be walked nearest to each end. It allocates
// nothing.
Path paths_find(Paths *paths, Point from, Point to);

// The point itself if it can be walked on, or else the nearest within PATH_REACH that can. Its area
// is 0 if there is none.
muster_spot paths_locate(const Paths *paths, Point at);

#endif
