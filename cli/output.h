// Where a command's result goes, and in which form.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/command.h"
#include "cli/output_kinds.h"
#include "project/project.h"

extern const Option text_or_json_option;

// False after reporting a bad --format.
bool wants_json(const Arguments *arguments, bool *is_json);

// True after reporting that `path` is one of the files that were read.
bool refuse_to_overwrite_input(const Project *project, const char *path);

// Whether an output of this kind may go to `path`: nothing is there but an empty file or an output
// of the same kind, or it is a device, a pipe or a standard stream. False after reporting why not.
// Every command asks this before it starts its work.
bool may_write_output(const char *path, OutputKind kind);

// NULL if nothing at `path` is in the way of such an output, and otherwise a message that says what
// is. Its folder need not be there.
const char *replacement_fault(Arena *arena, const char *path, OutputKind kind);

// Whether two outputs would end up in one file, which need not exist yet.
bool are_same_output(const char *path, const char *other);

// Writes a converted config as write_whole_file does, if may_write_output allows it or the file
// holds that very content.
bool write_converted(const char *path, OutputKind kind, Buffer *content);

// Replaces the file with the buffer's content, and frees that. False after reporting a failure.
bool write_whole_file(const char *path, Buffer *content);

#endif
