#include "cli/typed_paths.h"

#include "base/os/command.h"
#include "base/path.h"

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

// As a POSIX shell does it, a wildcard does not match the point that starts a name. What leads into
// a .pk3 is left to the search of that archive.
static void expand(Arena *arena, Paths *found, const char *folder, Str rest)
{
    const Str pattern = path_next_component(&rest);
    if (!folder || os_status(folder).kind == OS_MISSING) return;
    if (pattern.length == 0) {
        VEC_PUSH(arena->memory, found, folder);
    } else if (path_has_extension(str_from(folder), ".pk3") && os_status(folder).kind == OS_FILE) {
        const char *member =
            path_join(arena, str_from(folder), str_between(pattern.start, str_end(rest)));
        if (member) VEC_PUSH(arena->memory, found, member);
    } else if (!str_contains(pattern, '*') && !str_contains(pattern, '?')) {
        expand(arena, found, path_join(arena, str_from(folder), pattern), rest);
    } else {
        OsListing listing;
        os_list_folder(arena, folder, &listing);
        for (size_t i = 0; i < listing.count; i++) {
            const Str name = str_from(listing.entries[i].name);
            if ((*name.start != '.' || *pattern.start == '.') && path_matches(name, pattern))
                expand(arena, found, path_join(arena, str_from(folder), name), rest);
        }
    }
}

StringList expanded_paths(Arena *arena, StringList paths)
{
    Paths found = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = typed_path(arena, paths.items[i]);
        const Str root = path_root(str_from(path));
        const size_t earlier = found.count;
        if (strpbrk(path, "*?") && os_status(path).kind == OS_MISSING)
            expand(arena, &found, root.length > 0 ? arena_string(arena, root) : ".",
                   str_from(path + root.length));
        if (found.count == earlier) VEC_PUSH(arena->memory, &found, path);
    }
    const char *const *kept = arena_adopt(arena, found.items);
    return (StringList){.items = kept, .count = kept ? found.count : 0};
}

StringList typed_paths(Arena *arena, StringList paths)
{
    return os_has_windows_paths() ? expanded_paths(arena, paths) : paths;
}
