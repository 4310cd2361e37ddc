// The comparison of each kind of input. differences.c decides what is compared with what.
#ifndef ANALYSIS_DIFFERENCES_COMPARERS_H
#define ANALYSIS_DIFFERENCES_COMPARERS_H

#include "analysis/differences/changes.h"
#include "project/project.h"

// Both must be usable. `ai_path` is the holder under which the caller lists the changes of their
// AISettings.json; or NULL.
void compare_patrol_settings(Changes *changes, const PatrolUnit *old, const PatrolUnit *new,
                             const char *ai_path);

// `holder` starts every path.
void compare_assemblies(Changes *changes, const char *holder, const Assembly *old,
                        const Assembly *new);

// Two units of any JSON, as it is written. Players' ids and names are left out of the changes.
void compare_documents(Changes *changes, Str name, const Unit *old, const Unit *new);

// A scalar, or an array with its items. An object is only summed up.
Datum datum_of_json(const Changes *changes, const JsonValue *json);

#endif
