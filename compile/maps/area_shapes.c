// A leaf of the tree is a convex cell, cut out by the planes above it. An area is one cell or
// several and is convex too, so its shape is the hull of the undersides of its cells.
#include "compile/maps/area_shapes.h"

#include <stdlib.h>

#include "compile/maps/area_graph.h"

#define TOLERANCE 0.01
#define GRID 8.0         // corners are rounded to this part of a unit, so that equal ones are equal
#define STEP 20.0        // a little more than a player walks up
#define PROBE_OFFSET 1.0 // beyond an edge
#define PROBE_SPACING 4.0

// Far beyond what bspc makes. They bound the work on a damaged tree, whose shapes come out too big.
enum { MOST_DEPTH = 1024, MOST_CELL_SIDES = 64, MOST_PROBES = 256 };

typedef struct {
    uint32_t area;
    Vec3 point;
} Corner;

typedef VEC(Corner) CornerList;

// One child of a node.
typedef struct {
    uint32_t node, side;
} Branch;

// What lies behind all its sides.
typedef struct {
    Plane sides[MOST_CELL_SIDES];
    size_t count;
} Cell;

static void bound_cell(const Aas *aas, const Branch *parents, Branch leaf, Box bounds, Cell *cell)
{
    cell->count = 0;
    for (int axis = 0; axis < 3; axis++) {
        cell->sides[cell->count++] = (Plane){vec3_on_axis(axis, 1), vec3_at(bounds.high, axis)};
        cell->sides[cell->count++] = (Plane){vec3_on_axis(axis, -1), -vec3_at(bounds.low, axis)};
    }
    Branch at = leaf;
    for (size_t depth = 0; at.node != 0 && depth < MOST_DEPTH; depth++, at = parents[at.node]) {
        const Plane plane = aas->planes[aas->nodes[at.node].plane];
        const Plane inward = at.side == 0 ? plane : plane_reversed(plane);
        const bool cuts = box_lowest_along(bounds, inward.normal) < inward.distance - TOLERANCE;
        if (cuts && cell->count < MOST_CELL_SIDES)
            cell->sides[cell->count++] = plane_reversed(inward);
    }
}

static Vec3 snapped(Vec3 point)
{
    return (Vec3){round(point.x * GRID) / GRID, round(point.y * GRID) / GRID, point.z};
}

static void add_underside(Memory *memory, const Cell *cell, uint32_t area, CornerList *corners)
{
    for (size_t i = 0; i < cell->count; i++) {
        if (cell->sides[i].normal.z >= 0) continue;
        Winding face;
        winding_of_plane(&face, cell->sides[i]);
        for (size_t j = 0; j < cell->count && face.count > 0; j++) {
            if (j != i) winding_clip(&face, cell->sides[j], TOLERANCE);
        }
        for (size_t j = 0; j < face.count; j++)
            VEC_PUSH(memory, corners, (Corner){area, snapped(face.points[j])});
    }
}

static void collect_corners(Memory *memory, const Aas *aas, uint32_t flags, CornerList *corners)
{
    Branch *parents = memory_zeroed(memory, aas->node_count, sizeof *parents);
    if (!parents) return;
    for (uint32_t node = 1; node < aas->node_count; node++) {
        for (uint32_t side = 0; side < 2; side++) {
            const int32_t child = aas->nodes[node].children[side];
            if (child > 0) parents[child] = (Branch){node, side};
        }
    }
    for (uint32_t node = 1; node < aas->node_count; node++) {
        for (uint32_t side = 0; side < 2; side++) {
            const int32_t child = aas->nodes[node].children[side];
            if (child >= 0 || !(aas->areas[-child].flags & flags)) continue;
            Cell cell;
            bound_cell(aas, parents, (Branch){node, side}, aas->areas[-child].bounds, &cell);
            add_underside(memory, &cell, (uint32_t)-child, corners);
        }
    }
    memory_free(memory, parents);
}

static int compare_corners(const void *left, const void *right)
{
    const Corner *a = left;
    const Corner *b = right;
    if (a->area != b->area) return a->area < b->area ? -1 : 1;
    for (int axis = 0; axis < 3; axis++) {
        const double difference = vec3_at(a->point, axis) - vec3_at(b->point, axis);
        if (difference != 0) return difference < 0 ? -1 : 1;
    }
    return 0;
}

// Sorts them, and keeps the lowest of those that are above each other.
static void sort_corners(CornerList *corners)
{
    if (corners->count == 0) return;
    qsort(corners->items, corners->count, sizeof *corners->items, compare_corners);
    size_t kept = 1;
    for (size_t i = 1; i < corners->count; i++) {
        const Corner last = corners->items[kept - 1];
        const Corner next = corners->items[i];
        if (next.area != last.area || next.point.x != last.point.x || next.point.y != last.point.y)
            corners->items[kept++] = next;
    }
    corners->count = kept;
}

// Twice the triangle's size from above; positive if it is anticlockwise.
static double turn(Vec3 a, Vec3 b, Vec3 c)
{
    return vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a)).z;
}

// Goes along the sorted corners for the southern half of the hull, and back for the northern.
static Polygon hull_of(Arena *arena, const Corner *corners, size_t count)
{
    Vec3 *hull = ARENA_ARRAY(arena, Vec3, 2 * count);
    if (!hull) return (Polygon){0};
    size_t length = 0;
    for (int half = 0; half < 2; half++) {
        const size_t first = length;
        for (size_t i = 0; i < count; i++) {
            const Vec3 next = corners[half == 0 ? i : count - 1 - i].point;
            while (length >= first + 2 && turn(hull[length - 2], hull[length - 1], next) <= 0)
                length--;
            hull[length++] = next;
        }
        length--; // the other half starts with it
    }
    return (Polygon){hull, length >= 3 ? length : 0};
}

const Polygon *area_shapes_build(Arena *arena, const Aas *aas, uint32_t flags)
{
    Polygon *shapes = ARENA_ARRAY(arena, Polygon, aas->area_count);
    if (!shapes) return NULL;
    CornerList corners = {0};
    collect_corners(arena->memory, aas, flags, &corners);
    sort_corners(&corners);
    for (size_t first = 0, end = 0; first < corners.count; first = end) {
        const uint32_t area = corners.items[first].area;
        while (end < corners.count && corners.items[end].area == area) end++;
        shapes[area] = hull_of(arena, corners.items + first, end - first);
    }
    VEC_FREE(arena->memory, &corners);
    return arena->memory->exhausted ? NULL : shapes;
}

double area_shape_size(Polygon shape)
{
    double twice = 0;
    for (size_t i = 2; i < shape.count; i++)
        twice += turn(shape.points[0], shape.points[i - 1], shape.points[i]);
    return twice / 2;
}

bool area_shape_covers(Polygon shape, Vec3 point)
{
    for (size_t i = 0; i < shape.count; i++) {
        if (turn(shape.points[i], shape.points[(i + 1) % shape.count], point) < 0) return false;
    }
    return shape.count > 0;
}

// Walls and ledges

typedef enum { BEYOND_FLOOR, BEYOND_WALL, BEYOND_DROP } Beyond;

static bool is_open(const Aas *aas, Vec3 point, double rise)
{
    point.z += rise;
    return area_at(aas, point) != 0;
}

static Beyond probe(const Aas *aas, Vec3 point)
{
    if (!is_open(aas, point, 1) && !is_open(aas, point, STEP)) return BEYOND_WALL;
    return is_open(aas, point, -STEP) ? BEYOND_DROP : BEYOND_FLOOR;
}

static void add_rims_of_edge(Memory *memory, const Aas *aas, Vec3 from, Vec3 to,
                             ShapeEdgeList *borders)
{
    const Vec3 outward = {to.y - from.y, from.x - to.x, 0};
    const Vec3 offset = vec3_scale(vec3_unit(outward), PROBE_OFFSET);
    const size_t probes = (size_t)fmin(ceil(vec3_length(outward) / PROBE_SPACING), MOST_PROBES);
    Beyond last = BEYOND_FLOOR;
    for (size_t i = 0; i < probes; i++) {
        const Vec3 start = vec3_between(from, to, (double)i / (double)probes);
        const Vec3 end = vec3_between(from, to, (double)(i + 1) / (double)probes);
        const Beyond beyond = probe(aas, vec3_add(vec3_between(start, end, 0.5), offset));
        if (beyond != BEYOND_FLOOR && beyond == last) {
            borders->items[borders->count - 1].to = end;
        } else if (beyond != BEYOND_FLOOR) {
            if (!VEC_PUSH(memory, borders,
                          (ShapeEdge){.from = start, .to = end, .is_ledge = beyond == BEYOND_DROP}))
                return;
        }
        last = beyond;
    }
}

void area_shape_borders(Memory *memory, const Aas *aas, Polygon shape, ShapeEdgeList *borders)
{
    for (size_t i = 0; i < shape.count; i++)
        add_rims_of_edge(memory, aas, shape.points[i], shape.points[(i + 1) % shape.count],
                         borders);
}
