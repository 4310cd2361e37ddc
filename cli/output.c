#include "cli/output.h"

#include "cli/console.h"

const Option text_or_json_option = {"format", 0, "text|json", "the form of the output"};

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
