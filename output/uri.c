#include "output/uri.h"

#include "base/number.h"
#include "base/os/command.h"
#include "base/path.h"

static bool starts_with_drive(Str path)
{
    return path_is_absolute(path) && !path_is_separator(path.start[0]);
}

void uri_append(Buffer *out, const char *path)
{
    if (path[0] == '/') buffer_append(out, path[1] == '/' ? STR("file:") : STR("file://"));
    if (starts_with_drive(str_from(path))) buffer_append(out, STR("file:///"));
    for (const char *c = path; *c != '\0'; c++) {
        const bool ends_drive = c == path + 1 && starts_with_drive(str_from(path));
        if (is_word_part(*c) || strchr("-.~/", *c) || ends_drive) {
            buffer_push(out, *c);
        } else {
            buffer_format(out, "%%%02X", (unsigned char)*c);
        }
    }
}

// Decodes in place. False for a broken escape, or one of a NUL.
static bool decode(char *text)
{
    char *out = text;
    for (const char *c = text; *c != '\0'; c++) {
        if (*c != '%') {
            *out++ = *c;
            continue;
        }
        const int high = number_hex_digit(c[1]);
        const int low = high < 0 ? -1 : number_hex_digit(c[2]);
        if (low < 0 || high + low == 0) return false;
        *out++ = (char)(high << 4 | low);
        c += 2;
    }
    *out = '\0';
    return true;
}

// What follows the scheme, without the host if that is this machine. Empty if it is no file URI.
static Str path_part(Str uri)
{
    static const char *const starts[] = {"file://localhost/", "file:///", "file:/"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (str_starts_with_nocase(uri, str_from(starts[i])))
            return str_skip(uri, strlen(starts[i]) - 1);
    }
    return STR("");
}

const char *uri_to_path(Arena *arena, Str uri)
{
    char *path = arena_string(arena, path_part(uri));
    if (!path || *path == '\0' || !decode(path)) return NULL;
    if (path[1] == '/' && !os_has_windows_paths()) return NULL;
    if (starts_with_drive(str_from(path + 1))) {
        path++;
        *path = (char)(to_lower(*path) - 'a' + 'A');
    }
    return path_plain(arena, STR(""), str_from(path));
}
