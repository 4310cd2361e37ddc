// How many animals of a species its config asks for, at each pixel of a terrain.
#ifndef ANALYSIS_HABITAT_H
#define ANALYSIS_HABITAT_H

#include "analysis/raster.h"
#include "analysis/refusal.h"
#include "analysis/values.h"
#include "runtime/tables.h"

typedef struct {
    const AmbientTable *world;
    uint32_t kind; // if several rings have it, the one that asks for most counts
    Hills hills;
    Bindings fixed; // these replace what the terrain says; variables of neither are 0
    muster_spawner_options spawner;
} HabitatQuery;

enum { MOST_HABITAT_CLASSES = 6 };

// Class 0 is no animal. Each of the others has an equal range of counts, from `least` to `most`.
typedef struct {
    const HabitatQuery *query;
    uint8_t *classes;   // by pixel
    size_t class_count; // without class 0
    uint32_t least, most;
    uint32_t counts_per_class;
    size_t pixels[MOST_HABITAT_CLASSES + 1]; // in each class
    bool is_mostly_at_sea;
} HabitatMap;

// Sets `query->kind` to the species of its world that has this name, in any letter case.
bool habitat_choose_species(HabitatQuery *query, const char *name, Refusal *refusal);

// The query must outlive the map. False if memory ran out.
bool habitat_map(Arena *arena, const Raster *raster, const HabitatQuery *query, HabitatMap *map);

#endif
