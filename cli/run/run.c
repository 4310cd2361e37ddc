// muster run
#include "base/limits.h"
#include "base/os/signals.h"
#include "cli/console.h"
#include "cli/output.h"
#include "cli/run/run_options.h"
#include "cli/run/series.h"
#include "output/report/page.h"

static const Option events_option = {
    "events", 0, "FILE|-", "write each event as a line of JSON; with -, instead of the summary"};

static const Option report_option = {"report", 0, "OUT.html",
                                     "also write a page with charts, the tables and a replay"};

// With several runs, the events and the report's replay are those of the first.
typedef struct {
    const Arguments *arguments;
    Simulation simulation;
    Verdict *verdicts;
    const char *events_path, *report_path; // or NULL
    Page *page;                            // NULL without a report
    const Project *project;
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

// Whoever opened the stream reports a failure to write. Unless there is a report to finish, the run
// ends when its reader has gone.
static ExitStatus play_through(const Run *run, Play *play, FILE *events)
{
    muster_status status = MUSTER_OK;
    FILE *awaited = events ? events : stdout;
    for (size_t step = 1; status == MUSTER_OK && !play_is_over(play); step++) {
        if (events && ferror(events)) break;
        if (!run->page && step % STEPS_BETWEEN_LOOKS == 0) os_end_if_unread(awaited);
        status = play_step(play);
        if (events) write_events(events, play);
        if (run->page) page_record(run->page, play);
    }
    return outcome_of(status);
}

static ExitStatus play_with_events(const Run *run, Play *play)
{
    const char *path = run->events_path;
    if (!path) return play_through(run, play, NULL);
    if (strcmp(path, "-") == 0) {
        // main() reports the failure. A run that it cut short has no result.
        const ExitStatus status = play_through(run, play, stdout);
        return ferror(stdout) ? STATUS_CANNOT_WORK : status;
    }
    OsOutput output;
    ExitStatus status = STATUS_FINE;
    OsError error = os_output_open(&output, path);
    if (!error) {
        status = play_through(run, play, output.stream);
        if (status == STATUS_FINE && !console_memory()->exhausted) {
            error = os_output_commit(&output);
        } else {
            os_output_discard(&output);
        }
    }
    if (error) complain("cannot write '%s': %s", path, error);
    return error ? STATUS_CANNOT_WORK : status;
}

// Takes over `summary`, which is NULL unless JSON is wanted. `series` is NULL after a single run.
static ExitStatus conclude(const Run *run, cJSON *summary, const Series *series)
{
    const bool hold = expectations_hold(&run->simulation, run->verdicts);
    if (summary) {
        expectations_describe(&run->simulation, run->verdicts, summary);
        json_print_line(stdout, summary);
    } else if (run->shows_summary || !hold) {
        expectations_print(&run->simulation, run->verdicts, run->arguments->arena,
                           run->shows_summary ? stdout : stderr);
    }
    if (run->page && !page_write(run->page, run->project, run->verdicts, series, run->report_path))
        return STATUS_CANNOT_WORK;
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
    return conclude(run,
                    run->shows_summary && run->as_json ? simulation_describe(&run->simulation, play)
                                                       : NULL,
                    NULL);
}

static ExitStatus play_first(const Run *run)
{
    const Simulation *simulation = &run->simulation;
    PlayCast cast = simulation->cast;
    cast.shows_soldiers = run->page != NULL;
    Play play;
    ExitStatus status =
        outcome_of(play_start(&play, &simulation->scenario, &cast, simulation->scenario.seed));
    if (status == STATUS_FINE && run->page &&
        !page_start(run->page, simulation, &play, run->arguments->arena))
        status = STATUS_CANNOT_WORK;
    if (status == STATUS_FINE) status = play_with_events(run, &play);
    if (status == STATUS_FINE && run->page) page_stop(run->page, &play);
    if (status == STATUS_FINE && simulation->runs == 1) status = sum_up_one(run, &play);
    play_end(&play);
    return status;
}

static ExitStatus play_series(const Run *run)
{
    Series series;
    const muster_status status = series_play(&series, &run->simulation, run->arguments->arena,
                                             run->verdicts, run->page ? NULL : stdout);
    if (status == MUSTER_INVALID_ARGUMENT)
        return usage_error(run->arguments,
                           "the runs have more results than the limit of %d; lower --runs",
                           LIMIT_RESULTS);
    if (status != MUSTER_OK) return outcome_of(status);
    if (run->shows_summary && !run->as_json) series_print(&series, run->arguments->arena);
    return conclude(run, run->shows_summary && run->as_json ? series_describe(&series) : NULL,
                    &series);
}

// False after reporting why one of them may not be written.
static bool read_outputs(Run *run)
{
    const char *events = argument_value(run->arguments, &events_option, NULL);
    const char *report = argument_value(run->arguments, &report_option, NULL);
    run->events_path = events;
    run->report_path = report;
    run->shows_summary = !events || strcmp(events, "-") != 0;
    if (events && run->shows_summary && !may_write_output(events, OUTPUT_EVENTS)) return false;
    if (!report) return true;
    const bool is_shared = events && (run->shows_summary ? are_same_output(events, report)
                                                         : os_leads_to_stream(report, stdout));
    if (strcmp(report, "-") != 0 && !is_shared) return may_write_output(report, OUTPUT_REPORT);
    usage_error(run->arguments, "--report needs a file of its own, such as run.html");
    return false;
}

static ExitStatus play(Run run, const Project *project)
{
    run.project = project;
    run.verdicts =
        ARENA_ARRAY(run.arguments->arena, Verdict, run.simulation.scenario.expectation_count);
    if (!run.verdicts) return STATUS_CANNOT_WORK;
    if ((run.events_path && refuse_to_overwrite_input(project, run.events_path)) ||
        (run.report_path && refuse_to_overwrite_input(project, run.report_path)))
        return STATUS_CANNOT_WORK;
    Page page = {0};
    run.page = run.report_path ? &page : NULL;
    const bool is_series = run.simulation.runs > 1;
    ExitStatus status = !is_series || run.events_path || run.page ? play_first(&run) : STATUS_FINE;
    if (status == STATUS_FINE && is_series) status = play_series(&run);
    page_free(&page);
    return status;
}

static ExitStatus run(const Arguments *arguments)
{
    Run run = {.arguments = arguments};
    RunChoice choice;
    if (!wants_json(arguments, &run.as_json) || !read_run_choice(arguments, &choice) ||
        !read_outputs(&run))
        return STATUS_CANNOT_WORK;
    Project *project = open_inputs(
        arguments, (ProjectRequest){all_operands(arguments), .overrides.lowest = SEVERITY_WARNING,
                                    .stage = STAGE_COMPILE,
                                    .seeks_only_patrols = choice.systems == MUSTER_PATROLS});
    if (!project) return STATUS_CANNOT_WORK;
    Runnable runnable;
    ExitStatus status = runnable_prepare(arguments, project, choice, &runnable);
    if (status == STATUS_FINE)
        status = read_simulation(arguments, project, &runnable, &run.simulation)
                     ? play(run, project)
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
    (const Option *const[]){SIMULATION_OPTIONS, &events_option, &report_option,
                            &text_or_json_option, MERGING_OPTIONS, NULL},
    run,
};
