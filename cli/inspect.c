// muster inspect
#include "output/inspect/inspect.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/preconditions.h"

static const char *unit_kind_text(const Project *project, const Unit *unit)
{
    if (project->scenario_unit) return "a scenario";
    if (unit && unit->type == UNIT_SHADERS) return "a file of shaders";
    return unit && unit->type == UNIT_PK3 ? "an archive without a map" : "a folder";
}

// Picks the description that fits what the operand turned out to be.
static ExitStatus inspect(const Arguments *arguments, const Project *project, Inspection to)
{
    const Unit *unit = project->units.count > 0 ? project->units.items[0] : NULL;
    if (unit && unit->type == UNIT_PBO && unit->is_named && !unit->pbo->fault) {
        const StringList failures = inspect_archive(to, &unit->pbo->pbo);
        for (size_t i = 0; i < failures.count; i++) complain("%s", failures.items[i]);
        return failures.count == 0 ? STATUS_FINE : STATUS_FAULTY_INPUT;
    }
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (project->map_count > 1) return complain_of_several_maps(project);
    if (project->map) {
        report_unknown_shaders(project);
        inspect_map(to, project->map);
        return STATUS_FINE;
    }
    if (unit && unit->type == UNIT_HEIGHTMAP) {
        report_aside(project, SEVERITY_WARNING);
        inspect_terrain(to, project->terrain);
        return STATUS_FINE;
    }
    if (!unit || !unit->is_named || unit->type == UNIT_SCENARIO || unit->type == UNIT_SHADERS ||
        unit->type == UNIT_PK3)
        return usage_error(
            arguments,
            "'%s' is %s; name a config, a PBO, a bundle, patrol settings, a map or a heightmap",
            arguments->operands.items[0], unit_kind_text(project, unit));

    if (unit->type == UNIT_BUNDLE) {
        inspect_bundle(to, unit->bundle);
    } else if (unit->type == UNIT_PATROLS) {
        report_patrol_findings(project);
        inspect_patrols(to, unit->patrols.file, unit->patrols.set);
    } else {
        if (unit->config.file->first_gap) report_aside(project, SEVERITY_WARNING);
        const Census census = census_take(to.arena, unit->config.file,
                                          unit->settings->contexts.items, &unit->settings->spawner);
        inspect_config(to, unit->config.file, &census);
    }
    return STATUS_FINE;
}

static ExitStatus run(const Arguments *arguments)
{
    Buffer text = {.memory = console_memory()};
    Inspection to = {.out = &text, .arena = arguments->arena};
    if (!wants_json(arguments, &to.as_json)) return STATUS_CANNOT_WORK;
    Project *project = open_operands(arguments, STAGE_READ);
    const ExitStatus status = project ? inspect(arguments, project, to) : STATUS_CANNOT_WORK;
    print_buffer(stdout, &text);
    project_free(project);
    return status;
}

const Command inspect_command = {
    .name = "inspect",
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "show what is in a file",
    .description =
        "For a config, counts its classes and properties, and shows which wildlife lives where. "
        "For a PBO, lists its entries. For a "
        "bundle, shows its tables and disassembles its expressions. For patrol settings, lists the "
        "patrols with what they inherit. For a Quake map, lists its clusters and portals. For a "
        "heightmap, gives its size, its heights and how much of it can be walked.",
    .examples = "muster inspect examples/heath/config.cpp",
    .options = (const Option *const[]){&text_or_json_option, MAP_OPTIONS, READING_OPTIONS, NULL},
    .run = run,
};
