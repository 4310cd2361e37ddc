// muster check
#include "cli/check/fixing.h"
#include "cli/check/point_files.h"
#include "cli/console.h"
#include "cli/needs.h"
#include "cli/output.h"
#include "output/diagnostics/formats.h"
#include "project/findings/baseline.h"
#include "project/findings/coverage.h"

static const Option format_option = {"format", 0, "text|gcc|github|json|sarif",
                                     "text shows source lines; gcc and github give a line for each "
                                     "finding; json and sarif list all, notes too"};
static const Option strict_option = {"strict", 0, NULL, "fail on warnings too"};
static const Option notes_option = {"notes", 0, NULL, "show notes, which are advice"};
static const Option all_option = {"all", 0, NULL,
                                  "show every repeat of a rule, and not only the first few"};
static const Option fix_option = {
    "fix", 0, NULL, "fix the findings that have one safe answer, and report the rest"};
static const Option diff_option = {"diff", 0, NULL,
                                   "print what --fix would change, instead of the findings"};
static const Option baseline_option = {"baseline", 0, "FILE", "hide the findings that FILE lists"};
static const Option write_baseline_option = {"write-baseline", 0, "FILE",
                                             "list today's errors and warnings in FILE"};
static const Option point_files_option = {
    "point-files", 0, "DIR",
    "write the way round each dropped clusterportal into DIR, for the map editor to show"};

typedef enum { FORMAT_TEXT, FORMAT_GCC, FORMAT_GITHUB, FORMAT_JSON, FORMAT_SARIF } Format;

static const char *const format_names[] = {"text", "gcc", "github", "json", "sarif", NULL};
static void (*const reporters[])(const Diagnostics *,
                                 const ReportOptions *) = {[FORMAT_TEXT] = report_terminal,
                                                           [FORMAT_GCC] = report_gcc,
                                                           [FORMAT_GITHUB] = report_github,
                                                           [FORMAT_JSON] = report_json,
                                                           [FORMAT_SARIF] = report_sarif};

static void print_summary(const Project *project, const Coverage *coverage, bool shows_notes)
{
    const size_t errors = project_count(project, SEVERITY_ERROR);
    const size_t warnings = project_count(project, SEVERITY_WARNING);
    const size_t notes = project_count(project, SEVERITY_NOTE);
    fflush(stdout);
    fprintf(stderr, "Checked %zu file%s", coverage->files, plural(coverage->files));
    if (coverage->partial_files > 0) fprintf(stderr, ", %zu only partly", coverage->partial_files);
    fprintf(stderr, ": %zu error%s, %zu warning%s", errors, plural(errors), warnings,
            plural(warnings));
    if (shows_notes) fprintf(stderr, ", %zu note%s", notes, plural(notes));
    if (project->baselined > 0) fprintf(stderr, "; %zu more in the baseline", project->baselined);
    fputs(".\n", stderr);
    for (size_t i = 0; i < coverage->omission_count; i++)
        print_line(stderr, "Not checked: %s.", coverage->omissions[i]);
}

// What the terminal shows, which is also what --fix may change.
static Severity lowest_shown(const Arguments *arguments)
{
    return argument_is_given(arguments, &notes_option) ? SEVERITY_NOTE : SEVERITY_WARNING;
}

static ExitStatus write_baseline(const Project *project, StringList operands, const char *path)
{
    if (project->has_broken_settings) report_aside(project, SEVERITY_ERROR);
    if (project->failures.count > 0 || project->has_broken_settings ||
        refuse_to_overwrite_input(project, path))
        return STATUS_CANNOT_WORK;
    Buffer text = {.memory = console_memory()};
    BaselineCounts counts;
    const OsError error = baseline_write(&text, path, project, operands, &counts);
    if (error) complain("cannot read '%s': %s", path, error);
    const bool is_written = !error && write_whole_file(path, &text);
    buffer_free(&text);
    if (is_written)
        print_line(stderr, "Wrote %s: %zu finding%s.", path, counts.found, plural(counts.found));
    if (is_written && counts.kept > 0)
        print_line(stderr, "Kept %zu more, of files or rules that were not checked.", counts.kept);
    return is_written ? STATUS_FINE : STATUS_CANNOT_WORK;
}

static ExitStatus verdict(const Arguments *arguments, const Project *project)
{
    if (project->failures.count > 0) return STATUS_CANNOT_WORK;
    const bool is_strict = argument_is_given(arguments, &strict_option);
    const size_t faults = project_count(project, SEVERITY_ERROR) +
                          (is_strict ? project_count(project, SEVERITY_WARNING) : 0);
    return faults > 0 ? STATUS_FAULTY_INPUT : STATUS_FINE;
}

static ExitStatus conclude(const Arguments *arguments, const Project *project, Format format)
{
    const Coverage coverage = project_coverage(arguments->arena, project);
    const bool has_input = coverage.files > 0;
    if (!has_input && !project->has_named_settings && !project->has_broken_settings) {
        if (project->failures.count == 0)
            complain("there is nothing to check: no config.cpp, description.ext, mission.sqm, "
                     "model.cfg, .rvmat, PBO, patrol settings, scenario or Quake 3 map; other "
                     "files are read if you name them");
        return STATUS_CANNOT_WORK;
    }
    const char *new_baseline = argument_value(arguments, &write_baseline_option, NULL);
    if (new_baseline) return write_baseline(project, project->request.paths, new_baseline);

    const Severity lowest = lowest_shown(arguments);
    if (argument_is_given(arguments, &diff_option)) {
        print_fixes(arguments->arena, project, lowest);
    } else {
        reporters[format](&project->diagnostics,
                          &(ReportOptions){.stream = stdout,
                                           .lowest = lowest,
                                           .shows_all = argument_is_given(arguments, &all_option),
                                           .coverage = &coverage});
    }
    if (format == FORMAT_TEXT && has_input)
        print_summary(project, &coverage, lowest == SEVERITY_NOTE);
    const char *point_folder = argument_value(arguments, &point_files_option, NULL);
    if (point_folder && !write_point_files(&project->diagnostics, point_folder))
        return STATUS_CANNOT_WORK;
    return verdict(arguments, project);
}

// Returns the project as it is after the fixes.
static Project *fix(const Arguments *arguments, const ProjectRequest *request, bool *has_failed)
{
    Project *project = open_inputs(arguments, *request);
    if (!project) return NULL;
    const size_t count =
        write_fixes(arguments->arena, project, lowest_shown(arguments), has_failed);
    fprintf(stderr, "Made %zu fix%s.\n", count, count == 1 ? "" : "es");
    if (count == 0) return project;
    project_free(project);
    return open_inputs(arguments, *request);
}

static ExitStatus run(const Arguments *arguments)
{
    size_t format = FORMAT_TEXT;
    if (!argument_choice(arguments, &format_option, format_names, &format))
        return STATUS_CANNOT_WORK;
    const bool shows_diff = argument_is_given(arguments, &diff_option);
    const bool fixes = argument_is_given(arguments, &fix_option) && !shows_diff;
    const ProjectRequest request = {
        arguments->operands.count > 0 ? all_operands(arguments)
                                      : (StringList){(const char *const[]){"."}, 1},
        .overrides.lowest = format >= FORMAT_JSON ? SEVERITY_NOTE : lowest_shown(arguments),
        .baseline_path = argument_value(arguments, &baseline_option, NULL),
        .ignores_baseline = argument_is_given(arguments, &write_baseline_option),
        .stage = STAGE_CHECK};
    if (fixes && reads_standard_input(request.paths))
        return usage_error(arguments, "standard input cannot be fixed in place; use --diff");
    const char *new_baseline = argument_value(arguments, &write_baseline_option, NULL);
    if (new_baseline && !may_write_output(new_baseline, OUTPUT_BASELINE)) return STATUS_CANNOT_WORK;

    bool has_failed = false;
    Project *project =
        fixes ? fix(arguments, &request, &has_failed) : open_inputs(arguments, request);
    const ExitStatus status =
        project ? conclude(arguments, project, (Format)format) : STATUS_CANNOT_WORK;
    project_free(project);
    return has_failed ? STATUS_CANNOT_WORK : status;
}

const Command check_command = {
    "check",
    "[PATH...]",
    0,
    SIZE_MAX,
    "find the mistakes in a mod, a server's folder, maps or files",
    "Reads configs as the game would and reports what is wrong with them. A folder (by default "
    "this one) or a PBO is searched for addons, missions and patrol settings, and its addons are "
    "merged in load order. Quake 3 maps are found too, loose or in .pk3 files. An error is "
    "something that the game refuses or that cannot work; a warning loads, but is very likely not "
    "what was meant.",
    "muster check examples/heath\n"
    "muster check --format json --ignore config/missing-semicolon examples/heath/config.cpp",
    (const Option *const[]){&format_option, &strict_option, &notes_option, &all_option, &fix_option,
                            &diff_option, &baseline_option, &write_baseline_option,
                            &point_files_option, RULE_OPTIONS, MAP_OPTIONS, MERGING_OPTIONS, NULL},
    run,
};
