// Points, planes and boxes in space.
#ifndef BASE_GEOMETRY_H
#define BASE_GEOMETRY_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y, z;
} Vec3;

// The points p with dot(normal, p) = distance. Its front is where the normal points.
typedef struct {
    Vec3 normal;
    double distance;
} Plane;

// Empty if a low is above its high.
typedef struct {
    Vec3 low, high;
} Box;

#define EMPTY_BOX ((Box){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

// `axis` is 0, 1 or 2.
static inline double vec3_at(Vec3 v, int axis)
{
    return axis == 0 ? v.x : (axis == 1 ? v.y : v.z);
}

static inline Vec3 vec3_on_axis(int axis, double length)
{
    return (Vec3){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_subtract(Vec3 a, Vec3 b)
{
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 v, double factor)
{
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

// `from`, moved by `factor` times `direction`.
static inline Vec3 vec3_along(Vec3 from, Vec3 direction, double factor)
{
    return vec3_add(from, vec3_scale(direction, factor));
}

static inline Vec3 vec3_between(Vec3 a, Vec3 b, double share)
{
    return vec3_along(a, vec3_subtract(b, a), share);
}

static inline double vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b)
{
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(Vec3 v)
{
    return sqrt(vec3_dot(v, v));
}

static inline double vec3_distance(Vec3 a, Vec3 b)
{
    return vec3_length(vec3_subtract(a, b));
}

// The zero vector stays as it is.
static inline Vec3 vec3_unit(Vec3 v)
{
    const double length = vec3_length(v);
    return length > 0 ? (Vec3){v.x / length, v.y / length, v.z / length} : v;
}

// The first of those along which it reaches furthest.
static inline int vec3_longest_axis(Vec3 v)
{
    if (fabs(v.x) >= fabs(v.y) && fabs(v.x) >= fabs(v.z)) return 0;
    return fabs(v.y) >= fabs(v.z) ? 1 : 2;
}

// Positive in front of the plane.
static inline double plane_offset(Plane plane, Vec3 point)
{
    return vec3_dot(plane.normal, point) - plane.distance;
}

static inline Plane plane_reversed(Plane plane)
{
    return (Plane){vec3_scale(plane.normal, -1), -plane.distance};
}

static inline bool box_is_empty(Box box)
{
    return !(box.low.x <= box.high.x && box.low.y <= box.high.y && box.low.z <= box.high.z);
}

static inline Box box_join(Box a, Box b)
{
    return (Box){{a.low.x < b.low.x ? a.low.x : b.low.x, a.low.y < b.low.y ? a.low.y : b.low.y,
                  a.low.z < b.low.z ? a.low.z : b.low.z},
                 {a.high.x > b.high.x ? a.high.x : b.high.x,
                  a.high.y > b.high.y ? a.high.y : b.high.y,
                  a.high.z > b.high.z ? a.high.z : b.high.z}};
}

static inline Box box_including(Box box, Vec3 point)
{
    return box_join(box, (Box){point, point});
}

static inline Box box_moved(Box box, Vec3 offset)
{
    return (Box){vec3_add(box.low, offset), vec3_add(box.high, offset)};
}

static inline Box box_grown(Box box, double margin)
{
    const Vec3 all = {margin, margin, margin};
    return (Box){vec3_subtract(box.low, all), vec3_add(box.high, all)};
}

// The places to which `body` can be moved so that it touches `box`.
static inline Box box_touching_origins(Box box, Box body)
{
    return (Box){vec3_subtract(box.low, body.high), vec3_subtract(box.high, body.low)};
}

static inline Vec3 box_centre(Box box)
{
    return vec3_between(box.low, box.high, 0.5);
}

// Touching counts.
static inline bool boxes_meet(Box a, Box b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
           b.low.y <= a.high.y && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

static inline bool box_holds(Box box, Vec3 point)
{
    return boxes_meet(box, (Box){point, point});
}

// The least that dot(direction, p) is for a point p of the box.
static inline double box_lowest_along(Box box, Vec3 direction)
{
    return direction.x * (direction.x > 0 ? box.low.x : box.high.x) +
           direction.y * (direction.y > 0 ? box.low.y : box.high.y) +
           direction.z * (direction.z > 0 ? box.low.z : box.high.z);
}

#endif
