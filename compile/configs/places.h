// Finds the expressions of a tree by the places that its contexts name.
#ifndef COMPILE_CONFIGS_PLACES_H
#define COMPILE_CONFIGS_PLACES_H

#include "compile/configs/expressions.h"

// Adds each string in such a place, and each in an array there. Classes that only a config
// underneath states are skipped. `contexts` starts with the standard ones.
void places_collect(const ClassTree *tree, ContextList contexts, ConfigExpressions *expressions,
                    Diagnostics *diagnostics);

#endif
