// Where the game uses expressions, and which variables it offers in each place.
#ifndef COMPILE_CONTEXTS_H
#define COMPILE_CONTEXTS_H

#include "eval/interval.h"

// The lists are names with one space between them.
typedef struct {
    const char *name;    // for --context
    const char *subject; // completes "a variable of ..."
    const char *variables;
    const char *doubtful; // not documented here, but likely to work
} ExprContext;

extern const ExprContext ambient_context;

// NULL past the last.
const ExprContext *context_at(size_t index);

typedef enum { VARIABLE_UNKNOWN, VARIABLE_DOUBTFUL, VARIABLE_KNOWN } VariableStanding;

VariableStanding context_lookup(const ExprContext *context, Str name);

// The variable that `name` is a likely misspelling of, or an empty string.
Str context_suggest(const ExprContext *context, Str name);

// All values that the game can give a variable. False if they are not known.
bool variable_range(Str name, Interval *range);

#endif
