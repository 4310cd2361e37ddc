// The animals that are alive in a world, and the record of each kind.
#ifndef RUNTIME_WILDLIFE_POPULATION_H
#define RUNTIME_WILDLIFE_POPULATION_H

#include "runtime/stage.h"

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
    uint64_t id;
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

// False if memory ran out.
bool population_start(Population *population, Stage *stage, const AmbientTable *table);
void population_end(Population *population);

// Gives the animal its id and announces it.
muster_status population_add(Population *population, Animal animal);

// Removes and announces the animals that are too far from the camera.
void population_remove_strays(Population *population, bool counts_altitude);

// NULL if no such animal is alive.
Animal *population_find(const Population *population, uint64_t id);
void population_remove(Population *population, Animal *animal);

const muster_species_summary *population_summary(Population *population, size_t kind);

#endif
