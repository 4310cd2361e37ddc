// The shapes of cfgFormations, after inheritance, and where each entry came from.
// Faulty entries are kept, marked, so that rules can point at them.
#ifndef COMPILE_CONFIGS_FORMATIONS_H
#define COMPILE_CONFIGS_FORMATIONS_H

#include "base/diagnostic.h"
#include "compile/configs/classes.h"
#include "runtime/groups/formation_tables.h"

// The items of an entry. The game's own have a fifth in places, which is not read.
enum { ITEM_REFERENCE, ITEM_RIGHT, ITEM_AHEAD, ITEM_WATCH, FORMATION_ITEM_COUNT };

typedef enum {
    PLACING_SOUND,
    PLACING_UNEVALUATED,
    PLACING_NOT_AN_ARRAY,
    PLACING_TOO_SHORT,
    PLACING_NOT_A_NUMBER, // or out of range
    PLACING_FRACTIONAL_REFERENCE,
} PlacingState;

typedef struct {
    const CfgEntry *entry;
    PlacingState state;
    size_t faulty_item;
} Placing;

typedef struct {
    const Class *class;
    const Class *fixed, *pattern; // or NULL
    FormationTable table;
    const Placing *placings; // one for each entry of the table
    bool is_partial;         // a config that is not loaded may have more of it
    bool is_usable;
} FormationShape;

typedef struct {
    const FormationShape *shapes;
    size_t count;
    size_t usable_count;
} FormationModel;

// Sides that only a config underneath states are left out. With `has_everything`, all that could
// add to a shape is loaded. Reports only an exceeded limit.
FormationModel formations_read(ClassTree *tree, bool has_everything, Diagnostics *diagnostics);

#endif
