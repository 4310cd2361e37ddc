#include "project/project.h"

#include "compile/bundle/bundle_writer.h"
#include "project/configs/grouping.h"
#include "project/dayz/patrols.h"
#include "project/discovery.h"
#include "project/findings/findings.h"
#include "project/maps/map_pairing.h"
#include "project/maps/map_unit.h"
#include "project/scenarios/scenarios.h"
#include "project/settings/assumptions.h"
#include "project/terrain/terrain.h"
#include "runtime/tables.h"

void project_fail(Project *project, const char *path, const char *reason)
{
    const char *message = arena_format(&project->arena, "cannot read '%s': %s", path, reason);
    if (message) VEC_PUSH(&project->memory, &project->failures, message);
}

void project_add_unit(Project *project, const Unit *model)
{
    Unit *unit = model->path ? unit_new(&project->mounts, model) : NULL;
    if (unit) VEC_PUSH(&project->memory, &project->units, unit);
}

static void discover(Project *project)
{
    const ProjectRequest *request = &project->request;
    for (size_t i = 0; i < request->buffer_count; i++)
        files_put(&project->files, request->buffers[i].path, request->buffers[i].bytes);
    for (size_t i = 0; i < request->paths.count; i++)
        discover_inputs(project, request->paths.items[i]);
    const char *operand = request->input_name ? request->input_name : request->paths.items[0];
    if (request->paths.count == 1 && project->units.count == 1 &&
        is_scenario_name(str_from(operand)))
        scenario_take_over(project);
    pair_map_files(project);
    if (project->units.count == 0 || request->stage < STAGE_MERGE || request->ignores_bases) return;

    const Settings *settings = project->units.items[0]->settings;
    for (size_t i = 0; i < settings->bases.count; i++)
        discover_underlay(project, settings->bases.items[i], settings);
    for (size_t i = 0; i < request->bases.count; i++)
        discover_underlay(project, request->bases.items[i], settings);
}

static void process_unit(void *context, size_t index)
{
    Project *project = context;
    const ProjectRequest *request = &project->request;
    Unit *unit = project->units.items[index];
    if (unit->role == ROLE_SCENARIO) {
        scenario_unit_process(unit, project);
    } else if (unit->role >= ROLE_MAP) {
        quake_unit_process(unit, project);
    } else {
        unit_process(unit, request->stage);
        if (unit->is_heightmap) terrain_unit_process(unit, project);
    }
    if (!request->report_progress) return;
    os_lock(project->files.lock);
    request->report_progress(request->progress_context, ++project->finished_units,
                             project->units.count);
    os_unlock(project->files.lock);
}

bool project_ran_out(const Project *project)
{
    bool is_exhausted = project->memory.exhausted;
    for (size_t i = 0; i < project->units.count; i++)
        is_exhausted |= project->units.items[i]->memory.exhausted;
    return is_exhausted;
}

// False if memory ran out.
static bool run_pipeline(Project *project)
{
    discover(project);
    if (project_ran_out(project)) return false;
    os_run_parallel(project->units.count, project->request.most_threads, process_unit, project);
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->failure) project_fail(project, unit->path, unit->failure);
        if (unit->map) project->map = unit->map;
    }
    if (project_ran_out(project)) return false;

    process_patrol_settings(project);
    group_units(project);
    bool has_run_out = project_ran_out(project);
    for (size_t i = 0; i < project->assemblies.count && !has_run_out; i++) {
        Assembly *assembly = project->assemblies.items[i];
        assembly_process(assembly, &project->mounts, project->request.stage);
        has_run_out = project->memory.exhausted;
        for (size_t j = 0; j < assembly->units.count; j++)
            has_run_out |= assembly->units.items[j]->memory.exhausted;
    }
    if (!project_ran_out(project)) scenario_finish(project);
    gather_findings(project);
    return !project_ran_out(project);
}

Project *project_open(const Memory *memory, const ProjectRequest *request)
{
    Memory own = memory_fork(memory);
    Project *project = memory_zeroed(&own, 1, sizeof *project);
    if (!project) return NULL;
    *project = (Project){own,
                         {.memory = &project->memory},
                         *request,
                         .mounts = {&project->files, .below.memory = &project->memory},
                         .settings_by_path.memory = &project->memory,
                         .diagnostics.arena = &project->arena};
    project->files = files_new(&project->arena);
    project->quake = quake_tree_new(&project->files);
    if (run_pipeline(project)) return project;
    project_free(project);
    return NULL;
}

void project_free(Project *project)
{
    if (!project) return;
    Memory memory = project->memory;
    for (size_t i = 0; i < project->assemblies.count; i++)
        assembly_free(project->assemblies.items[i]);
    for (size_t i = 0; i < project->units.count; i++) {
        project_free(project->units.items[i]->own_project);
        unit_free(project->units.items[i]);
    }
    muster_bundle_free(project->compiled);
    for (size_t i = 0; i < project->settings.count; i++)
        settings_free(project->settings.items[i], &memory);
    VEC_FREE(&memory, &project->assemblies);
    VEC_FREE(&memory, &project->units);
    VEC_FREE(&memory, &project->settings);
    VEC_FREE(&memory, &project->failures);
    VEC_FREE(&memory, &project->server_folders);
    diagnostics_free(&project->diagnostics);
    map_free(&project->settings_by_path);
    mounts_free(&project->mounts);
    quake_tree_free(&project->quake);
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

bool project_has_blocking_errors(const Project *project)
{
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        const Diagnostic *finding = project->diagnostics.found.items[i];
        const bool is_about_play =
            finding->rule != RULE_MAP_SYNTAX && rule_matches(rule_info(finding->rule), STR("map"));
        if (finding->severity == SEVERITY_ERROR && !is_about_play) return true;
    }
    return false;
}

const Unit *project_bundle_unit(const Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        if (project->units.items[i]->bundle) return project->units.items[i];
    }
    return NULL;
}

bool unit_is_checked(const Unit *unit)
{
    return !unit->is_underlying && !unit->is_ignored && !unit->failure;
}

bool project_is_read_whole(const Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        const bool is_aside =
            unit->is_spare || unit->role == ROLE_ASSET ||
            (unit->role == ROLE_MISSION && project->main && project->main->is_mod);
        if (unit->is_broken && !unit->is_ignored && !is_aside) return false;
    }
    return project->failures.count == 0 && !project->has_broken_settings;
}

bool project_is_complete(const Project *project)
{
    return !project->main || !project->main->tree || !project->main->tree->has_gaps;
}

muster_spawner_options project_spawner_options(const Project *project, const muster_bundle *bundle)
{
    muster_spawner_options options = muster_spawner_options_default();
    if (project->main) options = project->main->settings->spawner;
    if (bundle) options = bundle->spawner;
    if (project->units.count > 0) {
        const Settings *first = project->units.items[0]->settings;
        assumptions_copy(&options, &first->spawner, first->stated_assumptions);
    }
    return options;
}

void project_write_bundle(const Project *project, Buffer *out)
{
    const Assembly *main = project->main;
    const muster_spawner_options spawner = project_spawner_options(project, NULL);
    bundle_write(out, &(BundleContents){.expressions = main ? &main->expressions : NULL,
                                        .ambient = main ? &main->ambient : NULL,
                                        .patrols = project->patrols,
                                        .map = project->map,
                                        .terrain = project->terrain,
                                        .classes = main ? main->tree : NULL,
                                        .formations = main ? &main->formations : NULL,
                                        .spawner = &spawner});
}
