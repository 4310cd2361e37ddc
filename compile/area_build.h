// Works out from a map's brushes all that bspc would put in its .aas.
#ifndef COMPILE_AREA_BUILD_H
#define COMPILE_AREA_BUILD_H

#include "compile/area_rooms.h"
#include "parser/map/aas.h"

typedef enum {
    AREAS_NOT_BUILT, // nobody asked, or memory ran out
    AREAS_BUILT,
    AREAS_HAVE_NO_PLACE, // no entity is anywhere that a player fits
    AREAS_LEAK,
    AREAS_TOO_MANY_BODIES,
    AREAS_TOO_INTRICATE, // too many cells, areas or candidates for a portal
} AreasOutcome;

typedef struct {
    AreasOutcome outcome;
    const Aas *aas; // NULL unless they are built
    Leak leak;
} OwnAreas;

// The result does not depend on the workers.
OwnAreas areas_build(Arena *arena, const MapSpace *space, const Workers *workers);

#endif
