// The shapes that groups stand in, and who takes which place in one. Part of libmuster-runtime,
// whose conventions hold here. docs/formations.md lists them.
#ifndef MUSTER_FORMATIONS_H
#define MUSTER_FORMATIONS_H

#include <muster/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

// Each number is from 0 to 1e9.
typedef struct muster_pattern {
    // One that muster_pattern_name gives, in any letter case: "line", "wedge", "circle" or "flock";
    // a shape of DayZ Expansion, such as "Expansion/Vee" or "Expansion/RANDOM"; or a side and shape
    // of the bundle's cfgFormations, such as "West/Diamond".
    const char *name;
    double spacing; // from side to side; 0 for 2 m. Expansion's shapes have their own
    double depth;   // between the rows of a wedge or of a bundle's shape; 0 for `spacing`
    double radius;  // of "circle"; 0 for 1.5 times `spacing`
    double scale;
    double looseness;         // how far along each axis a slot may stray while its group moves
    uint32_t reference_count; // unless 0, n slots are scaled by the root of reference_count / n
} muster_pattern;

// A "wedge" with a scale of 1. Every other field is 0.
MUSTER_API muster_pattern muster_pattern_default(void);

// The built-in names, then those of `bundle`, which may be NULL. NULL past the last.
MUSTER_API const char *muster_pattern_name(const muster_bundle *bundle, size_t index);

// The pattern that a patrol's settings give it, by muster_patrol's `index`. Its looseness is in
// metres. Start `*pattern` from muster_pattern_default. MUSTER_NOT_FOUND for no such patrol.
MUSTER_API muster_status muster_bundle_patrol_pattern(const muster_bundle *bundle, uint32_t index,
                                                      muster_pattern *pattern);

// Gives the offsets of up to 10,000 slots from the anchor, in metres: x to the right and y behind.
// A flock's are where its members start. `bundle` may be NULL. MUSTER_NOT_FOUND for an unknown
// name, and MUSTER_INVALID_ARGUMENT for "Expansion/RANDOM", which only a group can draw.
MUSTER_API muster_status muster_pattern_slots(const muster_bundle *bundle,
                                              const muster_pattern *pattern, size_t count,
                                              muster_vector *offsets);

typedef enum muster_assignment {
    MUSTER_ASSIGN_OPTIMAL, // the least distance in all; but greedy for more than 256 members
    MUSTER_ASSIGN_GREEDY,  // each member in turn takes the nearest slot that is free
} muster_assignment;

// Gives each of up to 10,000 members one of as many slots. `allocator` may be NULL.
MUSTER_API muster_status muster_assign_slots(const muster_vector *members,
                                             const muster_vector *slots, size_t count,
                                             muster_assignment method,
                                             const muster_allocator *allocator,
                                             uint32_t *slot_of_member);

#ifdef __cplusplus
}
#endif

#endif
