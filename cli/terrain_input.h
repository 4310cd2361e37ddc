// For commands that work on one terrain.
#ifndef CLI_TERRAIN_INPUT_H
#define CLI_TERRAIN_INPUT_H

#include "cli/inputs.h"

// Whether the inputs have a terrain, usable or not, and no map.
bool is_about_terrain(const Project *project);

ExitStatus complain_of_several_terrains(const Project *project);

// Reports why the inputs have no usable terrain, and returns the status to end with if it is not
// STATUS_FINE.
ExitStatus require_terrain(const Project *project);

// The same, and then finds a bundle with the terrain. If that had to be compiled, it is also in
// `*compiled`, for the caller to free.
ExitStatus terrain_bundle(const Project *project, const muster_bundle **bundle,
                          muster_bundle **compiled);

#endif
