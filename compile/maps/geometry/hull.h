// Convex solids that a box can be tested against: a brush, or a facet of a patch.
#ifndef COMPILE_MAPS_GEOMETRY_HULL_H
#define COMPILE_MAPS_GEOMETRY_HULL_H

#include "parser/map/level.h"

// Beyond its faces it has bevels: planes that only touch it, along the axes and at its edges. With
// those, moving each plane out by a box's reach gives exactly the places where that box meets it.
typedef struct {
    Box bounds;
    const Plane *planes; // the faces come first
    uint32_t plane_count, face_count;
} Hull;

typedef enum {
    HULL_VALID,
    HULL_FLAT,      // its planes enclose nothing
    HULL_OPEN,      // they leave a side open
    HULL_VOID_FACE, // the points of a face are on one line, and without it the brush is open
    HULL_TOO_MANY_SIDES,
    HULL_ENORMOUS,  // it reaches beyond 65535, where bspc cannot store a corner
    HULL_DUPLICATE, // only a MapSpace finds this
} HullFault;

// `offset` moves it. If memory runs out, the result is HULL_FLAT.
HullFault hull_of_brush(Arena *arena, const Brush *brush, Vec3 offset, Hull *hull);

// A flat convex polygon, as a solid without thickness. False if it has no area or is enormous.
bool hull_of_polygon(Arena *arena, const Vec3 *points, size_t count, Hull *hull);

// The plane that a box's origin is behind while any of the box is behind `plane`.
static inline Plane plane_expanded(Plane plane, Box box)
{
    return (Plane){plane.normal, plane.distance - box_lowest_along(box, plane.normal)};
}

// Whether `box` reaches more than `depth` into it. A negative depth allows for a gap.
bool hull_meets(const Hull *hull, Box box, double depth);

// How far along the way, from 0 to 1, `box` can go before it runs into the hull; 1 if it never
// does, or starts inside. Sets `normal` if it does.
double hull_sweep(const Hull *hull, Box box, Vec3 way, Vec3 *normal);

// Whether they have the same faces, to within what a map compiler changes.
bool hulls_are_alike(const Hull *a, const Hull *b);

bool hull_is_box(const Hull *hull);

// The plane midway between its two nearest opposite faces, and how far those are apart. Without
// opposite faces the thickness is taken from its bounds.
Plane hull_middle(const Hull *hull, double *thickness);

#endif
