// muster check
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/report.h"

static const Option format_option = {
    "format", 0, "text|gcc|json",
    "text shows source lines; gcc gives a line for each finding; json lists all, notes too"};
static const Option strict_option = {"strict", 0, NULL, "fail on warnings too"};
static const Option notes_option = {"notes", 0, NULL, "show notes, which are advice"};
static const Option all_option = {"all", 0, NULL,
                                  "show every repeat of a rule, and not only the first few"};

static const char *const format_names[] = {"text", "gcc", "json", NULL};
static void (*const reporters[])(const Diagnostics *, const ReportOptions *) = {
    report_terminal, report_gcc, report_json};

static void print_summary(const Project *project, bool shows_notes)
{
    const size_t errors = project_count(project, SEVERITY_ERROR);
    const size_t warnings = project_count(project, SEVERITY_WARNING);
    const size_t notes = project_count(project, SEVERITY_NOTE);
    fflush(stdout);
    fprintf(stderr, "Checked %zu file%s: %zu error%s, %zu warning%s", project->units.count,
            plural(project->units.count), errors, plural(errors), warnings, plural(warnings));
    if (notes > 0)
        fprintf(stderr, ", %zu note%s%s", notes, plural(notes),
                shows_notes ? "" : " (see --notes)");
    fputs(".\n", stderr);
    if (!project_is_complete(project)) {
        fputs("Not checked: classes and values of configs with a missing include; -I supplies "
              "headers.\n",
              stderr);
    }
}

static ExitStatus verdict(const Arguments *arguments, const Project *project)
{
    if (project->failures.count > 0) return STATUS_CANNOT_WORK;
    const bool is_strict = argument_is_given(arguments, &strict_option);
    const size_t faults = project_count(project, SEVERITY_ERROR) +
                          (is_strict ? project_count(project, SEVERITY_WARNING) : 0);
    return faults > 0 ? STATUS_FAULTY_INPUT : STATUS_FINE;
}

static ExitStatus run(const Arguments *arguments)
{
    size_t format = 0;
    if (!argument_choice(arguments, &format_option, format_names, &format))
        return STATUS_CANNOT_WORK;
    Project *project =
        open_inputs(arguments, (ProjectRequest){all_operands(arguments), .stage = STAGE_CHECK});
    if (!project) return STATUS_CANNOT_WORK;

    const bool shows_notes = argument_is_given(arguments, &notes_option);
    const ReportOptions options = {stdout, shows_notes ? SEVERITY_NOTE : SEVERITY_WARNING,
                                   argument_is_given(arguments, &all_option)};
    reporters[format](&project->diagnostics, &options);
    if (reporters[format] == report_terminal && project->units.count > 0)
        print_summary(project, shows_notes);

    const ExitStatus status = verdict(arguments, project);
    project_free(project);
    return status;
}

const Command check_command = {
    "check",
    "PATH...",
    1,
    SIZE_MAX,
    "find the mistakes in configs",
    "Reads each config as the game would and reports what is wrong with it. An error is something "
    "that the game refuses or that cannot work; a warning loads, but is very likely not what was "
    "meant.",
    "muster check examples/heath/config.cpp\n"
    "muster check --format json --ignore config/missing-semicolon examples/heath/config.cpp",
    (const Option *const[]){&format_option, &strict_option, &notes_option, &all_option,
                            RULE_OPTIONS, READING_OPTIONS, NULL},
    run,
};
