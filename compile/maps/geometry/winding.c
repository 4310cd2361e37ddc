#include "compile/maps/geometry/winding.h"

#include <string.h>

#define LEAST_BEND 0.001 // units by which a corner stands out from the line of its neighbours

void winding_of_plane(Winding *winding, Plane plane)
{
    const Vec3 normal = plane.normal;
    const Vec3 aside = fabs(normal.z) > 0.7 ? (Vec3){1, 0, 0} : (Vec3){0, 0, 1};
    const Vec3 u = vec3_scale(vec3_unit(vec3_cross(aside, normal)), WINDING_REACH);
    const Vec3 v = vec3_cross(normal, u);
    const Vec3 centre = vec3_scale(normal, plane.distance);
    winding->count = 4;
    winding->points[0] = vec3_subtract(vec3_subtract(centre, u), v);
    winding->points[1] = vec3_subtract(vec3_add(centre, u), v);
    winding->points[2] = vec3_add(vec3_add(centre, u), v);
    winding->points[3] = vec3_add(vec3_subtract(centre, u), v);
}

// On a plane across an axis the result is exact, so that boxes stay boxes.
static Vec3 crossing(Plane plane, Vec3 a, Vec3 b, double fraction)
{
    Vec3 point = vec3_between(a, b, fraction);
    if (fabs(plane.normal.x) == 1) point.x = plane.distance * plane.normal.x;
    if (fabs(plane.normal.y) == 1) point.y = plane.distance * plane.normal.y;
    if (fabs(plane.normal.z) == 1) point.z = plane.distance * plane.normal.z;
    return point;
}

bool winding_clip(Winding *winding, Plane plane, double tolerance)
{
    double offsets[WINDING_MOST_POINTS];
    bool has_front = false;
    for (size_t i = 0; i < winding->count; i++) {
        const double offset = plane_offset(plane, winding->points[i]);
        offsets[i] = fabs(offset) <= tolerance ? 0 : offset;
        has_front |= offsets[i] > 0;
    }
    if (!has_front) return winding->count >= 3;

    Vec3 kept[WINDING_MOST_POINTS];
    size_t count = 0;
    for (size_t i = 0; i < winding->count; i++) {
        const size_t next = i + 1 < winding->count ? i + 1 : 0;
        if (offsets[i] <= 0 && count < WINDING_MOST_POINTS) kept[count++] = winding->points[i];
        if (offsets[i] * offsets[next] < 0 && count < WINDING_MOST_POINTS) {
            kept[count++] = crossing(plane, winding->points[i], winding->points[next],
                                     offsets[i] / (offsets[i] - offsets[next]));
        }
    }
    winding->count = count >= 3 ? count : 0;
    memcpy(winding->points, kept, winding->count * sizeof *kept);
    return winding->count > 0;
}

double winding_area(const Winding *winding)
{
    return polygon_area(winding_view(winding));
}

Polygon polygon_copy(Arena *arena, Polygon polygon)
{
    const Vec3 *points = arena_copy(arena, polygon.points, polygon.count, sizeof *points);
    return (Polygon){points, points ? polygon.count : 0};
}

static void add_corner(Winding *winding, Vec3 point)
{
    if (winding->count < WINDING_MOST_POINTS) winding->points[winding->count++] = point;
}

static double offset_beyond(Plane plane, Vec3 point, double tolerance)
{
    const double offset = plane_offset(plane, point);
    return fabs(offset) <= tolerance ? 0 : offset;
}

void polygon_split(Polygon polygon, Plane plane, double tolerance, Winding parts[2])
{
    parts[0].count = parts[1].count = 0;
    Vec3 from = polygon.points[polygon.count - 1];
    double before = offset_beyond(plane, from, tolerance);
    for (size_t i = 0; i < polygon.count; i++) {
        const Vec3 to = polygon.points[i];
        const double after = offset_beyond(plane, to, tolerance);
        if (before * after < 0) {
            const Vec3 point = crossing(plane, from, to, before / (before - after));
            add_corner(&parts[0], point);
            add_corner(&parts[1], point);
        }
        if (after >= 0) add_corner(&parts[0], to);
        if (after <= 0) add_corner(&parts[1], to);
        from = to;
        before = after;
    }
}

double polygon_area(Polygon polygon)
{
    const Vec3 *points = polygon.points;
    Vec3 twice = {0};
    for (size_t i = 2; i < polygon.count; i++) {
        twice = vec3_add(twice, vec3_cross(vec3_subtract(points[i - 1], points[0]),
                                           vec3_subtract(points[i], points[0])));
    }
    return vec3_length(twice) / 2;
}

Box polygon_bounds(Polygon polygon)
{
    Box bounds = EMPTY_BOX;
    for (size_t i = 0; i < polygon.count; i++) bounds = box_including(bounds, polygon.points[i]);
    return bounds;
}

Vec3 polygon_centre(Polygon polygon)
{
    Vec3 sum = {0};
    for (size_t i = 0; i < polygon.count; i++) sum = vec3_add(sum, polygon.points[i]);
    return vec3_scale(sum, 1 / fmax((double)polygon.count, 1));
}

// Convex hulls, by quickhull: the point that stands out most from a chord is a corner

static size_t farthest_from(Vec3 from, const Vec3 *points, size_t count)
{
    size_t best = 0;
    double most = -1;
    for (size_t i = 0; i < count; i++) {
        const Vec3 way = vec3_subtract(points[i], from);
        if (vec3_dot(way, way) <= most) continue;
        most = vec3_dot(way, way);
        best = i;
    }
    return best;
}

// Adds the corners between two that are known, in order. False if there is no room.
static bool wrap(Winding *winding, Vec3 normal, Vec3 from, Vec3 to, Polygon cloud, size_t depth)
{
    const Vec3 outwards = vec3_unit(vec3_cross(vec3_subtract(to, from), normal));
    const Vec3 *corner = NULL;
    double most = LEAST_BEND;
    for (size_t i = 0; i < cloud.count; i++) {
        const double offset = vec3_dot(outwards, vec3_subtract(cloud.points[i], from));
        if (offset <= most) continue;
        most = offset;
        corner = &cloud.points[i];
    }
    if (winding->count == WINDING_MOST_POINTS || depth == WINDING_MOST_POINTS) return false;
    if (corner) {
        return wrap(winding, normal, from, *corner, cloud, depth + 1) &&
               wrap(winding, normal, *corner, to, cloud, depth + 1);
    }
    add_corner(winding, to);
    return true;
}

// Of several points that stand out equally far, this may take one in the middle.
static void drop_straight_corners(Winding *winding, Vec3 normal)
{
    Vec3 *points = winding->points;
    for (size_t i = winding->count; i-- > 0 && winding->count > 3;) {
        const Vec3 before = points[(i + winding->count - 1) % winding->count];
        const Vec3 chord = vec3_subtract(points[(i + 1) % winding->count], before);
        const Vec3 outwards = vec3_unit(vec3_cross(chord, normal));
        if (vec3_dot(outwards, vec3_subtract(points[i], before)) > LEAST_BEND) continue;
        memmove(&points[i], &points[i + 1], (--winding->count - i) * sizeof *points);
    }
}

bool winding_convex_hull(Winding *winding, Vec3 normal, Polygon cloud)
{
    winding->count = 0;
    if (cloud.count < 3) return false;
    const Vec3 first = cloud.points[farthest_from(cloud.points[0], cloud.points, cloud.count)];
    const Vec3 second = cloud.points[farthest_from(first, cloud.points, cloud.count)];
    if (!wrap(winding, normal, first, second, cloud, 0) ||
        !wrap(winding, normal, second, first, cloud, 0))
        return false;
    drop_straight_corners(winding, normal);
    return winding->count >= 3;
}
