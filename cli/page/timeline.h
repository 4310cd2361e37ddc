// The events that a report marks under its replay. Of too many, it keeps every second, every
// fourth and so on.
#ifndef CLI_PAGE_TIMELINE_H
#define CLI_PAGE_TIMELINE_H

#include "cli/json.h"
#include "runtime/scenarios/play.h"

typedef struct {
    int64_t time;
    const struct Wording *wording;
    const char *name;
} Moment;

typedef struct {
    VEC(Moment) kept;
    uint64_t seen;
    unsigned halvings;
} MomentSample;

// Patrols and arrivals are sampled apart, since they can be so many as to crowd out the rest.
enum { MOMENTS_OF_PATROLS, MOMENTS_SCRIPTED, MOMENTS_OF_ARRIVAL, MOMENT_SORT_COUNT };

// A zeroed one is empty.
typedef struct {
    MomentSample samples[MOMENT_SORT_COUNT];
} Timeline;

// After each step.
void timeline_record(Timeline *timeline, const Play *play);

// Adds "events" and "event_count" to `json`.
void timeline_describe(const Timeline *timeline, cJSON *json);

void timeline_free(Timeline *timeline);

#endif
