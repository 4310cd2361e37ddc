// What is to be run: a scenario, the tables that it plays on, and the number of runs.
// Source is compiled to a bundle in memory, so it runs exactly as its .mcb would.
//
// A project without a scenario gets the flat run: the same weather throughout, a camera that goes
// north, and a player in range of every patrol.
#ifndef ANALYSIS_RUNS_SIMULATION_H
#define ANALYSIS_RUNS_SIMULATION_H

#include "analysis/refusal.h"
#include "analysis/values.h"
#include "project/pipeline.h"
#include "runtime/scenarios/play.h"
#include "runtime/tables.h"

// A zeroed one picks all that there is. A scenario makes its own choice.
typedef struct {
    const char *world; // may be NULL if there is only one
    uint32_t systems;  // as in muster_world_options
} RunChoice;

typedef struct {
    const muster_bundle *bundle;
    muster_bundle *compiled;     // the same, if it was made here; the caller frees it
    const AmbientTable *ambient; // NULL if no wildlife is to run
    const PatrolSet *patrols;    // NULL if no patrols are
    const char *warning;         // about what the run leaves out; or NULL
} Runnable;

// The project must have reached STAGE_COMPILE. `compiled` may be set even after an error.
bool runnable_find(const Project *project, RunChoice choice, Runnable *runnable, Refusal *refusal);

// The patrols of the project's source or bundle, with nothing compiled.
bool runnable_find_patrols(const Project *project, const PatrolSet **patrols, Refusal *refusal);

// Until a run starts, a front end may set the plain numbers in it, such as the seed.
typedef struct {
    Scenario scenario;
    PlayCast cast;
    const char *path; // of the scenario; NULL for the flat run
    uint32_t runs;
} Simulation;

// One run. The flat run has one player online, and the objects of OBJECTS_OF_TREE.
// This and the next two return false if memory ran out.
bool simulation_init(Simulation *simulation, Arena *arena, const Project *project,
                     const Runnable *runnable);

// Holds each at its value, whatever weather the scenario has.
bool simulation_fix_variables(Simulation *simulation, Arena *arena, Bindings fixed);

typedef struct {
    int64_t time;
    uint32_t online; // from then on
} PlayerCount;

// For the flat run. There is at least one count, and their times rise.
bool simulation_set_players(Simulation *simulation, Arena *arena, const PlayerCount *counts,
                            size_t count);

// Refuses more steps than their limit.
bool scenario_check_length(const Scenario *scenario, Refusal *refusal);

// How many objects a map has of each ObjectClassName that the patrols name.
typedef struct {
    ScenarioObject *classes;
    uint32_t class_count;
} ObjectCounts;

// As a count: those that the server's tree has, in their places; or one, where it does not say.
#define OBJECTS_OF_TREE (UINT32_MAX - 1)

// Every class gets the count `each`. False if memory ran out.
bool object_counts_init(ObjectCounts *objects, Arena *arena, const PatrolSet *patrols,
                        uint32_t each);

// Instead of any that the tree has. They stand at 0, 0.
bool object_counts_set(const ObjectCounts *objects, Str class_name, uint32_t count,
                       Refusal *refusal);

// For the flat run.
static inline void simulation_set_objects(Simulation *simulation, ObjectCounts objects)
{
    simulation->scenario.objects = objects.classes;
    simulation->scenario.object_count = objects.class_count;
}

#endif
