// The ground plans of a map's areas. They come from the node tree, since an optimised file has no
// faces. Like the areas, they hold a player's origin: 15 units off the walls and 24 above the
// floor.
#ifndef COMPILE_MAPS_AREA_SHAPES_H
#define COMPILE_MAPS_AREA_SHAPES_H

#include "parser/map/aas.h"

// A convex polygon, anticlockwise from above. Each corner is as low as the area reaches there.
typedef struct {
    const Vec3 *corners;
    size_t count; // 0, or at least 3
} AreaShape;

// One for each area; empty for those with none of the AREA_IS_ `flags`. NULL if memory ran out.
const AreaShape *area_shapes_build(Arena *arena, const Aas *aas, uint32_t flags);

// The size of its shadow on level ground.
double area_shape_size(AreaShape shape);

// Whether the point is straight above or below it.
bool area_shape_covers(AreaShape shape, Vec3 point);

// The mean of its corners, of which it must have some.
Vec3 area_shape_centre(AreaShape shape);

// A stretch of a shape's edge that cannot be walked over, because of a wall or a drop.
typedef struct {
    Vec3 from, to;
    bool is_ledge;
} Rim;

typedef VEC(Rim) RimList;

// Appends them, anticlockwise.
void area_shape_rims(Memory *memory, const Aas *aas, AreaShape shape, RimList *rims);

#endif
