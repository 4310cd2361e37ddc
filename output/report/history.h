// The numbers that a report draws over time. A run is cut into equal spans, and a track has the
// mean or the peak of one number in each. Every step counts, however long the run is.
#ifndef OUTPUT_REPORT_HISTORY_H
#define OUTPUT_REPORT_HISTORY_H

#include "output/json.h"
#include "runtime/scenarios/play.h"

typedef struct {
    Arena *arena;
    struct Track *tracks;
    size_t track_count;
    bool has_left_out; // tracks that there was no room for
    size_t span_count;
    size_t span; // that `now` is in
    int64_t now, duration;
} History;

// False if memory ran out.
bool history_start(History *history, const Play *play, Arena *arena);

// After each step.
void history_record(History *history, const Play *play);

// When the play is over.
cJSON *history_describe(const History *history, const Play *play);

#endif
