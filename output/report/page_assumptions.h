// What a run took for granted, from its scenario, options and settings, in words for its report.
#ifndef OUTPUT_REPORT_PAGE_ASSUMPTIONS_H
#define OUTPUT_REPORT_PAGE_ASSUMPTIONS_H

#include "cli/run/simulation.h"

// A list of the Assumption of page/web/data.d.ts. Systems that did not run have none.
cJSON *assumptions_describe(const Simulation *simulation, Arena *arena);

#endif
