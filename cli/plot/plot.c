// muster plot
#include "cli/plot/plot.h"

#include "cli/console.h"
#include "cli/formation_slots.h"
#include "cli/inputs.h"
#include "cli/needs.h"
#include "cli/output.h"

static const Option output_option = {
    "output", 'o', "OUT.svg", "where to write the picture; a terrain may also be a bare .png"};

static ExitStatus draw(const Arguments *arguments, const Project *project, bool as_png, Buffer *out)
{
    static const Option *const for_terrain[] = {TERRAIN_PLOT_OPTIONS, NULL};
    if (is_about_terrain(project) || argument_first_given(arguments, for_terrain))
        return plot_terrain(arguments, project, as_png, out);
    if (as_png) return usage_error(arguments, "a map is drawn as SVG; name the output OUT.svg");
    return plot_map(arguments, project, out);
}

static ExitStatus draw_inputs(const Arguments *arguments, const char *path, Buffer *out)
{
    if (arguments->operands.count == 0)
        return usage_error(arguments, "name the files to draw, or a pattern with --formation");
    const ProjectStage stage =
        argument_is_given(arguments, &species_option) ? STAGE_COMPILE : STAGE_READ;
    Project *project = open_inputs(arguments, (ProjectRequest){all_operands(arguments),
                                                               .overrides.lowest = SEVERITY_WARNING,
                                                               .stage = stage});
    ExitStatus status = STATUS_CANNOT_WORK;
    if (project && !refuse_to_overwrite_input(project, path))
        status = draw(arguments, project, str_ends_with_nocase(str_from(path), STR(".png")), out);
    project_free(project);
    return status;
}

static bool names_another_format(const char *path)
{
    static const char *const others[] = {".jpg", ".jpeg", ".gif", ".bmp",
                                         ".tga", ".webp", ".pdf", ".paa"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (str_ends_with_nocase(str_from(path), str_from(others[i]))) return true;
    }
    return false;
}

static ExitStatus run(const Arguments *arguments)
{
    const char *path = argument_value(arguments, &output_option, NULL);
    if (!path) return usage_error(arguments, "say where to write the picture, with -o OUT.svg");
    if (names_another_format(path))
        return usage_error(arguments, "a picture is SVG, or PNG for a terrain, so not '%s'", path);
    const bool as_png = str_ends_with_nocase(str_from(path), STR(".png"));
    if (!may_write_output(path, as_png ? OUTPUT_PNG : OUTPUT_SVG)) return STATUS_CANNOT_WORK;
    Buffer picture = {.memory = console_memory()};
    const ExitStatus status = argument_is_given(arguments, &formation_option)
                                  ? plot_formation(arguments, path, &picture)
                                  : draw_inputs(arguments, path, &picture);
    if (status != STATUS_FINE) {
        buffer_free(&picture);
        return status;
    }
    if (!write_whole_file(path, &picture)) return STATUS_CANNOT_WORK;
    print_line(stderr, "Wrote %s.", path);
    return STATUS_FINE;
}

const Command plot_command = {
    "plot",
    "PATH... -o OUT.svg",
    0,
    SIZE_MAX,
    "draw a habitat, a formation, or a map's clusters and routes",
    "Draws a Quake 3 map from above: the floors that bots use, coloured by cluster; the portals, "
    "numbered as in the findings; and the way round each one that was dropped. Draws a terrain as "
    "shaded relief, and with --species, how many of those its config asks for at each place. With "
    "--formation it draws the slots that 'muster formation' lists.",
    "muster plot examples/halls.map -o halls.svg\n"
    "muster plot examples/halls.map --portal 13 -o leak.svg\n"
    "muster plot examples/halls.map --from info_player_deathmatch --to item_armor_body -o way.svg\n"
    "muster plot --formation Expansion/Star --count 12 scale=2 -o star.svg\n"
    "muster plot examples/heath/config.cpp examples/heath/heath.asc --species Seagull -o gulls.svg",
    (const Option *const[]){&output_option, TERRAIN_PLOT_OPTIONS, MAP_PLOT_OPTIONS, MAP_OPTIONS,
                            &formation_option, SLOT_OPTIONS, MERGING_OPTIONS, NULL},
    run,
};
