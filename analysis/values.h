// Numbers as users write them in a question: points, and values given by name.
#ifndef ANALYSIS_VALUES_H
#define ANALYSIS_VALUES_H

#include <muster/runtime.h>

#include "base/str.h"

// Reads "x,y" or "x,y,z", and returns how many numbers that was. For anything else it returns 0.
size_t point_parse(Str word, muster_point *point);

typedef struct {
    Str name;
    double value;
} NamedValue;

typedef struct {
    const NamedValue *items;
    size_t count;
} NamedValues;

// The last value of that name in any letter case, or NULL.
const NamedValue *named_value_find(NamedValues values, Str name);

#endif
