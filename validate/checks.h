// The checks that need more than a parser sees. They report to the diagnostics; levels are
// applied afterwards.
#ifndef VALIDATE_CHECKS_H
#define VALIDATE_CHECKS_H

#include <muster/runtime.h>

#include "compile/ambient.h"

// Duplicates and bases, in a tree that holds `file` alone.
void check_classes(const ClassTree *tree, const CfgFile *file, Diagnostics *diagnostics);

// Without a context any variable is allowed. `ranges` gives each variable's values, or is NULL for
// the game's. Returns true if there was nothing to report.
bool check_expression(const Expr *expr, const ExprContext *context, const Interval *ranges,
                      Diagnostics *diagnostics);

void check_expressions(ConfigExpressions *expressions, Diagnostics *diagnostics);

// These come after the expressions. The entries of the blocks, and then what the spawner would do
// with them.
void check_ambient_entries(const AmbientModel *model, Diagnostics *diagnostics);
void check_ambient_behaviour(const AmbientModel *model, ClassTree *tree,
                             const muster_spawner_options *spawner, Diagnostics *diagnostics);

// Drops arranged findings that only follow from another one.
void drop_echoes(Diagnostics *diagnostics);

#endif
