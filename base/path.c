#include "base/path.h"

#include "base/buffer.h"
#include "base/unicode.h"

Str path_root(Str path)
{
    if (path.length > 2 && is_word_start(path.start[0]) && path.start[1] == ':' &&
        path_is_separator(path.start[2]))
        return (Str){path.start, 3};
    Str rest = path;
    if (str_starts_with(path, STR("//")) && path.length > 2 && !path_is_separator(path.start[2])) {
        path_next_component(&rest);
        path_next_component(&rest);
    }
    return str_between(path.start,
                       rest.start + (rest.length > 0 && path_is_separator(rest.start[0])));
}

bool path_is_absolute(Str path)
{
    return path_root(path).length > 0;
}

void path_from_windows(char *path)
{
    for (char *c = path; *c != '\0'; c++) {
        if (*c == '\\') *c = '/';
    }
    const Str text = str_from(path);
    if (str_starts_with_nocase(text, STR("//?/UNC/"))) {
        memmove(path + strlen("//"), path + strlen("//?/UNC/"),
                text.length + 1 - strlen("//?/UNC/"));
    } else if (str_starts_with(text, STR("//?/")) &&
               path_is_absolute(str_skip(text, strlen("//?/")))) {
        memmove(path, path + strlen("//?/"), text.length + 1 - strlen("//?/"));
    }
}

Str path_trimmed(Str path)
{
    const size_t root = path_root(path).length;
    while (path.length > root && path_is_separator(str_end(path)[-1])) path.length--;
    return path;
}

Str path_name(Str path)
{
    path = path_trimmed(path);
    const size_t root = path_root(path).length;
    size_t start = path.length;
    while (start > root && !path_is_separator(path.start[start - 1])) start--;
    return str_skip(path, start);
}

bool path_has_extension(Str path, const char *extensions)
{
    for (Str rest = str_from(extensions); rest.length > 0;) {
        if (str_ends_with_nocase(path, str_cut(&rest, ' '))) return true;
    }
    return false;
}

Str path_folder(Str path)
{
    const Str folder = str_between(path.start, path_name(path).start);
    return folder.length > 0 ? path_trimmed(folder) : STR(".");
}

Str path_next_component(Str *rest)
{
    while (rest->length > 0 && path_is_separator(rest->start[0])) *rest = str_skip(*rest, 1);
    Str component = {rest->start, 0};
    while (component.length < rest->length && !path_is_separator(*str_end(component))) {
        component.length++;
    }
    *rest = str_skip(*rest, component.length);
    return component;
}

bool path_within(Str path, Str folder, Str *rest)
{
    folder = path_trimmed(folder);
    if (folder.length > 0 && path_is_separator(str_end(folder)[-1])) folder.length--;
    if (!str_starts_with(path, folder)) return false;
    const Str after = str_skip(path, folder.length);
    if (after.length > 0 && !path_is_separator(after.start[0])) return false;
    if (rest) *rest = str_skip(after, after.length > 0);
    return true;
}

const char *path_join(Arena *arena, Str folder, Str relative)
{
    if (str_equal(folder, STR("."))) folder.length = 0;
    const bool needs_separator = folder.length > 0 && !path_is_separator(str_end(folder)[-1]);
    const size_t start = folder.length + needs_separator;
    char *joined = ARENA_ARRAY(arena, char, start + relative.length + 1);
    if (!joined) return NULL;

    memcpy(joined, folder.start, folder.length);
    if (needs_separator) joined[folder.length] = '/';
    for (size_t i = 0; i < relative.length; i++) {
        joined[start + i] = (char)(relative.start[i] == '\\' ? '/' : relative.start[i]);
    }
    return joined;
}

const char *path_above(Arena *arena, Str folder)
{
    const Str name = path_name(folder);
    if (str_equal(name, STR(".")) || str_equal(name, STR(".."))) {
        return path_join(arena, folder, STR(".."));
    }
    return arena_string(arena, path_folder(folder));
}

const char *path_plain(Arena *arena, Str folder, Str relative)
{
    const char *joined = path_join(arena, folder, relative);
    if (!joined) return NULL;
    Buffer out = {.memory = arena->memory};
    const Str root = path_root(str_from(joined));
    for (size_t i = 0; i < root.length; i++) {
        const bool ends_root = i + 1 == root.length && path_is_separator(root.start[i]);
        buffer_push(&out, (char)(ends_root ? '/' : root.start[i]));
    }
    size_t kept = out.count; // no ".." takes away from this
    Str rest = str_skip(str_from(joined), root.length);
    for (Str part = path_next_component(&rest); part.length > 0;
         part = path_next_component(&rest)) {
        const bool goes_up = str_equal(part, STR(".."));
        if (goes_up && out.count > kept) {
            out.count -= path_name(str_skip(buffer_text(&out), kept)).length;
            out.count -= out.count > kept;
        } else if (!str_equal(part, STR("."))) {
            if (out.count > 0 && out.items[out.count - 1] != '/') buffer_push(&out, '/');
            buffer_append(&out, part);
            if (goes_up) kept = out.count;
        }
    }
    if (out.count == 0) buffer_push(&out, '.');
    return buffer_finish(&out, arena).start;
}

static bool takes_same_character(Str *pattern, Str *name)
{
    const Str wanted = *pattern;
    const Str found = *name;
    unicode_take(pattern);
    unicode_take(name);
    return *wanted.start == '?' || unicode_equal_nocase(str_between(wanted.start, pattern->start),
                                                        str_between(found.start, name->start));
}

// After a mismatch, the last * takes one character more.
static bool name_matches(Str name, Str pattern)
{
    Str after_star = {0};
    Str left_by_star = {0};
    while (name.length > 0) {
        if (pattern.length > 0 && *pattern.start == '*') {
            after_star = pattern = str_skip(pattern, 1);
            left_by_star = name;
        } else if (pattern.length == 0 || !takes_same_character(&pattern, &name)) {
            if (!after_star.start) return false;
            unicode_take(&left_by_star);
            pattern = after_star;
            name = left_by_star;
        }
    }
    while (pattern.length > 0 && *pattern.start == '*') pattern = str_skip(pattern, 1);
    return pattern.length == 0;
}

bool path_matches(Str path, Str pattern)
{
    while (path.length > 0 || pattern.length > 0) {
        const Str name = path_next_component(&path);
        if (!name_matches(name, path_next_component(&pattern))) return false;
    }
    return true;
}
