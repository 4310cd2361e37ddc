#include "compile/winding.h"

#include <string.h>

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
static Vec3 crossing(Plane plane, Vec3 a, Vec3 b, double share)
{
    Vec3 point = vec3_between(a, b, share);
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
    Vec3 twice = {0};
    for (size_t i = 2; i < winding->count; i++) {
        twice =
            vec3_add(twice, vec3_cross(vec3_subtract(winding->points[i - 1], winding->points[0]),
                                       vec3_subtract(winding->points[i], winding->points[0])));
    }
    return vec3_length(twice) / 2;
}

Box winding_bounds(const Winding *winding)
{
    Box bounds = EMPTY_BOX;
    for (size_t i = 0; i < winding->count; i++) bounds = box_including(bounds, winding->points[i]);
    return bounds;
}
