#include "eval/interval.h"

#include "eval/arithmetic.h"

#define LARGEST_DRAW 0x1.fffffep-1F

static const Interval anything = {-INFINITY, INFINITY, true};

Interval interval_point(float value)
{
    return isnan(value) ? anything : interval_of(value, value);
}

static Interval hull(Interval a, Interval b)
{
    return (Interval){fminf(a.low, b.low), fmaxf(a.high, b.high), a.may_be_nan || b.may_be_nan};
}

static bool is_point(Interval x)
{
    return x.low == x.high;
}

static bool is_unbounded(Interval x)
{
    return isinf(x.low) || isinf(x.high);
}

// For operators that only rise or only fall along each operand.
static Interval corners(const ExprNode *node, Interval a, Interval b)
{
    const Interval lows = hull(interval_point(expr_apply(node, a.low, b.low)),
                               interval_point(expr_apply(node, a.low, b.high)));
    const Interval highs = hull(interval_point(expr_apply(node, a.high, b.low)),
                                interval_point(expr_apply(node, a.high, b.high)));
    Interval result = hull(lows, highs);
    result.may_be_nan |= a.may_be_nan || b.may_be_nan;
    return result;
}

static Interval product(Interval a, Interval b)
{
    const bool has_zero_times_infinity = (interval_contains(a, 0) && is_unbounded(b)) ||
                                         (interval_contains(b, 0) && is_unbounded(a));
    return has_zero_times_infinity ? anything : corners(&(ExprNode){.kind = EXPR_MULTIPLY}, a, b);
}

static Interval quotient(const ExprNode *node, Interval a, Interval b)
{
    if (!interval_contains(b, 0)) return corners(node, a, b);
    // The zero may have either sign.
    Interval result = anything;
    result.may_be_nan = a.may_be_nan || b.may_be_nan || interval_contains(a, 0) || is_unbounded(a);
    return result;
}

static Interval magnitude(Interval x)
{
    const float nearest = interval_contains(x, 0) ? 0 : fminf(fabsf(x.low), fabsf(x.high));
    return (Interval){nearest, fmaxf(fabsf(x.low), fabsf(x.high)), x.may_be_nan};
}

static Interval root(Interval x)
{
    return (Interval){sqrtf(fmaxf(x.low, 0)), sqrtf(fmaxf(x.high, 0)), x.may_be_nan || x.low < 0};
}

static Interval power(const ExprNode *node, Interval base, Interval exponent)
{
    if (base.may_be_nan || exponent.may_be_nan) return anything;
    if (interval_contains(base, 0) && exponent.low < 0) return anything;
    const bool is_whole = is_point(exponent) && floorf(exponent.low) == exponent.low;
    if (base.low < 0 && !is_whole) return anything;

    Interval result = corners(node, base, exponent);
    if (interval_contains(base, 0))
        result = hull(result, corners(node, interval_of(0, 0), exponent));
    if (!is_whole && !(is_point(base) && is_point(exponent))) {
        // The series is not correctly rounded, so it may stray from monotony by a last bit.
        result.low = fmaxf(0, nextafterf(result.low, -INFINITY));
        result.high = nextafterf(result.high, INFINITY);
    }
    return result;
}

static Interval ramp_over(const float bounds[4], Interval x)
{
    const ExprNode node = {EXPR_INTERPOLATE,
                           .bounds = {bounds[0], bounds[1], bounds[2], bounds[3]}};
    Interval result = corners(&node, x, x);
    if (isinf(bounds[3] - bounds[2])) return anything;
    if (!result.may_be_nan) {
        result.may_be_nan = bounds[0] == bounds[1] && interval_contains(x, bounds[0]);
        return result;
    }
    // Whatever is not NaN is still clamped.
    result = hull(interval_point(bounds[2]), interval_point(bounds[3] - bounds[2] + bounds[2]));
    result.may_be_nan = true;
    return result;
}

static Interval envelope_over(const float b[4], Interval x)
{
    return product(ramp_over((const float[]){b[0], b[1], 0, 1}, x),
                   ramp_over((const float[]){b[3], b[2], 0, 1}, x));
}

// A NaN on the left lets the right operand through.
static Interval extreme(const ExprNode *node, Interval a, Interval b)
{
    const Interval result = corners(node, a, b);
    return a.may_be_nan ? hull(result, b) : result;
}

static Interval comparison(const ExprNode *node, Interval a, Interval b)
{
    const Interval result = corners(node, a, b);
    return interval_of(result.low, result.may_be_nan ? 1 : result.high);
}

Interval interval_apply(const ExprNode *node, Interval left, Interval right)
{
    if (expr_is_comparison(node->kind)) return comparison(node, left, right);
    switch (node->kind) {
    case EXPR_ABS: return magnitude(left);
    case EXPR_SQR: return corners(node, magnitude(left), magnitude(left));
    case EXPR_SQRT: return root(left);
    case EXPR_RANDOM: return product(left, interval_of(0, LARGEST_DRAW));
    case EXPR_FACTOR:
    case EXPR_INTERPOLATE: return ramp_over(node->bounds, left);
    case EXPR_ENVELOPE: return envelope_over(node->bounds, left);
    case EXPR_POW: return power(node, left, right);
    case EXPR_MULTIPLY: return product(left, right);
    case EXPR_DIVIDE: return quotient(node, left, right);
    case EXPR_MIN:
    case EXPR_MAX: return extreme(node, left, right);
    default: return corners(node, left, right);
    }
}
