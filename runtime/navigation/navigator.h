// What groups ask of a navigator, beyond its public functions.
#ifndef RUNTIME_NAVIGATION_NAVIGATOR_H
#define RUNTIME_NAVIGATION_NAVIGATOR_H

#include <muster/navigation.h>

#include "base/geometry.h"
#include "runtime/terrain/path_ground.h"

// Changes whenever something opens or closes.
uint64_t navigator_revision(const muster_navigator *navigator);

const muster_bundle *navigator_bundle(const muster_navigator *navigator);

// A closure says why an area of a map, or a zone of a terrain, cannot be entered: 0, or some of
// these. Snapshots store them.
enum { SWITCHED_OFF = 1, DOOR_CLOSED = 2 };

size_t navigator_closure_count(const muster_navigator *navigator);
uint8_t navigator_closure(const muster_navigator *navigator, size_t index);

// Whether the host's calls can bring that about. Only then may it be set.
bool navigator_allows_closure(const muster_navigator *navigator, size_t index, uint8_t closure);
void navigator_set_closure(muster_navigator *navigator, size_t index, uint8_t closure);

// The cells of its terrain; NULL on a map.
const Ground *navigator_ground(const muster_navigator *navigator);

// As muster_navigator_can_walk, but to whatever ground the walk ends on, whose height `*to` gets.
bool navigator_walk(muster_navigator *navigator, Vec3 from, Vec3 *to, uint32_t travel);

#endif
