#include "cli/check/point_files.h"

#include "base/number.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/output.h"

static bool write_trail(Arena *arena, const Trail *trail, const char *folder, const char *name)
{
    const char *path = name ? path_join(arena, str_from(folder), str_from(name)) : NULL;
    if (!path) return false;
    Buffer text = {.memory = console_memory()};
    for (size_t i = 0; i < trail->count; i++) {
        const Vec3 point = trail->points[i];
        buffer_format(&text, "%s %s %s\n", number_format_decimals(point.x, 1).text,
                      number_format_decimals(point.y, 1).text,
                      number_format_decimals(point.z, 1).text);
    }
    const bool is_written = write_whole_file(path, &text);
    if (is_written) print_line(stderr, "Wrote %s.", path);
    return is_written;
}

// Radiant loads only the file that is named as the map is, so a map's first trail goes there too.
bool write_point_files(const Diagnostics *diagnostics, const char *folder)
{
    Arena arena = {.memory = console_memory()};
    Map maps = {console_memory(), .ignores_case = true};
    const OsError error = os_make_folder(folder);
    if (error) complain("cannot make the folder '%s': %s", folder, error);
    bool is_written = !error;
    for (size_t i = 0; is_written && i < diagnostics->found.count; i++) {
        const Trail *trail = diagnostics->found.items[i]->trail;
        if (!trail) continue;
        if (!map_get(&maps, str_from(trail->map)))
            is_written =
                write_trail(&arena, trail, folder, arena_format(&arena, "%s.lin", trail->map));
        map_put(&maps, str_from(trail->map), &arena);
        is_written =
            is_written && write_trail(&arena, trail, folder,
                                      arena_format(&arena, "%s.%s.lin", trail->map, trail->name));
    }
    if (is_written && maps.count == 0) complain("no finding has a path, so there is no point file");
    map_free(&maps);
    arena_free(&arena);
    return is_written;
}
