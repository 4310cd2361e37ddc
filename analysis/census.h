// What lives where: how many of each species a config asks for in a few typical places.
#ifndef ANALYSIS_CENSUS_H
#define ANALYSIS_CENSUS_H

#include "analysis/values.h"
#include "compile/configs/contexts.h"
#include "parser/config/tree.h"

enum { STOCK_PLACE_COUNT = 6, CONDITION_COUNT = 3 };

// Each list ends with NULL.
extern const char *const stock_place_names[STOCK_PLACE_COUNT + 1];
extern const char *const condition_names[CONDITION_COUNT + 1];

// A value for each variable that describes the ground. Empty if memory ran out.
Bindings stock_place_bindings(Arena *arena, size_t place);

// Whether a variable is one of those.
bool describes_ground(Str variable);

typedef struct {
    Str name, ring;
    bool is_known; // false if its maxCircleCount is faulty, or is in a config that is not loaded
    uint32_t counts[STOCK_PLACE_COUNT][CONDITION_COUNT]; // in one testing circle
} CensusSpecies;

typedef struct {
    Str name;
    const CensusSpecies *species;
    size_t species_count;
} CensusWorld;

typedef struct {
    const CensusWorld *worlds; // those that have species
    size_t world_count;
} Census;

// `ambient` is the context of maxCircleCount. Altitude limits and the budget are not applied.
Census census_take(Arena *arena, const CfgFile *file, const ExprContext *ambient,
                   const muster_spawner_options *spawner);

#endif
