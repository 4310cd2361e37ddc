// The mapping guide's rules for the shape of a clusterportal, and the places where one would fit.
#ifndef COMPILE_MAPS_PORTALS_PASSAGES_H
#define COMPILE_MAPS_PORTALS_PASSAGES_H

#include "compile/maps/area_graph.h"
#include "compile/maps/geometry/map_space.h"

#define PORTAL_THICKNESS 16.0

// Whether one of the box's two large faces is blocked, at `*at`, where the other is open.
bool portal_faces_differ(const MapSpace *space, Box box, int thin_axis, Vec3 *at);

// Whether there is nothing solid, no clip and no other portal beside a thin face, at `*at`.
bool portal_frame_has_gap(const MapSpace *space, Box box, int thin_axis, Vec3 *at);

// An upright box on whole units that no player can pass by.
typedef struct {
    Box box;
    int thin_axis;
    bool is_plain; // it keeps both of those rules
} Passage;

typedef VEC(Passage) PassageList;

// Appends passages in the clusters that have over `largest` areas, the plainest and narrowest
// first. None is so near another, or a portal of the map, that there is no cluster between them.
// The areas must have their faces.
void passages_find(Memory *memory, const MapSpace *space, const Aas *aas, uint32_t largest,
                   PassageList *passages);

#endif
