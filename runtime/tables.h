// A loaded bundle. Every index and number in it has been verified.
// Each name is followed by a NUL, so its start is also a C string.
#ifndef RUNTIME_TABLES_H
#define RUNTIME_TABLES_H

#include <muster/runtime.h>

#include "eval/bytecode.h"
#include "runtime/groups/formation_tables.h"
#include "runtime/navigation/nav_map.h"
#include "runtime/patrols/patrol_tables.h"
#include "runtime/terrain/terrain.h"

struct muster_expression {
    Program program;
    const Str *variables;
    size_t stored_bytes;
};

// Several paths lead to one expression if they inherit it.
typedef struct {
    Str path;
    const muster_expression *expression;
} ExpressionPath;

// Bundles store these numbers.
typedef enum { HABITAT_ANY, HABITAT_LAND, HABITAT_WATER } Habitat;

// A vehicle class. Two rings may spawn the same one.
typedef struct {
    Str name;
    Habitat habitat;
} KindTable;

typedef struct {
    uint32_t kind;
    const muster_expression *max_circle_count;
    uint32_t max_world_count;
    uint32_t spawn_count;
    float cost;
    float group_radius;
    float min_altitude, max_altitude; // infinite if not given
} SpeciesTable;

typedef struct {
    Str name;
    float spawn_radius, max_radius, circle_radius;
    int64_t interval;
    const SpeciesTable *species;
    uint32_t species_count;
} RingTable;

typedef struct {
    Str name; // the world's
    float max_cost;
    const KindTable *kinds;
    uint32_t kind_count;
    const RingTable *rings;
    uint32_t ring_count;
} AmbientTable;

// A ring cannot run more often than the game draws a frame, so shorter intervals become this.
enum { SHORTEST_INTERVAL = 1000, MICROSECONDS_PER_SECOND = 1000000 };

#define NEVER INT64_MAX // as a time

// No patrol spawns before this.
#define PATROL_SET_UP_TIME (10 * (int64_t)MICROSECONDS_PER_SECOND)

struct muster_bundle {
    Memory memory;
    Arena arena;
    uint32_t version;
    uint64_t fingerprint; // its size and its checksum, by which snapshots name it
    float metres_per_unit;
    const muster_expression *expressions;
    uint32_t expression_count;
    const ExpressionPath *paths; // in the order of class_path_compare
    uint32_t path_count;
    const AmbientTable *ambients;
    uint32_t ambient_count;
    muster_spawner_options spawner; // the assumptions that it was compiled with
    FormationSet formations;
    const PatrolSet *patrols; // or NULL
    NavMap *map;              // or NULL
    const Terrain *terrain;   // or NULL
};

// The world of that name; for NULL, the only one there is. Otherwise NULL.
const AmbientTable *bundle_find_ambient(const muster_bundle *bundle, const char *name);

// The defaults, unless the bundle has terrain and this is one of its worlds.
Hills bundle_hills(const muster_bundle *bundle, const AmbientTable *world);

#endif
