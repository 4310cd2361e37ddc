// One Quake 3 map with all that is worked out from its files.
#ifndef COMPILE_MAPS_MAP_MODEL_H
#define COMPILE_MAPS_MAP_MODEL_H

#include "compile/maps/areas/area_build.h"
#include "compile/maps/portals/portals.h"

// The files that make one Quake 3 map, paired by name. Any of the three may be NULL, but not all.
typedef struct {
    Str name;
    const Level *source;   // the .map, with the contents that its shaders give
    const Level *compiled; // the .bsp
    const Aas *aas;
    Str aas_place;
    bool has_damaged_aas; // there is one, and it has been reported
    const Level *twin;    // a simplified twin of the .bsp, for its geometry; or NULL
} MapFiles;

typedef struct {
    MapFiles files;
    const MapSpace *source, *compiled; // of the .map and the .bsp; either may be NULL
    const Entity *const *twins;        // with both: for each entity of the .bsp, the .map's or NULL

    const char *twin_difference; // why `files.twin` does not fit, and there are no areas; or NULL

    bool is_stale; // the .aas was made for another .bsp

    // What bots go by: the .aas if it is known to fit, and otherwise our own areas. NULL if those
    // cannot be built, and then `own` says why.
    const Aas *areas;
    AreaGraph graph;
    OwnAreas own;
    AreaStyle style; // of those

    // The space that the areas describe or were to describe, and its portals. NULL and none for an
    // .aas alone.
    const MapSpace *judged;
    PortalVerdicts portals;
    PortalVerdicts aas_portals; // the same portals by an .aas that fits, if it was not used
} MapModel;

typedef struct {
    bool builds_areas; // even if the .aas fits
    AreaStyle style;
    Workers workers;
} MapOptions;

// NULL if memory ran out.
const MapModel *map_model_build(Arena *arena, const MapFiles *files, const MapOptions *options);

// Whether the areas are built for an .aas of our own. What follows from them is then a fact.
static inline bool map_is_for_writing(const MapModel *model)
{
    return model->style != AREAS_LIKE_BSPC;
}

// Whether bots go by a file of our own, which is being written or has been read.
static inline bool map_is_by_muster(const MapModel *model)
{
    return map_is_for_writing(model) || (model->areas && model->areas->is_by_muster);
}

// For a message about what became of a portal.
static inline const char *map_areas_maker(const MapModel *model)
{
    return map_is_by_muster(model) ? "muster" : "bspc";
}

static inline bool map_is_predicted(const MapModel *model)
{
    return model->own.outcome != AREAS_NOT_BUILT && !map_is_for_writing(model);
}

// What the .aas says of the same portal, if `verdict` is a prediction and that differs; or NULL.
const PortalVerdict *map_contrary_verdict(const MapModel *model, const PortalVerdict *verdict);

// The verdict on a clusterportal brush of either space, or NULL.
const PortalVerdict *map_portal_verdict(const MapModel *model, const MapSpace *space,
                                        const Body *body);

#endif
