#include "output/runs/summary.h"

#include <math.h>

#include "base/unicode.h"
#include "output/prose.h"
#include "output/table.h"

const char *measure_text(Arena *arena, Quantity quantity, double value, int decimals)
{
    if (isinf(value)) return "never";
    return text_format(arena, "%s%s", number_format_decimals(value, decimals).text,
                       unit_suffixes[quantities[quantity].unit]);
}

cJSON *json_measure(double value)
{
    return json_number(number_format_decimals(value, MEASURE_DECIMALS));
}

static void measure_cell(Table *table, Quantity quantity, double value)
{
    table_cells(table, "%s", measure_text(table->arena, quantity, value, fabs(value) < 10 ? 2 : 1));
}

static void append_title(Buffer *out, const Simulation *simulation)
{
    const Scenario *scenario = &simulation->scenario;
    const unsigned long long seed = scenario->seed;
    const NumberText duration = seconds_text(scenario->duration);
    if (simulation->path) {
        const Str title = scenario->title.text;
        unicode_append_printable(out, title.length > 0 ? title : str_from(simulation->path));
        buffer_push(out, '\n');
    }
    if (simulation->runs == 1) {
        buffer_format(out, "%s s with seed %llu.\n", duration.text, seed);
    } else {
        buffer_format(out, "%u runs of %s s, with the seeds %llu to %llu.\n",
                      (unsigned)simulation->runs, duration.text, seed, seed + simulation->runs - 1);
    }
}

static cJSON *describe_title(const Scenario *scenario)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "seed", json_count(scenario->seed));
    json_set(json, "duration", json_number(seconds_text(scenario->duration)));
    return json;
}

// Groups

static const struct {
    const char *key, *words;
} group_states[] = {
    [MUSTER_GROUP_IDLE] = {"idle", "has no goal"},
    [MUSTER_GROUP_MOVING] = {"moving", "on its way"},
    [MUSTER_GROUP_ARRIVED] = {"arrived", "arrived"},
    [MUSTER_GROUP_UNREACHABLE] = {"unreachable", "its goal is unreachable"},
    [MUSTER_GROUP_LED] = {"wiped_out", "wiped out"}, // a play leads a group only to stop it
};

static double group_measure(const Play *play, uint32_t group, Quantity quantity)
{
    return play_measure(play, (Measure){.quantity = quantity, .index = group});
}

static void append_groups(Buffer *out, const Run *run)
{
    static const Quantity shown[] = {GROUP_MEMBERS, GROUP_ARRIVAL, GROUP_DISTANCE, GROUP_LAG,
                                     GROUP_SLOT_CHANGES};
    const Play *play = &run->first;
    Table table = {.arena = run->arena, .alignment = "<<>>>>><"};
    table_cells(&table,
                "group|formation|members|arrival|distance|mean lag|slot changes|at the end");
    for (uint32_t i = 0; i < play->scenario->group_count; i++) {
        const muster_group group = *muster_crowd_group(play->crowd, play->squads[i].group);
        table_cells(&table, "%s|%s", play_subject_name(play, SUBJECT_GROUP, i), group.pattern);
        for (size_t j = 0; j < COUNT_OF(shown); j++)
            measure_cell(&table, shown[j], group_measure(play, i, shown[j]));
        table_cells(&table, "%s", group_states[group.state].words);
    }
    buffer_push(out, '\n');
    table_append(out, &table, 0);
}

static void describe_groups(const Play *play, cJSON *json)
{
    cJSON *groups = json_set_array(json, "groups");
    for (uint32_t i = 0; i < play->scenario->group_count; i++) {
        const muster_group group = *muster_crowd_group(play->crowd, play->squads[i].group);
        cJSON *item = json_append_object(groups);
        json_set(item, "name", json_text(play->scenario->groups[i].name.text));
        json_set(item, "formation", json_text(str_from(group.pattern)));
        json_set(item, "state", cJSON_CreateString(group_states[group.state].key));
        for (Quantity quantity = GROUP_ARRIVAL; quantity <= GROUP_UNREACHABLE; quantity++)
            json_set(item, quantities[quantity].name,
                     json_measure(group_measure(play, i, quantity)));
    }
}

// One run

static void append_first(Buffer *out, const Run *run)
{
    const Simulation *simulation = run->simulation;
    const PlayCast *cast = &simulation->cast;
    if (simulation->path) append_title(out, simulation);
    if (cast->ambient) wildlife_append(out, run);
    if (cast->ambient && cast->patrols && !simulation->path) buffer_push(out, '\n');
    if (cast->patrols) patrols_append(out, run);
    if (simulation->scenario.group_count > 0) append_groups(out, run);
}

cJSON *summary_describe_first(const Run *run)
{
    const Play *play = &run->first;
    cJSON *json = describe_title(play->scenario);
    if (play->cast.ambient) wildlife_describe(run, json);
    if (play->cast.patrols) patrols_describe(run, json);
    if (play->scenario->group_count > 0) describe_groups(play, json);
    return json;
}

// A series

static const struct {
    const char *key;
    double share;
} percentiles[] = {{"min", 0}, {"p5", 0.05}, {"p50", 0.5}, {"p95", 0.95}, {"max", 1}};

// A patrol's place in its file; for anything else, its place among its kind.
static uint32_t shown_index(const Run *run, Measure measure)
{
    const bool is_patrol = quantities[measure.quantity].subject == SUBJECT_PATROL;
    return is_patrol ? run->simulation->cast.patrols->patrols[measure.index].index : measure.index;
}

static void append_series(Buffer *out, const Run *run)
{
    Table table = {.arena = run->arena, .alignment = "<<<>>>>>>"};
    table_cells(&table, "kind|name|measure|mean|least|5%%|median|95%%|most");
    for (size_t i = 0; i < run->spread_count; i++) {
        const Spread *spread = &run->spreads[i];
        const Quantity quantity = spread->measure.quantity;
        const QuantityInfo *info = &quantities[quantity];
        const bool is_unused =
            info->subject == SUBJECT_CATEGORY && run_percentile(run, spread, 1) == 0;
        if (!info->is_headline || is_unused) continue;
        table_cells(&table, "%s", subject_names[info->subject]);
        if (*spread->name || info->subject != SUBJECT_PATROL) {
            table_cells(&table, "%s", spread->name);
        } else {
            table_cells(&table, "#%u", (unsigned)shown_index(run, spread->measure));
        }
        table_cells(&table, "%s", info->name);
        measure_cell(&table, quantity, spread->mean);
        for (size_t j = 0; j < COUNT_OF(percentiles); j++)
            measure_cell(&table, quantity, run_percentile(run, spread, percentiles[j].share));
    }
    append_title(out, run->simulation);
    buffer_push(out, '\n');
    table_append(out, &table, 0);
}

cJSON *summary_describe_series(const Run *run)
{
    cJSON *json = describe_title(&run->simulation->scenario);
    json_set(json, "runs", json_count(run->simulation->runs));
    cJSON *list = json_set_array(json, "measures");
    for (size_t i = 0; i < run->spread_count; i++) {
        const Spread *spread = &run->spreads[i];
        const QuantityInfo *info = &quantities[spread->measure.quantity];
        cJSON *item = json_append_object(list);
        json_set(item, "kind", cJSON_CreateString(subject_names[info->subject]));
        json_set(item, "name", json_text(str_from(spread->name)));
        json_set(item, "index", json_count(shown_index(run, spread->measure)));
        json_set(item, "measure", cJSON_CreateString(info->name));
        json_set(item, "mean", json_measure(spread->mean));
        for (size_t j = 0; j < COUNT_OF(percentiles); j++)
            json_set(item, percentiles[j].key,
                     json_measure(run_percentile(run, spread, percentiles[j].share)));
    }
    return json;
}

// Expectations

void expectations_append(Buffer *out, const Run *run)
{
    const Scenario *scenario = &run->simulation->scenario;
    const size_t count = scenario->expectation_count;
    if (count == 0) return;
    Table table = {.arena = run->arena, .alignment = "<<<"};
    for (size_t i = 0; i < count; i++) {
        const Expectation *expectation = &scenario->expectations[i];
        const Verdict *verdict = &run->verdicts[i];
        const char *found = measure_text(run->arena, expectation->measure.quantity, verdict->worst,
                                         MEASURE_DECIMALS);
        table_cells(&table, verdict->holds ? "ok" : "FAILED");
        table_cells(&table, "%s", expectation->text.text.start);
        if (run->simulation->runs == 1) {
            table_cells(&table, "found %s", found);
        } else {
            table_cells(&table, "held in %u of %u; at worst %s, with seed %llu",
                        (unsigned)verdict->runs_held, (unsigned)run->simulation->runs, found,
                        (unsigned long long)verdict->worst_seed);
        }
    }
    buffer_format(out, "\nExpectations met: %zu of %zu.\n", count - run->failed, count);
    table_append(out, &table, 2);
}

void expectations_describe(const Run *run, cJSON *json)
{
    const Scenario *scenario = &run->simulation->scenario;
    if (!run->simulation->path) return;
    cJSON *list = json_set_array(json, "expectations");
    for (size_t i = 0; i < scenario->expectation_count; i++) {
        const Verdict *verdict = &run->verdicts[i];
        cJSON *item = json_append_object(list);
        json_set(item, "text", json_text(scenario->expectations[i].text.text));
        json_set(item, "holds", cJSON_CreateBool(verdict->holds));
        json_set(item, "value", json_measure(verdict->worst));
        json_set(item, "seed", json_count(verdict->worst_seed));
        json_set(item, "runs_held", json_count(verdict->runs_held));
    }
}

// The whole summary

void summary_append(Buffer *out, const Run *run)
{
    (run->simulation->runs == 1 ? append_first : append_series)(out, run);
    expectations_append(out, run);
}

cJSON *summary_describe(const Run *run)
{
    cJSON *json =
        run->simulation->runs == 1 ? summary_describe_first(run) : summary_describe_series(run);
    expectations_describe(run, json);
    return json;
}
