#include "analysis/runs/simulation.h"

#include <assert.h>

#include "base/limits.h"
#include "base/map.h"
#include "base/suggest.h"

// Choosing a world

static bool choose_world(const Str *names, size_t count, const char *wanted, size_t *chosen,
                         Refusal *refusal)
{
    if (count == 0)
        return refuse(refusal, REFUSAL_UNANSWERABLE,
                      "there is nothing to run: no class in CfgWorlds has an AmbientA3");
    for (*chosen = 0; *chosen < count; ++*chosen) {
        if (wanted ? str_is(names[*chosen], wanted) : count == 1) return true;
    }
    Buffer text = {.memory = refusal->arena->memory};
    for (size_t i = 0; i < count; i++)
        buffer_format(&text, "%s%.*s", i > 0 ? ", " : "", STR_ARG(names[i]));
    const char *list = buffer_finish(&text, refusal->arena).start;
    if (!wanted) return refuse(refusal, REFUSAL_MALFORMED, "pick a world with --world: %s", list);
    return refuse(refusal, REFUSAL_MALFORMED, "there is no world '%s'; there are: %s", wanted,
                  list);
}

// Unless the user chose, whatever is there runs. With neither, the error is about wildlife.
static uint32_t systems_to_run(RunChoice choice, bool has_wildlife, bool has_patrols)
{
    if (choice.systems != 0) return choice.systems;
    if (!has_patrols) return MUSTER_WILDLIFE;
    return has_wildlife ? MUSTER_WILDLIFE | MUSTER_PATROLS : MUSTER_PATROLS;
}

static bool from_bundle(RunChoice choice, Runnable *runnable, Refusal *refusal)
{
    const muster_bundle *bundle = runnable->bundle;
    const uint32_t systems = systems_to_run(choice, bundle->ambient_count > 0, bundle->patrols);
    if (systems & MUSTER_PATROLS && !bundle->patrols)
        return refuse(refusal, REFUSAL_UNANSWERABLE,
                      "there is nothing to run: the input has no patrol settings");
    if (systems & MUSTER_PATROLS) runnable->patrols = bundle->patrols;
    if (!(systems & MUSTER_WILDLIFE)) return true;

    Str *names = ARENA_ARRAY(refusal->arena, Str, bundle->ambient_count);
    if (!names) return false;
    for (size_t i = 0; i < bundle->ambient_count; i++) names[i] = bundle->ambients[i].name;
    size_t chosen = 0;
    if (!choose_world(names, bundle->ambient_count, choice.world, &chosen, refusal)) return false;
    runnable->ambient = &bundle->ambients[chosen];
    return true;
}

// Whether the project may be compiled, and its bundle

static bool check_compilable(const Project *project, uint32_t systems, Refusal *refusal)
{
    const unsigned purpose = (systems & MUSTER_WILDLIFE ? FOR_WILDLIFE : 0) |
                             (systems & MUSTER_PATROLS ? FOR_PATROLS : 0);
    switch (project_blocker(project, purpose)) {
    case BLOCKER_SEVERAL_PATROL_FILES:
        return refuse(refusal, REFUSAL_SEVERAL_PATROL_FILES,
                      "there are %zu files of patrol settings; name one of them",
                      project->patrol_file_count);
    case BLOCKER_MISSING_INCLUDE:
        return refuse(refusal, REFUSAL_FAULTY_INPUT,
                      "the config cannot be run, because an include is missing");
    case BLOCKER_UNREADABLE_INPUT:
    case BLOCKER_ERRORS:
        return refuse(refusal, REFUSAL_HAS_ERRORS, "the input cannot be read past its errors");
    default: return true;
    }
}

// Sets the world in `choice`.
static bool check_wildlife(const Project *project, RunChoice *choice, Runnable *runnable,
                           Refusal *refusal)
{
    if (!project->main)
        return refuse(refusal, REFUSAL_MALFORMED,
                      "there is nothing to run: no config and no patrol settings; groups on a "
                      "map or a terrain need a scenario");

    const AmbientModel *model = &project->main->ambient;
    Str *names = ARENA_ARRAY(refusal->arena, Str, model->world_count);
    if (!names) return false;
    for (size_t i = 0; i < model->world_count; i++) names[i] = model->worlds[i].name;
    size_t chosen = 0;
    if (!choose_world(names, model->world_count, choice->world, &chosen, refusal)) return false;

    const AmbientWorld *world = &model->worlds[chosen];
    if (!world->is_usable) {
        const bool has_errors = project_count(project, SEVERITY_ERROR) > 0;
        return refuse(refusal, has_errors ? REFUSAL_HAS_ERRORS : REFUSAL_FAULTY_INPUT,
                      "the world '%.*s' cannot be run, because %s", STR_ARG(world->name),
                      has_errors ? "the input has errors"
                                 : "not all of its entries are known; if it is a patch, load "
                                   "what it builds on with --base");
    }
    if (!class_is_known(world->block.class))
        runnable->warning =
            arena_format(refusal->arena,
                         "rings that '%.*s' inherits from a config that is not loaded are left out",
                         STR_ARG(world->name));
    choice->world = arena_string(refusal->arena, world->name);
    return true;
}

// Only an error in what is to run stops it.
static bool compile_source(const Project *project, RunChoice *choice, Runnable *runnable,
                           Refusal *refusal)
{
    if (choice->systems & MUSTER_WILDLIFE && !check_wildlife(project, choice, runnable, refusal))
        return false;
    if (choice->systems & MUSTER_PATROLS && project->patrol_file_count > 0 && !project->patrols)
        return refuse(refusal, REFUSAL_HAS_ERRORS,
                      "the patrol settings cannot be run, because they have errors");

    const char *reason = NULL;
    runnable->compiled = project_compile(refusal->arena->memory, project, &reason);
    runnable->bundle = runnable->compiled;
    if (runnable->bundle) return true;
    return refuse(refusal, REFUSAL_UNANSWERABLE, "the compiled tables cannot be loaded: %s",
                  reason);
}

// Finding the tables

static bool from_scenario(const Project *project, Runnable *runnable, Refusal *refusal)
{
    const Str world = project->scenario->world.text;
    const muster_bundle *bundle = project->scenario_bundle;
    *runnable =
        (Runnable){.bundle = bundle,
                   .ambient = bundle_find_ambient(bundle, world.length > 0 ? world.start : NULL),
                   .patrols = bundle->patrols};
    if (runnable->ambient || runnable->patrols || project->scenario->group_count > 0) return true;
    return refuse(
        refusal, REFUSAL_FAULTY_INPUT,
        "the scenario has nothing to run: it loads no wildlife or patrols, and has no groups");
}

bool runnable_find(const Project *project, RunChoice choice, Runnable *runnable, Refusal *refusal)
{
    *runnable = (Runnable){0};
    const bool has_wildlife = project->main && project->main->ambient.world_count > 0;
    const uint32_t systems = systems_to_run(choice, has_wildlife, project->patrol_file_count > 0);
    // A scenario has reported its own blockers, as findings.
    if (!check_compilable(project, project->scenario_unit ? 0 : systems, refusal)) return false;
    if (project->scenario) return from_scenario(project, runnable, refusal);

    const Unit *given = project_bundle_unit(project);
    runnable->bundle = given ? given->bundle : NULL;
    if (!runnable->bundle) {
        choice.systems = systems;
        if (!compile_source(project, &choice, runnable, refusal)) return false;
    } else if (project->units.count > 1) {
        return refuse(refusal, REFUSAL_MALFORMED, "a bundle can only be run alone");
    }
    return from_bundle(choice, runnable, refusal);
}

bool runnable_find_patrols(const Project *project, const PatrolSet **patrols, Refusal *refusal)
{
    const Unit *given = project->units.count == 1 ? project_bundle_unit(project) : NULL;
    *patrols = given && given->bundle ? given->bundle->patrols : project->patrols;
    if (!check_compilable(project, MUSTER_PATROLS, refusal)) return false;
    return *patrols ||
           refuse(refusal, REFUSAL_MALFORMED, "there are no patrol settings in the input");
}

// The simulation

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
    if (!object_counts_init(&objects, arena, runnable->patrols, OBJECTS_OF_TREE)) return false;
    simulation_set_objects(simulation, objects);
    return simulation_set_players(simulation, arena, &(PlayerCount){.online = 1}, 1);
}

// The last track of a variable is the one in force, so a new one replaces any other.
bool simulation_fix_variables(Simulation *simulation, Arena *arena, Bindings fixed)
{
    Scenario *scenario = &simulation->scenario;
    WeatherTrack *tracks = ARENA_ARRAY(arena, WeatherTrack, scenario->weather_count + fixed.count);
    WeatherPoint *points = ARENA_ARRAY(arena, WeatherPoint, fixed.count);
    if (!tracks || !points) return false;
    for (size_t i = 0; i < scenario->weather_count; i++) tracks[i] = scenario->weather[i];
    for (size_t i = 0; i < fixed.count; i++) {
        points[i].value = fixed.items[i].from;
        tracks[scenario->weather_count++] =
            (WeatherTrack){.variable.text = fixed.items[i].name, .points = &points[i], .count = 1};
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

bool scenario_check_length(const Scenario *scenario, Refusal *refusal)
{
    assert(scenario->step > 0);
    if (scenario->duration / scenario->step <= LIMIT_STEPS) return true;
    return refuse(refusal, REFUSAL_MALFORMED,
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
        *object =
            (ScenarioObject){.class_name.text = name, .count = each == OBJECTS_OF_TREE ? 1 : each};
        map_put(&listed, name, object);
    }
    for (uint32_t i = 0; each == OBJECTS_OF_TREE && i < patrols->world.supply_count;) {
        const ScenarioObject supplied = scenario_supplied_object(patrols, i);
        ScenarioObject *object = map_get(&listed, supplied.class_name.text);
        if (object) *object = supplied;
        i += supplied.supply_count;
    }
    map_free(&listed);
    return !arena->memory->exhausted;
}

bool object_counts_set(const ObjectCounts *objects, Str class_name, uint32_t count,
                       Refusal *refusal)
{
    Suggestion suggestion = {.typed = class_name};
    for (size_t i = 0; i < objects->class_count; i++) {
        ScenarioObject *object = &objects->classes[i];
        if (str_equal_nocase(object->class_name.text, class_name)) {
            *object = (ScenarioObject){.class_name = object->class_name, .count = count};
            return true;
        }
        suggest_consider(&suggestion, object->class_name.text);
    }
    return refuse(refusal, REFUSAL_MALFORMED, "no patrol has the ObjectClassName '%.*s'%s",
                  STR_ARG(class_name), did_you_mean(refusal->arena, "", suggestion.best));
}
