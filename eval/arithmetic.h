// What the operators compute, rounding by rounding. The folder, the range analysis and the scalar
// VM all call these, and the column kernel mirrors them, so that all agree to the bit.
#ifndef EVAL_ARITHMETIC_H
#define EVAL_ARITHMETIC_H

#include <math.h>
#include <stdbool.h>

// With a NaN on either side these give `b`, as x86's vector instructions do.
static inline float float_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float float_max(float a, float b)
{
    return a > b ? a : b;
}

// A comparison with NaN gives 1, as the game's is reported to.
static inline float float_less(float a, float b)
{
    return a >= b ? 0.0F : 1.0F;
}

static inline float float_less_or_equal(float a, float b)
{
    return a > b ? 0.0F : 1.0F;
}

// Adding negative zero changes nothing, whereas adding zero would turn -0 into 0.
#define NO_OFFSET (-0.0F)

static inline bool is_no_offset(float offset)
{
    return offset == 0 && signbit(offset);
}

// The width of a ramp. Negative zero for an empty one makes it 1 below its bound and 0 above.
static inline float ramp_width(float from, float to)
{
    return from == to ? -0.0F : to - from;
}

// From 0 at `from` to 1 a `width` further on, and level beyond; NaN stays NaN.
// It divides, because multiplying by a reciprocal would not always reach exactly 1.
static inline float ramp(float x, float from, float width)
{
    return float_min(1, float_max(0, (x - from) / width));
}

// Which NaN an operation gives depends on the processor and on operand order. Results have one.
static inline float canonical(float x)
{
    return isnan(x) ? NAN : x;
}

#endif
