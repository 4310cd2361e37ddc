// The comparison of each kind of input. differences.c decides what is compared with what.
#ifndef ANALYSIS_DIFFERENCES_COMPARERS_H
#define ANALYSIS_DIFFERENCES_COMPARERS_H

#include "analysis/differences/changes.h"
#include "project/project.h"

// Both must be usable.
void compare_patrol_settings(Changes *changes, const PatrolUnit *old, const PatrolUnit *new);

// `holder` starts every path.
void compare_assemblies(Changes *changes, const char *holder, const Assembly *old,
                        const Assembly *new);

// Any JSON, as it is written. Either may be NULL. Steam ids are left out of the changes.
void compare_json(Changes *changes, const char *holder, Str name, const JsonValue *old,
                  const JsonValue *new);

// A scalar, or an array with its items. An object is only summed up.
Datum datum_of_json(const Changes *changes, const JsonValue *json);

#endif
