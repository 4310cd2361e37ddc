#include "cli/run/run_options.h"

#include <math.h>

#include "base/limits.h"
#include "cli/bindings.h"
#include "cli/console.h"
#include "compile/scenarios/scenario_fields.h"
#include "project/scenarios/scenarios.h"
#include "project/settings/assumptions.h"

const Option world_option = {"world", 0, "NAME", "the class in CfgWorlds, if there are several"};
const Option set_option = {"set", 0, "name=value", "fix a variable of the environment; may repeat"};
const Option duration_option = {"duration", 0, "SECONDS",
                                "how long to simulate; 20min and 2h work too (default 600)"};
const Option step_option = {"step", 0, "SECONDS", "the length of a step (default 0.05)"};
const Option seed_option = {"seed", 0, "N",
                            "the same inputs and seed give the same events (default 1)"};
const Option assume_option = {
    "assume", 0, "name=value",
    "change one of the assumptions in docs/ambient.md, such as rounding=nearest; may repeat"};

const Option only_option = {"only", 0, "wildlife|patrols",
                            "run just one of the two, if the input has both"};
const Option runs_option = {"runs", 0, "N",
                            "play N seeds on all cores, and give the spread of the results"};

// False after reporting one of `options`, which would be ignored. They end with NULL.
static bool are_absent(const Arguments *arguments, const Option *const *options, const char *reason)
{
    const Option *given = argument_first_given(arguments, options);
    if (given) usage_error(arguments, "--%s %s", given->name, reason);
    return !given;
}

static bool read_seconds(const Arguments *arguments, const Option *option, double least,
                         double most, int64_t *time)
{
    const char *text = argument_value(arguments, option, NULL);
    double seconds = 0;
    if (!text) return true;
    const bool is_sound =
        parse_seconds(str_from(text), &seconds) && seconds >= least && seconds <= most;
    if (!is_sound && !argument_number(arguments, option, least, most, &seconds)) return false;
    *time = llround(seconds * MICROSECONDS_PER_SECOND);
    return true;
}

static bool read_length(const Arguments *arguments, Simulation *simulation)
{
    Scenario *scenario = &simulation->scenario;
    int32_t runs = 1;
    if (!argument_seed(arguments, &seed_option, &scenario->seed) ||
        !read_seconds(arguments, &duration_option, 0, LIMIT_RUN_SECONDS, &scenario->duration) ||
        !read_seconds(arguments, &step_option, 1.0 / MICROSECONDS_PER_SECOND, 3600,
                      &scenario->step) ||
        !argument_integer(arguments, &runs_option, 1, LIMIT_COUNT, &runs))
        return false;
    simulation->runs = (uint32_t)runs;
    if (scenario->duration / scenario->step <= LIMIT_STEPS) return true;
    usage_error(arguments, "the run has more steps than the limit of %d; raise --step",
                LIMIT_STEPS);
    return false;
}

static bool read_assumptions(const Arguments *arguments, muster_spawner_options *options)
{
    const StringList words = argument_values(arguments, &assume_option);
    for (size_t i = 0; i < words.count; i++) {
        Str value = str_from(words.items[i]);
        const Str name = str_cut(&value, '=');
        const char *fault = assumption_set(arguments->arena, options, name, value);
        if (!fault) continue;
        usage_error(arguments, "%s", fault);
        return false;
    }
    return true;
}

// They come after the scenario's own weather, and so win.
static bool read_environment(const Arguments *arguments, Scenario *scenario)
{
    Bindings bindings;
    if (!bindings_parse(arguments, argument_values(arguments, &set_option), &bindings))
        return false;
    WeatherTrack *tracks =
        ARENA_ARRAY(arguments->arena, WeatherTrack, scenario->weather_count + bindings.count);
    WeatherPoint *points = ARENA_ARRAY(arguments->arena, WeatherPoint, bindings.count);
    if (!tracks || !points) return false;
    for (size_t i = 0; i < scenario->weather_count; i++) tracks[i] = scenario->weather[i];
    scenario->weather = tracks;
    for (size_t i = 0; i < bindings.count; i++) {
        if (!binding_fixes_variable(arguments, &bindings.items[i])) return false;
        points[i].value = bindings.items[i].from;
        tracks[scenario->weather_count++] =
            (WeatherTrack){{.text = bindings.items[i].name}, &points[i], 1};
    }
    return true;
}

static bool read_wildlife(const Arguments *arguments, Simulation *simulation)
{
    static const Option *const options[] = {&world_option, &set_option, CAMERA_OPTIONS,
                                            &assume_option, NULL};
    if (!simulation->cast.ambient)
        return are_absent(arguments, options, "is for wildlife, and this run has none");
    return read_assumptions(arguments, &simulation->cast.spawner) &&
           read_environment(arguments, &simulation->scenario) &&
           flat_run_read_camera(arguments, muster_bundle_terrain(simulation->cast.bundle),
                                &simulation->scenario);
}

static bool read_patrols(const Arguments *arguments, Simulation *simulation)
{
    static const Option *const options[] = {SERVER_OPTIONS, NULL};
    if (!simulation->cast.patrols)
        return are_absent(arguments, options, "is for patrols, and this run has none");
    return simulation->path ||
           flat_run_read_server(arguments, simulation->cast.patrols, &simulation->scenario);
}

bool read_run_choice(const Arguments *arguments, RunChoice *choice)
{
    static const char *const names[] = {"wildlife", "patrols", NULL};
    static const uint32_t systems[] = {MUSTER_WILDLIFE, MUSTER_PATROLS, 0};
    size_t chosen = COUNT_OF(systems) - 1;
    if (!argument_choice(arguments, &only_option, names, &chosen)) return false;
    *choice = (RunChoice){argument_value(arguments, &world_option, NULL), systems[chosen]};
    // So that a slip here is told before a long read. A scenario has a length of its own.
    return is_scenario_name(str_from(arguments->operands.items[0])) ||
           read_length(arguments, &(Simulation){.scenario = scenario_default()});
}

bool read_simulation(const Arguments *arguments, const Project *project, const Runnable *runnable,
                     Simulation *simulation)
{
    static const Option *const scripted[] = {&world_option, &only_option, CAMERA_OPTIONS,
                                             SERVER_OPTIONS, NULL};
    *simulation = (Simulation){project->scenario ? *project->scenario : scenario_default(),
                               {runnable->bundle, runnable->ambient, runnable->patrols,
                                .spawner = project_spawner_options(project, runnable->bundle)},
                               .path = project->scenario ? project->scenario_unit->path : NULL};
    if (project->scenario &&
        !are_absent(arguments, scripted, "cannot change a scenario; set it in the file"))
        return false;
    return read_length(arguments, simulation) && read_wildlife(arguments, simulation) &&
           read_patrols(arguments, simulation);
}
