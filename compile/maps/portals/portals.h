// Whether each clusterportal brush works, and why not.
#ifndef COMPILE_MAPS_PORTALS_PORTALS_H
#define COMPILE_MAPS_PORTALS_PORTALS_H

#include "compile/maps/area_graph.h"
#include "compile/maps/geometry/map_space.h"

typedef enum {
    PORTAL_VALID,
    PORTAL_NEEDS_AUTOMATIC, // it works, but only with a portal that bspc added at `at`

    PORTAL_HAS_NO_AREA,
    PORTAL_HAS_NO_REACHABILITY,
    PORTAL_IS_UNUSED, // only in our own files
    PORTAL_IS_HATCH,
    PORTAL_IS_ONE_SIDED,   // or its part at `at` is
    PORTAL_TOUCHES_PORTAL, // at `at`
    PORTAL_HAS_THIRD_CLUSTER,
    PORTAL_IS_BYPASSED_BY_REACHABILITY, // `reachability`, and `culprit` if that starts at a trigger
    PORTAL_IS_BYPASSED_BY_OPENING,      // at `at`
    PORTAL_IS_BYPASSED_BY_PORTAL,       // `culprit`, which was dropped too
    PORTAL_IS_UNEXPLAINED,
} PortalCause;

typedef struct {
    const Body *body; // the brush
    uint32_t area_count, portal_area_count;
    uint32_t clusters[3]; // the first of those that it joins
    uint32_t cluster_count;

    PortalCause cause;
    Vec3 at;
    const AasReachability *reach;
    const Body *culprit;
    bool has_one_cause; // without any reachability of that type, it would work
    const Vec3 *trail;  // the way round it
    size_t trail_length;

    // It works, but would not without the portals that bspc adds by itself.
    bool needs_automatic;
    // The verdict does not depend on how space was cut into areas. Only a prediction needs this.
    bool is_certain;
} PortalVerdict;

static inline bool portal_works(const PortalVerdict *verdict)
{
    return verdict->portal_area_count > 0;
}

// Whether `at` means anything.
static inline bool portal_cause_has_place(const PortalVerdict *verdict)
{
    return verdict->cause == PORTAL_TOUCHES_PORTAL || verdict->trail_length > 0;
}

typedef struct {
    const PortalVerdict *items; // in the order of the brushes
    size_t count;
} PortalVerdicts;

// Replaces the list with the areas that a clusterportal brush has made. One may be in it twice.
void portal_list_areas(Memory *memory, const Aas *aas, const Body *body, AreaList *areas);

// The areas say which portals survived; the causes are found by clustering them again.
PortalVerdicts portals_judge(Arena *arena, const MapSpace *space, const AreaGraph *graph);

#endif
