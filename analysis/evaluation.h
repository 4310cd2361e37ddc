// One expression, with values or ranges for its variables.
#ifndef ANALYSIS_EVALUATION_H
#define ANALYSIS_EVALUATION_H

#include "analysis/values.h"
#include "base/limits.h"
#include "compile/configs/contexts.h"
#include "eval/codegen.h"

typedef struct {
    Arena *arena;
    const ExprContext *context; // or NULL; with one, a variable without a binding is 0
    Bindings bindings;
    uint64_t seed;                   // for randomGen
    bool wants_range, wants_listing; // instead of a value

    // Set by evaluation_compile.
    const Expr *expr;
    Program program;
    Interval domain[LIMIT_EXPRESSION_VARIABLES]; // what each variable can be
} Evaluation;

// Parses, checks and compiles `text`, which a NUL must follow. The findings are given their levels
// and arranged. False if one of them is an error, or memory ran out.
bool evaluation_compile(Evaluation *e, Str text, Diagnostics *diagnostics);

// The result in each row of the sweeps. NULL if memory ran out.
const float *evaluation_run(const Evaluation *e, size_t row_count);

#endif
