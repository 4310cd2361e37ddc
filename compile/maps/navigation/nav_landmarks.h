// Spends time now to save it in every query: picks a map's landmarks and marks its areas.
#ifndef COMPILE_MAPS_NAVIGATION_NAV_LANDMARKS_H
#define COMPILE_MAPS_NAVIGATION_NAV_LANDMARKS_H

#include "runtime/navigation/nav_guide.h"

// The same graph always gives the same guide. NULL if memory ran out.
const NavGuide *nav_guide_build(Arena *arena, const NavGraph *graph);

#endif
