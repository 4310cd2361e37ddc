// What `+=` and `-=` make of an array.
#ifndef COMPILE_CONFIGS_ARRAYS_H
#define COMPILE_CONFIGS_ARRAYS_H

#include "compile/configs/classes.h"

// The result of `change`, a `+=` or a `-=`, on the array `earlier`.
CfgValue array_apply(Arena *arena, const CfgValue *earlier, const CfgEntry *change);

// The array that a `+=` or `-=` starts from, or NULL. The game only takes it from a direct base
// that states it with `=`.
const CfgValue *array_inherited(Found change);

// A property's value as the game reads it.
CfgValue property_value(Arena *arena, Found property);

#endif
