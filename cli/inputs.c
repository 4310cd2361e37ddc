#include "cli/inputs.h"

#include "cli/check/report.h"
#include "cli/console.h"
#include "cli/run/progress.h"
#include "project/maps/map_unit.h"

const Option include_option = {
    "include", 'I', "DIR",
    "also look for included files under DIR, by prefix files or by path; may repeat"};
const Option define_option = {"define", 'D', "NAME[=VALUE]",
                              "define a macro, as 1 if no value is given; may repeat"};
const Option config_option = {
    "config", 0, "FILE", "take settings from FILE, and not from the muster.conf above each input"};
const Option select_option = {
    "select", 0, "RULES", "report only these rules or families, such as expr,ambient/never-spawns"};
const Option ignore_option = {"ignore", 0, "RULES", "do not report these rules or families"};
const Option base_option = {"base", 0, "PATH",
                            "load the game's or another mod's PBOs, folder or config dump "
                            "underneath, without reporting on it; may repeat"};
const Option exclude_option = {"exclude", 0, "REGEX",
                               "pass over the files whose path matches; may repeat"};
const Option stdin_name_option = {
    "stdin-name", 0, "PATH",
    "where the operand -, standard input, is taken to be; for includes, settings and messages"};
const Option shaders_option = {
    "shaders", 0, "FILE|DIR|PK3",
    "the shaders that say what a .map's brushes are made of; may repeat"};
const Option map_option = {"map", 0, "NAME", "of the maps among the inputs, take only this one"};
const Option build_areas_option = {
    "build-areas", 0, NULL,
    "predict a map's areas from its brushes even if it has an .aas, and compare the two"};
const Option text_or_json_option = {"format", 0, "text|json", "the form of the output"};

static bool are_known_rules(const Arguments *arguments, StringList patterns)
{
    for (size_t i = 0; i < patterns.count; i++) {
        Str rest = str_from(patterns.items[i]);
        do {
            const Str pattern = str_trim(str_cut(&rest, ','));
            if (rule_pattern_is_known(pattern)) continue;
            usage_error(arguments, "there is no rule or family '%.*s'%s", STR_ARG(pattern),
                        did_you_mean(arguments->arena, "", rule_suggest(pattern)));
            return false;
        } while (rest.length > 0);
    }
    return true;
}

static bool are_valid(const Arguments *arguments, const SettingsOverrides *overrides)
{
    for (size_t i = 0; i < overrides->defines.count; i++) {
        if (is_valid_define(str_from(overrides->defines.items[i]))) continue;
        usage_error(arguments, "-D takes NAME or NAME=VALUE, not '%s'",
                    overrides->defines.items[i]);
        return false;
    }
    for (size_t i = 0; i < overrides->include_roots.count; i++) {
        if (os_status(overrides->include_roots.items[i]).kind == OS_FOLDER) continue;
        usage_error(arguments, "there is no folder '%s' for -I", overrides->include_roots.items[i]);
        return false;
    }
    for (size_t i = 0; i < overrides->shaders.count; i++) {
        if (os_status(overrides->shaders.items[i]).kind != OS_MISSING) continue;
        usage_error(arguments, "there is no '%s' for --shaders", overrides->shaders.items[i]);
        return false;
    }
    for (size_t i = 0; i < overrides->excluded.count; i++) {
        const char *fault = NULL;
        pattern_free(pattern_new(arguments->arena, str_from(overrides->excluded.items[i]), &fault));
        if (!fault) continue;
        usage_error(arguments, "'%s' is not a regular expression: %s", overrides->excluded.items[i],
                    fault);
        return false;
    }
    return are_known_rules(arguments, overrides->selected) &&
           are_known_rules(arguments, overrides->ignored);
}

bool reads_standard_input(StringList operands)
{
    for (size_t i = 0; i < operands.count; i++) {
        if (strcmp(operands.items[i], "-") == 0) return true;
    }
    return false;
}

static bool read_standard_input(const Arguments *arguments, ProjectRequest *request)
{
    if (!reads_standard_input(request->paths)) return true;
    request->input_name = argument_value(arguments, &stdin_name_option, "<stdin>");
    const OsError error = os_read_input(arguments->arena, &request->input);
    if (error) complain("cannot read standard input: %s", error);
    return !error;
}

static bool takes_maps(const Command *command)
{
    const Option *const *option = command->options;
    while (*option && *option != &map_option) option++;
    return *option != NULL;
}

static void show_progress(void *progress, size_t done, size_t total)
{
    progress_update(progress, done, total);
}

static Project *open_with_progress(ProjectRequest request)
{
    Progress progress = progress_start(request.stage >= STAGE_CHECK ? "Checking" : "Reading");
    request.report_progress = progress.is_wanted ? show_progress : NULL;
    request.progress_context = &progress;
    Project *project = project_open(console_memory(), &request);
    progress_finish(&progress);
    return project;
}

bool complete_request(const Arguments *arguments, ProjectRequest *request)
{
    request->overrides = (SettingsOverrides){argument_values(arguments, &include_option),
                                             argument_values(arguments, &define_option),
                                             argument_values(arguments, &select_option),
                                             argument_values(arguments, &ignore_option),
                                             argument_values(arguments, &exclude_option),
                                             argument_values(arguments, &shaders_option),
                                             request->overrides.lowest};
    request->bases = argument_values(arguments, &base_option);
    request->passes_over_maps = !takes_maps(arguments->command);
    request->builds_areas = argument_is_given(arguments, &build_areas_option);
    request->map_name = argument_value(arguments, &map_option, NULL);
    request->settings_path = argument_value(arguments, &config_option, NULL);
    return are_valid(arguments, &request->overrides);
}

Project *open_inputs(const Arguments *arguments, ProjectRequest request)
{
    if (!complete_request(arguments, &request) || !read_standard_input(arguments, &request))
        return NULL;

    Project *project = open_with_progress(request);
    if (!project) console_memory()->exhausted = true;
    for (size_t i = 0; project && i < project->failures.count; i++)
        complain("%s", project->failures.items[i]);
    if (project && project->partial_underlays > 0) {
        complain(
            "%zu config%s under --base could only be read in part; 'muster check' on it shows why",
            project->partial_underlays, plural(project->partial_underlays));
    }
    return project;
}

void report_aside(const Project *project, Severity lowest)
{
    report_terminal(&project->diagnostics, &(ReportOptions){stderr, .lowest = lowest});
}

void report_unmerged(const Project *project)
{
    if (project->unchecked_addons == 0) return;
    complain("%zu addon%s left out, for a missing include; 'muster check' shows which",
             project->unchecked_addons, project->unchecked_addons == 1 ? " is" : "s are");
}

ExitStatus complain_of_several_patrol_files(const Project *project)
{
    complain("there are %zu files of patrol settings; name one of them:",
             project->patrol_file_count);
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->is_patrol_settings && !unit->is_spare) print_line(stderr, "  %s", unit->path);
    }
    return STATUS_CANNOT_WORK;
}

ExitStatus complain_of_several_maps(const Project *project)
{
    complain("there are %zu maps; pick one with --map NAME, or by its path:", project->map_count);
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->role == ROLE_MAP)
            print_line(stderr, "  %-20.*s %s", STR_ARG(unit->parts->name), unit->path);
    }
    return STATUS_CANNOT_WORK;
}

static ExitStatus require_areas(const MapModel *map)
{
    if (!map->areas) {
        complain("the map '%.*s' %s, so it has no areas%s", STR_ARG(map->files.name),
                 areas_fault(map->own.outcome),
                 map->own.outcome == AREAS_LEAK ? "; 'muster check' shows where" : "");
        return STATUS_FAULTY_INPUT;
    }
    if (map_is_predicted(map))
        complain("this is a prediction, from areas that muster built itself");
    return STATUS_FINE;
}

ExitStatus require_map(const Project *project)
{
    if (project->map_count > 1) return complain_of_several_maps(project);
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (project->map) return require_areas(project->map);
    complain("there is no map here: no .map, .bsp or .aas");
    return STATUS_CANNOT_WORK;
}

static bool stops_the_load(RuleId rule)
{
    return rule == RULE_PATROL_WRONG_TYPE || rule == RULE_PATROL_NO_VERSION ||
           rule_matches(rule_info(rule), STR("json"));
}

void report_patrol_findings(const Project *project)
{
    size_t findings = 0;
    bool loads = true;
    for (size_t i = 0; project->patrols && i < project->diagnostics.found.count; i++) {
        const Diagnostic *finding = project->diagnostics.found.items[i];
        const bool is_ours = finding->span.source == project->patrol_source;
        findings += is_ours && finding->severity >= SEVERITY_WARNING;
        loads &= !is_ours || !stops_the_load(finding->rule);
    }
    if (!loads) {
        complain("the game cannot load this file, so this is what it was meant to do; 'muster "
                 "check' shows why");
    } else if (findings > 0) {
        complain("'muster check' has %zu finding%s for these patrols", findings, plural(findings));
    }
}

ExitStatus require_readable(const Project *project)
{
    if (project->failures.count > 0) return STATUS_CANNOT_WORK;
    if (project_is_read_whole(project)) {
        if (!project_is_complete(project)) report_aside(project, SEVERITY_WARNING);
        report_unmerged(project);
        return STATUS_FINE;
    }
    report_aside(project, SEVERITY_ERROR);
    if (project_count(project, SEVERITY_ERROR) == 0) {
        complain(
            "the input has errors that are switched off or lowered, and cannot be read past them");
    }
    return STATUS_FAULTY_INPUT;
}

bool refuse_to_overwrite_input(const Project *project, const char *path)
{
    if (!files_has_read(&project->files, path)) return false;
    complain("'%s' is one of the inputs, so it is not overwritten", path);
    return true;
}

bool write_whole_file(const char *path, Buffer *content)
{
    const OsError error =
        content->memory->exhausted ? "memory ran out" : os_replace_file(path, buffer_text(content));
    if (error) complain("cannot write '%s': %s", path, error);
    buffer_free(content);
    return !error;
}

bool wants_json(const Arguments *arguments, bool *is_json)
{
    static const char *const formats[] = {"text", "json", NULL};
    size_t format = 0;
    const bool is_valid = argument_choice(arguments, &text_or_json_option, formats, &format);
    *is_json = format == 1;
    return is_valid;
}
