// muster check
#include "base/path.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/preconditions.h"
#include "cli/watch.h"
#include "output/unified_diff.h"
#include "project/drafts.h"
#include "project/findings/baseline.h"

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

static const char *const format_names[] = {
    [DIAGNOSTICS_TERMINAL] = "text", [DIAGNOSTICS_GCC] = "gcc",     [DIAGNOSTICS_GITHUB] = "github",
    [DIAGNOSTICS_JSON] = "json",     [DIAGNOSTICS_SARIF] = "sarif", [DIAGNOSTICS_SARIF + 1] = NULL};

// What the terminal shows, which is also what --fix may change.
static Severity lowest_shown(const Arguments *arguments)
{
    return argument_is_given(arguments, &notes_option) ? SEVERITY_NOTE : SEVERITY_WARNING;
}

// Fixes

typedef struct {
    Arena *arena;
    StringList operands;
} Ownership;

// A header may be included from anywhere, but only what lies in or beside an operand is the user's.
static bool is_users_own(void *context, const char *path)
{
    const Ownership *ownership = context;
    // Fixes to standard input are only ever shown as a diff.
    if (reads_standard_input(ownership->operands)) return true;
    const char *real = os_real_path(ownership->arena, path);
    for (size_t i = 0; real && i < ownership->operands.count; i++) {
        const char *operand = os_real_path(ownership->arena, ownership->operands.items[i]);
        if (!operand) continue;
        const Str folder = os_status(operand).kind == OS_FOLDER ? str_from(operand)
                                                                : path_folder(str_from(operand));
        if (path_within(str_from(real), folder, NULL)) return true;
    }
    return false;
}

static Drafts draft_fixes(const Arguments *arguments, const Project *project)
{
    Ownership ownership = {.arena = arguments->arena, .operands = project->request.paths};
    const FixOptions options = {
        .lowest = lowest_shown(arguments), .may_change = is_users_own, .context = &ownership};
    return fixes_draft(arguments->arena, project, &options);
}

static void print_diff(const Arguments *arguments, const Project *project)
{
    const Drafts drafts = draft_fixes(arguments, project);
    for (size_t i = 0; i < drafts.count; i++) {
        Buffer diff = {.memory = console_memory()};
        unified_diff_append(&diff, &drafts.items[i], os_is_terminal(stdout));
        print_buffer(stdout, &diff);
    }
}

// The user of a watch goes on editing, and a fix must not undo a save. The next run makes it.
static bool is_outdated(const Arguments *arguments, const Draft *draft)
{
    Str bytes;
    return arguments->dependencies && (os_read_file(arguments->arena, draft->path, &bytes) ||
                                       !str_equal(bytes, draft->before));
}

// Returns the project as it is after the fixes. Sets `has_failed` if a file was not written.
static Project *fix(const Arguments *arguments, const ProjectRequest *request, bool *has_failed)
{
    Project *project = open_inputs(arguments, *request);
    if (!project) return NULL;
    const Drafts drafts = draft_fixes(arguments, project);
    size_t count = 0;
    for (size_t i = 0; i < drafts.count; i++) {
        const Draft *fixed = &drafts.items[i];
        if (is_outdated(arguments, fixed)) continue;
        const OsError error = os_edit_file(fixed->path, fixed->after);
        if (error) complain("cannot write '%s': %s", fixed->path, error);
        *has_failed |= error != NULL;
        count += error ? 0 : fixed->fix_count;
    }
    print_line(stderr, "Made %zu fix%s.", count, count == 1 ? "" : "es");
    if (count == 0) return project;
    project_free(project);
    dependencies_forget_files(arguments->dependencies);
    return open_inputs(arguments, *request);
}

// Files that it writes

// Writes none if one of them would replace a file of another kind. False after reporting a failure.
static bool write_point_files(const Arguments *arguments, const Diagnostics *diagnostics,
                              const char *folder)
{
    Arena *arena = arguments->arena;
    dependencies_add_output(arguments->dependencies, folder);
    const OsError error = os_make_folder(folder);
    if (error) {
        complain("cannot make the folder '%s': %s", folder, error);
        return false;
    }
    PointFiles files = point_files_list(arena, diagnostics, folder);
    bool is_fine = !arena->memory->exhausted;
    for (size_t i = 0; is_fine && i < files.count; i++)
        is_fine = may_write_output(files.items[i].path, OUTPUT_POINT_FILE);
    for (size_t i = 0; is_fine && i < files.count; i++) {
        Buffer text = {.memory = console_memory()};
        dependencies_add_output(arguments->dependencies, files.items[i].path);
        point_file_append(&text, files.items[i].trail);
        is_fine = write_whole_file(files.items[i].path, &text);
        if (is_fine) print_line(stderr, "Wrote %s.", files.items[i].path);
    }
    if (is_fine && files.count == 0) complain("no finding has a path, so there is no point file");
    VEC_FREE(arena->memory, &files);
    return is_fine;
}

static ExitStatus write_baseline(const Project *project, const char *path)
{
    if (project->has_broken_settings) report_aside(project, SEVERITY_ERROR);
    if (project->failures.count > 0 || project->has_broken_settings ||
        refuse_to_overwrite_input(project, path))
        return STATUS_CANNOT_WORK;
    Buffer text = {.memory = console_memory()};
    BaselineCounts counts;
    const OsError error = baseline_write(&text, path, project, project->request.paths, &counts);
    if (error) complain("cannot read '%s': %s", path, error);
    const bool is_written = !error && write_whole_file(path, &text);
    buffer_free(&text);
    if (is_written)
        print_line(stderr, "Wrote %s: %zu finding%s.", path, counts.found, plural(counts.found));
    if (is_written && counts.kept > 0)
        print_line(stderr, "Kept %zu more, of files or rules that were not checked.", counts.kept);
    return is_written ? STATUS_FINE : STATUS_CANNOT_WORK;
}

// The command

static ExitStatus verdict(const Arguments *arguments, const Project *project)
{
    if (project->failures.count > 0) return STATUS_CANNOT_WORK;
    const bool is_strict = argument_is_given(arguments, &strict_option);
    const size_t faults = project_count(project, SEVERITY_ERROR) +
                          (is_strict ? project_count(project, SEVERITY_WARNING) : 0);
    return faults > 0 ? STATUS_FAULTY_INPUT : STATUS_FINE;
}

static ExitStatus conclude(const Arguments *arguments, const Project *project,
                           DiagnosticsFormat format)
{
    const Coverage coverage = project_coverage(arguments->arena, project);
    const bool has_input = coverage.files > 0;
    if (!has_input && !project->has_named_settings && !project->has_broken_settings) {
        if (project->failures.count == 0) complain("%s", nothing_to_check(arguments->arena));
        return STATUS_CANNOT_WORK;
    }
    const char *new_baseline = argument_value(arguments, &write_baseline_option, NULL);
    if (new_baseline) return write_baseline(project, new_baseline);

    const Severity lowest = lowest_shown(arguments);
    if (argument_is_given(arguments, &diff_option)) {
        print_diff(arguments, project);
    } else {
        print_diagnostics(
            stdout, &project->diagnostics,
            (DiagnosticsOptions){.format = format,
                                 .lowest = lowest,
                                 .shows_all = argument_is_given(arguments, &all_option),
                                 .coverage = &coverage});
    }
    if (format == DIAGNOSTICS_TERMINAL && has_input) {
        Buffer summary = {.memory = console_memory()};
        diagnostics_append_summary(&summary, project, &coverage, lowest == SEVERITY_NOTE);
        fflush(stdout);
        print_buffer(stderr, &summary);
    }
    const char *point_folder = argument_value(arguments, &point_files_option, NULL);
    if (point_folder && !write_point_files(arguments, &project->diagnostics, point_folder))
        return STATUS_CANNOT_WORK;
    return verdict(arguments, project);
}

static ExitStatus check(const Arguments *arguments)
{
    size_t format = DIAGNOSTICS_TERMINAL;
    if (!argument_choice(arguments, &format_option, format_names, &format))
        return STATUS_CANNOT_WORK;
    const bool shows_diff = argument_is_given(arguments, &diff_option);
    const bool fixes = argument_is_given(arguments, &fix_option) && !shows_diff;
    const ProjectRequest request = {
        .paths = arguments->operands.count > 0 ? all_operands(arguments)
                                               : (StringList){(const char *const[]){"."}, 1},
        .overrides.lowest = format >= DIAGNOSTICS_JSON ? SEVERITY_NOTE : lowest_shown(arguments),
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
        project ? conclude(arguments, project, (DiagnosticsFormat)format) : STATUS_CANNOT_WORK;
    project_free(project);
    return has_failed ? STATUS_CANNOT_WORK : status;
}

static ExitStatus run(const Arguments *arguments)
{
    if (argument_is_given(arguments, &watch_option) &&
        argument_is_given(arguments, &write_baseline_option))
        return usage_error(arguments, "--write-baseline with --watch would hide each new mistake");
    return run_or_watch(arguments, check);
}

const Command check_command = {
    .name = "check",
    .operands = "[PATH...]",
    .fewest_operands = 0,
    .most_operands = SIZE_MAX,
    .summary = "find the mistakes in a mod, a server's folder, maps or files",
    .description = "Reads configs as the game would and reports what is wrong with them. A folder "
                   "(by default this one) or a PBO is searched for addons, missions and patrol "
                   "settings, and its addons are merged in load order. Quake 3 maps are found too, "
                   "loose or in .pk3 files. An error is something that the game refuses or that "
                   "cannot work; a warning loads, but is very likely not what was meant.",
    .examples =
        "muster check examples/heath\n"
        "muster check --format json --ignore config/missing-semicolon examples/heath/config.cpp",
    .options = (const Option *const[]){&format_option, &strict_option, &notes_option, &all_option,
                                       &fix_option, &diff_option, &baseline_option,
                                       &write_baseline_option, &point_files_option, &watch_option,
                                       RULE_OPTIONS, MAP_OPTIONS, MERGING_OPTIONS, NULL},
    .run = run,
};
