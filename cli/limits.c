// muster limits
#include "output/answers.h"

#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/preconditions.h"

static const Option players_option = {"players", 0, "N", "show the caps with N players online"};
static const Option known_objects_option = {
    "objects", 0, "N|CLASS=N",
    "how many objects the map has of each ObjectClassName, or of one (default: enough to fill the "
    "caps); may repeat"};

static ExitStatus show(const Arguments *arguments, const Project *project, int32_t players,
                       bool as_json)
{
    const PatrolSet *set = NULL;
    const ExitStatus status = require_patrols(arguments, project, &set);
    if (status != STATUS_FINE) return status;
    ObjectCounts objects;
    PatrolLoads loads;
    if (!read_object_counts(arguments, &known_objects_option, set, ENOUGH_OBJECTS, &objects) ||
        !patrol_loads_start(&loads, arguments->arena, set, objects, project->slots))
        return STATUS_CANNOT_WORK;
    report_patrol_findings(project);
    if (as_json) {
        json_print_line(stdout, limits_describe(&loads, players));
    } else {
        Buffer text = {.memory = console_memory()};
        limits_append(&text, &loads, players);
        print_buffer(stdout, &text);
    }
    return STATUS_FINE;
}

static ExitStatus run(const Arguments *arguments)
{
    bool as_json = false;
    int32_t players = EVERY_PLAYER_COUNT;
    if (!wants_json(arguments, &as_json) ||
        !argument_integer(arguments, &players_option, 0, MOST_PLAYERS, &players))
        return STATUS_CANNOT_WORK;
    Project *project = open_inputs(arguments, (ProjectRequest){.paths = all_operands(arguments),
                                                               .overrides.lowest = SEVERITY_WARNING,
                                                               .stage = STAGE_CHECK,
                                                               .seeks_only_patrols = true});
    const ExitStatus status =
        project ? show(arguments, project, players, as_json) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command limits_command = {
    .name = "limits",
    .operands = "PATH",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "show the caps on patrols at each player count",
    .description = "Reads DayZ Expansion's patrol settings, from a file, a server's folder or a "
                   "bundle. For each range of players it shows the caps, how many patrols compete "
                   "for them, and how many soldiers that can mean.",
    .examples = "muster limits examples/server\n"
                "muster limits examples/server --players 35",
    .options = (const Option *const[]){&players_option, &known_objects_option, &text_or_json_option,
                                       &config_option, &stdin_name_option, NULL},
    .run = run,
};
