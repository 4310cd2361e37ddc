// muster plot
#include "cli/plot.h"

#include "cli/console.h"

static const Option output_option = {"output", 'o', "OUT.svg", "where to write the picture"};

static ExitStatus plot(const Arguments *arguments, const Project *project, const char *path)
{
    if (refuse_to_overwrite_input(project, path)) return STATUS_CANNOT_WORK;
    Buffer picture = {.memory = console_memory()};
    const ExitStatus status = plot_map(arguments, project, &picture);
    if (status != STATUS_FINE) {
        buffer_free(&picture);
        return status;
    }
    if (!write_whole_file(path, &picture)) return STATUS_CANNOT_WORK;
    print_line(stderr, "Wrote %s.", path);
    return STATUS_FINE;
}

static ExitStatus run(const Arguments *arguments)
{
    const char *path = argument_value(arguments, &output_option, NULL);
    if (!path) return usage_error(arguments, "say where to write the picture, with -o OUT.svg");
    if (str_ends_with_nocase(str_from(path), STR(".png")))
        return usage_error(arguments, "a map is drawn as SVG; name the output OUT.svg");
    Project *project = open_inputs(arguments, (ProjectRequest){all_operands(arguments),
                                                               .overrides.lowest = SEVERITY_WARNING,
                                                               .stage = STAGE_READ});
    const ExitStatus status = project ? plot(arguments, project, path) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command plot_command = {
    "plot",
    "PATH... -o OUT.svg",
    1,
    SIZE_MAX,
    "draw a map's clusters, portals and routes",
    "Draws a Quake 3 map from above: the floors that bots use, coloured by cluster; the portals, "
    "numbered as in the findings; and the way round each one that was dropped.",
    "muster plot examples/halls.map -o halls.svg\n"
    "muster plot examples/halls.map --portal 13 -o leak.svg\n"
    "muster plot examples/halls.map --from info_player_deathmatch --to item_armor_body -o way.svg",
    (const Option *const[]){&output_option, MAP_PLOT_OPTIONS, MAP_OPTIONS, &config_option, NULL},
    run,
};
