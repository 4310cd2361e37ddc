// The evaluators that the VM is measured against.
#ifndef BENCH_VM_PEERS_H
#define BENCH_VM_PEERS_H

#include "bench/harness.h"
#include "eval/expr.h"

// The same values twice over: a column for each variable, and row by row.
typedef struct {
    const float *const *columns;
    const float *rows;
    size_t width, count;
} Environments;

// `prepare` compiles an expression, outside the timing; `run` fills in a result for each row.
typedef struct {
    void *(*prepare)(const Expr *expr, const char *folder);
    void (*run)(void *prepared, const Environments *environments, float *results);
} Evaluator;

extern const Evaluator muparser_evaluator, luajit_evaluator, native_evaluator;

#endif
