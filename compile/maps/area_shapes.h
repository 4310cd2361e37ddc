// The ground plans of a map's areas. They come from the node tree, since an optimised file has no
// faces. Like the areas, they hold a player's origin: 15 units off the walls and 24 above the
// floor.
#ifndef COMPILE_MAPS_AREA_SHAPES_H
#define COMPILE_MAPS_AREA_SHAPES_H

#include "compile/maps/geometry/winding.h"
#include "parser/map/aas.h"

// A polygon for each area, anticlockwise from above, with each corner as low as the area reaches
// there. It has no points for an area with none of the AREA_IS_ `flags`. NULL if memory ran out.
const Polygon *area_shapes_build(Arena *arena, const Aas *aas, uint32_t flags);

// The size of its shadow on level ground.
double area_shape_size(Polygon shape);

// Whether the point is straight above or below it.
bool area_shape_covers(Polygon shape, Vec3 point);

// A stretch of a shape's edge that cannot be walked over, because of a wall or a drop.
typedef struct {
    Vec3 from, to;
    bool is_ledge;
} ShapeEdge;

typedef VEC(ShapeEdge) ShapeEdgeList;

// Appends them, anticlockwise.
void area_shape_borders(Memory *memory, const Aas *aas, Polygon shape, ShapeEdgeList *borders);

#endif
