// Where a command's result goes, and in which form.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/command.h"
#include "project/project.h"

extern const Option text_or_json_option;

// False after reporting a bad --format.
bool wants_json(const Arguments *arguments, bool *is_json);

// True after reporting that `path` is one of the files that were read.
bool refuse_to_overwrite_input(const Project *project, const char *path);

// Replaces the file with the buffer's content, and frees that. False after reporting a failure.
bool write_whole_file(const char *path, Buffer *content);

#endif
