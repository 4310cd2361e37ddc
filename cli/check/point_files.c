#include "cli/check/point_files.h"

#include "base/number.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/output.h"

typedef struct {
    const char *path;
    const Trail *trail;
} PointFile;

typedef VEC(PointFile) PointFiles;

static bool write_trail(const Trail *trail, const char *path)
{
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

static void add_file(Arena *arena, PointFiles *files, const char *folder, const char *name,
                     const Trail *trail)
{
    const char *path = name ? path_join(arena, str_from(folder), str_from(name)) : NULL;
    if (path) VEC_PUSH(arena->memory, files, (PointFile){.path = path, .trail = trail});
}

// Radiant loads only the file that is named as the map is, so a map's first trail goes there too.
static PointFiles list_files(Arena *arena, const Diagnostics *diagnostics, const char *folder)
{
    PointFiles files = {0};
    Map maps = {arena->memory, .ignores_case = true};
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

bool write_point_files(const Diagnostics *diagnostics, const char *folder)
{
    const OsError error = os_make_folder(folder);
    if (error) {
        complain("cannot make the folder '%s': %s", folder, error);
        return false;
    }
    Arena arena = {.memory = console_memory()};
    PointFiles files = list_files(&arena, diagnostics, folder);
    bool is_fine = !arena.memory->exhausted;
    for (size_t i = 0; is_fine && i < files.count; i++)
        is_fine = may_write_output(files.items[i].path, OUTPUT_POINT_FILE);
    for (size_t i = 0; is_fine && i < files.count; i++)
        is_fine = write_trail(files.items[i].trail, files.items[i].path);
    if (is_fine && files.count == 0) complain("no finding has a path, so there is no point file");
    VEC_FREE(arena.memory, &files);
    arena_free(&arena);
    return is_fine;
}
