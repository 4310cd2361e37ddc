// Users' own rules. docs/settings.md describes them.
#ifndef VALIDATE_CONFIGS_CUSTOM_H
#define VALIDATE_CONFIGS_CUSTOM_H

#include "base/diagnostic.h"
#include "parser/config/tree.h"
#include "validate/pattern.h"

enum { CUSTOM_CLASS, CUSTOM_PROPERTY, CUSTOM_VALUE, CUSTOM_REQUIRED, CUSTOM_PATTERN_COUNT };

typedef struct {
    const char *name; // with its family
    const char *message;
    Severity severity;
    Str place;                               // in muster.conf
    Pattern *patterns[CUSTOM_PATTERN_COUNT]; // each may be NULL
    bool has_run_away;                       // so it is applied no more
} CustomRule;

void check_custom(CustomRule *rule, const CfgFile *file, Diagnostics *diagnostics);

#endif
