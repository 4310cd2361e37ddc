// What groups ask of a navigator, beyond its public functions.
#ifndef RUNTIME_NAVIGATION_NAVIGATOR_H
#define RUNTIME_NAVIGATION_NAVIGATOR_H

#include <muster/navigation.h>

#include "base/geometry.h"
#include "runtime/terrain/path_ground.h"

// Changes whenever something opens or closes.
uint64_t navigator_revision(const muster_navigator *navigator);

// The cells of its terrain; NULL on a map.
const Ground *navigator_ground(const muster_navigator *navigator);

// As muster_navigator_can_walk, but to whatever ground the walk ends on, whose height `*to` gets.
bool navigator_walk(muster_navigator *navigator, Vec3 from, Vec3 *to, uint32_t travel);

#endif
