// Many runs of one simulation on all cores, with a seed each, and the spread of their results.
#ifndef CLI_RUN_SERIES_H
#define CLI_RUN_SERIES_H

#include "cli/run/simulation.h"

// How often a run makes sure that its output is still read.
enum { STEPS_BETWEEN_LOOKS = 256 };

typedef struct {
    const Simulation *simulation;
    Measure *measures;
    const char **names; // of their subjects
    size_t measure_count;
    double *values; // for each measure, its value in each run; sorted at the end
} Series;

// Also fills in `verdicts`. MUSTER_INVALID_ARGUMENT if the results would pass their limit.
// The process ends if `awaited`, which may be NULL, loses its reader.
muster_status series_play(Series *series, const Simulation *simulation, Arena *arena,
                          Verdict *verdicts, FILE *awaited);

void series_print(const Series *series, Arena *arena);
cJSON *series_describe(const Series *series);

#endif
