// Merged classes as one config again.
#ifndef COMPILE_CONFIGS_FLATTEN_H
#define COMPILE_CONFIGS_FLATTEN_H

#include "compile/configs/addons.h"
#include "compile/configs/classes.h"

// A config that loads as all the addons do together. `tree` is their merge, and there is at least
// one. Members keep their order, except that a class moves up if an earlier one inherits from it.
// The result points into the addons' texts. NULL if memory ran out.
const CfgFile *class_tree_flatten(Arena *arena, const ClassTree *tree, const Addons *addons);

#endif
