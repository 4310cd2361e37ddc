#include "cli/page/page.h"

#include "base/path.h"
#include "cli/console.h"
#include "cli/output.h"
#include "cli/page/page_assets.h"
#include "cli/page/page_ground.h"
#include "cli/page/page_json.h"
#include "cli/plot/svg.h"

// Every other part has a bound of its own, and together they stay under 8 MB. The frames get what
// is left, but no more than a browser reads at once.
enum { MOST_BYTES = 9500000, MOST_FRAME_BYTES = 5000000, MOST_LIST_BYTES = 250000 };

// The policy makes a browser refuse whatever is not in the file.
#define HEAD                                                                                   \
    "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n"                              \
    "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"                   \
    "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:; " \
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"

bool page_start(Page *page, const Simulation *simulation, const Play *play, Arena *arena)
{
    *page = (Page){simulation, arena, .json = cJSON_CreateObject()};
    replay_start(&page->replay, play);
    return history_start(&page->history, play, arena);
}

void page_record(Page *page, const Play *play)
{
    history_record(&page->history, play);
    replay_record(&page->replay, play);
    timeline_record(&page->timeline, play);
}

void page_stop(Page *page, const Play *play)
{
    cJSON *run = json_set(page->json, "run", simulation_describe(page->simulation, play));
    cJSON_DeleteItemFromObject(run, "assumed");
    json_set(page->json, "history", history_describe(&page->history, play));
    json_set(page->json, "replay", replay_describe(&page->replay, play));
    timeline_describe(&page->timeline, page->json);
}

void page_free(Page *page)
{
    replay_free(&page->replay);
    timeline_free(&page->timeline);
    cJSON_Delete(page->json);
}

// Without its folders, which are nobody else's business.
static Str title_of(const Page *page, const Project *project)
{
    const Simulation *simulation = page->simulation;
    if (simulation->scenario.title.text.length > 0) return simulation->scenario.title.text;
    if (simulation->path) return path_name(str_from(simulation->path));
    if (simulation->cast.ambient) return simulation->cast.ambient->name;
    return path_name(str_from(project->units.items[0]->path));
}

static void describe_expectations(const Page *page, const Verdict *verdicts, cJSON *outcome)
{
    const Scenario *scenario = &page->simulation->scenario;
    expectations_describe(page->simulation, verdicts, outcome);
    const cJSON *list = cJSON_GetObjectItem(outcome, "expectations");
    size_t count = 0;
    size_t failed = 0;
    for (cJSON *item = list ? list->child : NULL; item; item = item->next, count++) {
        const Quantity quantity = scenario->expectations[count].measure.quantity;
        json_set(item, "found",
                 cJSON_CreateString(measure_text(page->arena, quantity, verdicts[count].worst)));
        failed += !cJSON_IsTrue(cJSON_GetObjectItem(item, "holds"));
    }
    json_set(outcome, "expected", json_count(count));
    json_set(outcome, "failed", json_count(failed));
}

static cJSON *describe_quantities(void)
{
    static const char *const units[] = {
        [UNIT_NONE] = "", [UNIT_SECONDS] = " s", [UNIT_PERCENT] = "%"};
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < QUANTITY_COUNT; i++) {
        cJSON *item = json_append(list, cJSON_CreateObject());
        json_set(item, "kind", cJSON_CreateString(subject_names[quantities[i].subject]));
        json_set(item, "measure", cJSON_CreateString(quantities[i].name));
        json_set(item, "unit", cJSON_CreateString(units[quantities[i].unit]));
        json_set(item, "is_headline", cJSON_CreateBool(quantities[i].is_headline));
    }
    return list;
}

static void describe_results(const Page *page, const Verdict *verdicts, const Series *series)
{
    cJSON *outcome =
        json_set(page->json, "outcome", series ? series_describe(series) : cJSON_CreateObject());
    describe_expectations(page, verdicts, outcome);
    const size_t left_out =
        summary_abridge(outcome, MOST_LIST_BYTES) +
        summary_abridge(cJSON_GetObjectItem(page->json, "run"), MOST_LIST_BYTES);
    json_set(page->json, "rows_left_out", json_count(left_out));
    json_set(page->json, "quantities", describe_quantities());
    json_set(page->json, "version", cJSON_CreateString(MUSTER_VERSION));
}

// The data is written once without the frames, to find out how much room it leaves for them.
static void append_data(Buffer *out, Page *page)
{
    const size_t start = out->count;
    json_append_for_script(out, page->json);
    const size_t room = out->count < MOST_BYTES ? MOST_BYTES - out->count : 0;
    out->count = start;
    replay_describe_frames(&page->replay, room < MOST_FRAME_BYTES ? room : MOST_FRAME_BYTES,
                           page->simulation->scenario.step,
                           cJSON_GetObjectItem(page->json, "replay"));
    json_append_for_script(out, page->json);
}

bool page_write(Page *page, const Project *project, const Verdict *verdicts, const Series *series,
                const char *path)
{
    describe_results(page, verdicts, series);
    const char *title =
        cJSON_GetStringValue(json_set(page->json, "title", json_name(title_of(page, project))));
    Buffer out = {.memory = console_memory()};
    buffer_append(&out, STR(HEAD "<title>"));
    svg_escape(&out, str_from(title ? title : ""));
    buffer_format(&out, " - muster</title>\n<style>\n%s</style>\n%s<svg id='ground'>",
                  (const char *)page_style, (const char *)page_body);
    json_set(page->json, "ground",
             ground_draw(&out, page->arena, page->simulation->cast.bundle, project->map));
    buffer_format(&out, "</svg>\n<script type='module'>\n%s</script>\n", (const char *)page_script);
    buffer_append(&out, STR("<script type='application/json' id='data'>"));
    append_data(&out, page);
    buffer_append(&out, STR("</script>\n</html>\n"));
    return write_whole_file(path, &out);
}
