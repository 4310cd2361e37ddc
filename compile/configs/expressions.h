// The expressions of a class tree, each parsed once however many classes inherit it.
#ifndef COMPILE_CONFIGS_EXPRESSIONS_H
#define COMPILE_CONFIGS_EXPRESSIONS_H

#include "compile/configs/classes.h"
#include "compile/configs/contexts.h"

typedef struct {
    const CfgValue *value;
    const ExprContext *context;
    const Expr *expr; // NULL after a syntax error
    bool is_usable;   // the game would accept it, so it goes into the bundle
    uint32_t index;   // among the usable ones
    bool is_clean;    // set by the rules, if they have nothing to say about it
} ConfigExpression;

typedef struct {
    Str path;
    const ConfigExpression *expression;
} ConfigExpressionPath;

// Start one as (ConfigExpressions){arena, context, records_paths, {.memory = memory}}.
typedef struct {
    Arena *arena;
    const ExprContext *ambient_context;
    bool records_paths; // only a bundle needs them
    Map by_value;
    VEC(ConfigExpression *) all;
    VEC(ConfigExpressionPath) paths; // of usable ones
    uint32_t usable_count;
} ConfigExpressions;

// Parses a scalar, reporting its syntax errors the first time. NULL if memory ran out.
const ConfigExpression *expressions_add(ConfigExpressions *expressions, const CfgValue *value,
                                        const ExprContext *context, Diagnostics *diagnostics);

// Lets a host find the expression by `path`, which is copied.
void expressions_add_path(ConfigExpressions *expressions, const ConfigExpression *expression,
                          Str path);

void expressions_free(ConfigExpressions *expressions);

#endif
