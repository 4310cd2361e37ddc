#include "cli/typed_paths.h"

#include "base/os/command.h"
#include "base/path.h"
#include "base/unicode.h"

typedef VEC(const char *) Paths;

const char *typed_path(Arena *arena, const char *path)
{
    char *copy = path && os_has_windows_paths() ? arena_string(arena, str_from(path)) : NULL;
    if (!copy) return path;
    // PowerShell completes a folder as "C:\my mod\", whose end then reads as an escaped quote.
    const size_t length = strlen(copy);
    if (length > 0 && copy[length - 1] == '"') copy[length - 1] = '/';
    path_from_windows(copy);
    // "C:mod" starts from the current folder of that drive.
    const bool is_drive_relative = is_word_start(copy[0]) && copy[1] == ':' && copy[2] != '/';
    const char *real = is_drive_relative ? os_real_path(arena, copy) : NULL;
    return real ? real : copy;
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
static bool matches(Str pattern, Str name)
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

// As a POSIX shell does it, a wildcard does not match the point that starts a name.
static void expand(Arena *arena, Paths *found, const char *folder, Str rest)
{
    const Str pattern = path_next_component(&rest);
    if (!folder || os_status(folder).kind == OS_MISSING) return;
    if (pattern.length == 0) {
        VEC_PUSH(arena->memory, found, folder);
    } else if (!str_contains(pattern, '*') && !str_contains(pattern, '?')) {
        expand(arena, found, path_join(arena, str_from(folder), pattern), rest);
    } else {
        OsListing listing;
        os_list_folder(arena, folder, &listing);
        for (size_t i = 0; i < listing.count; i++) {
            const Str name = str_from(listing.entries[i].name);
            if ((*name.start != '.' || *pattern.start == '.') && matches(pattern, name))
                expand(arena, found, path_join(arena, str_from(folder), name), rest);
        }
    }
}

StringList typed_paths(Arena *arena, StringList paths)
{
    if (!os_has_windows_paths()) return paths;
    Paths found = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = typed_path(arena, paths.items[i]);
        const Str root = path_root(str_from(path));
        const size_t earlier = found.count;
        if (strpbrk(path, "*?"))
            expand(arena, &found, root.length > 0 ? arena_string(arena, root) : ".",
                   str_from(path + root.length));
        if (found.count == earlier) VEC_PUSH(arena->memory, &found, path);
    }
    const char *const *kept = arena_adopt(arena, found.items);
    return (StringList){.items = kept, .count = kept ? found.count : 0};
}
