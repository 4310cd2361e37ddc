// What the commands that read configs share: their options, and opening the project.
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/command.h"
#include "project/pipeline.h"

extern const Option include_option, define_option, config_option, select_option, ignore_option;
extern const Option base_option, exclude_option, stdin_name_option;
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

// The same for all the operands, with no notes.
Project *open_operands(const Arguments *arguments, ProjectStage stage);

bool reads_standard_input(StringList operands);

static inline StringList all_operands(const Arguments *arguments)
{
    return (StringList){arguments->operands.items, arguments->operands.count};
}

#endif
