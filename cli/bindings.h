// Values for variables on the command line: name=value, name=from:to and name=from:to:step.
#ifndef CLI_BINDINGS_H
#define CLI_BINDINGS_H

#include "cli/command.h"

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

// False after reporting one that is malformed.
bool bindings_parse(const Arguments *arguments, StringList words, Bindings *bindings);

// For --set: whether it gives one value to a variable of the game. Reports why not.
bool binding_fixes_variable(const Arguments *arguments, const Binding *binding);

// The last binding of that name in any letter case, or NULL.
const Binding *bindings_find(Bindings bindings, Str name);

static inline float binding_value(const Binding *binding, size_t step)
{
    return (float)(binding->from + binding->step * (double)step);
}

#endif
