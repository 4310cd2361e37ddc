// The places between which roaming patrols walk.
#ifndef COMPILE_DAYZ_PATROL_LOCATIONS_H
#define COMPILE_DAYZ_PATROL_LOCATIONS_H

#include "compile/dayz/patrol_file.h"
#include "runtime/patrols/patrol_tables.h"

// Takes the roaming locations from the root of an AILocationSettings.json. Returns NULL, or the
// first value that is not as the mod has it: the root, a location or its Enabled. Such a location
// is left out.
const JsonValue *patrol_locations_add(Arena *arena, PatrolSet *set, const JsonValue *root);

#endif
