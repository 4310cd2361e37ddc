// Finds the soldiers near a point, for the patrols that other AI can trigger.
//
// A soldier stands on its slot of the formation, which faces the way that its leader walks. A
// bounding volume hierarchy has a leaf for each patrol that can trigger others, with a box that its
// soldiers cannot leave for some seconds. The boxes are fitted again after that time, and now and
// then the leaves are sorted again. A search skips the boxes that are too far, and ends with the
// first soldier that settles the answer.
//
// All of this is derived, and nothing is done before someone asks.
#ifndef RUNTIME_PATROLS_SOLDIERS_H
#define RUNTIME_PATROLS_SOLDIERS_H

#include "runtime/groups/formation.h"
#include "runtime/patrols/patrol.h"
#include "runtime/patrols/watches.h"

typedef struct {
    Patrol *patrol;
    double place[2]; // of its leader, when the leaves were sorted
    double extent;   // from its leader to the furthest soldier
    uint64_t life;   // the id that it had when that was measured
} SoldierLeaf;

// An empty one has its west beyond its east.
typedef struct {
    double west, south, east, north;
} SoldierBox;

// All zero, it has no soldiers.
typedef struct {
    VEC(SoldierLeaf) leaves;
    VEC(SoldierBox) boxes; // a binary tree: the root is 1, and the children of n are 2n and 2n + 1
    size_t first_leaf;     // a power of two: the box of leaf 0
    VEC(Vec2) slots;       // scratch
    int64_t fitted_until, sorted_until;
} SoldierTree;

// Takes the leaves from a roster, unless none of its patrols can be triggered by AI. Call it again
// before anything else once one of them is freed. False if memory ran out, and then it has none.
bool soldiers_enlist(SoldierTree *tree, Memory *memory, Patrol *const *patrols, size_t count);
void soldiers_free(SoldierTree *tree, Memory *memory);

// For a patrol that has spawned, died or gone, or has been put somewhere else.
void soldiers_update(SoldierTree *tree, Patrol *patrol, int64_t now);

// Lowers the distance `nearest` to that of soldiers who are not of `asker`, as far as it takes to
// tell whether any is within the trigger's outer circle, and any inside its inner one.
// `hint` is any leaf, which is tried first. It becomes the last one that was tried.
//
// Soldiers can appear anywhere at any time, so the sighting ends at once, unless a leader is inside
// the inner circle. Then it ends before he can have walked out or despawned, provided that he is
// not killed, moved or sent away.
Sighting soldiers_sight(SoldierTree *tree, const Patrol *asker, const Trigger *trigger,
                        double nearest, int64_t now, uint32_t *hint);

#endif
