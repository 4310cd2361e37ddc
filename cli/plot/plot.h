// The pictures that `muster plot` draws. Each appends a whole file to `out`, or else reports why
// not and returns the status to end with.
#ifndef CLI_PLOT_PLOT_H
#define CLI_PLOT_PLOT_H

#include "cli/route/routing.h"

extern const Option heights_option, portal_option, from_option, to_option;

#define MAP_PLOT_OPTIONS &heights_option, &portal_option, &from_option, &to_option, ROUTING_OPTIONS

ExitStatus plot_map(const Arguments *arguments, const Project *project, Buffer *out);

extern const Option species_option, habitat_world_option, weather_option, pixels_option;

#define TERRAIN_PLOT_OPTIONS &species_option, &weather_option, &habitat_world_option, &pixels_option

ExitStatus plot_terrain(const Arguments *arguments, const Project *project, bool as_png,
                        Buffer *out);

extern const Option formation_option;

// Reads the operands itself, since they need not be files. `path` is where the picture will go.
ExitStatus plot_formation(const Arguments *arguments, const char *path, Buffer *out);

#endif
