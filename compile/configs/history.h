// The entries that made a class or a property what it is, first to last.
#ifndef COMPILE_CONFIGS_HISTORY_H
#define COMPILE_CONFIGS_HISTORY_H

#include "compile/configs/addons.h"
#include "compile/configs/classes.h"

typedef struct {
    const CfgEntry *entry;
    const Class *owner; // the class that it stands in
} HistoryStep;

// The caller frees it.
typedef VEC(HistoryStep) History;

// Of the property as `holder` has it, from the furthest base inwards. It uses the tree's Memory.
History property_history(const ClassTree *tree, const Class *holder, Str name);

// The headers that give the class a body, in load order.
History class_history(Memory *memory, const Addons *addons, const Class *class);

#endif
