// A run on a flat world: the same environment everywhere, a camera that walks north, and a player
// in range of every patrol.
#ifndef CLI_SIMULATION_H
#define CLI_SIMULATION_H

#include "cli/json.h"
#include "cli/simulation_server.h"

typedef struct {
    uint64_t seed;
    int64_t duration, step; // microseconds
    muster_world *world;

    const AmbientTable *ambient; // NULL if no wildlife runs
    muster_spawner_options spawner;
    double speed, altitude;
    float *environment; // a value for each of the world's variables
    size_t variable_count;

    const PatrolSet *patrols; // NULL if none run
    FlatServer server;
} Simulation;

// Creates the world, with an environment that is all 0.
muster_status simulation_start(Simulation *simulation, Arena *arena, const muster_bundle *bundle);

// Writes the events as JSON Lines, unless `events` is NULL.
muster_status simulation_play(const Simulation *simulation, FILE *events);

void simulation_print_summary(const Simulation *simulation, Arena *arena, bool as_json);

// Each system's part of the summary, as text or as fields that are added to `json`.
void wildlife_print_summary(const Simulation *simulation, Arena *arena);
void wildlife_describe(const Simulation *simulation, cJSON *json);
void patrols_print_summary(const Simulation *simulation, Arena *arena);
void patrols_describe(const Simulation *simulation, cJSON *json);

NumberText seconds_text(int64_t microseconds);

#endif
