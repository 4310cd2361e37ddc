// muster inspect
#include "cli/inspect.h"

#include "cli/inputs.h"

static ExitStatus inspect(const Arguments *arguments, const Project *project, bool as_json)
{
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (project->units.count != 1) return usage_error(arguments, "name one config or bundle");

    const Unit *unit = project->units.items[0];
    if (unit->bundle) {
        inspect_bundle(arguments->arena, unit->bundle, as_json);
    } else {
        inspect_config(arguments->arena, unit->file, as_json);
    }
    return STATUS_FINE;
}

static ExitStatus run(const Arguments *arguments)
{
    bool as_json = false;
    if (!wants_json(arguments, &as_json)) return STATUS_CANNOT_WORK;
    Project *project =
        open_inputs(arguments, (ProjectRequest){all_operands(arguments), .stage = STAGE_READ});
    const ExitStatus status = project ? inspect(arguments, project, as_json) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command inspect_command = {
    "inspect",
    "FILE",
    1,
    1,
    "show what is in a config or a bundle",
    "For a config, counts its classes and properties. For a bundle, shows its tables and "
    "disassembles its expressions.",
    "muster inspect examples/heath/config.cpp",
    (const Option *const[]){&text_or_json_option, READING_OPTIONS, NULL},
    run,
};
