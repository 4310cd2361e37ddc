// Areas and the links between them. Times here are ticks of 1/100 s.
//
// The time to cross an area depends on where it was entered, so a search's states are links, not
// areas. Searches run backwards from the goal, and number the links by the area that they lead to:
// in that order a link is an *arrival*, and all that one step of a search touches lies side by
// side.
#ifndef RUNTIME_NAVIGATION_NAV_GRAPH_H
#define RUNTIME_NAVIGATION_NAV_GRAPH_H

#include <muster/navigation.h>

#include "base/arena.h"
#include "base/geometry.h"

enum {
    NAV_MICROSECONDS_PER_TICK = 10000,
    NAV_LONGEST_MOVE = INT16_MAX, // a link, or the crossing of one area
    NAV_MOST_EXITS = 128,         // of one area
    NAV_MOST_LINKS = 25000000,    // more than the largest .aas that can be read holds
    NAV_LANES = 8, // read at once by a search; arrivals, steps and heights have so many to spare
    NAV_TRAVEL_BITS = 23,
    NAV_ALL_TRAVEL = (1 << NAV_TRAVEL_BITS) - 1,
};

typedef struct {
    float x, y, z;
} NavPoint;

typedef struct {
    float pace; // ticks for a unit of length
    uint32_t first_exit, exit_count;
    uint32_t first_arrival, arrival_count;
    uint32_t usual_count; // the first arrivals, which are those that the default travel allows
} NavArea;

typedef struct {
    NavPoint start, end;
    uint32_t to;
    uint32_t needs; // muster_travel: its kind, and what its destination demands
    uint32_t arrival;
    uint16_t time;
    uint8_t kind; // the number of a bit of muster_travel
} NavLink;

// What can come just before a link: the arrivals in the area that it leaves.
typedef struct {
    uint32_t from;
    uint32_t first_before; // the first of them, which saves a search a wait for the area
    uint32_t first_step;   // for each of those, the time from its start to this link's start
} NavArrival;

typedef struct {
    NavArea *areas; // the first is a dummy without links
    NavLink *links; // by the area that they leave
    uint32_t area_count, link_count;

    // Worked out by nav_graph_index. The first two are by arrival.
    NavArrival *arrivals;

    uint32_t *arrival_links;
    uint16_t *steps;
    size_t step_count; // at most NAV_MOST_EXITS * NAV_MOST_LINKS, which fits 32 bits
    uint16_t longest_step;
    uint32_t needs; // of any link
} NavGraph;

// Completes a graph whose areas have only their paces and counts of exits, and whose links lack
// their arrivals. False if memory ran out.
bool nav_graph_index(NavGraph *graph, Arena *arena);

static inline const NavLink *nav_link_of(const NavGraph *graph, size_t arrival)
{
    return &graph->links[graph->arrival_links[arrival]];
}

// In single precision, and in this order, it gives the very ticks that Quake 3 does.
static inline uint32_t nav_crossing(const NavArea *area, NavPoint from, NavPoint to)
{
    const NavPoint way = {to.x - from.x, to.y - from.y, to.z - from.z};
    float ticks = sqrtf(way.x * way.x + way.y * way.y + way.z * way.z) * area->pace;
    ticks = ticks > 1 ? ticks : 1;
    return (uint32_t)(ticks < NAV_LONGEST_MOVE ? ticks : NAV_LONGEST_MOVE);
}

static inline bool nav_allows(uint32_t travel, uint32_t needs)
{
    return (needs & ~travel) == 0;
}

static inline NavPoint nav_point(Vec3 v)
{
    return (NavPoint){(float)v.x, (float)v.y, (float)v.z};
}

static inline Vec3 nav_vec3(NavPoint point)
{
    return (Vec3){(double)point.x, (double)point.y, (double)point.z};
}

// The guide
//
// What makes a search fast without changing its result: lower bounds on time, and proof that there
// is no route. Both hold however many areas are switched off.
//
// A landmark gives every link a *height*, which rises along a route by no more than the time that
// passes: the time from some place, for example, or minus the time to it. So the difference between
// two links' heights is a lower bound on the time between them. Every area also has *marks*, bits
// that no link ever loses, so no route leads to an area that lacks one of the start's.

enum { NAV_LANDMARKS = 32, NAV_HIGHEST = INT16_MAX };

// From 0 to NAV_HIGHEST. It fills one cache line.
typedef struct {
    int16_t by[NAV_LANDMARKS];
} NavHeights;

// Each part holds for travellers who may do no more than its muster_travel allows.
typedef struct {
    NavHeights *heights; // by arrival
    uint64_t *marks;     // by area
    uint32_t landmark_travel[NAV_LANDMARKS];
    uint32_t mark_travel;
} NavGuide;

// All zero, or NULL if memory ran out.
NavGuide *nav_guide_new(const NavGraph *graph, Arena *arena);

// Whether the heights and marks are as described above. No more is needed for exact routes.
bool nav_guide_is_valid(const NavGuide *guide, const NavGraph *graph);

bool nav_guide_rules_out(const NavGuide *guide, uint32_t from, uint32_t to, uint32_t travel);

// The heights of a point in an area.
NavHeights nav_guide_heights(const NavGuide *guide, const NavGraph *graph, uint32_t area,
                             NavPoint point, uint32_t travel);

// The least time that it can take from one to the other. Compilers make vector code of this.
static inline int16_t nav_least_time(const NavHeights *from, const NavHeights *to)
{
    enum { LANES = 8 };
    int16_t least = 0;
    for (size_t i = 0; i < LANES; i++) {
        int16_t lane = 0;
#pragma GCC unroll 4
        for (size_t j = 0; j < NAV_LANDMARKS; j += LANES) {
            const int16_t rise = (int16_t)(to->by[i + j] - from->by[i + j]);
            if (rise > lane) lane = rise;
        }
        if (lane > least) least = lane;
    }
    return least;
}

#endif
