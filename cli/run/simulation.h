// What `run` plays, and the parts of its summary.
#ifndef CLI_RUN_SIMULATION_H
#define CLI_RUN_SIMULATION_H

#include "cli/command.h"
#include "output/json.h"
#include "runtime/scenarios/play.h"

typedef struct {
    Scenario scenario;
    PlayCast cast;
    const char *path; // of the scenario; NULL if it was made from the options
    uint32_t runs;
} Simulation;

// What became of an expectation over all the runs.
typedef struct {
    uint32_t held;
    double worst; // the value furthest to the wrong side
    uint64_t worst_seed;
} Verdict;

// Writes the last step's events as JSON Lines.
void write_events(FILE *stream, const Play *play);

// Each part of one run's summary, as text or as fields that are added to `json`.
void wildlife_print_summary(const Simulation *simulation, const Play *play, Arena *arena);
void wildlife_describe(const Play *play, cJSON *json);
void patrols_print_summary(const Simulation *simulation, const Play *play, Arena *arena);
void patrols_describe(const Simulation *simulation, const Play *play, cJSON *json);
void groups_print_summary(const Play *play, Arena *arena);
void groups_describe(const Play *play, cJSON *json);

// The whole of it, but for the expectations.
void simulation_print_summary(const Simulation *simulation, const Play *play, Arena *arena);
cJSON *simulation_describe(const Simulation *simulation, const Play *play);

// The scenario's name, its length and its seeds.
void simulation_print_title(const Simulation *simulation);

// Expectations. `verdicts` has one for each, and starts zeroed.
void verdict_add(Verdict *verdict, const Expectation *expectation, double value, uint64_t seed,
                 bool is_first);
bool expectations_hold(const Simulation *simulation, const Verdict *verdicts);
void expectations_print(const Simulation *simulation, const Verdict *verdicts, Arena *arena,
                        FILE *stream);
void expectations_describe(const Simulation *simulation, const Verdict *verdicts, cJSON *json);

NumberText seconds_text(int64_t microseconds);

// With its unit, or "never".
const char *measure_text(Arena *arena, Quantity quantity, double value);
const char *exact_measure_text(Arena *arena, Quantity quantity, double value);
cJSON *measure_json(double value);

#endif
