// What is to be run: a scenario, the tables that it plays on, and the number of runs.
//
// A project without a scenario gets the flat run: the same weather throughout, a camera that goes
// north, and a player in range of every patrol.
#ifndef ANALYSIS_RUNS_SIMULATION_H
#define ANALYSIS_RUNS_SIMULATION_H

#include "analysis/runs/runnable.h"
#include "runtime/scenarios/play.h"

// Until a run starts, a front end may set the plain numbers in it, such as the seed.
typedef struct {
    Scenario scenario;
    PlayCast cast;
    const char *path; // of the scenario; NULL for the flat run
    uint32_t runs;
} Simulation;

// One run. The flat run has one player online, and one object of each class.
// This and the next two return false if memory ran out.
bool simulation_init(Simulation *simulation, Arena *arena, const Project *project,
                     const Runnable *runnable);

typedef struct {
    Str name;
    double value;
} FixedVariable;

// Holds each at its value, whatever weather the scenario has.
bool simulation_fix_variables(Simulation *simulation, Arena *arena, const FixedVariable *variables,
                              size_t count);

typedef struct {
    int64_t time;
    uint32_t online; // from then on
} PlayerCount;

// For the flat run. There is at least one count, and their times rise.
bool simulation_set_players(Simulation *simulation, Arena *arena, const PlayerCount *counts,
                            size_t count);

// Refuses more steps than their limit.
RunError scenario_check_length(Arena *arena, const Scenario *scenario);

// How many objects a map has of each ObjectClassName that the patrols name.
typedef struct {
    ScenarioObject *classes;
    uint32_t class_count;
} ObjectCounts;

// Every class gets the count `each`. False if memory ran out.
bool object_counts_init(ObjectCounts *objects, Arena *arena, const PatrolSet *patrols,
                        uint32_t each);
RunError object_counts_set(const ObjectCounts *objects, Arena *arena, Str class_name,
                           uint32_t count);

// For the flat run.
static inline void simulation_set_objects(Simulation *simulation, ObjectCounts objects)
{
    simulation->scenario.objects = objects.classes;
    simulation->scenario.object_count = objects.class_count;
}

#endif
