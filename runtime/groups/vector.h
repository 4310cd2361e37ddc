// Arithmetic in the plane.
#ifndef RUNTIME_GROUPS_VECTOR_H
#define RUNTIME_GROUPS_VECTOR_H

#include <math.h>
#include <muster/formations.h>

#include "base/geometry.h"

typedef muster_vector Vec2;

// Seen from above.
static inline Vec2 vec2_of(Vec3 v)
{
    return (Vec2){v.x, v.y};
}

static inline Vec2 vec2_subtract(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 v, double factor)
{
    return (Vec2){v.x * factor, v.y * factor};
}

// `from`, moved by `factor` times `direction`.
static inline Vec2 vec2_along(Vec2 from, Vec2 direction, double factor)
{
    return (Vec2){from.x + direction.x * factor, from.y + direction.y * factor};
}

static inline double vec2_square(Vec2 v)
{
    return v.x * v.x + v.y * v.y;
}

static inline double vec2_length(Vec2 v)
{
    return sqrt(vec2_square(v));
}

static inline double vec2_distance(Vec2 a, Vec2 b)
{
    return vec2_length(vec2_subtract(a, b));
}

// The zero vector stays as it is.
static inline Vec2 vec2_unit(Vec2 v)
{
    const double length = vec2_length(v);
    return length > 0 ? (Vec2){v.x / length, v.y / length} : (Vec2){0, 0};
}

static inline Vec2 vec2_capped(Vec2 v, double most)
{
    if (!(most > 0)) return (Vec2){0, 0};
    const double length = vec2_length(v);
    return length > most ? vec2_scale(v, most / length) : v;
}

// Turns an offset to the right and behind into one to the east and north.
static inline Vec2 vec2_turned(Vec2 offset, Vec2 facing)
{
    return (Vec2){offset.x * facing.y - offset.y * facing.x,
                  -offset.x * facing.x - offset.y * facing.y};
}

// Unlike fmin and fmax, which must mind NaN, these are one instruction.
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

#endif
