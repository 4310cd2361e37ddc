// The report of `run --report`: a recording of one play, and the HTML page that shows it.
#ifndef OUTPUT_REPORT_PAGE_H
#define OUTPUT_REPORT_PAGE_H

#include "cli/run/series.h"
#include "output/report/history.h"
#include "output/report/replay.h"
#include "output/report/timeline.h"
#include "project/project.h"

// A zeroed one can be freed.
typedef struct {
    const Simulation *simulation;
    Arena *arena;
    History history;
    Replay replay;
    Timeline timeline;
    cJSON *json; // a RunReport of page/web/data.d.ts, as far as it is known
} Page;

// Before the play's first step, after each, and after its last. False if memory ran out.
bool page_start(Page *page, const Simulation *simulation, const Play *play, Arena *arena);
void page_record(Page *page, const Play *play);
void page_stop(Page *page, const Play *play);

// `series` is NULL after a single run. False after reporting a failure.
bool page_write(Page *page, const Project *project, const Verdict *verdicts, const Series *series,
                const char *path);

void page_free(Page *page);

#endif
