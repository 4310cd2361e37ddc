// Finds the time that is left from the start of each link to a goal. A route is then read off by
// taking the best exit from each area in turn, so equal routes are told apart by link number alone,
// whatever order the search went in.
#ifndef RUNTIME_NAVIGATION_NAV_SEARCH_H
#define RUNTIME_NAVIGATION_NAV_SEARCH_H

#include "runtime/navigation/nav_guide.h"
#include "runtime/navigation/nav_queue.h"

// A time left is at least 1, which is Quake 3's time for being there already. These are not times.
#define NAV_BARRED 0U
#define NAV_UNREACHED UINT32_MAX

static inline bool nav_is_time(uint32_t left)
{
    return left != NAV_BARRED && left != NAV_UNREACHED;
}

typedef struct {
    const NavGraph *graph;
    const NavGuide *guide; // or NULL
    uint8_t *closures;     // by area; one that is not 0 cannot be entered

    NavQueue queue;
    uint32_t *left;   // by arrival, for the last route
    uint16_t *bounds; // by arrival: the least time that it can take to get there
    bool *is_seen;    // by area
    uint32_t *seen;
    uint32_t seen_count;
} NavSearch;

typedef struct {
    uint32_t area;
    uint32_t travel;
} NavGoal;

// Room that is not zeroed, so that the system need not supply the part that is never used.
#define NAV_SCRATCH(arena, Type, count) \
    ((Type *)arena_adopt(arena,         \
                         memory_resize((arena)->memory, NULL, (size_t)(count) + 1, sizeof(Type))))

// False if memory ran out.
bool nav_search_start(NavSearch *search, Arena *arena, const NavGraph *graph,
                      const NavGuide *guide);

// Fills `left`, by arrival, for every link.
void nav_search_all(NavSearch *search, NavGoal goal, uint32_t *left);

// Returns times left that are exact on every fastest route from a point in another area than the
// goal, and nowhere too low. They are valid until the next search.
const uint32_t *nav_search_from(NavSearch *search, NavGoal goal, uint32_t area, NavPoint point);

typedef struct {
    const NavLink *link; // NULL if none leads to the goal
    uint32_t left;       // from the point
} NavExit;

NavExit nav_best_exit(const NavGraph *graph, const uint32_t *left, uint32_t area, NavPoint point);

// The best exit from where a link of a fastest route ends, which must not be the goal.
const NavLink *nav_link_after(const NavGraph *graph, const uint32_t *left, const NavLink *link);

#endif
