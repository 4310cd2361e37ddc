// Where the game uses expressions, and which variables it offers in each place.
#ifndef COMPILE_CONFIGS_CONTEXTS_H
#define COMPILE_CONFIGS_CONTEXTS_H

#include "eval/interval.h"

// The lists have one space between their items. A variable that ends in '#' may have any number
// there.
//
// A place is a path of names with '/' between them. '*' is any name, and '|' separates choices.
typedef struct {
    const char *name;    // for --context and muster.conf
    const char *subject; // completes "a variable of ..."
    const char *places;
    const char *variables;
    const char *doubtful; // not documented here, but likely to work
    bool is_complete;     // so any other name is an error
} ExprContext;

// The first is that of maxCircleCount.
typedef struct {
    const ExprContext *items;
    size_t count;
} ContextList;

enum {
    CONTEXT_AMBIENT,
    CONTEXT_OLD_AMBIENT,
    CONTEXT_ENVIRONMENT,
    CONTEXT_SHADER,
    CONTEXT_VEHICLE,
    CONTEXT_ANIMATION,
    CONTEXT_PARTICLE,
    STANDARD_CONTEXT_COUNT
};

ContextList standard_contexts(void);

// NULL if there is none of that name.
const ExprContext *context_named(ContextList list, Str name);

// That of a property, by its name and those of the classes around it, outermost first. Or NULL.
const ExprContext *context_at_path(ContextList list, const Str *path, size_t length);

typedef enum { VARIABLE_UNKNOWN, VARIABLE_DOUBTFUL, VARIABLE_KNOWN } VariableStanding;

VariableStanding context_lookup(const ExprContext *context, Str name);

// The variable that `name` is a likely misspelling of, or an empty string.
Str context_suggest(const ExprContext *context, Str name);

// All values that the game can give a variable. False if they are not known.
bool variable_range(Str name, Interval *range);

#endif
