// The AmbientA3 blocks of a class tree, with their effective values and where each came from.
// Faulty entries are kept, marked, so that rules can point at them.
#ifndef COMPILE_CONFIGS_AMBIENT_H
#define COMPILE_CONFIGS_AMBIENT_H

#include "compile/configs/expressions.h"

typedef enum {
    KEY_AMOUNT,   // a number from 0 up
    KEY_INTERVAL, // above 0
    KEY_COUNT,    // whole, from 0 up
    KEY_ALTITUDE, // any number, and optional
    KEY_EXPRESSION,
    KEY_CLASS,
} AmbientKeyKind;

typedef struct {
    const char *name;
    AmbientKeyKind kind;
} AmbientKey;

// Positions in AmbientBlock.fields, for each kind of block.
enum { WORLD_MAX_COST };
enum { RING_SPAWN_RADIUS, RING_MAX_RADIUS, RING_CIRCLE_RADIUS, RING_INTERVAL, RING_SPECIES };
enum {
    SPECIES_MAX_CIRCLE_COUNT,
    SPECIES_MAX_WORLD_COUNT,
    SPECIES_COST,
    SPECIES_SPAWN_COUNT,
    SPECIES_GROUP_RADIUS,
    SPECIES_MIN_ALTITUDE,
    SPECIES_MAX_ALTITUDE,
    MOST_AMBIENT_KEYS,
};

typedef enum {
    FIELD_SET,
    FIELD_OMITTED, // and that is allowed
    FIELD_MISSING,
    FIELD_UNEVALUATED,
    FIELD_WRONG_TYPE,
    FIELD_NEGATIVE,
    FIELD_ZERO,
    FIELD_TOO_LARGE,
    FIELD_BAD_EXPRESSION,
} FieldState;

typedef struct {
    FieldState state;
    float value;
    const CfgEntry *entry; // NULL if omitted or missing
} Field;

typedef struct {
    const Class *class;
    const AmbientKey *keys;
    size_t key_count;
    Field fields[MOST_AMBIENT_KEYS];
} AmbientBlock;

typedef struct {
    AmbientBlock block;
    const ConfigExpression *max_circle_count; // or NULL
} AmbientSpecies;

typedef struct {
    AmbientBlock block;
    const AmbientSpecies *species;
    size_t species_count;
} AmbientRing;

typedef struct {
    Str name;
    AmbientBlock block;
    const AmbientRing *rings;
    size_t ring_count;
    bool may_be_patch; // a config that is not loaded may define the same world
    bool is_usable;    // every entry that the spawner needs is there and sound
} AmbientWorld;

typedef struct {
    const AmbientWorld *worlds;
    size_t world_count;
} AmbientModel;

// Worlds that only a config underneath states are left out.
// Reports only syntax errors in expressions, and exceeded limits on rings and species.
AmbientModel ambient_read(ClassTree *tree, ConfigExpressions *expressions,
                          Diagnostics *diagnostics);

static inline bool field_is_set(const AmbientBlock *block, size_t key)
{
    return block->fields[key].state == FIELD_SET;
}

static inline float field_value(const AmbientBlock *block, size_t key)
{
    return block->fields[key].value;
}

#endif
