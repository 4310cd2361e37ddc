// Comments that silence findings: "// muster: ignore RULES" and "// muster: ignore-file RULES".
#ifndef PROJECT_FINDINGS_SUPPRESSIONS_H
#define PROJECT_FINDINGS_SUPPRESSIONS_H

#include "project/settings/settings.h"

// Drops the findings that comments in the tracked sources cover. Then reports each name that
// covered nothing, if `was_checked` says that its rules were all applied. Returns how many those
// are.
size_t apply_suppressions(Diagnostics *diagnostics, const Settings *settings,
                          bool (*was_checked)(const void *context, RuleId rule),
                          const void *context);

#endif
