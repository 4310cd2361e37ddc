// Works out from a map's brushes all that goes in its .aas.
#ifndef COMPILE_MAPS_AREAS_AREA_BUILD_H
#define COMPILE_MAPS_AREAS_AREA_BUILD_H

#include "base/os/workers.h"
#include "compile/maps/geometry/map_space.h"
#include "parser/map/aas.h"

// A path from an entity to the edge of the world that a player fits through.
typedef struct {
    const Entity *entity; // NULL if there is none
    const Vec3 *trail;
    size_t trail_length;
} Leak;

typedef enum {
    AREAS_NOT_BUILT, // nobody asked, or memory ran out
    AREAS_BUILT,
    AREAS_HAVE_NO_PLACE,
    AREAS_LEAK,
    AREAS_TOO_MANY_BODIES,
    AREAS_TOO_INTRICATE, // too many cells, areas or candidates for a portal
} AreasOutcome;

typedef struct {
    AreasOutcome outcome;
    const Aas *aas; // NULL unless they are built
    Leak leak;
} OwnAreas;

// Why there are none, fit to follow "the map ".
const char *areas_fault(AreasOutcome outcome);

typedef enum {
    AREAS_LIKE_BSPC,          // to predict its file, faults included
    AREAS_FOR_BOTS,           // for a file of our own
    AREAS_FOR_GRAPPLING_BOTS, // the same, with reachabilities for the grappling hook
} AreaStyle;

// The result does not depend on the workers.
OwnAreas areas_build(Arena *arena, const MapSpace *space, AreaStyle style, const Workers *workers);

typedef struct {
    size_t bodies, cells, areas;
} AreaLimits;

// The same with lower limits than those of base/limits.h, which only an enormous map reaches.
OwnAreas areas_build_within(Arena *arena, const MapSpace *space, AreaStyle style,
                            const Workers *workers, AreaLimits limits);

#endif
