// Arma 3's ambient spawner. docs/ambient.md gives its steps and the assumptions in them.
#ifndef RUNTIME_WILDLIFE_SPAWNER_H
#define RUNTIME_WILDLIFE_SPAWNER_H

#include <muster/runtime.h>

#include "base/random.h"
#include "runtime/stage.h"

// The animals that are alive in a world, and the record of each kind.

// Sums over time are brought up to date only when the count changes or someone asks.
typedef struct {
    muster_species_summary summary;
    double cost;
    double count_over_time, cost_over_time;
    int64_t summed_until;
} KindRecord;

// How many animals count against one maxWorldCount.
typedef struct {
    uint32_t alive;
    uint32_t in_circle; // scratch for the spawner
} Headcount;

typedef struct {
    uint64_t id; // first, for find_by_id
    Point at;
    const SpeciesTable *species;
    Headcount *headcount;
    float max_radius; // of the ring that made it
} Animal;

typedef struct {
    Stage *stage;
    const AmbientTable *table;
    KindRecord *kinds;
    VEC(Animal) animals; // in order of id
    double cost;
    bool has_moved; // an animal or the camera has, since the last look for strays
} Population;

// NULL if no such animal is alive.
Animal *population_find(const Population *population, uint64_t id);
void population_remove(Population *population, Animal *animal);

// With its sums brought up to date.
KindRecord *population_record(Population *population, size_t kind);

const muster_species_summary *population_summary(Population *population, size_t kind);

// The spawner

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

// Gives a spawner that has just been started the animals of one that ran on other tables, and
// announces those that go. `old` does not change. False if memory ran out.
bool spawner_take_over(Spawner *spawner, const Spawner *old, Arena *scratch);

// Catches up with the stage's clock.
muster_status spawner_step(Spawner *spawner);

// How many whole animals a value of maxCircleCount asks for.
uint32_t spawner_whole_count(const muster_spawner_options *options, float value);

// The least value of maxCircleCount that asks for an animal.
float spawner_least_for_one(const muster_spawner_options *options);

// The spawner's assumptions, as a host gives them and as a bundle stores them.

enum { SPAWNER_SWITCH_COUNT = 10 };

// Each of the options that are true or false, in the order of their bits in a bundle.
bool *spawner_switch(muster_spawner_options *options, size_t index);

bool spawner_options_are_valid(const muster_spawner_options *options);

#endif
