// Small maps, drawn as floor plans.
#ifndef TESTS_RUNTIME_NAV_PLANS_H
#define TESTS_RUNTIME_NAV_PLANS_H

#include "compile/maps/map_model.h"
#include "tests/support/support.h"

enum { CELL = 64 };

// Each character is a square area, numbered from 1 in reading order, with y growing by the line.
// Every line ends with a line feed. '#' is a wall; a digit a floor that many times 16 units up; '~'
// water; 'x' do-not-enter; 'D' door 1; 'T' a teleporter to 't'. Anything else is a floor at 0.
// Neighbours are linked by a walk, a drop from a ledge, or a rocket jump up to one.
Aas *plan_areas(const char *text);

// `level` may be NULL.
Str plan_bundle(const Aas *areas, const Level *level, bool has_landmarks);

#endif
