// Areas in groups that only ever join, and the search for groups with few ties between them.
#ifndef COMPILE_MAPS_PORTALS_GROUPS_H
#define COMPILE_MAPS_PORTALS_GROUPS_H

#include <stdint.h>

#include "base/arena.h"

// A union-find forest. A group goes by the number of its root.
typedef struct {
    uint32_t *parents;
    uint32_t *sizes; // at a root
    uint32_t count;
} Groups;

// Each area is a group of size 1. False if memory ran out.
bool groups_start(Arena *arena, uint32_t count, Groups *groups);

// Both must have the same count.
void groups_copy(const Groups *to, const Groups *from);

uint32_t group_of(const Groups *groups, uint32_t area);

// Returns the root, which is that of the larger group.
uint32_t groups_join(const Groups *groups, uint32_t a, uint32_t b);

// A reason for two areas to be in one group.
typedef struct {
    uint32_t ends[2];
    uint32_t weight;
} Tie;

typedef VEC(Tie) TieList;

typedef struct {
    uint32_t largest;
    // Groups join even past `largest` if one has fewer areas than this for each unit of the weight
    // between them.
    uint32_t least_gain;
} Growth;

// Joins tied groups for as long as any may be joined.
void groups_grow(Memory *memory, const Groups *groups, const TieList *ties, Growth growth);

#endif
