// What the commands that read configs share: their options, and opening the project.
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/command.h"
#include "project/project.h"

extern const Option include_option, define_option, config_option, select_option, ignore_option;
extern const Option base_option, exclude_option, stdin_name_option, text_or_json_option;
extern const Option shaders_option, map_option, build_areas_option;

#define READING_OPTIONS &include_option, &define_option, &config_option, &stdin_name_option
#define MERGING_OPTIONS &base_option, &exclude_option, READING_OPTIONS
#define MAP_OPTIONS &shaders_option, &map_option, &build_areas_option
#define RULE_OPTIONS &select_option, &ignore_option

// Fills in what the options say. False after reporting wrong usage.
bool complete_request(const Arguments *arguments, ProjectRequest *request);

// Completes `request` from the options and opens it. Inputs that cannot be read are reported, and
// the others are still there. NULL after wrong usage, or if memory ran out.
Project *open_inputs(const Arguments *arguments, ProjectRequest request);

// For commands that cannot go on past an error of reading. Reports those, and any include that is
// not available, and returns the status to end with if it is not STATUS_FINE.
ExitStatus require_readable(const Project *project);

// Says so if addons were left out of the merge.
void report_unmerged(const Project *project);

// These ask for one to be named.
ExitStatus complain_of_several_patrol_files(const Project *project);
ExitStatus complain_of_several_maps(const Project *project);

// For commands that work on one map. Reports why there is none with areas, or that those are
// predicted, and returns the status to end with if it is not STATUS_FINE.
ExitStatus require_map(const Project *project);

// Says so if the game would not load the project's patrols as muster reads them, or if `check`
// has other findings.
void report_patrol_findings(const Project *project);

// Reports findings on standard error.
void report_aside(const Project *project, Severity lowest);

// True after reporting that `path` is one of the files that were read.
bool refuse_to_overwrite_input(const Project *project, const char *path);

// Replaces the file with the buffer's content, and frees that. False after reporting a failure.
bool write_whole_file(const char *path, Buffer *content);

bool reads_standard_input(StringList operands);

// False after reporting a bad --format.
bool wants_json(const Arguments *arguments, bool *is_json);

static inline StringList all_operands(const Arguments *arguments)
{
    return (StringList){arguments->operands.items, arguments->operands.count};
}

#endif
