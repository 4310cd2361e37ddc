// muster run
#include <math.h>

#include "analysis/census.h"
#include "analysis/values.h"
#include "base/limits.h"
#include "base/os/command.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/preconditions.h"
#include "cli/progress.h"
#include "cli/watch.h"
#include "compile/scenarios/scenario_fields.h"
#include "output/report/report.h"
#include "output/runs/summary.h"
#include "project/project.h"
#include "project/settings/assumptions.h"

#define LARGEST_MOTION 1e6 // metres, and metres a second

static const Option world_option = {"world", 0, "NAME",
                                    "the class in CfgWorlds, if there are several"};
static const Option set_option = {"set", 0, "name=value",
                                  "fix a variable of the environment; may repeat"};
static const Option place_option = {"place", 0, "meadow|forest|town|coast|shallow-sea|deep-sea",
                                    "run in that kind of place, as 'muster inspect' shows it"};
static const Option duration_option = {"duration", 0, "SECONDS",
                                       "how long to simulate; 20min and 2h work too (default 600)"};
static const Option step_option = {"step", 0, "SECONDS", "the length of a step (default 0.05)"};
static const Option seed_option = {"seed", 0, "N",
                                   "the same inputs and seed give the same events (default 1)"};
static const Option assume_option = {
    "assume", 0, "name=value",
    "change one of the assumptions in docs/ambient.md, such as rounding=nearest; may repeat"};
static const Option only_option = {"only", 0, "wildlife|patrols",
                                   "run just one of the two, if the input has both"};
static const Option runs_option = {"runs", 0, "N",
                                   "play N seeds on all cores, and give the spread of the results"};
static const Option camera_option = {
    "camera", 0, "X,Y", "where the camera starts (default 0,0, or the middle of a terrain)"};
static const Option speed_option = {"speed", 0, "M/S",
                                    "how fast the camera moves north (default 0)"};
static const Option altitude_option = {
    "altitude", 0, "M",
    "the camera's height over ground or water; negative when diving (default 1.8)"};
static const Option players_online_option = {
    "players", 0, "N|T:N,...", "the players online, throughout or from each second T (default 1)"};
static const Option objects_option = {
    "objects", 0, "N|CLASS=N",
    "how many objects the map has of each ObjectClassName, or of one (default: what the server's "
    "files say, or else 1); may repeat"};
static const Option quest_patrols_option = {
    "quest-patrols", 0, "N", "how many quest patrols are up, if the caps allow (default 0)"};
static const Option events_option = {
    "events", 0, "FILE|-", "write each event as a line of JSON; with -, instead of the summary"};
static const Option report_option = {"report", 0, "OUT.html",
                                     "also write a page with charts, the tables and a replay"};

#define CAMERA_OPTIONS &camera_option, &speed_option, &altitude_option
#define SERVER_OPTIONS &players_online_option, &objects_option, &quest_patrols_option

// Options. Each function is false after reporting wrong usage, or if memory ran out.

// Refuses any of `options`, which would be ignored. They end with NULL.
static bool are_absent(const Arguments *arguments, const Option *const *options, const char *reason)
{
    const Option *given = argument_first_given(arguments, options);
    return !given || reject(arguments, "--%s %s", given->name, reason);
}

static bool read_seconds(const Arguments *arguments, const Option *option, double least,
                         double most, int64_t *time)
{
    const char *text = argument_value(arguments, option, NULL);
    double seconds = 0;
    if (!text) return true;
    const bool is_valid =
        parse_seconds(str_from(text), &seconds) && seconds >= least && seconds <= most;
    if (!is_valid && !argument_number(arguments, option, least, most, &seconds)) return false;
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
    Refusal refusal = {.arena = arguments->arena};
    if (scenario_check_length(scenario, &refusal)) return true;
    report_refusal(arguments, &refusal);
    return false;
}

static bool read_assumptions(const Arguments *arguments, muster_spawner_options *options)
{
    const StringList words = argument_values(arguments, &assume_option);
    for (size_t i = 0; i < words.count; i++) {
        Str value = str_from(words.items[i]);
        const Str name = str_cut(&value, '=');
        const char *fault = assumption_set(arguments->arena, options, name, value);
        if (fault) return reject(arguments, "%s", fault);
    }
    return true;
}

static bool read_camera(const Arguments *arguments, Scenario *scenario)
{
    const char *start = argument_value(arguments, &camera_option, NULL);
    if (start && point_parse(str_from(start), &scenario->camera_start) != 2)
        return reject(arguments, "--camera takes x,y in metres, as in 420,380, not '%s'", start);
    return argument_number(arguments, &speed_option, -LARGEST_MOTION, LARGEST_MOTION,
                           &scenario->camera.speed) &&
           argument_number(arguments, &altitude_option, -LARGEST_MOTION, LARGEST_MOTION,
                           &scenario->altitude);
}

// --set comes after it, and so changes the place.
static bool choose_place(const Arguments *arguments, Simulation *simulation)
{
    size_t place = STOCK_PLACE_COUNT;
    if (!argument_choice(arguments, &place_option, stock_place_names, &place)) return false;
    return place == STOCK_PLACE_COUNT ||
           simulation_fix_variables(simulation, arguments->arena,
                                    stock_place_bindings(arguments->arena, place));
}

static bool read_wildlife(const Arguments *arguments, Simulation *simulation)
{
    static const Option *const options[] = {&world_option,  &set_option,    &place_option,
                                            CAMERA_OPTIONS, &assume_option, NULL};
    if (!simulation->cast.ambient)
        return are_absent(arguments, options, "is for wildlife, and this run has none");
    Bindings fixed;
    return read_assumptions(arguments, &simulation->cast.spawner) &&
           read_fixed_variables(arguments, &set_option, &fixed) &&
           read_camera(arguments, &simulation->scenario) && choose_place(arguments, simulation) &&
           simulation_fix_variables(simulation, arguments->arena, fixed);
}

// players = [ seconds ":" ] count { "," seconds ":" count }
static bool read_players(const Arguments *arguments, Simulation *simulation)
{
    const char *word = argument_value(arguments, &players_online_option, NULL);
    if (!word) return true;
    size_t count = 1;
    for (const char *c = word; *c; c++) count += *c == ',';
    PlayerCount *counts = ARENA_ARRAY(arguments->arena, PlayerCount, count);
    if (!counts) return false;

    Str rest = str_from(word);
    for (size_t i = 0; i < count; i++) {
        Str text = str_cut(&rest, ',');
        double seconds = 0;
        if (str_contains(text, ':') &&
            (!number_parse_double(str_trim(str_cut(&text, ':')), &seconds) || seconds < 0 ||
             seconds > LIMIT_MAGNITUDE))
            return reject(
                arguments,
                "cannot use --players '%s': a time is a number of seconds from 0 to a billion",
                word);
        counts[i].time = llround(seconds * MICROSECONDS_PER_SECOND);
        if (!read_count_in(arguments, &players_online_option, word, text, &counts[i].online))
            return false;
        if (i > 0 && counts[i].time <= counts[i - 1].time)
            return reject(arguments,
                          "cannot use --players '%s': each count needs a later time than the one "
                          "before, as in 0:5,600:35",
                          word);
    }
    return simulation_set_players(simulation, arguments->arena, counts, count);
}

static bool read_patrols(const Arguments *arguments, Simulation *simulation)
{
    static const Option *const options[] = {SERVER_OPTIONS, NULL};
    if (!simulation->cast.patrols)
        return are_absent(arguments, options, "is for patrols, and this run has none");
    if (simulation->path) return true;
    const char *quests = argument_value(arguments, &quest_patrols_option, "0");
    ObjectCounts objects;
    if (!read_count_in(arguments, &quest_patrols_option, quests, str_from(quests),
                       &simulation->scenario.quest_patrols) ||
        !read_players(arguments, simulation) ||
        !read_object_counts(arguments, &objects_option, simulation->cast.patrols, OBJECTS_OF_TREE,
                            &objects))
        return false;
    simulation_set_objects(simulation, objects);
    return true;
}

static bool read_simulation(const Arguments *arguments, Simulation *simulation)
{
    static const Option *const scripted[] = {&world_option,  &only_option,   &place_option,
                                             CAMERA_OPTIONS, SERVER_OPTIONS, NULL};
    if (simulation->path &&
        !are_absent(arguments, scripted, "cannot change a scenario; set it in the file"))
        return false;
    return read_length(arguments, simulation) && read_wildlife(arguments, simulation) &&
           read_patrols(arguments, simulation);
}

static bool read_run_choice(const Arguments *arguments, RunChoice *choice)
{
    static const char *const names[] = {"wildlife", "patrols", NULL};
    static const uint32_t systems[] = {MUSTER_WILDLIFE, MUSTER_PATROLS, 0};
    size_t chosen = COUNT_OF(systems) - 1;
    if (!argument_choice(arguments, &only_option, names, &chosen)) return false;
    *choice = (RunChoice){.world = argument_value(arguments, &world_option, NULL),
                          .systems = systems[chosen]};
    // A mistake is reported before a long read. A scenario has a length of its own.
    return kind_by_name(str_from(arguments->operands.items[0])) == KIND_SCENARIO ||
           read_length(arguments, &(Simulation){.scenario = scenario_default()});
}

// With several runs, the events and the report's replay are those of the first.
typedef struct {
    const char *events_path, *report_path; // or NULL
    bool shows_summary, as_json, is_watched;
    FILE *events;   // while they are being written
    Report *report; // or NULL
    MapPicture picture;
    size_t steps;
    Progress progress;
} Outputs;

static bool read_outputs(const Arguments *arguments, Outputs *outputs)
{
    const char *events = argument_value(arguments, &events_option, NULL);
    const char *report = argument_value(arguments, &report_option, NULL);
    const bool shows_summary = !events || strcmp(events, "-") != 0;
    outputs->events_path = events;
    outputs->report_path = report;
    outputs->shows_summary = shows_summary;
    if (!shows_summary && outputs->is_watched)
        return reject(arguments, "with --watch, --events needs a file, which each run replaces");
    dependencies_add_output(arguments->dependencies, events);
    dependencies_add_output(arguments->dependencies, report);
    if (events && shows_summary && !may_write_output(events, OUTPUT_EVENTS)) return false;
    if (!report) return true;
    const bool is_shared = events && (shows_summary ? are_same_output(events, report)
                                                    : os_leads_to_stream(report, stdout));
    if (strcmp(report, "-") != 0 && !is_shared) return may_write_output(report, OUTPUT_REPORT);
    return reject(arguments, "--report needs a file of its own, such as run.html");
}

static bool read_report_picture(const Arguments *arguments, const Project *project,
                                const PlayCast *cast, Outputs *outputs)
{
    static const Option *const options[] = {PICTURE_OPTIONS, NULL};
    if (!outputs->report_path || !cast->patrols || cast->bundle->map ||
        !argument_is_given(arguments, &picture_option))
        return are_absent(arguments, options, "is for a --report of patrols over a --picture");
    dependencies_add_file(arguments->dependencies,
                          argument_value(arguments, &picture_option, NULL));
    if (!read_map_picture(arguments, project, cast->bundle->terrain, outputs->report_path,
                          &outputs->picture))
        return false;
    return outputs->picture.file.length <= MOST_REPORT_PICTURE_BYTES ||
           reject(arguments, "a report takes a --picture of at most 2.5 MB; save it as a JPEG");
}

// Playing. Unless there is a report to finish, the process ends once nobody reads its output.

static bool record_step(void *context, const Play *play)
{
    Outputs *outputs = context;
    if (outputs->report) report_record(outputs->report);
    if (++outputs->steps % STEPS_BETWEEN_POLLS == 0) {
        if (!outputs->report) os_end_if_unread(outputs->events ? outputs->events : stdout);
        if (outputs->events != stdout)
            progress_update(&outputs->progress, (size_t)(play->now / MICROSECONDS_PER_SECOND),
                            (size_t)(play->scenario->duration / MICROSECONDS_PER_SECOND));
    }
    if (!outputs->events) return true;
    Buffer lines = {.memory = console_memory()};
    events_append(&lines, play);
    if (lines.count > 0) print_buffer(outputs->events, &lines);
    return !ferror(outputs->events);
}

// A failure to write cancels the run. Closing the stream reports it, which for stdout main() does.
static bool play_first(Run *run, Outputs *outputs)
{
    const char *path = outputs->events_path;
    if (!path || !outputs->shows_summary) {
        outputs->events = path ? stdout : NULL;
        return run_play_first(run, record_step, outputs);
    }
    OsOutput file;
    bool is_played = false;
    OsError error = os_output_open(&file, path);
    if (!error) {
        outputs->events = file.stream;
        is_played = run_play_first(run, record_step, outputs);
        if ((is_played || run->refusal->kind == REFUSAL_CANCELLED) &&
            !console_memory()->exhausted) {
            error = os_output_commit(&file);
        } else {
            os_output_discard(&file);
        }
    }
    progress_finish(&outputs->progress);
    if (error) complain("cannot write '%s': %s", path, error);
    return is_played && !error;
}

static bool end_if_unread(void *context)
{
    const Outputs *outputs = context;
    if (!outputs->report) os_end_if_unread(stdout);
    return false;
}

static void show_progress(void *context, size_t done, size_t total)
{
    progress_update(&((Outputs *)context)->progress, done, total);
}

// Plays the first seed if anything needs it, and then any series.
static bool play_all(Run *run, Outputs *outputs)
{
    if (outputs->report_path) outputs->report = report_new(run);
    if (outputs->report_path && !outputs->report) return false;
    if (outputs->report) report_set_picture(outputs->report, outputs->picture);
    const bool is_series = run->simulation->runs > 1;
    const bool needs_first = !is_series || outputs->events_path || outputs->report;
    const SeriesObserver observer = {
        .is_cancelled = end_if_unread, .report_progress = show_progress, .context = outputs};
    outputs->progress = progress_start("Running");
    const bool is_played = (!needs_first || play_first(run, outputs)) &&
                           (!is_series || run_play_series(run, observer));
    progress_finish(&outputs->progress);
    return is_played;
}

static ExitStatus write_results(const Project *project, const Run *run, const Outputs *outputs)
{
    Buffer text = {.memory = console_memory()};
    if (!outputs->shows_summary) {
        if (run->failed > 0) expectations_append(&text, run);
        print_buffer(stderr, &text);
    } else if (outputs->as_json) {
        json_print_line(stdout, summary_describe(run));
    } else {
        summary_append(&text, run);
        print_buffer(stdout, &text);
    }
    if (outputs->report) {
        report_append(&text, outputs->report, project);
        if (!write_whole_file(outputs->report_path, &text)) return STATUS_CANNOT_WORK;
        if (outputs->is_watched) print_line(stderr, "Wrote %s.", outputs->report_path);
    }
    return run->failed > 0 ? STATUS_FAULTY_INPUT : STATUS_FINE;
}

static ExitStatus play(const Arguments *arguments, const Project *project, const Runnable *runnable,
                       Outputs *outputs)
{
    Simulation simulation;
    if (!simulation_init(&simulation, arguments->arena, project, runnable) ||
        !read_simulation(arguments, &simulation) ||
        !read_report_picture(arguments, project, &simulation.cast, outputs) ||
        (outputs->events_path && refuse_to_overwrite_input(project, outputs->events_path)) ||
        (outputs->report_path && refuse_to_overwrite_input(project, outputs->report_path)))
        return STATUS_CANNOT_WORK;
    simulation.cast.shows_soldiers = outputs->report_path != NULL;

    Run run;
    Refusal refusal = {.arena = arguments->arena};
    const ExitStatus status = run_start(&run, &simulation, &refusal) && play_all(&run, outputs)
                                  ? write_results(project, &run, outputs)
                                  : report_refusal(arguments, &refusal);
    report_free(outputs->report);
    run_end(&run);
    return status;
}

static ExitStatus simulate(const Arguments *arguments)
{
    Outputs outputs = {.is_watched = arguments->dependencies != NULL};
    RunChoice choice;
    if (!wants_json(arguments, &outputs.as_json) || !read_run_choice(arguments, &choice) ||
        !read_outputs(arguments, &outputs))
        return STATUS_CANNOT_WORK;
    Project *project = open_inputs(
        arguments, (ProjectRequest){.paths = all_operands(arguments),
                                    .overrides.lowest = SEVERITY_WARNING,
                                    .stage = STAGE_COMPILE,
                                    .seeks_only_patrols = choice.systems == MUSTER_PATROLS});
    if (!project) return STATUS_CANNOT_WORK;
    Runnable runnable;
    ExitStatus status = runnable_prepare(arguments, project, choice, &runnable);
    if (status == STATUS_FINE) status = play(arguments, project, &runnable, &outputs);
    muster_bundle_free(runnable.compiled);
    project_free(project);
    return status;
}

static ExitStatus run(const Arguments *arguments)
{
    return run_or_watch(arguments, simulate);
}

const Command run_command = {
    .name = "run",
    .operands = "PATH...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "play a scenario, or simulate wildlife or patrols",
    .description = "Plays a .scenario and tests its expectations. Given a mod, a server's folder, "
                   "configs or a bundle instead, it runs their wildlife and patrols on a flat "
                   "world, where every patrol has a player in range. The summary gives each "
                   "species' numbers, each patrol's time up, and what held them back.",
    .examples = "muster run examples/heath/config.cpp --place meadow --speed 3\n"
                "muster run examples/server --players 0:5,600:35 --duration 3600 --runs 20",
    .options = (const Option *const[]){&seed_option, &duration_option, &step_option, &runs_option,
                                       &place_option, &set_option, &assume_option, &world_option,
                                       &only_option, CAMERA_OPTIONS, SERVER_OPTIONS, &events_option,
                                       &report_option, PICTURE_OPTIONS, &watch_option,
                                       &text_or_json_option, MERGING_OPTIONS, NULL},
    .run = run,
};
