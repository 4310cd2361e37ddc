// From the open leaves of the BSP tree to the areas of an .aas, in three steps.
#ifndef COMPILE_MAPS_AREAS_LEAVES_H
#define COMPILE_MAPS_AREAS_LEAVES_H

#include "compile/maps/areas/area_build.h"
#include "compile/maps/areas/cells.h"

typedef struct {
    const Cell *cell;
    const Contact *contacts; // all round it
    size_t contact_count;
    bool is_inside; // it is enclosed, and open to an entity if any enclosed leaf is
} Leaf;

typedef struct {
    const Cell *root;
    Leaf *items; // by the number of the cell
    size_t count;
    Leak leak; // from a spawn point or an item; other entities may be outside
} Leaves;

// Finds which leaves touch, and which a player can be in. False if memory ran out.
bool leaves_find(Arena *arena, Cell *root, const Level *level, const Workers *workers,
                 Leaves *leaves);

static inline bool contact_is_open(const Contact *contact)
{
    return contact->beyond && !contact_is_solid(contact);
}

typedef struct {
    const uint32_t *areas; // for each leaf, from 1; 0 if it is not inside
    uint32_t area_count;   // with the dummy
} Merging;

// Joins leaves into areas, as far as those stay convex, have the same contents throughout and have
// no ledge. False if memory ran out.
bool leaves_merge(Arena *arena, const Leaves *leaves, Merging *merging);

// Fills in the areas, faces, edges, vertices, planes and nodes.
// As in a file, a face runs clockwise and one against a solid has its area in front. No two faces
// share an edge or a vertex. Nothing in `aas` points into the leaves. False if memory ran out.
bool areas_store(Arena *arena, const Solids *solids, const Leaves *leaves, Merging merging,
                 Aas *aas);

#endif
