// The longer answers of `muster eval`.
#ifndef CLI_EVAL_OUTPUT_H
#define CLI_EVAL_OUTPUT_H

#include "cli/bindings.h"
#include "eval/codegen.h"
#include "eval/interval.h"

// A table with a row for each combination of the sweeps. Variables without a binding are 0.
ExitStatus print_sweep(const Arguments *arguments, const Expr *expr, const Program *program,
                       Bindings bindings, uint64_t first_key);

// The lowest and the highest value over `domain`, with witnesses.
void print_range(Arena *arena, const Expr *expr, const Interval *domain);

#endif
