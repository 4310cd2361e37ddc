// The events that a report marks under its replay. Those within one second of the run are a moment,
// and stay together. Of too many moments, it keeps a half, a quarter and so on.
#ifndef OUTPUT_REPORT_TIMELINE_H
#define OUTPUT_REPORT_TIMELINE_H

#include "output/json.h"
#include "runtime/scenarios/play.h"

typedef struct {
    int64_t time;
    const struct Wording *wording;
    const char *name;
    const char *cap; // that forced a patrol out; or NULL
    uint32_t index;  // a patrol's place in its file
    uint64_t moment; // counts those of its sample from 0
} TimelineEvent;

typedef struct {
    VEC(TimelineEvent) kept;
    uint64_t seen, moments;
    int64_t second;          // of the latest moment
    uint64_t seen_in_moment; // of its events
    unsigned halvings;
} EventSample;

// Patrols and arrivals are sampled apart, since they can be so many as to crowd out the rest.
enum { SAMPLE_OF_PATROLS, SAMPLE_OF_SCRIPT, SAMPLE_OF_ARRIVALS, SAMPLE_COUNT };

// A zeroed one is empty.
typedef struct {
    EventSample samples[SAMPLE_COUNT];
} Timeline;

// After each step.
void timeline_record(Timeline *timeline, const Play *play);

// Adds "events" and "event_count" to `json`.
void timeline_describe(const Timeline *timeline, cJSON *json);

void timeline_free(Timeline *timeline);

#endif
