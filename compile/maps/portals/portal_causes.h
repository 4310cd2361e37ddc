// Finds out why a portal was dropped, by asking what would have to be different for it to survive.
#ifndef COMPILE_MAPS_PORTALS_PORTAL_CAUSES_H
#define COMPILE_MAPS_PORTALS_PORTAL_CAUSES_H

#include "compile/maps/portals/clusters.h"
#include "compile/maps/portals/portals.h"

typedef enum {
    TRIAL_AS_IT_IS,
    TRIAL_WITHOUT_AUTOMATIC,
    TRIAL_WITHOUT_TELEPORTERS,
    TRIAL_WITHOUT_JUMP_PADS,
    TRIAL_WITHOUT_WEAPON_JUMPS,
    TRIAL_WITHOUT_GRAPPLE,
    TRIAL_WITHOUT_ALL_FOUR,
    TRIAL_COUNT,
} PortalTrial;

// Start one with its first four fields. The portals of a map share it, and so their trials.
typedef struct {
    Arena *arena;
    const MapSpace *space;
    const AreaGraph *graph;
    const PortalVerdict *const *owners; // for each area, a portal that it belongs to, or NULL
    Clustering trials[TRIAL_COUNT];
    bool was_tried[TRIAL_COUNT];
    bool *is_closed;
} PortalCauses;

// Sets the verdict's fields from `cause` on.
void portal_find_cause(PortalCauses *causes, PortalVerdict *verdict, const AreaList *areas);

// Once all portals have been through that: for one without a cause, looks for a way round through
// those that have one.
void portal_pass_blame(PortalCauses *causes, PortalVerdict *verdict, const AreaList *areas);

#endif
