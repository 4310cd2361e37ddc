// Pushes apart bodies that are too close, in time that is in step with their number.
#ifndef RUNTIME_GROUPS_SEPARATION_H
#define RUNTIME_GROUPS_SEPARATION_H

#include "base/geometry.h"
#include "base/vec.h"
#include "runtime/groups/vector.h"

typedef struct {
    Vec3 at;
    Vec2 *push; // for the result; NULL if it only stands in the way
} Jostler;

typedef struct {
    Vec3 at;
    uint32_t cell;
    uint32_t index; // as it was added
    Vec2 push;
} SortedJostler;

typedef struct {
    VEC(Jostler) added;
    VEC(SortedJostler) sorted;
    VEC(uint32_t) cells;  // of those added
    VEC(uint32_t) starts; // of each cell, in `sorted`
} Separation;

// Makes room for `count` bodies in all, and empties it. False if memory ran out.
bool separation_reserve(Separation *separation, Memory *memory, size_t count);
void separation_free(Separation *separation, Memory *memory);

static inline void separation_add(Separation *separation, Vec3 at, Vec2 *push)
{
    separation->added.items[separation->added.count++] = (Jostler){at, push};
}

// Each neighbour pushes by 1 from the same spot, falling to 0 at `range`. The sum is level and at
// most 1 long. Leaves it empty, and returns whether any result is other than zero.
bool separation_run(Separation *separation, double range);

#endif
