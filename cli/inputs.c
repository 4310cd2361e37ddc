#include "cli/inputs.h"

#include "cli/console.h"
#include "cli/progress.h"
#include "cli/typed_paths.h"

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
                               "skip the files whose path matches; may repeat"};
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

static bool are_known_rules(const Arguments *arguments, StringList patterns)
{
    for (size_t i = 0; i < patterns.count; i++) {
        Str rest = str_from(patterns.items[i]);
        do {
            const Str pattern = str_trim(str_cut(&rest, ','));
            if (rule_pattern_is_known(pattern)) continue;
            return reject(arguments, "there is no rule or family '%.*s'%s", STR_ARG(pattern),
                          did_you_mean(arguments->arena, "", rule_suggest(pattern)));
        } while (rest.length > 0);
    }
    return true;
}

static bool are_valid(const Arguments *arguments, const SettingsOverrides *overrides)
{
    for (size_t i = 0; i < overrides->defines.count; i++) {
        if (is_valid_define(str_from(overrides->defines.items[i]))) continue;
        return reject(arguments, "-D takes NAME or NAME=VALUE, not '%s'",
                      overrides->defines.items[i]);
    }
    for (size_t i = 0; i < overrides->include_roots.count; i++) {
        if (os_status(overrides->include_roots.items[i]).kind == OS_FOLDER) continue;
        return reject(arguments, "there is no folder '%s' for -I",
                      overrides->include_roots.items[i]);
    }
    for (size_t i = 0; i < overrides->shaders.count; i++) {
        if (os_status(overrides->shaders.items[i]).kind != OS_MISSING) continue;
        return reject(arguments, "there is no '%s' for --shaders", overrides->shaders.items[i]);
    }
    for (size_t i = 0; i < overrides->excluded.count; i++) {
        const char *fault = NULL;
        pattern_free(pattern_new(arguments->arena, str_from(overrides->excluded.items[i]), &fault));
        if (fault)
            return reject(arguments, "'%s' is not a regular expression: %s",
                          overrides->excluded.items[i], fault);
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

static StringList paths_of(const Arguments *arguments, const Option *option)
{
    return typed_paths(arguments->arena, argument_values(arguments, option));
}

bool complete_request(const Arguments *arguments, ProjectRequest *request)
{
    const size_t typed_count = request->paths.count;
    request->paths = typed_paths(arguments->arena, request->paths);
    if (request->paths.count > typed_count && arguments->command->most_operands != SIZE_MAX)
        return reject(arguments, "'%s' matches several files; name one",
                      arguments->operands.items[0]);
    request->overrides.include_roots = paths_of(arguments, &include_option);
    request->overrides.defines = argument_values(arguments, &define_option);
    request->overrides.selected = argument_values(arguments, &select_option);
    request->overrides.ignored = argument_values(arguments, &ignore_option);
    request->overrides.excluded = argument_values(arguments, &exclude_option);
    request->overrides.shaders = paths_of(arguments, &shaders_option);
    request->bases = paths_of(arguments, &base_option);
    request->skips_maps = !takes_maps(arguments->command);
    request->builds_areas |= argument_is_given(arguments, &build_areas_option);
    request->map_name = argument_value(arguments, &map_option, NULL);
    request->settings_path = argument_value(arguments, &config_option, NULL);
    request->dependencies = arguments->dependencies;
    return are_valid(arguments, &request->overrides);
}

Project *open_inputs(const Arguments *arguments, ProjectRequest request)
{
    if (!complete_request(arguments, &request) || !read_standard_input(arguments, &request))
        return NULL;

    Progress progress = progress_start(request.stage >= STAGE_CHECK ? "Checking" : "Reading");
    request.report_progress = progress.is_wanted ? show_progress : NULL;
    request.progress_context = &progress;
    Project *project = project_open(console_memory(), &request);
    progress_finish(&progress);
    if (!project) console_memory()->exhausted = true;
    for (size_t i = 0; project && i < project->failures.count; i++)
        complain("%s", project->failures.items[i]);
    if (project && project->partial_bases > 0) {
        complain(
            "%zu config%s under --base could only be read in part; 'muster check' on it shows why",
            project->partial_bases, plural(project->partial_bases));
    }
    return project;
}

Project *open_operands(const Arguments *arguments, ProjectStage stage)
{
    return open_inputs(arguments, (ProjectRequest){.paths = all_operands(arguments),
                                                   .overrides.lowest = SEVERITY_WARNING,
                                                   .stage = stage});
}
