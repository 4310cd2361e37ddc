// Random expressions, and a plain evaluator to hold the product to.
#ifndef TESTS_SUPPORT_EXPRESSIONS_H
#define TESTS_SUPPORT_EXPRESSIONS_H

#include "eval/codegen.h"
#include "tests/support/support.h"

// Over the variables a, b and c. It may divide a constant by 0.
const char *random_expression(Random *random, int depth);

// NULL after an error.
const Expr *parsed(const char *text);

Program program_of(const Expr *expr);

// Walks the tree, as docs/expressions.md defines each operator. It ignores folded values.
float evaluate_plainly(const Expr *expr, ExprIndex index, const float *variables, uint64_t key);

bool same_bits(float a, float b);

#endif
