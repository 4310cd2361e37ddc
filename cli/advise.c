// muster advise
#include "output/advice.h"

#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/preconditions.h"

static const Option soldiers_option = {
    "soldiers", 0, "N|PLAYERS:N,...",
    "how many soldiers the server holds, always or from each count of players on"};
static const Option apply_option = {"apply", 0, NULL, "make the edit, and not only show it"};
static const Option objects_option = {
    "objects", 0, "N|CLASS=N",
    "how many objects the map has of each ObjectClassName, or of one (default: enough to fill the "
    "caps); may repeat"};
static const Option output_option = {"output", 'o', "OUT.map",
                                     "where to write the clusterportal brushes for a map"};

static bool ask_for_budget(const Arguments *arguments)
{
    return reject(arguments, "say how many soldiers the server holds, as in --soldiers 60, or "
                             "--soldiers 0:60,40:30 for 30 from 40 players on");
}

// A server

// budget = [ players ":" ] soldiers { "," players ":" soldiers }
static bool read_budget(const Arguments *arguments, SoldierBudget *budget)
{
    const char *word = argument_value(arguments, &soldiers_option, NULL);
    if (!word) return ask_for_budget(arguments);
    size_t count = 1;
    for (const char *c = word; *c; c++) count += *c == ',';
    BudgetStep *steps = ARENA_ARRAY(arguments->arena, BudgetStep, count);
    if (!steps) return false;

    Str rest = str_from(word);
    for (size_t i = 0; i < count; i++) {
        Str text = str_cut(&rest, ',');
        uint32_t players = 0;
        uint32_t soldiers = 0;
        if ((str_contains(text, ':') &&
             !read_count_in(arguments, &soldiers_option, word, str_cut(&text, ':'), &players)) ||
            !read_count_in(arguments, &soldiers_option, word, text, &soldiers))
            return false;
        steps[i] = (BudgetStep){.players = (int32_t)players, .soldiers = (int32_t)soldiers};
        if (i > 0 && steps[i].players <= steps[i - 1].players)
            return reject(arguments,
                          "cannot use --soldiers '%s': each budget needs more players than the one "
                          "before, as in 0:60,40:30",
                          word);
    }
    *budget = (SoldierBudget){.steps = steps, .count = count};
    return true;
}

// Says what became of the edit, once the advice is printed.
static ExitStatus conclude(const CapAdvice *advice, bool wants_edit, bool as_json)
{
    const char *fault = advice->unmet ? advice->unmet : advice->obstacle;
    if (fault) {
        complain("%s%s", wants_edit ? "nothing is written: " : "", fault);
        return advice->unmet || wants_edit ? STATUS_FAULTY_INPUT : STATUS_FINE;
    }
    if (advice->has_edit && wants_edit) print_line(stderr, "Edited %s.", advice->edit.path);
    if (advice->has_edit && !wants_edit && !as_json)
        print_line(stderr, "Nothing is written; --apply makes this edit.");
    return STATUS_FINE;
}

static ExitStatus advise_server(const Arguments *arguments, const Project *project,
                                SoldierBudget budget, bool as_json)
{
    const PatrolSet *set = NULL;
    const ExitStatus status = require_patrols(arguments, project, &set);
    if (status != STATUS_FINE) return status;
    if (!project->patrols)
        return usage_error(arguments, "a bundle cannot be edited; name the settings it came from");

    CapQuestion question = {.budget = budget};
    if (!read_object_counts(arguments, &objects_option, set, ENOUGH_OBJECTS, &question.objects) ||
        !read_object_counts(arguments, &objects_option, set, OBJECTS_OF_TREE,
                            &question.played_objects))
        return STATUS_CANNOT_WORK;
    report_patrol_findings(project);
    report_unread_world(project);
    CapAdvice advice;
    Refusal refusal = {.arena = arguments->arena};
    if (!cap_advice_make(&advice, project, &question, &refusal))
        return report_refusal(arguments, &refusal);

    const bool wants_edit = argument_is_given(arguments, &apply_option);
    const bool applies = wants_edit && advice.has_edit && !advice.unmet;
    const OsError error = applies ? os_edit_file(advice.edit.path, advice.edit.after) : NULL;
    if (as_json) {
        json_print_line(stdout, cap_advice_describe(arguments->arena, &advice, applies && !error));
    } else {
        Buffer text = {.memory = console_memory()};
        cap_advice_append(&text, arguments->arena, &advice, os_is_terminal(stdout));
        print_buffer(stdout, &text);
    }
    if (!error) return conclude(&advice, wants_edit, as_json);
    complain("cannot write '%s': %s", advice.edit.path, error);
    return STATUS_CANNOT_WORK;
}

static ExitStatus run_for_server(const Arguments *arguments, bool as_json)
{
    SoldierBudget budget = {0};
    if (!read_budget(arguments, &budget)) return STATUS_CANNOT_WORK;
    if (argument_is_given(arguments, &apply_option) &&
        reads_standard_input(all_operands(arguments)))
        return usage_error(arguments, "standard input cannot be edited; leave out --apply");
    Project *project = open_inputs(arguments, (ProjectRequest){.paths = all_operands(arguments),
                                                               .overrides.lowest = SEVERITY_WARNING,
                                                               .stage = STAGE_CHECK,
                                                               .seeks_only_patrols = true});
    const ExitStatus status =
        project ? advise_server(arguments, project, budget, as_json) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

// A map

static ExitStatus write_brushes(const PortalAdvice *advice, const char *path)
{
    if (advice->proposal_count == 0) {
        print_line(stderr, "There are no brushes, so %s is not written.", path);
        return STATUS_FINE;
    }
    Buffer text = {.memory = console_memory()};
    portal_advice_append_brushes(&text, advice);
    stamp_brushes(&text);
    if (!write_whole_file(path, &text)) return STATUS_CANNOT_WORK;
    print_line(stderr, "Wrote %s.", path);
    return STATUS_FINE;
}

static ExitStatus advise_map(const Arguments *arguments, const Project *project, const char *path,
                             bool as_json)
{
    const ExitStatus status = require_map(project);
    if (status != STATUS_FINE) return status;
    if (!project->map->judged) {
        complain("an .aas has no brushes; name the .bsp or .map that it was made for");
        return STATUS_CANNOT_WORK;
    }
    PortalAdvice advice;
    const Workers workers = {.most_threads = project->request.most_threads};
    if (!portal_advice_make(arguments->arena, project->map, &workers, &advice))
        return STATUS_CANNOT_WORK;
    if (as_json) {
        json_print_line(stdout, portal_advice_describe(arguments->arena, &advice));
    } else {
        Buffer text = {.memory = console_memory()};
        portal_advice_append(&text, arguments->arena, &advice);
        print_buffer(stdout, &text);
    }
    if (path) return write_brushes(&advice, path);
    if (advice.proposal_count > 0 && !as_json)
        print_line(stderr, "Nothing is written; -o OUT.map writes these brushes.");
    return STATUS_FINE;
}

// Without an option of either kind, an input that holds no map is taken for a server.
static ExitStatus run_for_map(const Arguments *arguments, bool is_meant, bool as_json)
{
    const char *path = argument_value(arguments, &output_option, NULL);
    if (path && !may_write_output(path, OUTPUT_BRUSHES)) return STATUS_CANNOT_WORK;
    Project *project = open_inputs(arguments, (ProjectRequest){.paths = all_operands(arguments),
                                                               .overrides.lowest = SEVERITY_WARNING,
                                                               .stage = STAGE_READ,
                                                               .builds_areas = true});
    ExitStatus status = STATUS_CANNOT_WORK;
    if (project && !is_meant && project->map_count == 0 && project->failures.count == 0) {
        ask_for_budget(arguments);
    } else if (project && !(path && refuse_to_overwrite_input(project, path))) {
        status = advise_map(arguments, project, path, as_json);
    }
    project_free(project);
    return status;
}

// The command

#define SERVER_OPTIONS &soldiers_option, &apply_option, &objects_option
#define PORTAL_OPTIONS &output_option, &shaders_option, &map_option

static ExitStatus run(const Arguments *arguments)
{
    bool as_json = false;
    if (!wants_json(arguments, &as_json)) return STATUS_CANNOT_WORK;
    const Option *of_server =
        argument_first_given(arguments, (const Option *[]){SERVER_OPTIONS, NULL});
    const Option *of_map =
        argument_first_given(arguments, (const Option *[]){PORTAL_OPTIONS, NULL});
    if (of_server && of_map)
        return usage_error(arguments, "--%s is for a server, and --%s for a map", of_server->name,
                           of_map->name);
    return of_server ? run_for_server(arguments, as_json)
                     : run_for_map(arguments, of_map != NULL, as_json);
}

const Command advise_command = {
    .name = "advise",
    .operands = "PATH",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "work out a server's caps, or where a map needs clusterportals",
    .description = "Reads DayZ Expansion's patrol settings, from a file or a server's folder, and "
                   "finds the largest Global caps whose worst case fits a budget of soldiers. It "
                   "checks the edited settings with limits and with runs, says which patrols lose "
                   "time, and prints the edit as a diff. For a Quake 3 map it finds passages "
                   "where clusterportal brushes divide the large clusters, builds the areas again "
                   "to see that each "
                   "works, and with -o writes them as a .map to import.",
    .examples = "muster advise examples/server --soldiers 15\n"
                "muster advise examples/server --soldiers 0:20,25:10 --format json\n"
                "muster advise examples/halls.map",
    .options = (const Option *const[]){SERVER_OPTIONS, PORTAL_OPTIONS, &text_or_json_option,
                                       &config_option, &stdin_name_option, NULL},
    .run = run,
};
