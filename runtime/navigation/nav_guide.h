// What makes a search fast without changing its result: lower bounds on time, and proof that there
// is no route. Both hold however many areas are switched off.
//
// A landmark gives every link a *height*, which rises along a route by no more than the time that
// passes: the time from the landmark, or minus the time to it. So the difference between two links'
// heights is a lower bound on the time between them. Every area also has *marks*, bits that no link
// ever loses, so no route leads to an area that lacks one of the start's.
#ifndef RUNTIME_NAVIGATION_NAV_GUIDE_H
#define RUNTIME_NAVIGATION_NAV_GUIDE_H

#include "runtime/navigation/nav_graph.h"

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
