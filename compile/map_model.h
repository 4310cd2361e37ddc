// One Quake 3 map with all that is worked out from its files.
#ifndef COMPILE_MAP_MODEL_H
#define COMPILE_MAP_MODEL_H

#include "compile/map_files.h"
#include "compile/portals.h"

typedef struct {
    MapFiles files;
    const MapSpace *source, *compiled; // of the .map and the .bsp; either may be NULL
    const Entity *const *twins;        // with both: for each entity of the .bsp, the .map's or NULL

    const Aas *areas; // what bots go by; NULL if the map has none
    bool is_stale;    // they were made for another .bsp
    AreaGraph graph;  // of the areas

    // The space that the areas describe, and its portals. NULL and none if either is missing, or
    // the areas are stale.
    const MapSpace *judged;
    PortalVerdicts portals;
} MapModel;

// NULL if memory ran out.
const MapModel *map_model_build(Arena *arena, const MapFiles *files);

// The verdict on a clusterportal brush of either space, or NULL.
const PortalVerdict *map_portal_verdict(const MapModel *model, const MapSpace *space,
                                        const Body *body);

#endif
