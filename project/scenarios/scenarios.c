#include "project/scenarios/scenarios.h"

#include "base/path.h"
#include "compile/scenarios/scenario_bind.h"
#include "project/discovery.h"
#include "project/maps/map_search.h"
#include "project/terrain/terrain.h"

bool is_scenario_name(Str path)
{
    return str_ends_with_nocase(path, STR(".scenario"));
}

// Of the file as a whole: what it loads, or else its start.
static Str general_place(const Unit *unit)
{
    const ScenarioFile *file = unit->scenario;
    return file->load_count > 0 ? file->loads->place : (Str){unit->source->text.start, 0};
}

static void read_scenario(Project *project, Unit *unit)
{
    const File *file = files_read(&project->files, unit->path);
    if (!file) return;
    unit->source = file->source;
    unit->failure = file->error;
    if (!unit->source) return;
    diagnostics_track_source(&unit->diagnostics, unit->source);
    unit->diagnostics.stand_in = (Str){unit->source->text.start, 0};
    const Setting *root =
        settings_tree_parse(&unit->arena, unit->source, RULE_SCENARIO_SYNTAX, &unit->diagnostics);
    unit->scenario = root ? ARENA_NEW(&unit->arena, ScenarioFile) : NULL;
    if (unit->scenario) scenario_read(&unit->arena, root, &unit->diagnostics, unit->scenario);
    unit->is_broken = !unit->scenario || unit->scenario->is_broken;
}

// As Windows would find it; failing that as it is written, which may lead into an archive.
static const char *path_of(Project *project, const Unit *unit, Str written)
{
    const Str folder = path_is_absolute(written) ? STR("") : path_folder(str_from(unit->path));
    const char *plain = path_plain(&project->arena, folder, written);
    if (!plain || folder.length == 0 || os_status(plain).kind != OS_MISSING) return plain;
    const char *found =
        files_resolve(&project->files, files_folder(&project->files, folder), written).path;
    return found ? path_plain(&project->arena, STR(""), str_from(found)) : plain;
}

static void load(Project *project, Unit *unit, ScenarioName written)
{
    const char *path = path_of(project, unit, written.text);
    if (!path) return;
    const size_t units = project->units.count + project->quake.found.count;
    const size_t failures = project->failures.count;
    const bool is_in_archive = pak_around(&project->arena, path) != NULL;
    const char *fault = is_scenario_name(written.text) ? "is another scenario" : NULL;
    if (!is_in_archive && os_status(path).kind == OS_MISSING) fault = "is not there";
    if (!fault) discover_inputs(project, path);
    if (!fault && units == project->units.count + project->quake.found.count &&
        failures == project->failures.count && !project->has_broken_settings)
        fault = "has nothing to load in it";
    if (!fault) return;
    diag_report(&unit->diagnostics, RULE_SCENARIO_MISSING_FILE, written.place, "'%s' %s", path,
                fault);
    unit->is_broken = true;
}

void scenario_take_over(Project *project)
{
    Unit *unit = project->units.items[0];
    if (unit->role != ROLE_SCENARIO) return;
    project->scenario_unit = unit;
    project->request.passes_over_maps = false;
    read_scenario(project, unit);
    for (size_t i = 0; unit->scenario && i < unit->scenario->load_count; i++) {
        if (unit->scenario->loads[i].text.length > 0) load(project, unit, unit->scenario->loads[i]);
    }
    if (project->request.stage >= STAGE_CHECK) project->request.stage = STAGE_COMPILE;
}

static void load_terrain(Unit *unit, Project *project)
{
    TerrainSpec spec;
    unit->is_broken |= !terrain_spec_read(unit->scenario->terrain, unit->source,
                                          RULE_SCENARIO_BAD_VALUE, &unit->diagnostics, &spec) ||
                       !project_load_terrain(project, &spec, &unit->diagnostics);
}

// Its findings about files that this project has too are repeats, which are dropped later.
static void check_apart(Unit *unit, const Project *project)
{
    ProjectRequest request = project->request;
    request.paths = (StringList){&unit->path, 1};
    request.ignores_baseline = true;
    request.report_progress = NULL;
    request.most_threads = 1;
    unit->own_project = project_open(&unit->memory, &request);
    unit->memory.exhausted |= !unit->own_project;
    if (!unit->own_project) return;
    if (unit->own_project->failures.count > 0) unit->failure = unit->own_project->failures.items[0];
    diagnostics_take_findings(&unit->diagnostics, &unit->own_project->diagnostics);
}

void scenario_unit_process(Unit *unit, Project *project)
{
    if (unit == project->scenario_unit) {
        if (unit->scenario && unit->scenario->terrain) load_terrain(unit, project);
    } else if (project->request.stage == STAGE_CHECK) {
        check_apart(unit, project);
    } else {
        unit->failure = "a scenario must be the only operand";
    }
}

// NULL after reporting why there is not one.
static const muster_bundle *bundle_to_play(Project *project, Unit *unit)
{
    const Unit *loaded = project_bundle_unit(project);
    const char *fault = NULL;
    if (project->map_count + project->terrain_count > 1) fault = "more than one map or terrain";
    if (project->patrol_file_count > 1) fault = "more than one file of patrol settings";
    if (loaded && (project->units.count > 2 || unit->scenario->terrain))
        fault = "a bundle and something else";
    if (project->map && !project->map->areas) fault = "a map that has no areas";
    if (fault) {
        diag_report(&unit->diagnostics, RULE_SCENARIO_BAD_VALUE, general_place(unit),
                    "the scenario loads %s", fault);
        return NULL;
    }
    if (loaded) return loaded->bundle;

    Buffer bytes = {.memory = &project->memory};
    project_write_bundle(project, &bytes);
    const muster_allocator allocator = {project->memory.reallocate, project->memory.user};
    const char *reason = NULL;
    const muster_status status =
        muster_bundle_load(bytes.items, bytes.count, &allocator, &project->compiled, &reason);
    buffer_free(&bytes);
    project->memory.exhausted |= status == MUSTER_OUT_OF_MEMORY;
    if (status != MUSTER_OK) project_fail(project, unit->path, reason);
    return project->compiled;
}

static bool has_unusable_world(const Project *project)
{
    for (size_t i = 0; project->main && i < project->main->ambient.world_count; i++) {
        const AmbientWorld *world = &project->main->ambient.worlds[i];
        const Str wanted = project->scenario_unit->scenario->script.world.text;
        if (!world->is_usable && (wanted.length == 0 || str_equal_nocase(wanted, world->name)))
            return true;
    }
    return false;
}

void scenario_finish(Project *project)
{
    Unit *unit = project->scenario_unit;
    if (!unit || !unit->scenario || project->request.stage < STAGE_CHECK ||
        !project_is_read_whole(project))
        return;
    if (has_unusable_world(project) || !project_is_complete(project)) {
        diag_report(
            &unit->diagnostics, RULE_SCENARIO_BAD_VALUE, general_place(unit),
            "the wildlife cannot be run: its config has errors, or lacks an include or its base");
        unit->is_broken = true;
        return;
    }
    const muster_bundle *bundle = bundle_to_play(project, unit);
    Scenario *script = &unit->scenario->script;
    unit->is_broken = !bundle || !scenario_bind(&unit->arena, script, bundle, general_place(unit),
                                                &unit->diagnostics);
    if (unit->is_broken) return;
    project->scenario = script;
    project->scenario_bundle = bundle;
}
