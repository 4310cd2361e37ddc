#include "cli/output.h"

#include "base/path.h"
#include "base/unicode.h"
#include "cli/console.h"
#include "output/prose.h"

const Option text_or_json_option = {"format", 0, "text|json", "the form of the output"};

bool refuse_to_overwrite_input(const Project *project, const char *path)
{
    if (!files_has_read(&project->files, path)) return false;
    complain("'%s' is one of the inputs, so it is not overwritten", path);
    return true;
}

// Whether it has no content of its own to lose, being a device, a pipe or a standard stream.
static bool is_stream(const char *path)
{
    return os_status(path).kind == OS_OTHER || os_leads_to_stream(path, stdout) ||
           os_leads_to_stream(path, stderr);
}

// Any file may be replaced that holds just `harmless`.
static const char *fault_unless(Arena *arena, const char *path, OutputKind kind, Str harmless)
{
    const OsStatus status = os_status(path);
    if (status.kind == OS_MISSING || is_stream(path)) return NULL;
    if (status.kind == OS_FILE && status.size == 0) return NULL;
    Str old;
    const OsError error = os_map_file(path, SIZE_MAX, &old);
    if (error) return text_format(arena, "cannot write '%s': %s", path, error);
    const bool is_allowed = str_equal(old, harmless) || is_output_of_kind(arena->memory, old, kind);
    os_unmap_file(old);
    if (is_allowed) return NULL;
    return text_format(arena,
                       "'%s' is not overwritten, because it is not %s; name another file, or "
                       "remove this one first",
                       path, output_kind_name(kind));
}

const char *replacement_fault(Arena *arena, const char *path, OutputKind kind)
{
    return fault_unless(arena, path, kind, STR(""));
}

static bool may_replace(const char *path, OutputKind kind, Str harmless)
{
    Arena scratch = {.memory = console_memory()};
    const char *fault = fault_unless(&scratch, path, kind, harmless);
    const bool is_allowed = !fault;
    if (fault && !console_memory()->exhausted) complain("%s", fault);
    arena_free(&scratch);
    return is_allowed;
}

static OsStatus status_of_folder(const char *path)
{
    Buffer folder = {.memory = console_memory()};
    buffer_append(&folder, path_folder(str_from(path)));
    const OsStatus status = os_status(buffer_terminated(&folder));
    buffer_free(&folder);
    return status;
}

bool may_write_output(const char *path, OutputKind kind)
{
    if (os_status(path).kind != OS_MISSING) return may_replace(path, kind, STR(""));
    if (status_of_folder(path).kind == OS_FOLDER) return true;
    if (!console_memory()->exhausted) complain("cannot write '%s': its folder is not there", path);
    return false;
}

bool are_same_output(const char *path, const char *other)
{
    OsStatus first = os_status(path);
    OsStatus second = os_status(other);
    if (first.kind == OS_MISSING && second.kind == OS_MISSING) {
        // Some file systems ignore letter case.
        if (!unicode_equal_nocase(path_name(str_from(path)), path_name(str_from(other))))
            return false;
        first = status_of_folder(path);
        second = status_of_folder(other);
    }
    return first.kind == second.kind &&
           memcmp(first.identity, second.identity, sizeof first.identity) == 0;
}

bool write_converted(const char *path, OutputKind kind, Buffer *content)
{
    if (!may_replace(path, kind, buffer_text(content))) {
        buffer_free(content);
        return false;
    }
    if (kind == OUTPUT_CONFIG_TEXT && !is_stream(path)) stamp_config_text(content);
    return write_whole_file(path, content);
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
