// muster run
#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "cli/bindings.h"
#include "cli/console.h"
#include "cli/runnable.h"
#include "cli/simulation.h"
#include "project/assumptions.h"

#define LONGEST_RUN 1e8    // seconds
#define LARGEST_MOTION 1e6 // metres, and metres a second

static const Option world_option = {"world", 0, "NAME",
                                    "the class in CfgWorlds, if there are several"};
static const Option set_option = {
    "set", 0, "name=value", "fix a variable of the environment; the others are 0; may repeat"};
static const Option speed_option = {"speed", 0, "M/S",
                                    "how fast the camera moves north (default 0)"};
static const Option altitude_option = {
    "altitude", 0, "M",
    "the camera's height over ground or water; negative when diving (default 1.8)"};
static const Option duration_option = {"duration", 0, "SECONDS",
                                       "how long to simulate (default 600)"};
static const Option step_option = {"step", 0, "SECONDS", "the length of a step (default 0.05)"};
static const Option seed_option = {"seed", 0, "N",
                                   "the same inputs and seed give the same events (default 1)"};
static const Option events_option = {
    "events", 0, "FILE|-", "write each event as a line of JSON; with -, instead of the summary"};
static const Option assume_option = {
    "assume", 0, "name=value",
    "change one of the assumptions in docs/ambient.md, such as rounding=nearest; may repeat"};

static const Option only_option = {"only", 0, "wildlife|patrols",
                                   "run just one of the two, if the input has both"};

static bool read_systems(const Arguments *arguments, uint32_t *systems)
{
    static const char *const names[] = {"wildlife", "patrols", NULL};
    static const uint32_t choices[] = {MUSTER_WILDLIFE, MUSTER_PATROLS, 0};
    size_t chosen = COUNT_OF(choices) - 1;
    if (!argument_choice(arguments, &only_option, names, &chosen)) return false;
    *systems = choices[chosen];
    return true;
}

// False after reporting one of `options`, which would be ignored. They end with NULL.
static bool are_absent(const Arguments *arguments, const Option *const *options, const char *system)
{
    for (; *options; options++) {
        if (!argument_is_given(arguments, *options)) continue;
        usage_error(arguments, "--%s is for %s, and this run has none", (*options)->name, system);
        return false;
    }
    return true;
}

static bool read_motion(const Arguments *arguments, Simulation *simulation)
{
    double duration = 600;
    double step = 0.05;
    if (!argument_seed(arguments, &seed_option, &simulation->seed) ||
        !argument_number(arguments, &duration_option, 0, LONGEST_RUN, &duration) ||
        !argument_number(arguments, &step_option, 1.0 / MICROSECONDS_PER_SECOND, 3600, &step) ||
        !argument_number(arguments, &speed_option, -LARGEST_MOTION, LARGEST_MOTION,
                         &simulation->speed) ||
        !argument_number(arguments, &altitude_option, -LARGEST_MOTION, LARGEST_MOTION,
                         &simulation->altitude)) {
        return false;
    }
    simulation->duration = llround(duration * MICROSECONDS_PER_SECOND);
    simulation->step = llround(step * MICROSECONDS_PER_SECOND);
    if (simulation->duration / simulation->step <= LIMIT_STEPS) return true;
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

static bool set_variable(const Arguments *arguments, const Simulation *simulation,
                         const Binding *binding)
{
    Suggestion suggestion = {.typed = binding->name};
    for (size_t i = 0; i < simulation->variable_count; i++) {
        const Str name = str_from(muster_world_variable(simulation->world, i));
        if (str_equal_nocase(name, binding->name))
            simulation->environment[i] = (float)binding->from;
        suggest_consider(&suggestion, name);
    }
    Interval range;
    if (!variable_range(binding->name, &range)) {
        usage_error(arguments, "there is no variable '%.*s'%s", STR_ARG(binding->name),
                    did_you_mean(arguments->arena, "", suggestion.best));
        return false;
    }
    if (!interval_contains(range, (float)binding->from)) {
        complain("in the game, %.*s only goes from %s to %s", STR_ARG(binding->name),
                 number_format(range.low).text, number_format(range.high).text);
    }
    return true;
}

static bool read_environment(const Arguments *arguments, const Simulation *simulation)
{
    Bindings bindings;
    if (!bindings_parse(arguments, argument_values(arguments, &set_option), &bindings))
        return false;
    for (size_t i = 0; i < bindings.count; i++) {
        if (bindings.items[i].kind != BINDING_VALUE) {
            usage_error(arguments, "--set takes one value for '%.*s'",
                        STR_ARG(bindings.items[i].name));
            return false;
        }
        if (!set_variable(arguments, simulation, &bindings.items[i])) return false;
    }
    return true;
}

static ExitStatus outcome_of(muster_status status)
{
    if (status == MUSTER_OK) return STATUS_FINE;
    if (status != MUSTER_LIMIT_REACHED) {
        complain("%s", muster_status_text(status));
        return STATUS_CANNOT_WORK;
    }
    complain("the run stops at the limit of %d animals alive at once", LIMIT_COUNT);
    return STATUS_FAULTY_INPUT;
}

static ExitStatus play_into_file(const Simulation *simulation, const char *path)
{
    OsOutput output;
    ExitStatus status = STATUS_FINE;
    OsError error = os_output_open(&output, path);
    if (!error) {
        status = outcome_of(simulation_play(simulation, output.stream));
        if (status == STATUS_FINE && !console_memory()->exhausted) {
            error = os_output_commit(&output);
        } else {
            os_output_discard(&output);
        }
    }
    if (error) complain("cannot write '%s': %s", path, error);
    return error ? STATUS_CANNOT_WORK : status;
}

static ExitStatus play(const Arguments *arguments, const Project *project,
                       const Simulation *simulation, bool as_json)
{
    const char *path = argument_value(arguments, &events_option, NULL);
    if (path && strcmp(path, "-") == 0) return outcome_of(simulation_play(simulation, stdout));
    if (path && refuse_to_overwrite_input(project, path)) return STATUS_CANNOT_WORK;

    const ExitStatus status =
        path ? play_into_file(simulation, path) : outcome_of(simulation_play(simulation, NULL));
    if (status == STATUS_FINE) simulation_print_summary(simulation, arguments->arena, as_json);
    return status;
}

static bool read_wildlife(const Arguments *arguments, const Project *project,
                          Simulation *simulation)
{
    static const Option *const options[] = {&world_option,    &set_option,    &speed_option,
                                            &altitude_option, &assume_option, NULL};
    simulation->spawner = project->units.items[0]->settings->spawner;
    return simulation->ambient ? read_assumptions(arguments, &simulation->spawner)
                               : are_absent(arguments, options, "wildlife");
}

static bool read_patrols(const Arguments *arguments, Simulation *simulation)
{
    static const Option *const options[] = {SERVER_OPTIONS, NULL};
    return simulation->patrols ? server_read(arguments, simulation->patrols, &simulation->server)
                               : are_absent(arguments, options, "patrols");
}

static ExitStatus simulate(const Arguments *arguments, const Project *project, RunChoice choice,
                           Simulation *simulation, bool as_json)
{
    Runnable runnable;
    ExitStatus status = runnable_prepare(arguments, project, choice, &runnable);
    if (status == STATUS_FINE) {
        simulation->ambient = runnable.ambient;
        simulation->patrols = runnable.patrols;
        if (!read_wildlife(arguments, project, simulation) || !read_patrols(arguments, simulation))
            status = STATUS_CANNOT_WORK;
    }
    if (status == STATUS_FINE)
        status = outcome_of(simulation_start(simulation, arguments->arena, runnable.bundle));
    if (status == STATUS_FINE) {
        status = read_environment(arguments, simulation)
                     ? play(arguments, project, simulation, as_json)
                     : STATUS_CANNOT_WORK;
    }
    muster_world_free(simulation->world);
    muster_bundle_free(runnable.compiled);
    return status;
}

static ExitStatus run(const Arguments *arguments)
{
    Simulation simulation = {.seed = 1, .altitude = 1.8};
    bool as_json = false;
    RunChoice choice = {.world = argument_value(arguments, &world_option, NULL)};
    if (!wants_json(arguments, &as_json) || !read_systems(arguments, &choice.systems) ||
        !read_motion(arguments, &simulation))
        return STATUS_CANNOT_WORK;
    Project *project = open_inputs(
        arguments, (ProjectRequest){all_operands(arguments), .overrides.lowest = SEVERITY_WARNING,
                                    .stage = STAGE_COMPILE,
                                    .seeks_only_patrols = choice.systems == MUSTER_PATROLS});
    const ExitStatus status =
        project ? simulate(arguments, project, choice, &simulation, as_json) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command run_command = {
    "run",
    "PATH...",
    1,
    SIZE_MAX,
    "simulate wildlife or patrols",
    "Runs the ambient spawner, patrol load balancing or both, from a mod, a server's folder, "
    "configs or a bundle. The world is flat and the same everywhere, and every patrol has a player "
    "in range. The summary gives each species' numbers, each patrol's time up, and what held them "
    "back.",
    "muster run examples/heath/config.cpp --set meadow=1 --speed 3\n"
    "muster run examples/heath/config.cpp --set sea=1 --set waterDepth=20 --events -\n"
    "muster run examples/server --players 0:5,600:35 --duration 3600",
    (const Option *const[]){&world_option, &set_option, &speed_option, &altitude_option,
                            SERVER_OPTIONS, &only_option, &duration_option, &step_option,
                            &seed_option, &events_option, &assume_option, &text_or_json_option,
                            MERGING_OPTIONS, NULL},
    run,
};
