// A pattern with its name looked up and its defaults filled in, and the slots that it gives.
#ifndef RUNTIME_GROUPS_FORMATION_H
#define RUNTIME_GROUPS_FORMATION_H

#include "base/random.h"
#include "runtime/groups/vector.h"
#include "runtime/tables.h"

typedef enum {
    FORMATION_LINE,
    FORMATION_WEDGE,
    FORMATION_CIRCLE,
    FORMATION_FLOCK,
    FORMATION_EXPANSION,
    FORMATION_TABLE,
} FormationKind;

typedef struct {
    FormationKind kind;
    const char *name;
    PatrolShape shape;           // of FORMATION_EXPANSION; never SHAPE_RANDOM
    const FormationTable *table; // of FORMATION_TABLE
    double metre;                // in the unit of these distances
    double spacing, depth, radius;
    double scale, looseness;
    uint32_t reference_count;
} Formation;

// `bundle` and `given` may be NULL, and so may `random` if the pattern is not to be drawn.
muster_status formation_resolve(const muster_bundle *bundle, const muster_pattern *given,
                                double metre, Random *random, Formation *pattern);

// In metres. Only the name is of use for SHAPE_RANDOM.
Formation formation_of_patrol(PatrolShape shape, double scale);

// Offsets are to the right of the anchor and behind it.
void formation_lay(const Formation *pattern, size_t count, Vec2 *offsets);

// The direction that a slot faces, as an offset of length 1.
Vec2 formation_watch(const Formation *pattern, size_t slot);

static inline size_t formation_leading_slot(const Formation *pattern, size_t count)
{
    return pattern->kind == FORMATION_LINE ? count / 2 : 0;
}

#endif
