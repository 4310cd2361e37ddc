// A run on a flat world: the same environment everywhere, and a camera that walks north.
#ifndef CLI_SIMULATION_H
#define CLI_SIMULATION_H

#include <stdio.h>

#include "cli/command.h"
#include "runtime/tables.h"

typedef struct {
    const AmbientTable *ambient;
    muster_spawner_options spawner;
    uint64_t seed;
    int64_t duration, step; // microseconds
    double speed, altitude;
    float *environment; // a value for each of the world's variables
    size_t variable_count;
    muster_world *world;
} Simulation;

// Creates the world, with an environment that is all 0.
muster_status simulation_start(Simulation *simulation, Arena *arena, const muster_bundle *bundle);

// Writes the events as JSON Lines, unless `events` is NULL.
muster_status simulation_play(const Simulation *simulation, FILE *events);

void simulation_print_summary(const Simulation *simulation, Arena *arena, bool as_json);

#endif
