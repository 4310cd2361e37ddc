// Arma 3's ambient spawner. docs/ambient.md gives its steps and the assumptions in them.
#ifndef RUNTIME_WILDLIFE_SPAWNER_H
#define RUNTIME_WILDLIFE_SPAWNER_H

#include "base/random.h"
#include "runtime/wildlife/population.h"

// A species of one ring.
typedef struct {
    const SpeciesTable *table;
    Headcount *headcount;
    const uint32_t *variable_indexes; // from its expression's variables to the environment
    bool is_wanted, is_short;         // in some testing circle of the current run
} Candidate;

typedef struct {
    const RingTable *table;
    Candidate *candidates;
    Random random;
    int64_t due;
} Ring;

typedef struct {
    Stage *stage;
    muster_spawner_options options;
    Population population;
    Ring *rings;
} Spawner;

// False if memory ran out. Call spawner_end either way.
bool spawner_start(Spawner *spawner, Stage *stage, const AmbientTable *table,
                   const muster_spawner_options *options);
void spawner_end(Spawner *spawner);

// Catches up with the stage's clock.
muster_status spawner_step(Spawner *spawner);

// How many whole animals a value of maxCircleCount asks for.
uint32_t spawner_whole_count(const muster_spawner_options *options, float value);

// The least value of maxCircleCount that asks for an animal.
float spawner_least_for_one(const muster_spawner_options *options);

#endif
