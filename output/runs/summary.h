// The results of a run or a series, as text and as JSON.
#ifndef OUTPUT_RUNS_SUMMARY_H
#define OUTPUT_RUNS_SUMMARY_H

#include "analysis/runs/run.h"
#include "output/json.h"
#include "output/prose.h"

// Of the one run, or of the series if there are several. Both have the expectations.
void summary_append(Buffer *out, const Run *run);
cJSON *summary_describe(const Run *run);

void expectations_append(Buffer *out, const Run *run);

// The events of the play's last step, as JSON Lines.
void events_append(Buffer *out, const Play *play);

// Parts, for the summary and the report

// Without the expectations.
cJSON *summary_describe_first(const Run *run);
cJSON *summary_describe_series(const Run *run);

// These add their fields to `json`.
void expectations_describe(const Run *run, cJSON *json);
void wildlife_describe(const Run *run, cJSON *json);
void patrols_describe(const Run *run, cJSON *json);

void wildlife_append(Buffer *out, const Run *run);
void patrols_append(Buffer *out, const Run *run);

// A measure has this many decimals when it is compared.
enum { MEASURE_DECIMALS = 3 };

// With its unit, or "never".
const char *measure_text(Arena *arena, Quantity quantity, double value, int decimals);

// null for "never".
cJSON *json_measure(double value);

// One of the spawner's assumptions, as "name = value".
typedef struct {
    const char *text;
    bool is_changed; // from its default
} SpawnerSetting;

SpawnerSetting spawner_setting(Arena *arena, const muster_spawner_options *options, size_t index);

#endif
