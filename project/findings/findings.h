// Turns what the units and assemblies reported into the project's one list.
#ifndef PROJECT_FINDINGS_FINDINGS_H
#define PROJECT_FINDINGS_FINDINGS_H

#include "project/project.h"

// Applies users' own rules, levels, exclusions, suppressions and the baseline, and arranges the
// rest.
void gather_findings(Project *project);

#endif
