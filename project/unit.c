#include "project/unit.h"

#include "parser/config/read.h"
#include "runtime/bundle_format.h"
#include "validate/checks.h"

// Magic bytes decide, then the extension. So a bundle with a damaged start is still called one.
static UnitKind kind_of(const Source *source)
{
    const bool is_bundle = str_starts_with(source->bytes, BUNDLE_MAGIC) ||
                           str_ends_with_nocase(str_from(source->path), STR(".mcb"));
    return is_bundle ? UNIT_BUNDLE : UNIT_CONFIG;
}

Unit *unit_new(Mounts *mounts, const Source *source, const Settings *settings)
{
    Arena *shared = mounts->files->arena;
    Unit *unit = ARENA_NEW(shared, Unit);
    if (!unit) return NULL;
    *unit = (Unit){kind_of(source),
                   source,
                   settings,
                   memory_fork(shared->memory),
                   .arena.memory = &unit->memory,
                   .diagnostics.arena = &unit->arena,
                   .includes = {mounts, &settings->include_roots, source},
                   .includer = includer_for(&unit->includes)};
    return unit;
}

void unit_free(Unit *unit)
{
    muster_bundle_free(unit->bundle);
    class_tree_free(unit->tree);
    diagnostics_free(&unit->diagnostics);
    arena_free(&unit->arena);
}

static void note_errors(Unit *unit)
{
    for (size_t i = 0; i < unit->diagnostics.found.count && !unit->is_broken; i++) {
        unit->is_broken =
            rule_info(unit->diagnostics.found.items[i]->rule)->severity == SEVERITY_ERROR;
    }
}

// A finding in a binary file has no line, even if the bytes happen to look like text.
static Str track_as_binary(Unit *unit)
{
    Source *binary = arena_copy(&unit->arena, unit->source, 1, sizeof *binary);
    if (binary) {
        binary->encoding = ENCODING_BINARY;
        binary->text = binary->bytes;
        diagnostics_track_source(&unit->diagnostics, binary);
    }
    return (Str){unit->source->bytes.start, 0};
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
        Diagnostic *diag =
            diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, track_as_binary(unit),
                        "this bundle cannot be loaded: %s", reason);
        diag_help(diag, status == MUSTER_NEWER_BUNDLE
                            ? "upgrade muster, or compile the bundle again with this version"
                            : "compile it again");
    }
}

static void read_config(Unit *unit)
{
    const Outline *outline = files_outline(unit->includes.mounts->files, unit->source->path);
    const PreprocessorOptions options = {&unit->includer, unit->settings->prelude};
    if (outline) unit->file = cfg_read_text(&unit->arena, outline, &options, &unit->diagnostics);
}

void unit_read(Unit *unit)
{
    (unit->kind == UNIT_BUNDLE ? read_bundle : read_config)(unit);
    note_errors(unit);
}

bool unit_is_judged(const Unit *unit)
{
    return unit->file && !unit->file->is_misshapen && !unit->file->is_incomplete;
}

void unit_link(Unit *unit, bool checks)
{
    if (unit->file) unit->tree = class_tree_new(&unit->arena);
    if (!unit->tree) return;
    class_tree_merge(unit->tree, unit->file);
    if (checks && unit_is_judged(unit)) check_classes(unit->tree, unit->file, &unit->diagnostics);
    note_errors(unit);
}
