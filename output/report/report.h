// The report of a run: one HTML file with charts, tables and a replay of the first play.
#ifndef OUTPUT_REPORT_REPORT_H
#define OUTPUT_REPORT_REPORT_H

#include "analysis/runs/run.h"
#include "output/plots/server_figures.h"

typedef struct Report Report;

// Call it after run_start and before the first step. The replay has the patrols' soldiers if the
// simulation's cast shows them. NULL if memory ran out.
Report *report_new(const Run *run);

// The replay of patrols lies over it. Its file must outlive the report.
enum { MOST_REPORT_PICTURE_BYTES = 2500000 };
void report_set_picture(Report *report, MapPicture picture);

// After each step of the first play.
void report_record(Report *report);

// Once, when the first play and any series are over. `out` must be empty.
void report_append(Buffer *out, Report *report, const Project *project);

// `report` may be NULL.
void report_free(Report *report);

#endif
