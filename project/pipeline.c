#include "project/pipeline.h"

#include <assert.h>

#include "project/steps.h"
#include "project/terrain/terrain.h"

static void refuse(Unit *unit, Project *project)
{
    if (!unit_read_source(unit)) return;
    unit->failure =
        project->request.aas ? "it is neither a .bsp nor a .pk3" : file_kinds[unit->kind].refusal;
}

// A scenario among other inputs is checked as a project of its own. Its findings about files that
// this project has too are repeats, which are dropped later.
static void check_apart(Unit *unit, const Project *project)
{
    ProjectRequest request = project->request;
    request.paths = (StringList){&unit->path, 1};
    request.ignores_baseline = true;
    request.report_progress = NULL;
    request.most_threads = 1;
    Project *own = unit->scenario.project = project_open(&unit->memory, &request);
    unit->memory.exhausted |= !own;
    if (!own) return;
    if (own->failures.count > 0) unit->failure = own->failures.items[0];
    diagnostics_take_findings(&unit->diagnostics, &own->diagnostics);
}

static void read_any_scenario(Unit *unit, Project *project)
{
    if (unit == project->scenario_unit) {
        scenario_load_terrain(unit, project);
    } else if (project->request.stage == STAGE_CHECK) {
        check_apart(unit, project);
    } else {
        unit->failure = "a scenario must be the only operand";
    }
}

// Units are read on all cores. Then each type is finished once, in this order.
static const struct {
    void (*read)(Unit *unit, Project *project);
    void (*finish)(Project *project);
} steps[] = {
    [UNIT_REFUSED] = {.read = refuse},
    [UNIT_PBO] = {.read = pbo_read},
    [UNIT_CONFIG] = {.read = config_unit_read, .finish = configs_finish},
    [UNIT_STRINGS] = {.read = strings_read, .finish = references_finish},
    [UNIT_JSON] = {.read = json_unit_read, .finish = json_units_finish},
    [UNIT_PATROLS] = {.read = patrols_read, .finish = patrols_finish},
    [UNIT_MAP] = {.read = map_unit_read, .finish = maps_finish},
    [UNIT_SHADERS] = {.read = shader_unit_read},
    [UNIT_PK3] = {.read = pk3_unit_read},
    [UNIT_HEIGHTMAP] = {.read = heightmap_unit_read},
    [UNIT_BUNDLE] = {.read = bundle_read},
    [UNIT_SCENARIO] = {.read = read_any_scenario, .finish = scenario_finish},
};

static void read_unit(void *context, size_t index)
{
    Project *project = context;
    const ProjectRequest *request = &project->request;
    Unit *unit = project->units.items[index];
    assert(steps[unit->type].read);
    steps[unit->type].read(unit, project);
    if (!request->report_progress) return;
    os_lock(project->files.lock);
    request->report_progress(request->progress_context, ++project->finished_units,
                             project->units.count);
    os_unlock(project->files.lock);
}

// False if memory ran out.
static bool run_pipeline(Project *project)
{
    if (project->files.lock) discover(project);
    if (project_ran_out(project)) return false;
    os_run_parallel(project->units.count, project->request.most_threads, read_unit, project);
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->failure) project_fail(project, unit->path, unit->failure);
    }
    for (size_t type = 0; type < COUNT_OF(steps); type++) {
        if (!steps[type].finish) continue;
        if (project_ran_out(project)) return false;
        steps[type].finish(project);
    }
    gather_findings(project);
    return !project_ran_out(project);
}

Project *project_open(const Memory *memory, const ProjectRequest *request)
{
    Memory own = memory_fork(memory);
    Project *project = memory_zeroed(&own, 1, sizeof *project);
    if (!project) return NULL;
    *project = (Project){.memory = own,
                         .arena.memory = &project->memory,
                         .request = *request,
                         .other_strings = {.memory = &project->memory, .ignores_case = true},
                         .settings_by_path.memory = &project->memory,
                         .diagnostics.arena = &project->arena};
    project->files = files_new(&project->arena);
    project->files.dependencies = request->dependencies;
    project->mounts = mounts_new(&project->files);
    project->strings = string_index_new(&project->arena);
    project->quake = quake_tree_new(&project->files);
    if (run_pipeline(project)) return project;
    project_free(project);
    return NULL;
}

static void assembly_free(Assembly *assembly)
{
    if (assembly->owns_tree) class_tree_free(assembly->tree);
    addons_free(&assembly->addons);
    expressions_free(&assembly->expressions);
    diagnostics_free(&assembly->diagnostics);
    VEC_FREE(assembly->arena->memory, &assembly->units);
}

void project_free(Project *project)
{
    if (!project) return;
    Memory memory = project->memory;
    for (size_t i = 0; i < project->assemblies.count; i++)
        assembly_free(project->assemblies.items[i]);
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->type == UNIT_SCENARIO) project_free(unit->scenario.project);
        if (unit->type == UNIT_BUNDLE) muster_bundle_free(unit->bundle);
        if (unit->type == UNIT_CONFIG) class_tree_free(unit->config.tree);
        diagnostics_free(&unit->diagnostics);
        arena_free(&unit->arena);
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
    string_index_free(&project->strings);
    map_free(&project->other_strings);
    mounts_free(&project->mounts);
    quake_tree_free(&project->quake);
    files_free(&project->files);
    arena_free(&project->arena);
    memory_free(&memory, project);
}
