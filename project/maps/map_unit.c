// The part of the pipeline for Quake 3: a map's files are read, modelled and checked together.
#include "project/steps.h"

#include "compile/maps/game_limits.h"
#include "parser/map/bsp.h"
#include "parser/map/map_text.h"
#include "parser/text.h"
#include "project/files/sniffing.h"
#include "project/maps/aas_jobs.h"
#include "validate/maps/map_check.h"

typedef struct {
    Unit *unit;
    Arena *arena; // for the model
    MapFiles files;
    ShaderSet compiled_shaders;
} MapReading;

static Str place_of_file(Unit *unit, const QuakeFile *file)
{
    const Str place = file->pak ? unit_whole_file(unit, file->pak->path, file->member->name)
                                : unit_whole_file(unit, file->path, NULL);
    if (!unit->source) unit->source = diagnostics_locate(&unit->diagnostics, place).source;
    return place;
}

// As lfs_pointer_fault. NULL for a member of an archive.
static const char *pointer_fault(const QuakeFile *file)
{
    if (file->handed_in) return lfs_pointer_fault(file->handed_in->bytes);
    Str bytes;
    if (file->pak || os_map_file(file->path, LARGEST_LFS_POINTER + 1, &bytes)) return NULL;
    const char *fault = lfs_pointer_fault(bytes);
    os_unmap_file(bytes);
    return fault;
}

// Returns whether it is one.
static bool report_if_pointer(Unit *unit, const QuakeFile *file)
{
    const char *fault = pointer_fault(file);
    if (fault) unit_report_pointer(unit, place_of_file(unit, file), fault, file->is_named);
    return fault != NULL;
}

// False after reporting why not.
static bool read_bytes(Unit *unit, Arena *arena, const QuakeFile *file, Str *bytes)
{
    const char *fault = quake_file_read(arena, file, bytes);
    if (fault && file->pak) {
        diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, place_of_file(unit, file),
                    "this member cannot be unpacked: %s", fault);
    } else if (fault && !unit->failure) {
        unit->path = file->path;
        unit->failure = fault;
    }
    return !fault;
}

// Findings quote the text, so it stays with the unit.
static const Source *read_text(Unit *unit, const QuakeFile *file)
{
    Str bytes;
    if (!read_bytes(unit, &unit->arena, file, &bytes)) return NULL;
    Source *source = source_new(&unit->arena, file->path, bytes);
    if (!source) return NULL;
    if (file->kind == KIND_SHADERS) source_allow_stray_returns(source);
    if (file->pak) {
        source->path = file->pak->path;
        source->member = file->member->name;
    }
    diagnostics_track_source(&unit->diagnostics, source);
    return unit->source = source;
}

static void report_damage(Unit *unit, Str place, const char *extension, const char *fault)
{
    diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, place, "this %s cannot be read: %s",
                extension, fault);
}

// NULL after reporting why it cannot be read. `shaders` is as for bsp_read.
static const Level *read_bsp(Unit *unit, Arena *arena, const QuakeFile *file, ShaderSet *shaders)
{
    Arena scratch = {.memory = arena->memory};
    Level *level = ARENA_NEW(arena, Level);
    Str bytes;
    bool is_read = level && read_bytes(unit, &scratch, file, &bytes);
    if (is_read) {
        const Str place = place_of_file(unit, file);
        const char *fault = bsp_read(arena, bytes, place, level, shaders);
        if (fault) report_damage(unit, place, ".bsp", fault);
        is_read = !fault;
    }
    arena_free(&scratch);
    return is_read ? level : NULL;
}

static void read_aas(MapReading *r, const QuakeFile *file)
{
    Arena scratch = {.memory = r->arena->memory};
    Aas *aas = ARENA_NEW(r->arena, Aas);
    Str bytes;
    r->files.aas_place = place_of_file(r->unit, file);
    if (aas && read_bytes(r->unit, &scratch, file, &bytes)) {
        const char *fault = aas_read(r->arena, bytes, aas);
        if (fault) report_damage(r->unit, r->files.aas_place, ".aas", fault);
        r->files.aas = fault ? NULL : aas;
    }
    r->files.has_damaged_aas = !r->files.aas;
    arena_free(&scratch);
}

static void read_source(MapReading *r, const QuakeFile *file, ShaderSources shaders)
{
    Unit *unit = r->unit;
    const Source *source = read_text(unit, file);
    Level *level = ARENA_NEW(r->arena, Level);
    if (!source || !level) return;
    map_text_read(r->arena, source, level, &unit->diagnostics);
    if (level->entity_count == 0) return;

    r->files.source = level;
    shaders.compiled = r->files.compiled ? &r->compiled_shaders : NULL;
    const Str doubtful = level_apply_shaders(level, &shaders);
    unit->map.lacks_shaders = level->guesses_contents;
    if (!unit->map.lacks_shaders) return;
    Diagnostic *diag = diag_report(
        &unit->diagnostics, RULE_MAP_NO_SHADERS, doubtful,
        "no shader at hand says what '%.*s' is made of, so that is a guess", STR_ARG(doubtful));
    diag_help(diag, "give the game's folder, .pk3 or shader files with --shaders, and list them in "
                    "any " SHADER_LIST);
}

static bool has_reading_errors(const Unit *unit)
{
    for (size_t i = 0; i < unit->diagnostics.found.count; i++) {
        const Diagnostic *finding = unit->diagnostics.found.items[i];
        if (finding->rule != RULE_MAP_NO_SHADERS && !finding->is_doubtful) return true;
    }
    return unit->failure != NULL;
}

static const MapModel *build_model(Unit *unit, Arena *arena, const MapOptions *options)
{
    const MapParts *parts = unit->map.parts;
    MapReading r = {unit, arena, {.name = parts->name}, shader_set_new(&unit->memory)};
    const QuakeFile *files[COUNT_OF(parts->files)];
    for (size_t i = 0; i < COUNT_OF(files); i++)
        files[i] =
            parts->files[i] && !report_if_pointer(unit, parts->files[i]) ? parts->files[i] : NULL;
    r.files.has_damaged_aas = parts->files[KIND_AAS] && !files[KIND_AAS];
    if (files[KIND_BSP])
        r.files.compiled = read_bsp(unit, arena, files[KIND_BSP], &r.compiled_shaders);
    if (files[KIND_AAS]) read_aas(&r, files[KIND_AAS]);
    if (files[KIND_MAP]) read_source(&r, files[KIND_MAP], parts->shaders);
    shader_set_free(&r.compiled_shaders);
    const bool has_any = r.files.source || r.files.compiled || r.files.aas;
    unit->is_broken = !has_any || has_reading_errors(unit);
    if (unit->memory.exhausted || !has_any) return NULL;
    return map_model_build(arena, &r.files, options);
}

// Several maps already have a thread each.
static Workers workers_for_map(const Project *project)
{
    return (Workers){project->map_count == 1 ? project->request.most_threads : 1};
}

// NULL after failing the job. `role` is what the file is to the job.
static const Level *read_for_job(Unit *unit, Arena *arena, const QuakeFile *file, const char *role)
{
    const Level *level = report_if_pointer(unit, file) ? NULL : read_bsp(unit, arena, file, NULL);
    if (level) return level;
    aas_job_fail(unit->map.parts->job, &unit->arena, unit->failure ? AAS_UNREADABLE : AAS_REFUSED,
                 arena_format(arena, "the %s cannot be read", role));
    return NULL;
}

// The findings are about the very areas that go into the file.
static void run_job(Unit *unit, Arena *scratch, const MapOptions *options, Buffer *file)
{
    AasJob *job = unit->map.parts->job;
    MapFiles files = {.name = unit->map.parts->name,
                      .compiled = read_for_job(unit, scratch, job->bsp, "map")};
    if (!files.compiled) return;
    const char *limit = level_past_game_limit(scratch, files.compiled);
    if (limit) {
        aas_job_fail(job, &unit->arena, AAS_REFUSED, limit);
        return;
    }
    if (job->twin) files.twin = read_for_job(unit, scratch, job->twin, "twin");
    if (job->outcome != AAS_PENDING || unit->memory.exhausted) return;
    const MapModel *model = map_model_build(scratch, &files, options);
    if (!model) return;
    if (!model->twin_difference) check_map(model, scratch, &unit->diagnostics);
    aas_job_make(job, &unit->arena, model, file);
}

static void make_aas(Unit *unit, Project *project)
{
    const AasOrder *order = project->request.aas;
    const MapOptions options = {.style = order->style, .workers = workers_for_map(project)};
    AasJob *job = unit->map.parts->job;
    Arena scratch = {.memory = &unit->memory};
    Buffer file = {.memory = &unit->memory};
    if (job->outcome == AAS_PENDING) run_job(unit, &scratch, &options, &file);
    arena_free(&scratch);
    os_lock(project->files.lock);
    job->is_finished = true;
    order->finish(order->context, job, job->outcome == AAS_MADE ? buffer_text(&file) : STR(""),
                  &unit->arena);
    os_unlock(project->files.lock);
    buffer_free(&file);
}

void map_unit_read(Unit *unit, Project *project)
{
    if (unit->map.parts->job) {
        make_aas(unit, project);
        return;
    }
    const bool is_checked = project->request.stage >= STAGE_CHECK;
    const bool is_kept = project->map_count == 1;
    if (!is_checked && !is_kept) return;
    Arena scratch = {.memory = &unit->memory};
    const MapOptions options = {.builds_areas = project->request.builds_areas,
                                .workers = workers_for_map(project)};
    const MapModel *model = build_model(unit, is_kept ? &unit->arena : &scratch, &options);
    if (model && is_checked && !unit->memory.exhausted)
        check_map(model, &scratch, &unit->diagnostics);
    if (is_kept && !unit->is_broken) unit->map.model = model;
    arena_free(&scratch);
}

void maps_finish(Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->type == UNIT_MAP && unit->map.model) project->map = unit->map.model;
    }
}

void shader_unit_read(Unit *unit, Project *project)
{
    if (project->request.stage < STAGE_CHECK || report_if_pointer(unit, unit->shaders)) return;
    const Source *source = read_text(unit, unit->shaders);
    if (!source) return;
    if (source->encoding == ENCODING_BINARY) {
        text_report_unreadable(&unit->diagnostics, RULE_MAP_SHADER_SYNTAX, source);
    } else if (is_of_another_engine(source->text)) {
        unit->is_ignored = true;
    } else {
        text_check_utf8(&unit->diagnostics, RULE_INPUT_NOT_UTF8, source->text, SKIP_C_COMMENTS);
        shaders_read(&unit->arena, source->text, NULL, &unit->diagnostics);
    }
}

// Maps and shaders are reported when they are read, and the game has no use for a top-level
// document.
static void check_packing(Unit *unit)
{
    const Pak *pak = unit->pk3;
    const Pk3Member *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < pak->pk3.member_count; i++) {
        const Pk3Member *member = &pak->pk3.members[i];
        if (member->has_foreign_method && member->size > 0 && strpbrk(member->name, "/\\") &&
            pak_member_kind(pak, member) == KIND_UNKNOWN && count++ == 0)
            first = member;
    }
    if (!first) return;
    Diagnostic *diag = diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED,
                                   unit_whole_file(unit, pak->path, first->name),
                                   "this member cannot be unpacked: " PK3_FOREIGN_METHOD);
    if (count > 1) diag_help(diag, "%zu such members are packed in that way", count);
}

void pk3_unit_read(Unit *unit, Project *project)
{
    const Str place = unit_whole_file(unit, unit->path, NULL);
    unit->source = diagnostics_locate(&unit->diagnostics, place).source;
    unit->failure = unit->pk3->error;
    unit->is_broken = unit->pk3->fault != NULL;
    if (unit->is_broken) report_damage(unit, place, ".pk3", unit->pk3->fault);
    if (project->request.stage == STAGE_CHECK) check_packing(unit);
}
