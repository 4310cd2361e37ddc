// Convex polygons in space.
#ifndef COMPILE_WINDING_H
#define COMPILE_WINDING_H

#include <stddef.h>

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
Box winding_bounds(const Winding *winding);

#endif
