#include "project/terrain/terrain.h"

#include "base/limits.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/path.h"
#include "compile/terrain/terrain_heights.h"
#include "compile/terrain/terrain_mask.h"
#include "parser/config/read.h"
#include "parser/terrain/objects.h"
#include "project/files/sniffing.h"
#include "validate/pattern.h"
#include "validate/rules.h"

typedef struct {
    Project *project;
    const TerrainSpec *spec;
    Diagnostics *diagnostics;
    Arena *arena; // for the terrain
    Arena scratch;
    Terrain *terrain;
    double west, south; // the heightmap's corner in its own coordinates
    CoverGrid covers;
} TerrainLoader;

// Files

// The path for the file provider, or NULL after reporting that there is no such file.
static const char *find_file(const TerrainLoader *loader, const TerrainFile *file)
{
    Files *files = &loader->project->files;
    Str folder = file->folder;
    Str rest = file->path;
    if (path_is_absolute(rest)) {
        folder = path_root(rest);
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

// Reads and tracks a file, or returns NULL after reporting why not.
static const Source *read_file(const TerrainLoader *loader, const TerrainFile *file)
{
    const char *path = find_file(loader, file);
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

    const Source *stand_in = track_stand_in(diagnostics, source->path, NULL);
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

// Covers. The user's patterns tell trees from houses, in the mask and in the object lists.

#define TERRAIN_BUILDER_EASTING 200000.0

typedef struct {
    const CoverPattern *given;
    Pattern *pattern;
    bool has_matched;
} Matcher;

typedef struct {
    Diagnostics *diagnostics;
    Matcher *matchers;
    size_t count;
    Map known; // from names to their Matcher, or to `nothing`
    Matcher nothing;
    bool has_run_away;
} Classifier;

static Classifier classifier_start(TerrainLoader *loader, CoverPatterns patterns)
{
    Classifier c = {.diagnostics = loader->diagnostics,
                    .matchers = ARENA_ARRAY(&loader->scratch, Matcher, patterns.count),
                    .known = {.memory = loader->scratch.memory, .ignores_case = true}};
    for (size_t i = 0; c.matchers && i < patterns.count; i++) {
        const char *fault = NULL;
        Pattern *pattern = pattern_new(&loader->scratch, patterns.items[i].pattern, &fault);
        if (pattern) c.matchers[c.count++] = (Matcher){&patterns.items[i], pattern, false};
    }
    return c;
}

static Matcher *first_match(Classifier *c, Str name)
{
    for (size_t i = 0; i < c->count && !c->has_run_away; i++) {
        const PatternOutcome outcome = pattern_search(c->matchers[i].pattern, name);
        if (outcome == PATTERN_MATCHES) return &c->matchers[i];
        if (outcome == PATTERN_MISSES) continue;
        c->has_run_away = true;
        Diagnostic *diag =
            diag_report(c->diagnostics, RULE_INPUT_LIMIT, c->matchers[i].given->place,
                        "this pattern takes more steps than the limit of %d on '%.*s'",
                        LIMIT_PATTERN_STEPS, STR_ARG(name));
        diag_help(diag, "nested repeats, such as (a+)+, are the usual cause");
    }
    return &c->nothing;
}

static CoverKind classify(Classifier *c, Str name)
{
    Matcher *matcher = map_get(&c->known, name);
    if (!matcher) {
        matcher = first_match(c, name);
        map_put(&c->known, name, matcher);
    }
    matcher->has_matched = true;
    return matcher->given ? matcher->given->kind : KIND_NOTHING;
}

// If all names were seen, says which patterns were of no use. Returns whether all went well.
static bool classifier_finish(Classifier *c, bool has_seen_all, const char *what)
{
    const bool is_valid = has_seen_all && !c->has_run_away;
    for (size_t i = 0; i < c->count; i++) {
        const Matcher *matcher = &c->matchers[i];
        pattern_free(matcher->pattern);
        if (matcher->has_matched || !is_valid) continue;
        diag_report(c->diagnostics, RULE_TERRAIN_UNUSED_PATTERN, matcher->given->place,
                    "'%.*s' matches no %s, or only such as an earlier pattern takes",
                    STR_ARG(matcher->given->pattern), what);
    }
    map_free(&c->known);
    return is_valid;
}

// The mask

// NULL after a mistake.
static const CfgFile *read_layers(const TerrainLoader *loader)
{
    static const PathList no_roots = {0};
    Arena *arena = loader->diagnostics->arena;
    const Source *source = read_file(loader, &loader->spec->layers);
    const Outline *outline = source ? outline_new(arena, source) : NULL;
    IncludeSearch *search = ARENA_NEW(arena, IncludeSearch);
    Includer *includer = ARENA_NEW(arena, Includer);
    if (!outline || !search || !includer) return NULL;
    *search = (IncludeSearch){&loader->project->mounts, &no_roots, source};
    *includer = includer_for(search);

    const size_t earlier = loader->diagnostics->found.count;
    const CfgFile *layers =
        cfg_read_text(arena, outline, &(PreprocessorOptions){includer, NULL}, loader->diagnostics);
    return has_errors_from(loader->diagnostics, earlier) ? NULL : layers;
}

static bool read_legend(TerrainLoader *loader, Legend *legend)
{
    const CfgFile *layers = read_layers(loader);
    if (!layers || !legend_read(loader->scratch.memory, layers, loader->diagnostics, legend))
        return false;
    Classifier classifier = classifier_start(loader, loader->spec->surfaces);
    for (size_t i = 0; i < legend->count; i++)
        legend->items[i].kind = classify(&classifier, legend->items[i].name);
    return classifier_finish(&classifier, true, "surface of the legend");
}

// Adds to the covers, or returns false after reporting a mistake.
static bool add_mask(TerrainLoader *loader)
{
    const TerrainFile *file = &loader->spec->mask;
    Legend legend = {0};
    const bool has_legend = read_legend(loader, &legend);
    const Source *mask = read_file(loader, file);
    const bool is_valid =
        has_legend && mask &&
        mask_apply(&loader->covers, &legend, mask->bytes, file->place, loader->diagnostics);
    VEC_FREE(loader->scratch.memory, &legend);
    return is_valid;
}

// Objects

typedef struct {
    double x, y;
} Origin;

static bool is_on_terrain(const TerrainLoader *loader, const PlacedObject *object, Origin origin)
{
    const muster_extent *extent = &loader->terrain->extent;
    return object->x >= origin.x && object->x <= origin.x + extent->east && object->y >= origin.y &&
           object->y <= origin.y + extent->north;
}

// A list may count from the heightmap's corner, from Terrain Builder's, or from 0. The one that
// puts the most objects on the terrain is meant.
static Origin find_origin(const TerrainLoader *loader, const ObjectList *objects)
{
    const Origin origins[] = {{loader->west, loader->south}, {TERRAIN_BUILDER_EASTING, 0}, {0, 0}};
    Origin best = origins[0];
    size_t most = 0;
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        size_t count = 0;
        for (size_t j = 0; j < objects->count; j++)
            count += is_on_terrain(loader, &objects->items[j], origins[i]);
        const bool is_another = fabs(origins[i].x - best.x) > loader->terrain->extent.cell ||
                                fabs(origins[i].y - best.y) > loader->terrain->extent.cell;
        if (count > most && (is_another || most == 0)) {
            best = origins[i];
            most = count;
        }
    }
    return best;
}

static void place_objects(TerrainLoader *loader, const ObjectList *objects, Classifier *classifier)
{
    const Origin origin = find_origin(loader, objects);
    const PlacedObject *first_outside = NULL;
    size_t outside = 0;
    for (size_t i = 0; i < objects->count; i++) {
        const PlacedObject *object = &objects->items[i];
        const CoverKind kind = classify(classifier, object->model);
        if (kind == KIND_NOTHING) continue;
        if (is_on_terrain(loader, object, origin)) {
            cover_add_object(&loader->covers, kind, object->x - origin.x, object->y - origin.y);
        } else if (outside++ == 0) {
            first_outside = object;
        }
    }
    if (!first_outside) return;
    const muster_extent *extent = &loader->terrain->extent;
    Diagnostic *diag =
        diag_report(loader->diagnostics, RULE_TERRAIN_OUTSIDE, first_outside->model,
                    "this object is off the terrain, which reaches from %.0f;%.0f to %.0f;%.0f",
                    origin.x, origin.y, origin.x + extent->east, origin.y + extent->north);
    if (outside > 1) diag_label(diag, "the first of %zu that are left out", outside);
}

static bool add_objects(TerrainLoader *loader)
{
    const TerrainSpec *spec = loader->spec;
    Memory *memory = loader->scratch.memory;
    Classifier classifier = classifier_start(loader, spec->models);
    ObjectList objects = {0};
    bool has_read_all = true;
    for (size_t i = 0; i < spec->object_list_count; i++) {
        const Source *source = read_file(loader, &spec->object_lists[i]);
        objects.count = 0;
        if (source && objects_read(memory, source, loader->diagnostics, &objects)) {
            place_objects(loader, &objects, &classifier);
        } else {
            has_read_all = false;
        }
    }
    VEC_FREE(memory, &objects);
    return classifier_finish(&classifier, has_read_all, "model of the object lists");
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
    return (TerrainLoader){.project = project,
                           .spec = spec,
                           .diagnostics = diagnostics,
                           .arena = arena,
                           .scratch.memory = arena->memory,
                           .terrain = arena_copy(arena, &terrain, 1, sizeof terrain)};
}

static bool finish_loading(TerrainLoader *loader)
{
    const bool has_heights = loader->terrain && loader->terrain->heights;
    if (has_heights) add_zones(loader);
    bool is_usable = false;
    if (has_heights &&
        cover_start(&loader->covers, loader->terrain, loader->arena, &loader->scratch)) {
        const bool has_valid_mask = loader->spec->mask.path.length == 0 || add_mask(loader);
        is_usable = add_objects(loader) && has_valid_mask;
    }
    if (is_usable) cover_finish(&loader->covers);
    is_usable &= !loader->arena->memory->exhausted;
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
    const char *path = loader.terrain ? find_file(&loader, &spec->heightmap) : NULL;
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
