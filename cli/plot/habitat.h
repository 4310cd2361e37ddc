// How many animals of a species its config asks for, at each pixel of a terrain.
#ifndef CLI_PLOT_HABITAT_H
#define CLI_PLOT_HABITAT_H

#include "cli/bindings.h"
#include "cli/plot/relief.h"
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
    uint8_t *classes;   // by pixel
    size_t class_count; // without class 0
    uint32_t least, most;
    uint32_t counts_per_class;
    size_t pixels[MOST_HABITAT_CLASSES + 1]; // in each class
} HabitatMap;

// False if memory ran out.
bool habitat_map(Arena *arena, const Raster *raster, const HabitatQuery *query, HabitatMap *map);

#endif
