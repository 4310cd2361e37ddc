// The slots that the command line asks for, as `formation` prints and `plot` draws them.
#ifndef CLI_FORMATION_SLOTS_H
#define CLI_FORMATION_SLOTS_H

#include "cli/inputs.h"
#include "runtime/groups/vector.h"

extern const Option count_option, members_option, anchor_option, greedy_option;

#define SLOT_OPTIONS &count_option, &members_option, &anchor_option, &greedy_option

// Points are to the right and behind.
typedef struct {
    const char *name;
    size_t count;
    Vec2 *offsets;
    Vec2 *watches; // the way that each slot looks
    Vec2 anchor;
    Vec2 *members; // NULL if none were given, and then so is `assignment`
    uint32_t *assignment;
    double total_distance;
} FormationSlots;

// Each of `words` is name=value, or the path of a config or a bundle that has the pattern.
// `output` is a file that will be written, or NULL. Reports why, if the status is not STATUS_FINE.
ExitStatus formation_slots_find(const Arguments *arguments, const char *pattern, StringList words,
                                const char *output, FormationSlots *slots);

static inline Vec2 formation_target(const FormationSlots *slots, size_t member)
{
    return vec2_along(slots->anchor, slots->offsets[slots->assignment[member]], 1);
}

#endif
