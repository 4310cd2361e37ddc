#include "project/project.h"

#include "base/path.h"
#include "compile/bundle_writer.h"
#include "validate/checks.h"

static void fail(Project *project, const char *path, OsError error)
{
    const char *message = arena_format(&project->arena, "cannot read '%s': %s", path, error);
    if (message) VEC_PUSH(&project->memory, &project->failures, message);
}

// NULL if the file cannot be read.
static const Source *read_source(Project *project, const char *path)
{
    const File *file = files_read(&project->files, path);
    if (file && file->error) fail(project, path, file->error);
    return file ? file->source : NULL;
}

// `path` is a muster.conf, or NULL for none.
static const Settings *settings_at(Project *project, const char *path)
{
    const Str key = str_from(path ? path : "");
    Settings *settings = map_get(&project->settings_by_path, key);
    if (settings) return settings;

    const Source *source = path ? read_source(project, path) : NULL;
    settings =
        settings_new(&project->arena, source, &project->request.overrides, &project->diagnostics);
    if (!settings) return NULL;
    if (!VEC_PUSH(&project->memory, &project->settings, settings)) {
        settings_free(settings, &project->memory);
        return NULL;
    }
    map_put(&project->settings_by_path, key, settings);
    settings->is_broken |= path && !source;
    project->has_broken_settings |= settings->is_broken;
    return settings;
}

static const Settings *settings_for(Project *project, const char *input)
{
    if (project->request.settings_path) return settings_at(project, project->request.settings_path);
    const Folder *folder = files_folder(&project->files, path_folder(str_from(input)));
    return settings_at(project, settings_find(&project->files, folder));
}

static void add_input(Project *project, const char *path)
{
    const Source *source = read_source(project, path);
    const Settings *settings = source ? settings_for(project, path) : NULL;
    if (!settings || settings->is_broken) return;
    if (str_is(path_name(str_from(path)), "muster.conf")) return; // reading it was checking it

    Unit *unit = unit_new(&project->mounts, source, settings);
    if (unit) VEC_PUSH(&project->memory, &project->units, unit);
}

static void add_to_assembly(Project *project, Unit *unit)
{
    if (project->assemblies.count == 0 || !project->request.merges_files) {
        Assembly *assembly = assembly_new(&project->arena);
        if (!assembly || !VEC_PUSH(&project->memory, &project->assemblies, assembly)) return;
    }
    VEC_PUSH(&project->memory, &project->assemblies.items[project->assemblies.count - 1]->units,
             unit);
}

static void process_units(Project *project)
{
    const ProjectStage stage = project->request.stage;
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        unit_read(unit);
        if (stage >= STAGE_MERGE) unit_link(unit, stage == STAGE_CHECK);
        settings_apply_levels(unit->settings, &unit->diagnostics);
        diagnostics_take_findings(&project->diagnostics, &unit->diagnostics);
        if (unit->tree) add_to_assembly(project, unit);
    }
}

static void process_assemblies(Project *project)
{
    for (size_t i = 0; i < project->assemblies.count && !project->memory.exhausted; i++) {
        Assembly *assembly = project->assemblies.items[i];
        assembly_merge(assembly);
        if (project->request.stage == STAGE_CHECK) assembly_check(assembly);
        diagnostics_take_findings(&project->diagnostics, &assembly->diagnostics);
    }
}

static bool ran_out_of_memory(const Project *project)
{
    bool is_exhausted = project->memory.exhausted;
    for (size_t i = 0; i < project->units.count; i++)
        is_exhausted |= project->units.items[i]->memory.exhausted;
    return is_exhausted;
}

Project *project_open(const Memory *memory, const ProjectRequest *request)
{
    Memory own = memory_fork(memory);
    Project *project = memory_zeroed(&own, 1, sizeof *project);
    if (!project) return NULL;
    *project = (Project){own,
                         {.memory = &project->memory},
                         *request,
                         .mounts = {&project->files, {.memory = &project->memory}},
                         .settings_by_path.memory = &project->memory,
                         .diagnostics.arena = &project->arena};
    project->files = files_new(&project->arena);

    for (size_t i = 0; i < request->paths.count; i++) add_input(project, request->paths.items[i]);
    // So far these are the mistakes in muster.conf, which cannot lower its own level.
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        project->diagnostics.found.items[i]->severity = SEVERITY_ERROR;
    }
    process_units(project);
    if (!ran_out_of_memory(project)) process_assemblies(project);
    diagnostics_arrange(&project->diagnostics);
    drop_echoes(&project->diagnostics);

    if (!ran_out_of_memory(project)) return project;
    project_free(project);
    return NULL;
}

void project_free(Project *project)
{
    if (!project) return;
    Memory memory = project->memory;
    for (size_t i = 0; i < project->assemblies.count; i++)
        assembly_free(project->assemblies.items[i]);
    for (size_t i = 0; i < project->units.count; i++) unit_free(project->units.items[i]);
    for (size_t i = 0; i < project->settings.count; i++)
        settings_free(project->settings.items[i], &memory);
    VEC_FREE(&memory, &project->assemblies);
    VEC_FREE(&memory, &project->units);
    VEC_FREE(&memory, &project->settings);
    VEC_FREE(&memory, &project->failures);
    diagnostics_free(&project->diagnostics);
    map_free(&project->settings_by_path);
    mounts_free(&project->mounts);
    files_free(&project->files);
    arena_free(&project->arena);
    memory_free(&memory, project);
}

size_t project_count(const Project *project, Severity severity)
{
    size_t count = 0;
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        count += project->diagnostics.found.items[i]->severity == severity;
    }
    return count;
}

bool project_is_read_whole(const Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        if (project->units.items[i]->is_broken) return false;
    }
    return project->failures.count == 0 && !project->has_broken_settings;
}

bool project_is_complete(const Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        const CfgFile *file = project->units.items[i]->file;
        if (file && file->is_incomplete) return false;
    }
    return true;
}

void project_write_bundle(const Project *project, Buffer *out)
{
    const Assembly *assembly = project->assemblies.items[0];
    bundle_write(out, &assembly->expressions, &assembly->ambient);
}
