// muster diff
#include "analysis/differences/differences.h"

#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/preconditions.h"
#include "output/changes.h"
#include "project/dayz/server_files.h"

// Beside a config, JSON is read as one too, since `convert` writes that form. Anything else goes as
// far as a check, which is what joins a server's files.
static ProjectStage stage_for(StringList paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        const UnitType type = file_kinds[kind_by_name(str_from(paths.items[i]))].type;
        if ((type == UNIT_CONFIG || type == UNIT_PBO) &&
            os_status(paths.items[i]).kind != OS_FOLDER)
            return STAGE_MERGE;
    }
    return STAGE_CHECK;
}

// The caller frees `*project`, which may be NULL.
static ExitStatus open_version(const Arguments *arguments, size_t operand, Project **project,
                               Version *version)
{
    const StringList paths = all_operands(arguments);
    *project = open_inputs(arguments, (ProjectRequest){.paths = {&paths.items[operand], 1},
                                                       .overrides.lowest = SEVERITY_ERROR,
                                                       .ignores_baseline = true,
                                                       .stage = stage_for(paths)});
    if (!*project || (*project)->failures.count > 0) return STATUS_CANNOT_WORK;
    if ((*project)->patrol_file_count > 1) return complain_of_several_patrol_files(*project);
    if (!json_units_recall(*project)) {
        console_memory()->exhausted = true;
        return STATUS_CANNOT_WORK;
    }
    *version = (Version){.project = *project, .path = (*project)->request.paths.items[0]};
    if (version_is_unclear(*version)) {
        report_aside(*project, SEVERITY_ERROR);
        complain("'%s' cannot be read past its errors, so nothing is compared", version->path);
        return STATUS_FAULTY_INPUT;
    }
    report_unmerged(*project);
    report_dormant_mission(*project);
    return STATUS_FINE;
}

static ExitStatus show(const Arguments *arguments, Version old, Version new, bool as_json)
{
    Refusal refusal = {.arena = arguments->arena};
    Changes changes = {.arena = arguments->arena, .refusal = &refusal};
    const bool is_found = differences_find(&changes, old, new);
    if (is_found && as_json) {
        json_print_line(stdout, changes_describe(&changes));
    } else if (is_found) {
        Buffer text = {.memory = console_memory()};
        changes_append(&text, &changes);
        print_buffer(stdout, &text);
    }
    changes_free(&changes);
    return is_found ? STATUS_FINE : report_refusal(arguments, &refusal);
}

static ExitStatus run(const Arguments *arguments)
{
    bool as_json = false;
    if (!wants_json(arguments, &as_json)) return STATUS_CANNOT_WORK;
    if (strcmp(arguments->operands.items[0], "-") == 0 &&
        strcmp(arguments->operands.items[1], "-") == 0)
        return usage_error(arguments, "only one of the two can be standard input");

    Project *projects[2] = {0};
    Version versions[2] = {0};
    ExitStatus status = STATUS_FINE;
    for (size_t i = 0; i < COUNT_OF(projects) && status == STATUS_FINE; i++)
        status = open_version(arguments, i, &projects[i], &versions[i]);
    if (status == STATUS_FINE) status = show(arguments, versions[0], versions[1], as_json);
    for (size_t i = 0; i < COUNT_OF(projects); i++) project_free(projects[i]);
    return status;
}

const Command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .fewest_operands = 2,
    .most_operands = 2,
    .summary = "show what an edit changes in effect",
    .description =
        "Compares two versions of a server, of patrol settings, of a class config or of "
        "a mod, after upgrades, merging and inheritance. Layout, macros and the order of "
        "keys make no difference. The status is 0 whether or not anything changes.",
    .examples = "muster diff examples/two-addons/addons/boats examples/two-addons\n"
                "muster diff examples/broken-patrols.json examples/server --format json",
    .options = (const Option *const[]){&text_or_json_option, MERGING_OPTIONS, NULL},
    .run = run,
};
