// The slots of a formation, and which member takes each. Points are to the right and behind.
#ifndef ANALYSIS_FORMATION_H
#define ANALYSIS_FORMATION_H

#include "analysis/refusal.h"
#include "analysis/values.h"
#include "compile/configs/formations.h"
#include "runtime/groups/vector.h"

typedef struct {
    const char *pattern;
    Bindings parameters; // such as spacing
    size_t count;        // at most LIMIT_GROUP_MEMBERS
    const Vec2 *members; // where each stands; NULL for the slots alone
    Vec2 anchor;
    muster_assignment method;
} FormationQuery;

// It points into the arena and the query, and not into the bundle.
typedef struct {
    const char *name;
    size_t count;
    Vec2 *offsets;
    Vec2 *watches; // the way that each slot looks
    Vec2 anchor;
    const Vec2 *members; // NULL if none were given, and then so is `assignment`
    uint32_t *assignment;
    double total_distance;
} FormationSlots;

// A bundle leaves out the faulty shapes of its configs. This refuses the name of one, and says why.
bool formation_is_usable(const FormationModel *model, const char *pattern, Refusal *refusal);

// Without a bundle, only the built-in patterns are known.
bool formation_slots_find(Arena *arena, const muster_bundle *bundle, const FormationQuery *query,
                          FormationSlots *slots, Refusal *refusal);

static inline Vec2 formation_slot_place(const FormationSlots *slots, size_t slot)
{
    return vec2_along(slots->anchor, slots->offsets[slot], 1);
}

static inline Vec2 formation_target(const FormationSlots *slots, size_t member)
{
    return formation_slot_place(slots, slots->assignment[member]);
}

#endif
