// The floors of a map's areas: their outlines, and which are near a place.
#ifndef COMPILE_MAPS_REACHABILITIES_FLOORS_H
#define COMPILE_MAPS_REACHABILITIES_FLOORS_H

#include "base/os/workers.h"
#include "compile/maps/geometry/winding.h"
#include "compile/maps/reachabilities/trace.h"

void face_winding(const Aas *aas, const AasFace *face, Winding *winding);

// From a point at the area's border, `distance` along `direction`, or half-way through the area if
// that is less. The point is then lifted clear of the floor.
Vec3 area_step_inside(const Aas *aas, uint32_t area, Vec3 point, Vec3 direction, double distance);

// An edge of a face that is not vertical. From above, the face is on its left.
typedef struct {
    Vec3 from, to;
    Vec3 outwards;  // level, and of length 1
    double length;  // from above
    int32_t number; // as in the edge index
} FloorEdge;

typedef VEC(FloorEdge) FloorEdges;

void face_edges(Memory *memory, const Aas *aas, const AasFace *face, FloorEdges *edges);

// The point of the edge that is nearest from above.
static inline Vec3 edge_nearest(const FloorEdge *edge, Vec3 point)
{
    const double along =
        (point.y - edge->from.y) * edge->outwards.x - (point.x - edge->from.x) * edge->outwards.y;
    if (along <= 0) return edge->from;
    return along >= edge->length ? edge->to
                                 : vec3_between(edge->from, edge->to, along / edge->length);
}

// Where two edges run along each other, seen from above, with their faces on opposite sides.
typedef struct {
    Vec3 at;     // on the first, where the two are nearest in height
    double rise; // to the second
    double length;
    Vec3 ends[2]; // on the first
    double end_rises[2];
} EdgeOverlap;

bool edges_overlap(const FloorEdge *near, const FloorEdge *far, EdgeOverlap *overlap);

// Whether there is open space with no safe floor near below, one `heading` on from the point.
bool is_ledge(const Aas *aas, Vec3 point, Vec3 heading);

typedef struct {
    const FloorEdge *edges; // NULL if the area has no floor
    uint32_t edge_count;
    bool has_ledge;
    Box bounds;
    Vec3 centre; // of its largest face
} Floor;

// Squares, each with a list of the floors that reach into it, seen from above.
typedef struct {
    const Floor *floors;
    Vec3 corner;
    double square;
    uint32_t columns, rows;
    const uint32_t *first, *listed;
} FloorGrid;

// Replaces `found` with the areas whose floors' bounds meet the box.
void floors_meeting(Memory *memory, const FloorGrid *grid, Box box, AreaList *found);

typedef struct {
    const Floor *of; // each area
    FloorGrid all, with_ledges;
} Floors;

// False if memory ran out.
bool floors_survey(Arena *arena, const Aas *aas, const Workers *workers, Floors *floors);

#endif
