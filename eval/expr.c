#include "eval/expr.h"

#include "base/maths.h"
#include "eval/arithmetic.h"

static float interpolate(float x, float from, float to, float low, float high)
{
    return ramp(x, from, ramp_width(from, to)) * (high - low) + low;
}

float expr_apply(const ExprNode *node, float left, float right)
{
    const float *bounds = node->bounds;
    switch (node->kind) {
    case EXPR_NEGATE: return -left;
    case EXPR_ABS: return fabsf(left);
    case EXPR_SQR: return left * left;
    case EXPR_SQRT: return sqrtf(left);
    case EXPR_FACTOR:
    case EXPR_INTERPOLATE: return interpolate(left, bounds[0], bounds[1], bounds[2], bounds[3]);
    case EXPR_ENVELOPE:
        return interpolate(left, bounds[0], bounds[1], 0, 1) *
               interpolate(left, bounds[3], bounds[2], 0, 1);
    case EXPR_POW: return maths_pow(left, right);
    case EXPR_MULTIPLY: return left * right;
    case EXPR_DIVIDE: return left / right;
    case EXPR_ADD: return left + right;
    case EXPR_SUBTRACT: return left - right;
    case EXPR_MIN: return float_min(left, right);
    case EXPR_MAX: return float_max(left, right);
    case EXPR_LESS: return float_less(left, right);
    case EXPR_GREATER: return float_less(right, left);
    case EXPR_LESS_OR_EQUAL: return float_less_or_equal(left, right);
    case EXPR_GREATER_OR_EQUAL: return float_less_or_equal(right, left);
    case EXPR_NUMBER:
    case EXPR_VARIABLE:
    case EXPR_RANDOM: break;
    }
    return NAN;
}
