// A curved patch as flat facets, about as coarse as the game's own for collisions.
#ifndef COMPILE_MAPS_GEOMETRY_PATCH_FACETS_H
#define COMPILE_MAPS_GEOMETRY_PATCH_FACETS_H

#include "parser/map/level.h"

// Gets a triangle, or a flat convex quadrilateral. It may have no area.
typedef void FacetVisitor(void *context, const Vec3 *points, size_t count);

void patch_visit_facets(const Patch *patch, Vec3 offset, FacetVisitor *visit, void *context);

#endif
