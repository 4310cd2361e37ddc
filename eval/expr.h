// Simple Expressions as trees. grammars/expression.ebnf gives the syntax.
#ifndef EVAL_EXPR_H
#define EVAL_EXPR_H

#include "base/diagnostic.h"

typedef enum {
    EXPR_NUMBER,
    EXPR_VARIABLE,

    EXPR_NEGATE, // one operand, `left`
    EXPR_ABS,
    EXPR_SQR,
    EXPR_SQRT,
    EXPR_RANDOM,
    EXPR_FACTOR, // one operand and `bounds`
    EXPR_INTERPOLATE,
    EXPR_ENVELOPE,

    EXPR_POW, // two operands
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MIN,
    EXPR_MAX,
    EXPR_LESS,
    EXPR_GREATER,
    EXPR_LESS_OR_EQUAL,
    EXPR_GREATER_OR_EQUAL,
} ExprKind;

typedef uint32_t ExprIndex;

typedef struct {
    ExprKind kind;
    ExprIndex left, right;
    ExprIndex first;   // the subtree is the nodes from this one up to the node itself
    uint32_t index;    // which variable, or which draw of the expression for EXPR_RANDOM
    bool is_constant;  // then `value` is the folded result
    bool is_bracketed; // written inside parentheses
    float value;
    float bounds[4];   // a factor's are given as an interpolation from 0 to 1
    Str text;          // the subtree as written, with its parentheses
    Str operator_text; // the operator alone; for a range operator, with its list
} ExprNode;

// Operands come before their operator and the root is last, so one loop visits a tree of any depth.
typedef struct {
    const ExprNode *nodes;
    uint32_t node_count;
    const Str *variables; // as first spelt, in order of first use
    uint32_t variable_count;
} Expr;

// Parses and folds `text`, which the result points into. Any name is a variable.
// Returns NULL after reporting the first error, or if memory ran out.
const Expr *expr_parse(Arena *arena, Str text, Diagnostics *diagnostics);

// The node's operator applied to operand values. Not for leaves or EXPR_RANDOM.
float expr_apply(const ExprNode *node, float left, float right);

static inline ExprIndex expr_root(const Expr *expr)
{
    return expr->node_count - 1;
}

static inline bool expr_is_leaf(ExprKind kind)
{
    return kind <= EXPR_VARIABLE;
}

static inline bool expr_is_range(ExprKind kind)
{
    return kind >= EXPR_FACTOR && kind <= EXPR_ENVELOPE;
}

static inline bool expr_is_binary(ExprKind kind)
{
    return kind >= EXPR_POW;
}

static inline bool expr_is_comparison(ExprKind kind)
{
    return kind >= EXPR_LESS;
}

#endif
