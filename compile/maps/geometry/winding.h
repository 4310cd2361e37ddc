// Convex polygons in space.
#ifndef COMPILE_MAPS_GEOMETRY_WINDING_H
#define COMPILE_MAPS_GEOMETRY_WINDING_H

#include "base/arena.h"
#include "base/geometry.h"

enum { WINDING_MOST_POINTS = 96 };

// How far a winding that stands for a whole plane reaches from the origin.
#define WINDING_REACH 1048576.0

// Anticlockwise, seen from the front. Empty with fewer than three points.
typedef struct {
    size_t count;
    Vec3 points[WINDING_MOST_POINTS];
} Winding;

void winding_of_plane(Winding *winding, Plane plane);

// Keeps what lies behind the plane or within `tolerance` of it. A corner that there is no room for
// is cut off. Returns whether anything is left.
bool winding_clip(Winding *winding, Plane plane, double tolerance);

double winding_area(const Winding *winding);

// A winding whose points are kept elsewhere.
typedef struct {
    const Vec3 *points;
    size_t count;
} Polygon;

static inline Polygon winding_view(const Winding *winding)
{
    return (Polygon){winding->points, winding->count};
}

// Without points if memory ran out.
Polygon polygon_copy(Arena *arena, Polygon polygon);

// Which sides of a plane something is on. Bit 0 is the front, and bit 1 the back.
typedef enum { SIDE_ON, SIDE_FRONT, SIDE_BACK, SIDE_CROSS } PlaneSides;

// A point within `tolerance` of the plane is on it.
static inline PlaneSides polygon_sides(Polygon polygon, Plane plane, double tolerance)
{
    unsigned sides = SIDE_ON;
    for (size_t i = 0; i < polygon.count; i++) {
        const double offset = plane_offset(plane, polygon.points[i]);
        sides |= (offset > tolerance ? SIDE_FRONT : 0U) | (offset < -tolerance ? SIDE_BACK : 0U);
    }
    return (PlaneSides)sides;
}

// The parts in front and behind of a polygon that lies across the plane. It must not be either.
void polygon_split(Polygon polygon, Plane plane, double tolerance, Winding parts[2]);

double polygon_area(Polygon polygon);
Box polygon_bounds(Polygon polygon);
Vec3 polygon_centre(Polygon polygon); // the mean of its corners

// The convex hull of points that lie in a plane with that normal, in any order. False
// if that has no area or too many corners.
bool winding_convex_hull(Winding *winding, Vec3 normal, Polygon cloud);

#endif
