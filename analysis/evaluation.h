// One expression, with values or ranges for its variables.
#ifndef ANALYSIS_EVALUATION_H
#define ANALYSIS_EVALUATION_H

#include "base/limits.h"
#include "compile/configs/contexts.h"
#include "eval/codegen.h"

// Written as name=value, name=from:to and name=from:to:step.
typedef enum { BINDING_VALUE, BINDING_RANGE, BINDING_SWEEP } BindingKind;

typedef struct {
    BindingKind kind;
    Str name;
    double from, to, step; // a value has `from` and `to` equal
    size_t steps;          // how many values a sweep has; otherwise 1
} Binding;

typedef struct {
    const Binding *items;
    size_t count;
} Bindings;

// Returns NULL, or what is wrong with the text.
const char *binding_parse(Str text, Binding *binding);

// The last binding of that name in any letter case, or NULL.
const Binding *bindings_find(Bindings bindings, Str name);

bool bindings_have_kind(Bindings bindings, BindingKind kind);

// The table of the sweeps has a row for each combination of their values, and later sweeps turn
// faster, as the digits of a number do. The count is 0 if it would be above LIMIT_SWEEP_ROWS.
size_t bindings_row_count(Bindings bindings);
float binding_value_in_row(Bindings bindings, const Binding *binding, size_t row);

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
