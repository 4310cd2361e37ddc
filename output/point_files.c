#include "output/point_files.h"

#include "base/map.h"
#include "base/number.h"
#include "base/path.h"

void point_file_append(Buffer *out, const Trail *trail)
{
    for (size_t i = 0; i < trail->count; i++) {
        const Vec3 point = trail->points[i];
        buffer_format(out, "%s %s %s\n", number_format_decimals(point.x, 1).text,
                      number_format_decimals(point.y, 1).text,
                      number_format_decimals(point.z, 1).text);
    }
}

static void add_file(Arena *arena, PointFiles *files, const char *folder, const char *name,
                     const Trail *trail)
{
    const char *path = name ? path_join(arena, str_from(folder), str_from(name)) : NULL;
    if (path) VEC_PUSH(arena->memory, files, (PointFile){.path = path, .trail = trail});
}

// Radiant loads only the file that is named as the map is, so a map's first trail goes there too.
PointFiles point_files_list(Arena *arena, const Diagnostics *diagnostics, const char *folder)
{
    PointFiles files = {0};
    Map maps = {.memory = arena->memory, .ignores_case = true};
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Trail *trail = diagnostics->found.items[i]->trail;
        if (!trail) continue;
        if (!map_get(&maps, str_from(trail->map)))
            add_file(arena, &files, folder, arena_format(arena, "%s.lin", trail->map), trail);
        map_put(&maps, str_from(trail->map), arena);
        add_file(arena, &files, folder, arena_format(arena, "%s.%s.lin", trail->map, trail->name),
                 trail);
    }
    map_free(&maps);
    return files;
}
