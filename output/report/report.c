#include "output/report/report.h"

#include <assert.h>
#include <stdio.h>

#include "base/os/os.h"
#include "base/path.h"
#include "base/unicode.h"
#include "output/plots/svg.h"
#include "output/report/parts.h"
#include "output/report/replay.h"

// Every other part has a bound of its own, and together they stay under 9.5 MB. The frames get what
// is left, but no more than a browser reads at once.
enum { MOST_BYTES = 9500000, MOST_FRAME_BYTES = 5000000, MOST_LIST_BYTES = 250000 };

#define ELLIPSIS "\xe2\x80\xa6"

// The policy makes a browser refuse whatever is not in the file.
#define HEAD                                                                                   \
    "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n"                              \
    "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"                   \
    "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:; " \
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"

struct Report {
    const Run *run;
    History *history;
    Timeline *timeline;
    Replay replay;
    MapPicture picture;
};

Report *report_new(const Run *run)
{
    assert(run->first.now == 0);
    Report *report = ARENA_NEW(run->arena, Report);
    if (!report) return NULL;
    *report = (Report){.run = run,
                       .history = history_new(run->arena, &run->first),
                       .timeline = timeline_new(run->arena)};
    if (!report->history || !report->timeline) return NULL;
    replay_start(&report->replay, run->arena->memory, &run->first);
    return report;
}

void report_set_picture(Report *report, MapPicture picture)
{
    report->picture = picture;
}

void report_record(Report *report)
{
    const Play *play = &report->run->first;
    history_record(report->history, play);
    replay_record(&report->replay, play);
    timeline_record(report->timeline, play);
}

void report_free(Report *report)
{
    if (report) replay_free(&report->replay);
}

// JSON for a script element: of a bounded size, and with nothing in it that HTML would act on

cJSON *json_name(Str name)
{
    enum { MOST_CHARACTERS = 120, MOST_UTF8_BYTES = 4 * MOST_CHARACTERS };
    Str rest = name;
    for (size_t i = 0; i < MOST_CHARACTERS && rest.length > 0; i++) unicode_take(&rest);
    cJSON *shown = json_text(str_between(name.start, rest.start));
    if (!shown || rest.length == 0) return shown;

    char text[MOST_UTF8_BYTES + sizeof ELLIPSIS];
    snprintf(text, sizeof text, "%s" ELLIPSIS, shown->valuestring);
    cJSON_Delete(shown);
    return cJSON_CreateString(text);
}

// In JSON a '<' can only be within a string, where an escape means the same.
static void append_for_script(Buffer *out, const cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    for (const char *next = text; next && *next; next++) {
        if (*next == '<') {
            buffer_append(out, STR("\\u003c"));
        } else {
            buffer_push(out, *next);
        }
    }
    cJSON_free(text);
}

// Shortens names. Seeds become text, since a script would round them.
static void abridge_fields(cJSON *object)
{
    for (cJSON *field = object->child; field; field = field->next) {
        if (cJSON_IsRaw(field) && strcmp(field->string, "seed") == 0) field->type = cJSON_String;
        if (!cJSON_IsString(field)) continue;
        cJSON *name = json_name(str_from(field->valuestring));
        if (name) cJSON_SetValuestring(field, name->valuestring);
        cJSON_Delete(name);
    }
}

static size_t abridge_list(Memory *memory, cJSON *list)
{
    Buffer text = {.memory = memory};
    cJSON *row = list->child;
    for (; row && text.count < MOST_LIST_BYTES; row = row->next) {
        abridge_fields(row);
        append_for_script(&text, row);
    }
    buffer_free(&text);
    size_t gone = 0;
    for (; row; gone++) {
        cJSON *next = row->next;
        cJSON_Delete(cJSON_DetachItemViaPointer(list, row));
        row = next;
    }
    return gone;
}

// Cuts each list of a summary down to MOST_LIST_BYTES. Returns how many rows are gone.
static size_t abridge_summary(Memory *memory, cJSON *summary)
{
    if (!summary) return 0;
    abridge_fields(summary);
    size_t gone = 0;
    for (cJSON *field = summary->child; field; field = field->next) {
        if (cJSON_IsArray(field)) gone += abridge_list(memory, field);
    }
    return gone;
}

// The title

// Whether every server has a folder of this name, so that it makes a poor title.
static bool is_stock_folder(Str folder)
{
    static const char *const names[] = {"settings", "expansion",    "mpmissions",
                                        "AI",       "ExpansionMod", "profiles"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_is(path_name(folder), names[i])) return true;
    }
    return str_is(path_name(path_folder(folder)), "mpmissions");
}

// The name of the server's folder, or an empty string if the settings are a file on their own.
static Str server_name(Arena *arena, const Project *project)
{
    const Unit *unit = NULL;
    for (size_t i = 0; i < project->units.count; i++) {
        if (project->patrol_source && project->units.items[i]->source == project->patrol_source)
            unit = project->units.items[i];
    }
    const char *shown = unit ? arena_string(arena, path_folder(str_from(unit->path))) : NULL;
    const char *real = shown ? os_real_path(arena, shown) : NULL;
    if (!real) return STR("");
    Str folder = str_from(real);
    if (unit->is_named && !is_stock_folder(folder)) return STR("");
    while (is_stock_folder(folder)) folder = path_folder(folder);
    return path_name(folder);
}

// One name, without the folders above it, which are private.
static Str title_of(const Run *run, const Project *project)
{
    const Simulation *simulation = run->simulation;
    if (simulation->scenario.title.text.length > 0) return simulation->scenario.title.text;
    if (simulation->path) return path_name(str_from(simulation->path));
    const Str server =
        simulation->cast.patrols && project->patrols ? server_name(run->arena, project) : STR("");
    if (server.length > 0) return server;
    if (simulation->cast.ambient) return simulation->cast.ambient->name;
    return path_name(str_from(project->units.items[0]->path));
}

// The data

static cJSON *describe_outcome(const Run *run)
{
    const Scenario *scenario = &run->simulation->scenario;
    cJSON *json = run->simulation->runs > 1 ? summary_describe_series(run) : cJSON_CreateObject();
    expectations_describe(run, json);
    const cJSON *list = cJSON_GetObjectItem(json, "expectations");
    size_t i = 0;
    for (cJSON *item = list ? list->child : NULL; item; item = item->next, i++) {
        // With all the digits that were compared, or a near miss would look like a hit.
        const char *found = measure_text(run->arena, scenario->expectations[i].measure.quantity,
                                         run->verdicts[i].worst, MEASURE_DECIMALS);
        json_set(item, "found", cJSON_CreateString(found));
    }
    json_set(json, "expected", json_count(scenario->expectation_count));
    json_set(json, "failed", json_count(run->failed));
    return json;
}

static cJSON *describe_quantities(void)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < QUANTITY_COUNT; i++) {
        cJSON *item = json_append_object(list);
        json_set(item, "kind", cJSON_CreateString(subject_names[quantities[i].subject]));
        json_set(item, "measure", cJSON_CreateString(quantities[i].name));
        json_set(item, "unit", cJSON_CreateString(unit_suffixes[quantities[i].unit]));
        json_set(item, "is_headline", cJSON_CreateBool(quantities[i].is_headline));
    }
    return list;
}

// A RunReport of web/report/data.d.ts, without its title, its ground and the replay's frames.
static cJSON *describe_report(const Report *report)
{
    const Run *run = report->run;
    cJSON *json = cJSON_CreateObject();
    cJSON *first = json_set(json, "run", summary_describe_first(run));
    cJSON_DeleteItemFromObject(first, "assumed");
    json_set(json, "assumptions", assumptions_describe(run->simulation, run->arena));
    json_set(json, "history", history_describe(report->history, &run->first));
    json_set(json, "replay", replay_describe(&report->replay, &run->first));
    timeline_describe(report->timeline, json);
    cJSON *outcome = json_set(json, "outcome", describe_outcome(run));
    Memory *memory = run->arena->memory;
    json_set(json, "rows_left_out",
             json_count(abridge_summary(memory, outcome) + abridge_summary(memory, first)));
    json_set(json, "quantities", describe_quantities());
    json_set(json, "version", cJSON_CreateString(MUSTER_VERSION));
    return json;
}

// The data is written once without the frames, to find out how much room it leaves for them.
static void append_data(Buffer *out, Report *report, const cJSON *json)
{
    const size_t start = out->count;
    append_for_script(out, json);
    const size_t room = out->count < MOST_BYTES ? MOST_BYTES - out->count : 0;
    out->count = start;
    replay_describe_frames(&report->replay, room < MOST_FRAME_BYTES ? room : MOST_FRAME_BYTES,
                           report->run->simulation->scenario.step,
                           cJSON_GetObjectItem(json, "replay"));
    append_for_script(out, json);
}

void report_append(Buffer *out, Report *report, const Project *project)
{
    const Run *run = report->run;
    assert(out->count == 0 && play_is_over(&run->first));
    cJSON *json = describe_report(report);
    const char *title =
        cJSON_GetStringValue(json_set(json, "title", json_name(title_of(run, project))));
    buffer_append(out, STR(HEAD "<title>"));
    svg_escape(out, str_from(title ? title : ""));
    buffer_format(out, " - muster</title>\n<style>\n%s</style>\n%s<svg id='ground'>",
                  (const char *)report_css, (const char *)report_html);
    json_set(json, "ground",
             ground_draw(out, run->arena, &run->simulation->cast, project->map, &report->picture));
    buffer_format(out, "</svg>\n<script type='module'>\n%s</script>\n", (const char *)report_js);
    buffer_append(out, STR("<script type='application/json' id='data'>"));
    append_data(out, report, json);
    buffer_append(out, STR("</script>\n</html>\n"));
    cJSON_Delete(json);
}
