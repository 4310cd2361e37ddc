// Runs a simulation, and tests its expectations. Several runs are a series: each has a seed of its
// own, and the result is the spread of every measure.
#ifndef ANALYSIS_RUNS_RUN_H
#define ANALYSIS_RUNS_RUN_H

#include "analysis/runs/simulation.h"

// The result of an expectation over all the runs.
typedef struct {
    bool holds; // in its share of them
    uint32_t runs_held;
    double worst; // the value furthest to the wrong side
    uint64_t worst_seed;
} Verdict;

// One measure over a series.
typedef struct {
    Measure measure;
    const char *name; // of its subject
    double mean;
    double *values; // one for each run, in rising order
} Spread;

// It must not move once it has started.
typedef struct {
    Arena *arena;
    Refusal *refusal;
    const Simulation *simulation;
    Play first;        // the play with the first seed
    Verdict *verdicts; // one for each expectation
    size_t failed;     // of those
    Spread *spreads;   // only after a series
    size_t spread_count;
} Run;

// The run lives in the refusal's arena, and every function below refuses through it. It and the
// simulation must outlive the run. Call run_end whatever the result.
bool run_start(Run *run, const Simulation *simulation, Refusal *refusal);
void run_end(Run *run);

// Called after each step. Returning false cancels the run.
typedef bool StepObserver(void *context, const Play *play);

// Plays `first` to its end. A series needs this only for its events or a report.
// `observe` may be NULL.
bool run_play_first(Run *run, StepObserver *observe, void *context);

// Each function may be NULL.
typedef struct {
    bool (*is_cancelled)(void *context); // asked every STEPS_BETWEEN_POLLS steps, by all threads
    void (*report_progress)(void *context, size_t done, size_t total); // by one thread at a time
    void *context;
} SeriesObserver;

enum { STEPS_BETWEEN_POLLS = 256 };

// Plays every seed, on all cores.
bool run_play_series(Run *run, SeriesObserver observer);

// By nearest rank, so it is always a value that some run had. `share` is from 0 to 1.
double run_percentile(const Run *run, const Spread *spread, double share);

#endif
