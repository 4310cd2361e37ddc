// muster compile
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/preconditions.h"

static const Option output_option = {"output", 'o', "OUT.mcb", "where to write the bundle"};

static size_t count_usable(const AmbientModel *ambient)
{
    size_t usable = 0;
    for (size_t i = 0; i < ambient->world_count; i++) usable += ambient->worlds[i].is_usable;
    return usable;
}

static bool is_empty(const Project *project)
{
    const Assembly *mod = project->main;
    return !project->patrols && !project->map && !project->terrain &&
           count_usable(&mod->ambient) + mod->expressions.usable_count +
                   mod->formations.usable_count ==
               0;
}

static void describe_contents(Buffer *out, const Project *project)
{
    const size_t worlds = project->main ? count_usable(&project->main->ambient) : 0;
    const size_t expressions = project->main ? project->main->expressions.usable_count : 0;
    if (worlds + expressions > 0) {
        buffer_format(out, "%zu world%s, %zu expression%s, ", worlds, plural(worlds), expressions,
                      plural(expressions));
    }
    const size_t shapes = project->main ? project->main->formations.usable_count : 0;
    if (shapes > 0) buffer_format(out, "%zu formation%s, ", shapes, plural(shapes));
    if (project->patrols) {
        const size_t patrols = project->patrols->patrol_count;
        buffer_format(out, "%zu patrol%s, ", patrols, plural(patrols));
    }
    if (project->map) buffer_format(out, "the map %.*s, ", STR_ARG(project->map->files.name));
    if (project->terrain) {
        buffer_format(out, "a terrain of %u x %u, ", (unsigned)project->terrain->columns,
                      (unsigned)project->terrain->rows);
    }
}

static ExitStatus write_bundle(const Project *project, const char *path)
{
    Buffer bundle = {.memory = console_memory()};
    project_write_bundle(project, &bundle);
    const size_t size = bundle.count;
    if (!write_whole_file(path, &bundle)) return STATUS_CANNOT_WORK;

    Buffer contents = {.memory = console_memory()};
    describe_contents(&contents, project);
    for (size_t i = 0; project->main && i < project->main->ambient.world_count; i++) {
        const AmbientWorld *world = &project->main->ambient.worlds[i];
        if (world->is_usable) continue;
        complain("the world '%.*s' is left out, because not all of its entries are known; 'muster "
                 "check --notes' shows which",
                 STR_ARG(world->name));
    }
    if (is_empty(project)) complain("the bundle is empty: the input has nothing that can be run");
    report_unmerged(project);
    report_dormant_mission(project);
    if (project->map) report_map_doubts(project);
    print_line(stderr, "Wrote %s: %s%zu bytes.", path, buffer_terminated(&contents), size);
    buffer_free(&contents);
    return STATUS_FINE;
}

static ExitStatus not_written(const char *path, const char *subject, const char *fault)
{
    complain("'%s' was not written, because %s %s", path, subject, fault);
    return STATUS_FAULTY_INPUT;
}

static ExitStatus compile(const Arguments *arguments, const Project *project, const char *path)
{
    const Blocker blocker = project_blocker(project, FOR_HANDING_OUT);
    if (blocker == BLOCKER_NONE || blocker >= BLOCKER_MISSING_INCLUDE)
        report_aside(project, SEVERITY_WARNING);
    switch (blocker) {
    case BLOCKER_NONE: break;
    case BLOCKER_UNREADABLE_INPUT: return STATUS_CANNOT_WORK;
    case BLOCKER_SEVERAL_MAPS: return complain_of_several_maps(project);
    case BLOCKER_SEVERAL_TERRAINS: return complain_of_several_terrains(project);
    case BLOCKER_SEVERAL_PATROL_FILES: return complain_of_several_patrol_files(project);
    case BLOCKER_MAP_AND_TERRAIN:
        return usage_error(arguments, "a bundle holds a map or a terrain, but not both");
    case BLOCKER_MISSING_INCLUDE: return not_written(path, "an include", "is missing");
    case BLOCKER_ERRORS: return not_written(path, "the input", "has errors");
    case BLOCKER_NO_AREAS:
        return not_written(path, "the map", areas_fault(project->map->own.outcome));
    case BLOCKER_BUNDLE:
        return usage_error(arguments, "'%s' is a bundle already",
                           project_bundle_unit(project)->source->path);
    case BLOCKER_NO_TABLES: return usage_error(arguments, "there is nothing to compile");
    }
    return refuse_to_overwrite_input(project, path) ? STATUS_CANNOT_WORK
                                                    : write_bundle(project, path);
}

static ExitStatus run(const Arguments *arguments)
{
    const char *path = argument_value(arguments, &output_option, NULL);
    if (!path) return usage_error(arguments, "say where to write the bundle, with -o OUT.mcb");
    if (str_ends_with_nocase(str_from(path), STR(".aas")))
        return usage_error(arguments,
                           "compile writes bundles, as OUT.mcb; 'muster aas' writes an .aas");
    if (!may_write_output(path, OUTPUT_BUNDLE)) return STATUS_CANNOT_WORK;
    Project *project = open_operands(arguments, STAGE_COMPILE);
    const ExitStatus status = project ? compile(arguments, project, path) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command compile_command = {
    .name = "compile",
    .operands = "PATH... -o OUT.mcb",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "check configs, a map or a heightmap, and write a bundle",
    .description =
        "Merges the addons of a mod, or the configs given, checks them, and writes their tables "
        "and bytecode to a bundle that 'muster run' and libmuster-runtime load. If there are "
        "errors, nothing is written. A Quake 3 map is compiled for routing, whatever is found "
        "about how it plays. A heightmap becomes the ground that the worlds stand on.",
    .examples = "muster compile examples/heath/config.cpp -o heath.mcb",
    .options =
        (const Option *const[]){&output_option, RULE_OPTIONS, MAP_OPTIONS, MERGING_OPTIONS, NULL},
    .run = run,
};
