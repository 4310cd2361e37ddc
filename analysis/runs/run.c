#include "analysis/runs/run.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/os/os.h"

// A share of the runs, such as 0.1 of 30, can come out a little above the whole number.
#define SHARE_TOLERANCE 1e-9

// Refuses any status but MUSTER_OK.
static bool check_status(const Run *run, muster_status status)
{
    if (status == MUSTER_OK) return true;
    if (status != MUSTER_LIMIT_REACHED)
        return refuse(run->refusal, REFUSAL_UNANSWERABLE, "%s", muster_status_text(status));
    return refuse(run->refusal, REFUSAL_FAULTY_INPUT,
                  "the run stops at the limit of %d animals or members alive at once", LIMIT_COUNT);
}

static bool cancel(const Run *run)
{
    run->refusal->kind = REFUSAL_CANCELLED;
    return false;
}

// A scenario's objects were counted when it was read.
static bool has_too_many_objects(const Simulation *simulation)
{
    if (simulation->path || !simulation->cast.patrols) return false;
    uint64_t total = simulation->cast.patrols->patrol_count;
    for (size_t i = 0; i < simulation->scenario.object_count; i++)
        total += simulation->scenario.objects[i].count;
    return total > LIMIT_COUNT;
}

bool run_start(Run *run, const Simulation *simulation, Refusal *refusal)
{
    assert(simulation->runs > 0);
    const Scenario *scenario = &simulation->scenario;
    *run = (Run){.arena = refusal->arena,
                 .refusal = refusal,
                 .simulation = simulation,
                 .verdicts = ARENA_ARRAY(refusal->arena, Verdict, scenario->expectation_count)};
    if (!run->verdicts) return false;
    if (has_too_many_objects(simulation))
        return refuse(refusal, REFUSAL_MALFORMED,
                      "there are more patrols and objects than the limit of %d", LIMIT_COUNT);
    return scenario_check_length(scenario, refusal) &&
           check_status(run, play_start(&run->first, scenario, &simulation->cast, scenario->seed));
}

void run_end(Run *run)
{
    play_end(&run->first);
}

// Expectations

static double badness(const Expectation *expectation, double value)
{
    if (expectation->comparison == IS_EQUAL) return fabs(value - expectation->bound);
    return expectation->comparison < IS_EQUAL ? value : -value;
}

// `values` has the expectation's measure in each run, in the order of their seeds.
static void judge(Run *run, size_t index, const double *values)
{
    const Simulation *simulation = run->simulation;
    const Expectation *expectation = &simulation->scenario.expectations[index];
    uint32_t held = 0;
    size_t worst = 0;
    for (size_t i = 0; i < simulation->runs; i++) {
        held += expectation_holds(expectation, values[i]);
        if (badness(expectation, values[i]) > badness(expectation, values[worst])) worst = i;
    }
    run->verdicts[index] = (Verdict){
        .holds = held >= expectation->share_of_runs * simulation->runs - SHARE_TOLERANCE,
        .runs_held = held,
        .worst = values[worst],
        .worst_seed = simulation->scenario.seed + worst,
    };
    run->failed += !run->verdicts[index].holds;
}

// One run

bool run_play_first(Run *run, StepObserver *observe, void *context)
{
    Play *play = &run->first;
    while (!play_is_over(play)) {
        const muster_status status = play_step(play);
        const bool goes_on = !observe || observe(context, play);
        if (status != MUSTER_OK) return check_status(run, status);
        if (!goes_on) return cancel(run);
    }
    for (size_t i = 0; run->simulation->runs == 1 && i < play->scenario->expectation_count; i++) {
        const double value = play_measure(play, play->scenario->expectations[i].measure);
        judge(run, i, &value);
    }
    return true;
}

// A series

typedef struct {
    const Run *run;
    SeriesObserver observer;
    OsLock *lock; // for the fields below
    size_t finished;
    muster_status status;
    bool is_cancelled;
} Series;

static size_t count_measures(const Play *play)
{
    size_t count = 0;
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        count += play_subject_count(play, quantities[quantity].subject);
    return count;
}

static void add_spreads(Run *run, Subject subject, uint32_t index)
{
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        if (quantities[quantity].subject != subject) continue;
        run->spreads[run->spread_count++] =
            (Spread){.measure = {.quantity = quantity, .index = index},
                     .name = play_subject_name(&run->first, subject, index),
                     .values = ARENA_ARRAY(run->arena, double, run->simulation->runs)};
    }
}

static bool has_stopped(const Series *series)
{
    os_lock(series->lock);
    const bool has_stopped = series->status != MUSTER_OK || series->is_cancelled;
    os_unlock(series->lock);
    return has_stopped;
}

static void play_seed(void *context, size_t index)
{
    Series *series = context;
    if (has_stopped(series)) return;
    const Run *run = series->run;
    const Scenario *scenario = &run->simulation->scenario;
    const SeriesObserver observer = series->observer;
    PlayCast cast = run->simulation->cast;
    cast.shows_soldiers = false;

    Play play;
    muster_status status = play_start(&play, scenario, &cast, scenario->seed + index);
    bool is_cancelled = false;
    for (size_t step = 0; status == MUSTER_OK && !is_cancelled && !play_is_over(&play); step++) {
        if (observer.is_cancelled && step % STEPS_BETWEEN_POLLS == 0)
            is_cancelled = observer.is_cancelled(observer.context);
        status = play_step(&play);
    }
    for (size_t i = 0; status == MUSTER_OK && i < run->spread_count; i++)
        run->spreads[i].values[index] = play_measure(&play, run->spreads[i].measure);
    play_end(&play);

    os_lock(series->lock);
    if (status != MUSTER_OK) series->status = status;
    series->is_cancelled |= is_cancelled;
    if (observer.report_progress)
        observer.report_progress(observer.context, ++series->finished, run->simulation->runs);
    os_unlock(series->lock);
}

static const Spread *spread_of(const Run *run, Measure measure)
{
    const Spread *spread = run->spreads;
    while (spread->measure.quantity != measure.quantity || spread->measure.index != measure.index) {
        spread++;
        assert(spread < run->spreads + run->spread_count);
    }
    return spread;
}

static int compare_values(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static void sum_up(Run *run)
{
    const Simulation *simulation = run->simulation;
    for (size_t i = 0; i < simulation->scenario.expectation_count; i++)
        judge(run, i, spread_of(run, simulation->scenario.expectations[i].measure)->values);
    for (Spread *spread = run->spreads; spread < run->spreads + run->spread_count; spread++) {
        qsort(spread->values, simulation->runs, sizeof(double), compare_values);
        for (size_t i = 0; i < simulation->runs; i++) spread->mean += spread->values[i];
        spread->mean /= simulation->runs;
    }
}

bool run_play_series(Run *run, SeriesObserver observer)
{
    assert(run->simulation->runs > 1 && !run->spreads);
    Arena *arena = run->arena;
    const size_t count = count_measures(&run->first);
    if (count > LIMIT_RESULTS / run->simulation->runs)
        return refuse(run->refusal, REFUSAL_MALFORMED,
                      "the runs have more results than the limit of %d; lower --runs",
                      LIMIT_RESULTS);
    run->spreads = ARENA_ARRAY(arena, Spread, count);
    for (Subject subject = 0; run->spreads && subject < SUBJECT_COUNT; subject++) {
        for (uint32_t i = 0; i < play_subject_count(&run->first, subject); i++)
            add_spreads(run, subject, i);
    }
    Series series = {.run = run, .observer = observer, .lock = os_lock_new(arena)};
    if (!run->spreads || arena->memory->exhausted) return check_status(run, MUSTER_OUT_OF_MEMORY);

    os_run_parallel(run->simulation->runs, 0, play_seed, &series);
    if (series.is_cancelled) return cancel(run);
    if (series.status == MUSTER_OK) sum_up(run);
    return check_status(run, series.status);
}

double run_percentile(const Run *run, const Spread *spread, double share)
{
    assert(share >= 0 && share <= 1);
    const double rank = fmax(ceil(share * run->simulation->runs - SHARE_TOLERANCE), 1);
    return spread->values[(size_t)rank - 1];
}
