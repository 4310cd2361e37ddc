#include "analysis/runs/simulation.h"

#include <assert.h>

#include "base/limits.h"
#include "base/map.h"
#include "base/suggest.h"

bool simulation_init(Simulation *simulation, Arena *arena, const Project *project,
                     const Runnable *runnable)
{
    *simulation = (Simulation){
        .scenario = project->scenario ? *project->scenario : scenario_default(),
        .cast = {.bundle = runnable->bundle,
                 .ambient = runnable->ambient,
                 .patrols = runnable->patrols,
                 .spawner = project_spawner_options(project, runnable->bundle)},
        .path = project->scenario ? project->scenario_unit->path : NULL,
        .runs = 1,
    };
    const Terrain *terrain = muster_bundle_terrain(runnable->bundle);
    if (terrain && runnable->ambient) {
        const muster_extent *extent = muster_terrain_extent(terrain);
        simulation->scenario.camera_start =
            (muster_point){.x = extent->east / 2, .y = extent->north / 2};
    }
    if (simulation->path || !runnable->patrols) return true;

    ObjectCounts objects;
    if (!object_counts_init(&objects, arena, runnable->patrols, 1)) return false;
    simulation_set_objects(simulation, objects);
    return simulation_set_players(simulation, arena, &(PlayerCount){.online = 1}, 1);
}

// The last track of a variable is the one in force, so a new one replaces any other.
bool simulation_fix_variables(Simulation *simulation, Arena *arena, const FixedVariable *variables,
                              size_t count)
{
    Scenario *scenario = &simulation->scenario;
    WeatherTrack *tracks = ARENA_ARRAY(arena, WeatherTrack, scenario->weather_count + count);
    WeatherPoint *points = ARENA_ARRAY(arena, WeatherPoint, count);
    if (!tracks || !points) return false;
    for (size_t i = 0; i < scenario->weather_count; i++) tracks[i] = scenario->weather[i];
    for (size_t i = 0; i < count; i++) {
        points[i].value = variables[i].value;
        tracks[scenario->weather_count++] =
            (WeatherTrack){.variable.text = variables[i].name, .points = &points[i], .count = 1};
    }
    scenario->weather = tracks;
    return true;
}

// Each count is a band that leaves as the next one joins. An empty one fills any time before them.
bool simulation_set_players(Simulation *simulation, Arena *arena, const PlayerCount *counts,
                            size_t count)
{
    assert(!simulation->path && count > 0);
    PlayerBand *bands = ARENA_ARRAY(arena, PlayerBand, count + 1);
    if (!bands) return false;
    for (size_t i = 0; i < count; i++) {
        assert(i == 0 || counts[i].time > counts[i - 1].time);
        bands[i].leaves = counts[i].time;
        bands[i + 1] =
            (PlayerBand){.count = counts[i].online, .joins = counts[i].time, .leaves = NEVER};
    }
    const bool starts_empty = counts[0].time > 0;
    simulation->scenario.bands = starts_empty ? bands : bands + 1;
    simulation->scenario.band_count = (uint32_t)count + starts_empty;
    return true;
}

RunError scenario_check_length(Arena *arena, const Scenario *scenario)
{
    assert(scenario->step > 0);
    if (scenario->duration / scenario->step <= LIMIT_STEPS) return (RunError){0};
    return run_error(arena, RUN_BAD_REQUEST,
                     "the run has more steps than the limit of %d; raise --step", LIMIT_STEPS);
}

bool object_counts_init(ObjectCounts *objects, Arena *arena, const PatrolSet *patrols,
                        uint32_t each)
{
    *objects = (ObjectCounts){.classes = ARENA_ARRAY(arena, ScenarioObject, patrols->patrol_count)};
    if (!objects->classes) return false;
    Map listed = {.memory = arena->memory, .ignores_case = true};
    for (size_t i = 0; i < patrols->patrol_count; i++) {
        const Str name = patrols->patrols[i].object_class;
        if (name.length == 0 || map_get(&listed, name)) continue;
        ScenarioObject *object = &objects->classes[objects->class_count++];
        *object = (ScenarioObject){.class_name.text = name, .count = each};
        map_put(&listed, name, object);
    }
    map_free(&listed);
    return !arena->memory->exhausted;
}

RunError object_counts_set(const ObjectCounts *objects, Arena *arena, Str class_name,
                           uint32_t count)
{
    Suggestion suggestion = {.typed = class_name};
    for (size_t i = 0; i < objects->class_count; i++) {
        ScenarioObject *object = &objects->classes[i];
        if (str_equal_nocase(object->class_name.text, class_name)) {
            object->count = count;
            return (RunError){0};
        }
        suggest_consider(&suggestion, object->class_name.text);
    }
    return run_error(arena, RUN_BAD_REQUEST, "no patrol has the ObjectClassName '%.*s'%s",
                     STR_ARG(class_name), did_you_mean(arena, "", suggestion.best));
}
