#include "base/limits.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/path.h"
#include "compile/terrain/terrain_heights.h"
#include "project/files/sniffing.h"
#include "project/terrain/terrain_loader.h"

// Files

const char *terrain_file_find(const TerrainLoader *loader, const TerrainFile *file)
{
    Files *files = &loader->project->files;
    Str folder = file->folder;
    Str rest = file->path;
    if (path_is_absolute(rest)) {
        folder = (Str){rest.start, path_is_separator(rest.start[0]) ? 1 : STR("C:").length};
        rest = str_skip(rest, folder.length);
    }
    os_lock(files->lock);
    const char *path = files_resolve(files, files_folder(files, folder), rest).path;
    os_unlock(files->lock);
    if (path) return path;
    Diagnostic *diag = diag_report(loader->diagnostics, RULE_TERRAIN_MISSING_FILE, file->place,
                                   "there is no file '%.*s'", STR_ARG(file->path));
    if (!path_is_absolute(file->path))
        diag_help(diag, "the path starts from the folder '%.*s'", STR_ARG(file->folder));
    return NULL;
}

// `path` is where the file was found.
static void report_unreadable(const TerrainLoader *loader, const TerrainFile *file,
                              const char *path, OsError error)
{
    const bool is_too_large = os_status(path).size > LIMIT_FILE_BYTES;
    Diagnostic *diag = diag_report(
        loader->diagnostics, is_too_large ? RULE_INPUT_LIMIT : RULE_TERRAIN_MISSING_FILE,
        file->place, "cannot read '%.*s': %s", STR_ARG(file->path), error);
    if (is_too_large && file == &loader->spec->mask)
        diag_help(diag, "save the mask as a PNG, which is far smaller than a BMP");
}

const Source *terrain_file_read(const TerrainLoader *loader, const TerrainFile *file)
{
    const char *path = terrain_file_find(loader, file);
    if (!path) return NULL;
    Files *files = &loader->project->files;
    os_lock(files->lock);
    const File *read = files_read(files, path);
    os_unlock(files->lock);
    if (!read) return NULL;
    const char *fault = read->source ? lfs_pointer_fault(read->source->bytes) : read->error;
    if (fault) {
        report_unreadable(loader, file, path, fault);
        return NULL;
    }
    diagnostics_track_source(loader->diagnostics, read->source);
    return read->source;
}

// Heights

// A cell of up to a degree, at a longitude and latitude, is too small for the mountains in it.
static bool is_in_degrees(const Heightmap *map, Relief relief)
{
    enum { MOST_RISE_PER_RUN = 10 };
    const bool is_on_globe = fabs(map->west) <= 360 && fabs(map->south) <= 90 &&
                             (fabs(map->west) > map->cell || fabs(map->south) > map->cell);
    const double longest = map->cell * fmax(map->columns, map->rows);
    return map->cell < LIMIT_SMALLEST_CELL ||
           (map->cell <= 1 && is_on_globe &&
            (double)(relief.highest - relief.lowest) > MOST_RISE_PER_RUN * longest);
}

static bool has_valid_cell(Diagnostics *diagnostics, const Heightmap *map, Relief relief)
{
    enum { METRES_PER_DEGREE = 111200 };
    if (map->cell > LIMIT_TERRAIN_CELL) {
        diag_report(diagnostics, RULE_INPUT_LIMIT, map->cell_place,
                    "the cells are larger than the limit of %d m", LIMIT_TERRAIN_CELL);
        return false;
    }
    if (!is_in_degrees(map, relief)) return true;
    Diagnostic *diag = diag_report(diagnostics, RULE_TERRAIN_CELL_SIZE, map->cell_place,
                                   "a cell size of %s must be in degrees, and not in metres",
                                   number_format_rounded(map->cell, 4).text);
    diag_help(diag,
              "project the grid to metres, or write 'cell_size = %s;' in a scenario's 'terrain', "
              "which is right from north to south",
              number_format_rounded(map->cell * METRES_PER_DEGREE, 3).text);
    return false;
}

static void report_gaps(Diagnostics *diagnostics, Str place, const Heightmap *map, Relief relief)
{
    Diagnostic *diag = diag_report(
        diagnostics, RULE_TERRAIN_NO_DATA, place,
        "%zu of %zu cells %s no data, and will be sea; the first is in row %zu, column %zu",
        relief.gap_count, (size_t)map->columns * map->rows, relief.gap_count == 1 ? "has" : "have",
        relief.first_gap / map->columns + 1, relief.first_gap % map->columns + 1);
    diag_help(diag, "if that is land, fill the gaps before exporting");
}

// A source with the path of a file and none of its text, for findings about all of it.
static const Source *stand_in_for(Diagnostics *diagnostics, const char *path)
{
    const char *nothing = arena_string(diagnostics->arena, STR(""));
    const Source *source =
        nothing ? source_new_binary(diagnostics->arena, path, str_from(nothing)) : NULL;
    if (source) diagnostics_track_source(diagnostics, source);
    return source;
}

// Returns the stand-in for the file, or NULL after reporting a mistake in its text.
static const Source *read_heights(TerrainLoader *loader, const Source *source, Arena *scratch)
{
    Diagnostics *diagnostics = loader->diagnostics;
    const size_t tracked = diagnostics->texts.count;
    diagnostics_track_source(diagnostics, source);
    const char *pointer = lfs_pointer_fault(source->bytes);
    if (pointer) {
        diag_report(diagnostics, RULE_INPUT_DAMAGED, (Str){source->text.start, 0},
                    "this heightmap cannot be read: %s", pointer);
        return NULL;
    }
    Heightmap map;
    if (!heightmap_read(scratch, source, diagnostics, &map)) return NULL;
    const Relief relief = relief_of(&map);
    const double cell_size = loader->spec->cell_size;
    if (cell_size == 0 && !has_valid_cell(diagnostics, &map, relief)) return NULL;
    diagnostics->texts.count = tracked;

    const Source *stand_in = stand_in_for(diagnostics, source->path);
    if (stand_in && relief.gap_count > 0) report_gaps(diagnostics, stand_in->text, &map, relief);
    loader->west = map.west;
    loader->south = map.south;
    loader->terrain->cell = (float)(cell_size > 0 ? cell_size : map.cell);
    return terrain_set_heights(loader->terrain, loader->arena, &map, relief) ? stand_in : NULL;
}

// The text of a heightmap is several times the size of its terrain. So the file provider, which
// keeps what it reads, only notes the path, and the text is dropped unless a finding quotes it.
// Returns the source that findings point at, or NULL with `*error` set if it cannot be read.
static const Source *load_heights(TerrainLoader *loader, const char *path, OsError *error)
{
    Files *files = &loader->project->files;
    os_lock(files->lock);
    const File *record = files_record(files, path);
    const Source *source = record ? record->source : NULL;
    os_unlock(files->lock);

    Arena *lasting = loader->diagnostics->arena;
    Arena text = {.memory = lasting->memory};
    Arena numbers = {.memory = lasting->memory};
    Str bytes;
    *error = source ? NULL : os_read_file(&text, path, &bytes);
    if (!source && !*error) source = source_new(&text, path, bytes);
    const Source *stand_in = source ? read_heights(loader, source, &numbers) : NULL;
    arena_free(&numbers);
    for (; !stand_in && text.blocks.count > 0; text.blocks.count--)
        arena_adopt(lasting, text.blocks.items[text.blocks.count - 1]);
    arena_free(&text);
    return stand_in ? stand_in : source;
}

// The whole

static void add_zones(TerrainLoader *loader)
{
    const TerrainSpec *spec = loader->spec;
    Terrain *terrain = loader->terrain;
    const muster_extent *extent = &terrain->extent;
    TerrainZone *zones = ARENA_ARRAY(loader->arena, TerrainZone, spec->zone_count);
    terrain->zones = zones;
    for (size_t i = 0; zones && i < spec->zone_count; i++) {
        zones[terrain->zone_count++] = spec->zones[i].zone;
        if (zone_touches(&zones[i], 0, 0, extent->east, extent->north)) continue;
        diag_report(loader->diagnostics, RULE_TERRAIN_OUTSIDE, spec->zones[i].place,
                    "this zone is off the terrain, which reaches from [0, 0] to [%.0f, %.0f]",
                    extent->east, extent->north);
    }
}

static TerrainLoader start_loading(Project *project, const TerrainSpec *spec,
                                   Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    const Terrain terrain = {
        .sea_level = (float)spec->sea_level,
        .steepest = (float)(maths_sin(spec->steepest) / maths_cos(spec->steepest)),
        .wading_depth = (float)spec->wading_depth,
    };
    return (TerrainLoader){project,
                           spec,
                           diagnostics,
                           arena,
                           {.memory = arena->memory},
                           .terrain = arena_copy(arena, &terrain, 1, sizeof terrain)};
}

static bool add_covers(TerrainLoader *loader)
{
    if (!cover_start(&loader->covers, loader->terrain, loader->arena, &loader->scratch))
        return false;
    const bool has_valid_mask = loader->spec->mask.path.length == 0 || terrain_add_mask(loader);
    if (!terrain_add_objects(loader) || !has_valid_mask) return false;
    cover_finish(&loader->covers);
    return true;
}

static bool finish_loading(TerrainLoader *loader)
{
    const bool has_heights = loader->terrain && loader->terrain->heights;
    if (has_heights) add_zones(loader);
    const bool is_usable = has_heights && add_covers(loader) && !loader->arena->memory->exhausted;
    arena_free(&loader->scratch);

    Project *project = loader->project;
    os_lock(project->files.lock);
    project->terrain = ++project->terrain_count == 1 && is_usable ? loader->terrain : NULL;
    os_unlock(project->files.lock);
    return is_usable;
}

bool project_load_terrain(Project *project, const TerrainSpec *spec, Diagnostics *diagnostics)
{
    TerrainLoader loader = start_loading(project, spec, diagnostics);
    const char *path = loader.terrain ? terrain_file_find(&loader, &spec->heightmap) : NULL;
    OsError error = NULL;
    if (path) load_heights(&loader, path, &error);
    if (error) report_unreadable(&loader, &spec->heightmap, path, error);
    return finish_loading(&loader);
}

void heightmap_unit_read(Unit *unit, Project *project)
{
    const TerrainSpec spec = terrain_spec_default();
    TerrainLoader loader = start_loading(project, &spec, &unit->diagnostics);
    if (loader.terrain) unit->source = load_heights(&loader, unit->path, &unit->failure);
    unit->is_broken = !finish_loading(&loader);
}
