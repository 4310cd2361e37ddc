// The parts of a report. Each gives a type of web/report/data.d.ts, and has a bounded size.
#ifndef OUTPUT_REPORT_PARTS_H
#define OUTPUT_REPORT_PARTS_H

#include "output/plots/server_figures.h"
#include "output/runs/summary.h"

// The files of web/report/, which web/web.mk turns into C. Each is UTF-8, and ends with a NUL.
extern const unsigned char report_html[], report_css[], report_js[];

// As json_text, but a long name ends early, in an ellipsis.
cJSON *json_name(Str name);

static inline NumberText length_text(double length)
{
    return number_format_rounded(length, 9);
}

// Systems that did not run have no assumptions.
cJSON *assumptions_describe(const Simulation *simulation, Arena *arena);

// Appends at most 4 MB of SVG elements, in the ground's unit and with y pointing south, and says
// what they show. `map` is NULL unless the bundle was made from it.
cJSON *ground_draw(Buffer *out, Arena *arena, const PlayCast *cast, const MapModel *map,
                   const MapPicture *picture);

// Each of these is made before a play's first step, records each step, and is described after the
// last. It lives in the arena, and is NULL if memory ran out.

typedef struct History History;
History *history_new(Arena *arena, const Play *play);
void history_record(History *history, const Play *play);
cJSON *history_describe(const History *history, const Play *play);

typedef struct Timeline Timeline;
Timeline *timeline_new(Arena *arena);
void timeline_record(Timeline *timeline, const Play *play);
void timeline_describe(const Timeline *timeline, cJSON *json); // adds "events" and "event_count"

#endif
