// Which open cells touch, and which of them a player can be in.
#ifndef COMPILE_MAPS_AREAS_AREA_ROOMS_H
#define COMPILE_MAPS_AREAS_AREA_ROOMS_H

#include "base/os/workers.h"
#include "compile/maps/areas/area_cells.h"
#include "compile/maps/areas/area_leak.h"

typedef struct {
    const Cell *cell;
    const Contact *contacts; // all round it
    size_t contact_count;
    bool is_inside; // it is enclosed, and open to an entity if any enclosed room is
} Room;

typedef struct {
    const Cell *root;
    Room *items; // by the number of the cell
    size_t count;
    Leak leak; // from a spawn point or an item; other entities may be outside
} Rooms;

// False if memory ran out.
bool rooms_find(Arena *arena, Cell *root, const Level *level, const Workers *workers, Rooms *rooms);

static inline bool contact_is_open(const Contact *contact)
{
    return contact->beyond && !contact_is_solid(contact);
}

#endif
