// Holds what the logs show to the patrol settings.
#ifndef ANALYSIS_LOGS_COMPARISON_H
#define ANALYSIS_LOGS_COMPARISON_H

#include "analysis/logs/activity.h"

// Before the first log: adds Global and the categories of the settings, with what each allows.
// False if memory ran out.
bool log_add_categories(LogActivity *activity);

// After the last: sorts the patrols, and lists the entries that none of them can be.
void log_compare_patrols(LogActivity *activity);

// Its time at its cap, as a share of the time in which any patrol was up.
double log_share_at_cap(const LogActivity *activity, const LoggedCategory *category);

// What the entries of a patrol allow between them. It must have one.
typedef struct {
    uint32_t fewest_soldiers, most_soldiers;
    float chance; // below 0 if they differ in it
} PatrolAllowance;

PatrolAllowance log_patrol_allowance(const LoggedPatrol *patrol);

// Whether the logs show more than the settings allow.
bool log_category_exceeds(const LoggedCategory *category);
bool log_patrol_exceeds(const LoggedPatrol *patrol);

#endif
