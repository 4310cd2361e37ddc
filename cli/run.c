// muster run
#include "base/limits.h"
#include "cli/console.h"
#include "cli/run_options.h"
#include "cli/series.h"

static const Option events_option = {
    "events", 0, "FILE|-", "write each event as a line of JSON; with -, instead of the summary"};

// With several runs, the events are those of the first.
typedef struct {
    const Arguments *arguments;
    Simulation simulation;
    Verdict *verdicts;
    const char *events_path; // or NULL
    bool shows_summary, as_json;
} Run;

static ExitStatus outcome_of(muster_status status)
{
    if (status == MUSTER_OK) return STATUS_FINE;
    if (status != MUSTER_LIMIT_REACHED) {
        complain("%s", muster_status_text(status));
        return STATUS_CANNOT_WORK;
    }
    complain("the run stops at the limit of %d animals or members alive at once", LIMIT_COUNT);
    return STATUS_FAULTY_INPUT;
}

// Whoever opened the stream reports a failure to write.
static ExitStatus play_through(Play *play, FILE *events)
{
    muster_status status = MUSTER_OK;
    while (status == MUSTER_OK && !play_is_over(play) && !(events && ferror(events))) {
        status = play_step(play);
        if (events) write_events(events, play);
    }
    return outcome_of(status);
}

static ExitStatus play_with_events(Play *play, const char *path)
{
    if (!path || strcmp(path, "-") == 0) return play_through(play, path ? stdout : NULL);
    OsOutput output;
    ExitStatus status = STATUS_FINE;
    OsError error = os_output_open(&output, path);
    if (!error) {
        status = play_through(play, output.stream);
        if (status == STATUS_FINE && !console_memory()->exhausted) {
            error = os_output_commit(&output);
        } else {
            os_output_discard(&output);
        }
    }
    if (error) complain("cannot write '%s': %s", path, error);
    return error ? STATUS_CANNOT_WORK : status;
}

// Takes over `summary`, which is NULL unless JSON is wanted.
static ExitStatus conclude(const Run *run, cJSON *summary)
{
    const bool hold = expectations_hold(&run->simulation, run->verdicts);
    if (summary) {
        expectations_describe(&run->simulation, run->verdicts, summary);
        json_print_line(stdout, summary);
    } else if (run->shows_summary || !hold) {
        expectations_print(&run->simulation, run->verdicts, run->arguments->arena,
                           run->shows_summary ? stdout : stderr);
    }
    return hold ? STATUS_FINE : STATUS_FAULTY_INPUT;
}

static ExitStatus sum_up_one(const Run *run, const Play *play)
{
    const Scenario *scenario = &run->simulation.scenario;
    for (size_t i = 0; i < scenario->expectation_count; i++) {
        const Expectation *expectation = &scenario->expectations[i];
        verdict_add(&run->verdicts[i], expectation, play_measure(play, expectation->measure),
                    play->seed, true);
    }
    if (run->shows_summary && !run->as_json)
        simulation_print_summary(&run->simulation, play, run->arguments->arena);
    return conclude(run, run->shows_summary && run->as_json
                             ? simulation_describe(&run->simulation, play)
                             : NULL);
}

static ExitStatus play_first(const Run *run)
{
    const Simulation *simulation = &run->simulation;
    Play play;
    ExitStatus status = outcome_of(
        play_start(&play, &simulation->scenario, &simulation->cast, simulation->scenario.seed));
    if (status == STATUS_FINE) status = play_with_events(&play, run->events_path);
    if (status == STATUS_FINE && simulation->runs == 1) status = sum_up_one(run, &play);
    play_end(&play);
    return status;
}

static ExitStatus play_series(const Run *run)
{
    Series series;
    const muster_status status =
        series_play(&series, &run->simulation, run->arguments->arena, run->verdicts);
    if (status == MUSTER_INVALID_ARGUMENT)
        return usage_error(run->arguments,
                           "the runs have more results than the limit of %d; lower --runs",
                           LIMIT_RESULTS);
    if (status != MUSTER_OK) return outcome_of(status);
    if (run->shows_summary && !run->as_json) series_print(&series, run->arguments->arena);
    return conclude(run, run->shows_summary && run->as_json ? series_describe(&series) : NULL);
}

static ExitStatus play(Run *run, const Project *project)
{
    run->events_path = argument_value(run->arguments, &events_option, NULL);
    run->shows_summary = !run->events_path || strcmp(run->events_path, "-") != 0;
    run->verdicts =
        ARENA_ARRAY(run->arguments->arena, Verdict, run->simulation.scenario.expectation_count);
    if (!run->verdicts || (run->events_path && run->shows_summary &&
                           refuse_to_overwrite_input(project, run->events_path)))
        return STATUS_CANNOT_WORK;
    const bool is_series = run->simulation.runs > 1;
    const ExitStatus status = !is_series || run->events_path ? play_first(run) : STATUS_FINE;
    return status == STATUS_FINE && is_series ? play_series(run) : status;
}

static ExitStatus run(const Arguments *arguments)
{
    Run run = {.arguments = arguments};
    RunChoice choice;
    if (!wants_json(arguments, &run.as_json) || !read_run_choice(arguments, &choice))
        return STATUS_CANNOT_WORK;
    Project *project = open_inputs(
        arguments, (ProjectRequest){all_operands(arguments), .overrides.lowest = SEVERITY_WARNING,
                                    .stage = STAGE_COMPILE, .passes_over_maps = true,
                                    .seeks_only_patrols = choice.systems == MUSTER_PATROLS});
    if (!project) return STATUS_CANNOT_WORK;
    Runnable runnable;
    ExitStatus status = runnable_prepare(arguments, project, choice, &runnable);
    if (status == STATUS_FINE)
        status = read_simulation(arguments, project, &runnable, &run.simulation)
                     ? play(&run, project)
                     : STATUS_CANNOT_WORK;
    muster_bundle_free(runnable.compiled);
    project_free(project);
    return status;
}

const Command run_command = {
    "run",
    "PATH...",
    1,
    SIZE_MAX,
    "play a scenario, or simulate wildlife or patrols",
    "Plays a .scenario and tests its expectations. Given a mod, a server's folder, configs or a "
    "bundle instead, it runs their wildlife and patrols on a flat world, where every patrol has a "
    "player in range. The summary gives each species' numbers, each patrol's time up, and what "
    "held them back.",
    "muster run examples/heath/config.cpp --set meadow=1 --speed 3\n"
    "muster run examples/server --players 0:5,600:35 --duration 3600 --runs 20",
    (const Option *const[]){SIMULATION_OPTIONS, &events_option, &text_or_json_option,
                            MERGING_OPTIONS, NULL},
    run,
};
