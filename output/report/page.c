#include "output/report/page.h"

#include "base/os/os.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/output.h"
#include "output/plots/svg.h"
#include "output/report/page_assets.h"
#include "output/report/page_assumptions.h"
#include "output/report/page_ground.h"
#include "output/report/page_json.h"

// Every other part has a bound of its own, and together they stay under 9.5 MB. The frames get what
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
    json_set(page->json, "assumptions", assumptions_describe(page->simulation, page->arena));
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

// Whether every server has a folder of this name, so that it tells none from another.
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
        if (project->units.items[i]->patrols == project->patrols) unit = project->units.items[i];
    }
    const char *shown = unit ? arena_string(arena, path_folder(str_from(unit->path))) : NULL;
    const char *real = shown ? os_real_path(arena, shown) : NULL;
    if (!real) return STR("");
    Str folder = str_from(real);
    if (unit->role == ROLE_NAMED && !is_stock_folder(folder)) return STR("");
    while (is_stock_folder(folder)) folder = path_folder(folder);
    return path_name(folder);
}

// One name, without the folders above it, which are nobody else's business.
static Str title_of(const Page *page, const Project *project)
{
    const Simulation *simulation = page->simulation;
    if (simulation->scenario.title.text.length > 0) return simulation->scenario.title.text;
    if (simulation->path) return path_name(str_from(simulation->path));
    const Str server =
        simulation->cast.patrols && project->patrols ? server_name(page->arena, project) : STR("");
    if (server.length > 0) return server;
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
        // With all the digits that were compared, or a near miss would look like a hit.
        const char *found = exact_measure_text(page->arena, quantity, verdicts[count].worst);
        json_set(item, "found", cJSON_CreateString(found));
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
