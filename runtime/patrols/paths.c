#include "runtime/patrols/paths.h"

#include <math.h>

#include "base/random.h"

enum { FEWEST_PATHS = 16, MOST_PATHS = 1 << 18, CORNERS_PER_PATH = 16 };

#define SAME_PLACE 0.001 // metres; more than a point changes by on its way through the router

// With both its ends moved.
static size_t longest_path(const Paths *paths)
{
    return paths->pathfinder.most_corners + 1;
}

bool paths_reserve(Paths *paths, uint64_t count)
{
    size_t room = FEWEST_PATHS;
    while (room < count && room < MOST_PATHS) room *= 2;
    if (2 * room <= paths->slot_count) return true;

    const size_t corner_room = room * CORNERS_PER_PATH + longest_path(paths);
    if (!VEC_RESERVE(paths->memory, &paths->corners, corner_room)) return false;
    PathSlot *slots = memory_zeroed(paths->memory, 2 * room, sizeof *slots);
    if (!slots) return false;
    memory_free(paths->memory, paths->slots);
    paths->slots = slots;
    paths->slot_count = 2 * room;
    paths->used_slots = paths->corners.count = 0;
    return true;
}

Paths *paths_new(Arena *arena, const Terrain *terrain)
{
    Paths *paths = ARENA_NEW(arena, Paths);
    if (!paths) return NULL;
    paths->memory = arena->memory;
    if (pathfinder_start_fixed(&paths->pathfinder, arena, terrain) && paths_reserve(paths, 0))
        return paths;
    paths_end(paths);
    return NULL;
}

void paths_end(Paths *paths)
{
    if (!paths) return;
    memory_free(paths->memory, paths->slots);
    VEC_FREE(paths->memory, &paths->corners);
}

// Finding

muster_spot paths_locate(const Paths *paths, Point at)
{
    const double cell = (double)paths->pathfinder.ground.terrain->cell;
    return pathfinder_locate(&paths->pathfinder, (muster_point){at.x, at.y, 0}, PATH_REACH * cell);
}

static bool is_same_place(Point a, muster_point b)
{
    return fabs(a.x - b.x) < SAME_PLACE && fabs(a.y - b.y) < SAME_PLACE;
}

static void add_corner(Paths *paths, muster_point at)
{
    paths->corners.items[paths->corners.count++] = (Point){at.x, at.y};
}

// Adds none if there is no way.
static void add_corners(Paths *paths, Point from, Point to)
{
    Pathfinder *pathfinder = &paths->pathfinder;
    const muster_spot start = paths_locate(paths, from);
    const muster_spot end = paths_locate(paths, to);
    int64_t time = 0;
    if (start.area == 0 || end.area == 0 ||
        pathfinder_route(pathfinder, start.point, end.point, &time) != MUSTER_OK) {
        return;
    }
    if (!is_same_place(from, start.point)) add_corner(paths, start.point);
    for (size_t i = 0; i + 1 < pathfinder->corner_count; i++) {
        const muster_point corner = pathfinder_leg(pathfinder, i).end;
        if (!is_same_place((Point){corner.x, corner.y}, end.point)) add_corner(paths, corner);
    }
    add_corner(paths, end.point);
}

// The cache

static uint64_t with_point(uint64_t hash, Point point)
{
    uint64_t bits[2];
    memcpy(bits, &point, sizeof bits);
    return random_mix(random_mix(hash + bits[0]) + bits[1]);
}

// The slot of that path, or else the free one for it.
static PathSlot *slot_for(const Paths *paths, Point from, Point to)
{
    for (size_t i = (size_t)with_point(with_point(0, from), to);; i++) {
        PathSlot *slot = &paths->slots[i & (paths->slot_count - 1)];
        if (!slot->is_used || (is_same_point(slot->from, from) && is_same_point(slot->to, to)))
            return slot;
    }
}

static PathSlot *add_path(Paths *paths, Point from, Point to)
{
    if (2 * paths->used_slots == paths->slot_count ||
        !VEC_HAS_ROOM(&paths->corners, longest_path(paths))) {
        memset(paths->slots, 0, paths->slot_count * sizeof *paths->slots);
        paths->used_slots = paths->corners.count = 0;
    }
    const size_t first = paths->corners.count;
    add_corners(paths, from, to);
    PathSlot *slot = slot_for(paths, from, to);
    *slot = (PathSlot){.from = from,
                       .to = to,
                       .first_corner = (uint32_t)first,
                       .corner_count = (uint32_t)(paths->corners.count - first),
                       .is_used = true};
    paths->used_slots++;
    return slot;
}

Path paths_find(Paths *paths, Point from, Point to)
{
    const PathSlot *slot = slot_for(paths, from, to);
    if (!slot->is_used) slot = add_path(paths, from, to);
    return (Path){.corners = &paths->corners.items[slot->first_corner],
                  .count = slot->corner_count};
}
