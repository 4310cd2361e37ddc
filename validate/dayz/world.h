// The check of patrols against the world that their server's tree describes.
#ifndef VALIDATE_DAYZ_WORLD_H
#define VALIDATE_DAYZ_WORLD_H

#include "compile/dayz/patrol_file.h"
#include "runtime/patrols/paths.h"
#include "runtime/patrols/patrol_tables.h"

// Reports each waypoint patrol that starts, or can start, where the mod will not spawn it.
void check_patrol_starts(const PatrolFile *file, const PatrolSet *set, Diagnostics *diagnostics);

// The same for the spawns of a quest objective, in the world of their server's patrols.
void check_spawn_starts(const PatrolFile *spawns, const ServerWorld *world,
                        Diagnostics *diagnostics);

// One terrain, for any number of files. The caller sets the terrain and the memory of `scratch`.
typedef struct {
    const Terrain *terrain;
    Arena scratch;
    Paths *paths; // made for the first patrol that needs it
} GroundCheck;

void ground_check_end(GroundCheck *ground);

// Reports the waypoints that are off the terrain or in its sea, and the legs that have no way.
void check_patrol_ground(GroundCheck *ground, const PatrolFile *file, const PatrolSet *set,
                         Diagnostics *diagnostics);

// The same for the spawns of a quest objective.
void check_spawn_ground(GroundCheck *ground, const PatrolFile *spawns, Diagnostics *diagnostics);

#endif
