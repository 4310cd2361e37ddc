// Numbers as users write them in a question: points, and values given by name.
#ifndef ANALYSIS_VALUES_H
#define ANALYSIS_VALUES_H

#include <muster/runtime.h>

#include "base/str.h"

// Reads "x,y" or "x,y,z", and returns how many numbers that was. For anything else it returns 0.
size_t point_parse(Str word, muster_point *point);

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

#endif
