// Interval arithmetic on expression nodes.
//
// Rounding to float never reverses an order, so the VM's own arithmetic on the ends of an interval
// bounds what it computes inside it. No margin is needed.
#ifndef EVAL_INTERVAL_H
#define EVAL_INTERVAL_H

#include "eval/expr.h"

// Every value is from `low` to `high`, ends included, or is NaN if that is allowed.
typedef struct {
    float low, high;
    bool may_be_nan;
} Interval;

static inline Interval interval_of(float low, float high)
{
    return (Interval){low, high, false};
}

static inline bool interval_contains(Interval interval, float value)
{
    return interval.low <= value && value <= interval.high;
}

// What a node can give for operands in these intervals. Not for leaves.
Interval interval_apply(const ExprNode *node, Interval left, Interval right);

// A single value, which may be NaN.
Interval interval_point(float value);

#endif
