#include "cli/run/series.h"

#include <math.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/os/os.h"
#include "base/os/signals.h"
#include "cli/console.h"
#include "cli/progress.h"
#include "output/table.h"

static const struct {
    const char *key, *heading;
    double share;
} percentiles[] = {{"min", "least", 0},
                   {"p5", "5%", 0.05},
                   {"p50", "median", 0.5},
                   {"p95", "95%", 0.95},
                   {"max", "most", 1}};

typedef struct {
    Series *series;
    FILE *awaited; // or NULL
    OsLock *lock;  // for the three below
    Progress progress;
    size_t finished;
    muster_status status;
} Batch;

static double *values_of(const Series *series, size_t measure)
{
    return series->values + measure * series->simulation->runs;
}

// Playing

static void list_measures(Series *series, const Play *play, Arena *arena)
{
    size_t count = 0;
    for (Quantity q = 0; q < QUANTITY_COUNT; q++)
        count += play_subject_count(play, quantities[q].subject);
    series->measures = ARENA_ARRAY(arena, Measure, count);
    series->names = ARENA_ARRAY(arena, const char *, count);
    for (Subject subject = 0; series->measures && series->names && subject < SUBJECT_COUNT;
         subject++) {
        for (size_t i = 0; i < (size_t)play_subject_count(play, subject) * QUANTITY_COUNT; i++) {
            const Measure measure = {(Quantity)(i % QUANTITY_COUNT),
                                     (uint32_t)(i / QUANTITY_COUNT)};
            if (quantities[measure.quantity].subject != subject) continue;
            series->names[series->measure_count] = play_subject_name(play, subject, measure.index);
            series->measures[series->measure_count++] = measure;
        }
    }
}

static bool has_failed(const Batch *batch)
{
    os_lock(batch->lock);
    const muster_status status = batch->status;
    os_unlock(batch->lock);
    return status != MUSTER_OK;
}

static void play_one(void *context, size_t run)
{
    Batch *batch = context;
    if (has_failed(batch)) return;
    const Series *series = batch->series;
    const Simulation *simulation = series->simulation;
    Play play;
    muster_status status = play_start(&play, &simulation->scenario, &simulation->cast,
                                      simulation->scenario.seed + run);
    for (size_t step = 0; status == MUSTER_OK && !play_is_over(&play); step++) {
        if (batch->awaited && step % STEPS_BETWEEN_LOOKS == 0) os_end_if_unread(batch->awaited);
        status = play_step(&play);
    }
    for (size_t i = 0; status == MUSTER_OK && i < series->measure_count; i++)
        values_of(series, i)[run] = play_measure(&play, series->measures[i]);
    play_end(&play);

    os_lock(batch->lock);
    if (status != MUSTER_OK) batch->status = status;
    progress_update(&batch->progress, ++batch->finished, simulation->runs);
    os_unlock(batch->lock);
}

static void judge(const Series *series, Verdict *verdicts)
{
    const Simulation *simulation = series->simulation;
    for (size_t i = 0; i < simulation->scenario.expectation_count; i++) {
        const Expectation *expectation = &simulation->scenario.expectations[i];
        size_t measure = 0;
        while (series->measures[measure].quantity != expectation->measure.quantity ||
               series->measures[measure].index != expectation->measure.index)
            measure++;
        for (size_t run = 0; run < simulation->runs; run++) {
            verdict_add(&verdicts[i], expectation, values_of(series, measure)[run],
                        simulation->scenario.seed + run, run == 0);
        }
    }
}

static int compare_values(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

muster_status series_play(Series *series, const Simulation *simulation, Arena *arena,
                          Verdict *verdicts, FILE *awaited)
{
    *series = (Series){.simulation = simulation};
    Play sample;
    const muster_status status = play_start(&sample, &simulation->scenario, &simulation->cast, 0);
    if (status == MUSTER_OK) list_measures(series, &sample, arena);
    play_end(&sample);
    if (status != MUSTER_OK) return status;
    if (series->measure_count > LIMIT_RESULTS / simulation->runs) return MUSTER_INVALID_ARGUMENT;

    series->values = ARENA_ARRAY(arena, double, series->measure_count * simulation->runs);
    Batch batch = {series, awaited, os_lock_new(arena), .progress = progress_start("Running")};
    if (arena->memory->exhausted) return MUSTER_OUT_OF_MEMORY;
    os_run_parallel(simulation->runs, 0, play_one, &batch);
    progress_finish(&batch.progress);
    if (batch.status != MUSTER_OK) return batch.status;
    judge(series, verdicts);
    for (size_t i = 0; i < series->measure_count; i++)
        qsort(values_of(series, i), simulation->runs, sizeof(double), compare_values);
    return MUSTER_OK;
}

// Summing up

static double mean_of(const Series *series, size_t measure)
{
    double sum = 0;
    for (size_t i = 0; i < series->simulation->runs; i++) sum += values_of(series, measure)[i];
    return sum / series->simulation->runs;
}

// By nearest rank, so that it is always a value that some run had.
static double percentile_of(const Series *series, size_t measure, double share)
{
    return values_of(series,
                     measure)[(size_t)fmax(ceil(share * series->simulation->runs - 1e-9), 1) - 1];
}

// A patrol's place in its file; for anything else, its place among its kind.
static uint32_t shown_index(const Series *series, Measure measure)
{
    const bool is_patrol = quantities[measure.quantity].subject == SUBJECT_PATROL;
    return is_patrol ? series->simulation->cast.patrols->patrols[measure.index].index
                     : measure.index;
}

void series_print(const Series *series, Arena *arena)
{
    Table table = {arena, .alignment = "<<<>>>>>>"};
    table_cells(&table, "kind|name|measure|mean");
    for (size_t i = 0; i < COUNT_OF(percentiles); i++)
        table_cell(&table, "%s", percentiles[i].heading);
    for (size_t i = 0; i < series->measure_count; i++) {
        const Quantity quantity = series->measures[i].quantity;
        const QuantityInfo *info = &quantities[quantity];
        if (!info->is_headline ||
            (info->subject == SUBJECT_CATEGORY && percentile_of(series, i, 1) == 0))
            continue;
        table_cell(&table, "%s", subject_names[info->subject]);
        if (*series->names[i] || info->subject != SUBJECT_PATROL) {
            table_cell(&table, "%s", series->names[i]);
        } else {
            table_cell(&table, "#%u", (unsigned)shown_index(series, series->measures[i]));
        }
        table_cell(&table, "%s", info->name);
        table_cell(&table, "%s", measure_text(arena, quantity, mean_of(series, i)));
        for (size_t j = 0; j < COUNT_OF(percentiles); j++)
            table_cell(
                &table, "%s",
                measure_text(arena, quantity, percentile_of(series, i, percentiles[j].share)));
    }
    simulation_print_title(series->simulation);
    putchar('\n');
    table_print(&table, stdout, 0);
}

cJSON *series_describe(const Series *series)
{
    const Simulation *simulation = series->simulation;
    cJSON *json = cJSON_CreateObject();
    json_set(json, "seed", json_count(simulation->scenario.seed));
    json_set(json, "duration", json_number(seconds_text(simulation->scenario.duration)));
    json_set(json, "runs", json_count(simulation->runs));
    cJSON *list = json_set(json, "measures", cJSON_CreateArray());
    for (size_t i = 0; i < series->measure_count; i++) {
        const QuantityInfo *info = &quantities[series->measures[i].quantity];
        cJSON *item = json_append(list, cJSON_CreateObject());
        json_set(item, "kind", cJSON_CreateString(subject_names[info->subject]));
        json_set(item, "name", json_text(str_from(series->names[i])));
        json_set(item, "index", json_count(shown_index(series, series->measures[i])));
        json_set(item, "measure", cJSON_CreateString(info->name));
        json_set(item, "mean", measure_json(mean_of(series, i)));
        for (size_t j = 0; j < COUNT_OF(percentiles); j++)
            json_set(item, percentiles[j].key,
                     measure_json(percentile_of(series, i, percentiles[j].share)));
    }
    return json;
}
