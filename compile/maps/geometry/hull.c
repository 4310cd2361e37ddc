// A brush's faces are found by clipping a huge winding on each of its planes against all the
// others. Bevel planes are then added: the six of its bounds, and for each slanted edge those that
// are parallel to the edge and to an axis. A box is tested against the hull by expanding each
// plane, so that the box becomes a point.
#include "compile/maps/geometry/hull.h"

#include "base/limits.h"
#include "compile/maps/geometry/winding.h"

#define ON_PLANE 0.005
#define LEAST_AREA 0.01
#define LEAST_THICKNESS 0.02
#define FARTHEST_CORNER 65535.0
#define ALIKE_GAP 0.5
#define ALIKE_COSINE 0.9999
#define PARALLEL 0.999999 // the cosine from which two planes count as one

typedef struct {
    Arena *arena;
    VEC(Plane) planes;
    VEC(Vec3) edges; // both ends of each
    Box bounds;
} Builder;

static bool is_axial(Vec3 normal)
{
    return fabs(normal.x) >= PARALLEL || fabs(normal.y) >= PARALLEL || fabs(normal.z) >= PARALLEL;
}

static bool is_within(Box box, double reach)
{
    const Box world = box_grown((Box){0}, reach);
    return box_holds(world, box.low) && box_holds(world, box.high);
}

static bool add_plane(Builder *b, Plane plane)
{
    for (size_t i = 0; i < b->planes.count; i++) {
        if (vec3_dot(b->planes.items[i].normal, plane.normal) >= PARALLEL) return false;
    }
    return VEC_PUSH(b->arena->memory, &b->planes, plane);
}

static void add_edges(Builder *b, const Vec3 *points, size_t count)
{
    for (size_t i = 0; i < count && VEC_RESERVE(b->arena->memory, &b->edges, 2); i++) {
        b->edges.items[b->edges.count++] = points[i];
        b->edges.items[b->edges.count++] = points[(i + 1) % count];
        b->bounds = box_including(b->bounds, points[i]);
    }
}

static void add_bevel_if_outside(Builder *b, Plane plane)
{
    for (size_t i = 0; i < b->edges.count; i += 2) {
        if (plane_offset(plane, b->edges.items[i]) > 10 * ON_PLANE) return;
    }
    add_plane(b, plane);
}

static void add_bevels(Builder *b)
{
    for (int axis = 0; axis < 3; axis++) {
        add_plane(b, (Plane){vec3_on_axis(axis, 1), vec3_at(b->bounds.high, axis)});
        add_plane(b, (Plane){vec3_on_axis(axis, -1), -vec3_at(b->bounds.low, axis)});
    }
    for (size_t i = 0; i < b->edges.count; i += 2) {
        const Vec3 from = b->edges.items[i];
        const Vec3 edge = vec3_subtract(b->edges.items[i + 1], from);
        if (vec3_length(edge) < 0.5 || is_axial(vec3_unit(edge))) continue;
        for (int axis = 0; axis < 3; axis++) {
            const Vec3 normal = vec3_unit(vec3_cross(edge, vec3_on_axis(axis, 1)));
            if (is_axial(normal)) continue;
            const Plane plane = {normal, vec3_dot(normal, from)};
            add_bevel_if_outside(b, plane);
            add_bevel_if_outside(b, plane_reversed(plane));
        }
    }
}

static bool finish(Builder *b, bool is_valid, Hull *hull)
{
    *hull = (Hull){.bounds = b->bounds, .face_count = (uint32_t)b->planes.count};
    if (is_valid) add_bevels(b);
    if (is_valid)
        hull->planes = arena_copy(b->arena, b->planes.items, b->planes.count, sizeof(Plane));
    hull->plane_count = (uint32_t)b->planes.count;
    VEC_FREE(b->arena->memory, &b->planes);
    VEC_FREE(b->arena->memory, &b->edges);
    return hull->planes != NULL;
}

// Brushes

static Plane side_plane(const Brush *brush, size_t side, Vec3 offset)
{
    const Plane plane = brush->sides[side].plane;
    return (Plane){plane.normal, plane.distance + vec3_dot(plane.normal, offset)};
}

static bool is_void(Plane plane)
{
    return vec3_dot(plane.normal, plane.normal) < 0.5;
}

static void add_face(Builder *b, const Brush *brush, size_t side, Vec3 offset)
{
    Winding winding;
    winding_of_plane(&winding, side_plane(brush, side, offset));
    for (size_t i = 0; i < brush->side_count; i++) {
        const Plane other = side_plane(brush, i, offset);
        if (i != side && !is_void(other) && !winding_clip(&winding, other, ON_PLANE)) return;
    }
    if (winding_area(&winding) >= LEAST_AREA && add_plane(b, side_plane(brush, side, offset)))
        add_edges(b, winding.points, winding.count);
}

// The windings of so distant a face cannot tell whether the brush is closed.
static bool has_distant_face(const Builder *b)
{
    for (size_t i = 0; i < b->planes.count; i++) {
        if (fabs(b->planes.items[i].distance) > WINDING_REACH / 4) return true;
    }
    return false;
}

static HullFault fault_of(const Builder *b, bool has_void_face)
{
    if (b->planes.count > 0 && !is_within(b->bounds, WINDING_REACH / 2) && !has_distant_face(b))
        return has_void_face ? HULL_VOID_FACE : HULL_OPEN;
    if (b->planes.count > 0 && !is_within(b->bounds, FARTHEST_CORNER)) return HULL_ENORMOUS;
    if (b->planes.count < 4) return HULL_FLAT;
    double thickness = 0;
    hull_middle(&(Hull){.bounds = b->bounds,
                        .planes = b->planes.items,
                        .face_count = (uint32_t)b->planes.count},
                &thickness);
    return thickness < LEAST_THICKNESS ? HULL_FLAT : HULL_VALID;
}

HullFault hull_of_brush(Arena *arena, const Brush *brush, Vec3 offset, Hull *hull)
{
    if (brush->side_count > LIMIT_BRUSH_SIDES) return HULL_TOO_MANY_SIDES;
    Builder b = {.arena = arena, .bounds = EMPTY_BOX};
    bool has_void_face = false;
    for (size_t i = 0; i < brush->side_count; i++) {
        has_void_face |= is_void(brush->sides[i].plane);
        if (!is_void(brush->sides[i].plane)) add_face(&b, brush, i, offset);
    }
    const HullFault fault = fault_of(&b, has_void_face);
    return finish(&b, fault == HULL_VALID, hull) || fault != HULL_VALID ? fault : HULL_FLAT;
}

bool hull_of_polygon(Arena *arena, const Vec3 *points, size_t count, Hull *hull)
{
    Vec3 twice_area = {0};
    for (size_t i = 2; i < count; i++) {
        twice_area = vec3_add(twice_area, vec3_cross(vec3_subtract(points[i - 1], points[0]),
                                                     vec3_subtract(points[i], points[0])));
    }
    if (vec3_length(twice_area) < 1 ||
        !is_within(polygon_bounds((Polygon){points, count}), FARTHEST_CORNER))
        return false;
    const Vec3 normal = vec3_unit(twice_area);
    const Plane face = {normal, vec3_dot(normal, points[0])};
    Builder b = {.arena = arena, .bounds = EMPTY_BOX};
    add_plane(&b, face);
    add_plane(&b, plane_reversed(face));
    for (size_t i = 0; i < count; i++) {
        const Vec3 edge = vec3_subtract(points[(i + 1) % count], points[i]);
        const Vec3 outwards = vec3_unit(vec3_cross(edge, normal));
        if (vec3_length(edge) > ON_PLANE)
            add_plane(&b, (Plane){outwards, vec3_dot(outwards, points[i])});
    }
    add_edges(&b, points, count);
    return finish(&b, true, hull);
}

// Questions

bool hull_meets(const Hull *hull, Box box, double depth)
{
    for (size_t i = 0; i < hull->plane_count; i++) {
        const Plane plane = hull->planes[i];
        if (box_lowest_along(box, plane.normal) - plane.distance >= -depth) return false;
    }
    return true;
}

double hull_sweep(const Hull *hull, Box box, Vec3 way, Vec3 *normal)
{
    double enters = -1;
    double leaves = 1;
    Vec3 entered = {0};
    for (size_t i = 0; i < hull->plane_count; i++) {
        const Plane plane = hull->planes[i];
        const double gap = box_lowest_along(box, plane.normal) - plane.distance;
        const double approach = -vec3_dot(plane.normal, way);
        if (gap >= -ON_PLANE && gap - approach >= -ON_PLANE) return 1;
        if (gap >= -ON_PLANE && fmax(gap, 0) / approach > enters) {
            enters = fmax(gap, 0) / approach;
            entered = plane.normal;
        } else if (gap < 0 && gap - approach > 0) {
            leaves = fmin(leaves, gap / approach);
        }
    }
    if (enters < 0 || enters > leaves) return 1;
    *normal = entered;
    return enters;
}

static bool has_plane_like(const Hull *hull, Plane plane)
{
    const Vec3 near = box_centre(hull->bounds);
    for (size_t i = 0; i < hull->plane_count; i++) {
        if (vec3_dot(hull->planes[i].normal, plane.normal) > ALIKE_COSINE &&
            fabs(plane_offset(hull->planes[i], near) - plane_offset(plane, near)) < ALIKE_GAP)
            return true;
    }
    return false;
}

static bool has_faces_of(const Hull *hull, const Hull *other)
{
    for (size_t i = 0; i < other->face_count; i++) {
        if (!has_plane_like(hull, other->planes[i])) return false;
    }
    return true;
}

bool hulls_are_alike(const Hull *a, const Hull *b)
{
    return vec3_distance(a->bounds.low, b->bounds.low) < ALIKE_GAP &&
           vec3_distance(a->bounds.high, b->bounds.high) < ALIKE_GAP && has_faces_of(a, b) &&
           has_faces_of(b, a);
}

bool hull_is_box(const Hull *hull)
{
    for (size_t i = 0; i < hull->face_count; i++) {
        if (!is_axial(hull->planes[i].normal)) return false;
    }
    return true;
}

Plane hull_middle(const Hull *hull, double *thickness)
{
    const Vec3 size = vec3_subtract(hull->bounds.high, hull->bounds.low);
    const int axis = size.x <= size.y && size.x <= size.z ? 0 : (size.y <= size.z ? 1 : 2);
    Plane middle = {vec3_on_axis(axis, 1), vec3_at(box_centre(hull->bounds), axis)};
    *thickness = vec3_at(size, axis);
    for (size_t i = 0; i < hull->face_count; i++) {
        for (size_t j = 0; j < i; j++) {
            const Plane a = hull->planes[i];
            const Plane b = hull->planes[j];
            const double width = a.distance + b.distance;
            if (vec3_dot(a.normal, b.normal) > -PARALLEL || is_axial(a.normal) ||
                width >= *thickness)
                continue;
            *thickness = width;
            middle = (Plane){a.normal, a.distance - width / 2};
        }
    }
    return middle;
}
