// Arithmetic on several bodies at once, one in each lane of a vector register. Each lane gets
// exactly what the same sum on doubles gives, so no result depends on the number of lanes.
//
// Every function that has lanes in it must be marked WITH_LANES or KERNEL, and may be called only
// if lanes_are_available.
#ifndef RUNTIME_GROUPS_LANES_H
#define RUNTIME_GROUPS_LANES_H

#include <stdint.h>

#include "base/attributes.h"
#include "runtime/groups/vector.h"

// Every other target gets two lanes, from whatever it has. That includes Windows, where gcc does
// not align the stack for wider registers.
#if defined(__x86_64__) && !defined(_WIN32)
#include <immintrin.h>
#define HAS_AVX2_LANES
#define WITH_LANES __attribute__((target("avx2")))
enum { LANE_COUNT = 4 };
#else
#define WITH_LANES
enum { LANE_COUNT = 2 };
#endif

#define KERNEL static ALWAYS_INLINE WITH_LANES
#define EACH_LANE(lane) _Pragma("GCC unroll 4") for (size_t lane = 0; (lane) < LANE_COUNT; (lane)++)

typedef double Lanes __attribute__((vector_size(LANE_COUNT * sizeof(double))));
typedef int32_t WholeLanes __attribute__((vector_size(LANE_COUNT * sizeof(int32_t))));

// What a comparison gives: all ones in a lane where it holds.
typedef int32_t LaneMask __attribute__((vector_size(sizeof(Lanes))));

typedef struct {
    Lanes x, y;
} Lanes2;

typedef struct {
    Lanes x, y, z;
} Lanes3;

#ifdef HAS_AVX2_LANES

// The same field of each of an array of pointers.
#define LANES_OF(pointers, field)                                              \
    ((Lanes){(pointers)[0]->field, (pointers)[1]->field, (pointers)[2]->field, \
             (pointers)[3]->field})

static inline bool lanes_are_available(void)
{
    return __builtin_cpu_supports("avx2");
}

KERNEL Lanes lanes_all(double value)
{
    return _mm256_set1_pd(value);
}

KERNEL Lanes lanes_from_whole(WholeLanes whole)
{
    return _mm256_cvtepi32_pd((__m128i)whole);
}

KERNEL Lanes lanes_sqrt(Lanes squares)
{
    return _mm256_sqrt_pd(squares);
}

KERNEL Lanes lanes_greater(Lanes a, Lanes b)
{
    return _mm256_max_pd(a, b);
}

KERNEL bool lanes_all_hold(LaneMask mask)
{
    return _mm256_movemask_pd((Lanes)mask) == (1 << LANE_COUNT) - 1;
}

#else

#define LANES_OF(pointers, field) ((Lanes){(pointers)[0]->field, (pointers)[1]->field})

static inline bool lanes_are_available(void)
{
    return true;
}

KERNEL Lanes lanes_all(double value)
{
    return (Lanes){value, value};
}

KERNEL Lanes lanes_from_whole(WholeLanes whole)
{
    return __builtin_convertvector(whole, Lanes);
}

KERNEL Lanes lanes_sqrt(Lanes squares)
{
    return (Lanes){sqrt(squares[0]), sqrt(squares[1])};
}

KERNEL Lanes lanes_greater(Lanes a, Lanes b)
{
    return (Lanes){greater(a[0], b[0]), greater(a[1], b[1])};
}

KERNEL bool lanes_all_hold(LaneMask mask)
{
    return (mask[0] & mask[2]) != 0;
}

#endif

#define LANES2_OF(pointers, field) \
    ((Lanes2){LANES_OF(pointers, field.x), LANES_OF(pointers, field.y)})
#define LANES3_OF(pointers, field)                                      \
    ((Lanes3){LANES_OF(pointers, field.x), LANES_OF(pointers, field.y), \
              LANES_OF(pointers, field.z)})

KERNEL LaneMask lanes_below(Lanes a, Lanes b)
{
    return (LaneMask)(a < b);
}

KERNEL Lanes lanes_select(LaneMask mask, Lanes if_set, Lanes otherwise)
{
    return (Lanes)((mask & (LaneMask)if_set) | (~mask & (LaneMask)otherwise));
}

// These do what their namesakes in vector.h and base/geometry.h do.

KERNEL Lanes2 lanes2_capped(Lanes2 v, double most)
{
    if (!(most > 0)) return (Lanes2){lanes_all(0), lanes_all(0)};
    const Lanes square = v.x * v.x + v.y * v.y;
    const double nearly = most * (1 - 1e-9); // so that rounding cannot matter
    if (lanes_all_hold(lanes_below(square, lanes_all(nearly * nearly)))) return v;
    const Lanes factor = most / lanes_greater(lanes_sqrt(square), lanes_all(most));
    return (Lanes2){v.x * factor, v.y * factor};
}

KERNEL Lanes2 lanes2_turned(Lanes2 offset, Vec2 facing)
{
    return (Lanes2){offset.x * facing.y - offset.y * facing.x,
                    -offset.x * facing.x - offset.y * facing.y};
}

KERNEL Lanes3 lanes3_add(Lanes3 a, Lanes3 b)
{
    return (Lanes3){a.x + b.x, a.y + b.y, a.z + b.z};
}

KERNEL Lanes3 lanes3_subtract(Lanes3 a, Lanes3 b)
{
    return (Lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

KERNEL Lanes3 lanes3_scale(Lanes3 v, Lanes factor)
{
    return (Lanes3){v.x * factor, v.y * factor, v.z * factor};
}

KERNEL Lanes3 lanes3_along(Lanes3 from, Lanes3 direction, Lanes factor)
{
    return lanes3_add(from, lanes3_scale(direction, factor));
}

KERNEL Lanes lanes3_square(Lanes3 v)
{
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

KERNEL Vec3 lanes3_at(Lanes3 v, size_t lane)
{
    return (Vec3){v.x[lane], v.y[lane], v.z[lane]};
}

#endif
