#include "project/unit.h"

#include "base/path.h"
#include "compile/dayz/locations.h"
#include "parser/config/binary.h"
#include "parser/config/json_form.h"
#include "parser/config/read.h"
#include "parser/json/json.h"
#include "parser/terrain/heightmap.h"
#include "parser/terrain/objects.h"
#include "project/dayz/patrols.h"
#include "project/files/sniffing.h"
#include "runtime/bundle_format.h"
#include "validate/configs/checks.h"

Unit *unit_new(Mounts *mounts, const Unit *model)
{
    Arena *shared = mounts->files->arena;
    Unit *unit = arena_copy(shared, model, 1, sizeof *model);
    if (!unit) return NULL;
    unit->memory = memory_fork(shared->memory);
    unit->arena.memory = &unit->memory;
    unit->diagnostics = (Diagnostics){&unit->arena, .unwanted = unit->settings->unwanted};
    unit->includes = (IncludeSearch){mounts, .roots = &unit->settings->include_roots};
    unit->includer = includer_for(&unit->includes);
    return unit;
}

void unit_free(Unit *unit)
{
    muster_bundle_free(unit->bundle);
    class_tree_free(unit->tree);
    diagnostics_free(&unit->diagnostics);
    arena_free(&unit->arena);
}

bool unit_is_whole(const Unit *unit)
{
    return unit->file && !unit->file->is_misshapen && !unit->file->first_gap;
}

Str unit_whole_file(Unit *unit, const char *path, const char *member)
{
    const char *marker = arena_string(&unit->arena, STR(""));
    Source *source = marker ? source_new_binary(&unit->arena, path, str_from(marker)) : NULL;
    if (!source) return STR("");
    source->member = member;
    diagnostics_track_source(&unit->diagnostics, source);
    return source->text;
}

void unit_report_pointer(Unit *unit, Str place, const char *fault, bool is_named)
{
    Diagnostic *diag = diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, place,
                                   "this file cannot be read: %s", fault);
    if (diag) diag->is_doubtful = !is_named;
}

static void read_bundle(Unit *unit)
{
    const Str bytes = unit->source->bytes;
    const muster_allocator allocator = {unit->memory.reallocate, unit->memory.user};
    const char *reason = NULL;
    const muster_status status =
        muster_bundle_load(bytes.start, bytes.length, &allocator, &unit->bundle, &reason);
    if (status == MUSTER_OUT_OF_MEMORY) {
        unit->memory.exhausted = true;
    } else if (status != MUSTER_OK) {
        Diagnostic *diag = diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED,
                                       unit_whole_file(unit, unit->path, NULL),
                                       "this bundle cannot be loaded: %s", reason);
        diag_help(diag, status == MUSTER_NEWER_BUNDLE
                            ? "upgrade muster, or compile the bundle again with this version"
                            : "compile it again");
    }
}

static void read_archive(Unit *unit, ProjectStage stage)
{
    const Archive *archive = unit->archive;
    unit->source = archive->source;
    if (!archive->source) {
        unit->failure = archive->fault;
    } else if (archive->fault) {
        const char *pointer = lfs_pointer_fault(archive->source->bytes);
        diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, unit_whole_file(unit, unit->path, NULL),
                    "this PBO cannot be read: %s", pointer ? pointer : archive->fault);
    } else if (stage >= STAGE_CHECK && !unit->is_underlying && !pbo_checksum_holds(&archive->pbo)) {
        diag_report(&unit->diagnostics, RULE_INPUT_CHECKSUM,
                    unit_whole_file(unit, unit->path, NULL),
                    "this PBO does not match its checksum");
    }
}

static void read_text(Unit *unit)
{
    Files *files = unit->includes.mounts->files;
    os_lock(files->lock);
    const Outline *outline = files_outline(files, unit->path);
    os_unlock(files->lock);
    const PreprocessorOptions options = {&unit->includer, unit->settings->prelude};
    if (outline) unit->file = cfg_read_text(&unit->arena, outline, &options, &unit->diagnostics);
}

static bool has_extension(const Unit *unit, const char *extensions)
{
    return path_has_extension(str_from(unit->path), extensions);
}

static bool has_config_extension(const Unit *unit)
{
    return has_extension(unit, CONFIG_TEXT_EXTENSIONS " .bin");
}

// No class config starts as JSON does, which tells for a backup or standard input.
static bool is_json(const Unit *unit)
{
    if (has_config_extension(unit)) return false;
    const Str text = str_trim(unit->source->text);
    return has_extension(unit, ".json") || str_starts_with(text, STR("{")) ||
           str_starts_with(text, STR("\""));
}

static void read_json(Unit *unit, ProjectStage stage)
{
    if (!unit->is_underlying && read_patrol_settings(unit)) return;
    if (unit->role == ROLE_PATROLS) {
        unit->is_ignored = true;
    } else if (stage <= STAGE_MERGE || unit->is_underlying) {
        unit->file = cfg_read_json(&unit->arena, unit->source, &unit->diagnostics);
    } else {
        diagnostics_track_source(&unit->diagnostics, unit->source);
        json_check_encoding(unit->source, &unit->diagnostics);
        const JsonDocument document = json_parse(&unit->arena, unit->source, &unit->diagnostics);
        if (str_is(path_name(str_from(unit->path)), LOCATIONS_FILE_NAME))
            schema_check(&location_schema, document, NULL, &unit->diagnostics);
    }
}

// Why a file that was named is no config, or NULL. A script can still be preprocessed, so this is
// not asked when files are only read.
static const char *other_kind(const Unit *unit)
{
    static const struct {
        const char *extensions, *reason;
    } kinds[] = {
        {".png .bmp", "a mask is named in the 'terrain' group of a scenario"},
        {".sqf .sqs .c", "muster reads configs, and not scripts"},
        {".csv .tsv", "muster reads a table only as a heightmap, with the columns x, y and z"},
        {".xml .paa .p3d .wrp .jpg .tga .zip", "muster does not read this kind of file"},
    };
    if (unit->role != ROLE_NAMED) return NULL;
    if (!has_config_extension(unit) && looks_like_objects(unit->source->text))
        return "an object list is named in the 'terrain' group of a scenario";
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (has_extension(unit, kinds[i].extensions)) return kinds[i].reason;
    }
    return NULL;
}

// Magic bytes decide, then the extension.
static void read_source(Unit *unit, ProjectStage stage)
{
    const Source *source = unit->includes.entry = unit->source;
    const char *pointer = lfs_pointer_fault(source->bytes);
    if (pointer) {
        unit_report_pointer(unit, unit_whole_file(unit, source->path, source->member), pointer,
                            unit->role == ROLE_NAMED);
    } else if (str_starts_with(source->bytes, RAP_MAGIC)) {
        unit->file = cfg_read_binary(&unit->arena, source, &unit->diagnostics);
    } else if (str_starts_with(source->bytes, BUNDLE_MAGIC) || has_extension(unit, ".mcb")) {
        read_bundle(unit);
    } else if (has_extension(unit, ".bin") && source->bytes.length < RAP_HEADER_BYTES) {
        diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED,
                    unit_whole_file(unit, source->path, source->member),
                    "this binarised config cannot be read: it is cut short");
    } else if (unit->role == ROLE_NAMED && !unit->is_underlying && !has_config_extension(unit) &&
               !has_extension(unit, ".json") && looks_like_heightmap(source)) {
        unit->is_heightmap = true;
    } else if (stage != STAGE_READ && other_kind(unit)) {
        unit->failure = other_kind(unit);
    } else if (is_json(unit)) {
        read_json(unit, stage);
    } else {
        read_text(unit);
    }
}

static void read_file(Unit *unit, ProjectStage stage)
{
    Files *files = unit->includes.mounts->files;
    os_lock(files->lock);
    const File *file = files_read(files, unit->path);
    os_unlock(files->lock);
    if (!file) return;

    unit->source = file->source;
    if (file->source) {
        read_source(unit, stage);
    } else if (file->entry) {
        diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED,
                    unit_whole_file(unit, file->archive, file->entry->name.start),
                    "this member cannot be unpacked: %s", file->error);
    } else {
        unit->failure = file->error;
    }
}

static bool has_errors(const Unit *unit)
{
    for (size_t i = 0; i < unit->diagnostics.found.count; i++) {
        if (rule_info(unit->diagnostics.found.items[i]->rule)->severity == SEVERITY_ERROR)
            return true;
    }
    return false;
}

// Of a config underneath, only what keeps all of it from being loaded is worth saying.
static bool is_not_damage(const void *context, Diagnostic *finding)
{
    (void)context;
    return finding->rule != RULE_INPUT_DAMAGED;
}

static void link_and_check(Unit *unit, ProjectStage stage)
{
    unit->tree = class_tree_new(&unit->arena);
    if (!unit->tree) return;
    class_tree_merge(unit->tree, unit->file);
    if (stage < STAGE_CHECK || unit->file->is_misshapen) return;
    check_classes(unit->tree, unit->file, &unit->diagnostics);
    check_style(unit->tree, unit->file, &unit->diagnostics);
}

void unit_process(Unit *unit, ProjectStage stage)
{
    unit->is_heightmap = unit->role == ROLE_NAMED && !unit->is_underlying &&
                         has_extension(unit, ".asc .xyz .tif .tiff");
    if (unit->is_heightmap) return;
    (unit->role == ROLE_ARCHIVE ? read_archive : read_file)(unit, stage);
    const bool is_suspect =
        unit->role != ROLE_NAMED && unit->file && (has_errors(unit) || unit->file->first_gap);
    unit->is_ignored |= is_suspect && is_impostor(unit->source);
    if (unit->is_underlying) diagnostics_drop(&unit->diagnostics, is_not_damage, NULL);
    if (unit->file && !unit->is_ignored && !unit->is_underlying && stage >= STAGE_MERGE)
        link_and_check(unit, stage);
    unit->is_broken = unit->is_patrol_settings
                          ? !unit->patrols || !patrol_file_is_usable(unit->patrol_file)
                          : has_errors(unit);
}
