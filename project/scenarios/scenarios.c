// The part of the pipeline for scenarios.
//
// A scenario that is the only operand stands for all that it loads. Any other is checked as a
// project of its own, since what it loads belongs together and to nothing else.
#include "project/steps.h"

#include "base/path.h"
#include "compile/scenarios/scenario_bind.h"
#include "project/bundles.h"
#include "project/terrain/terrain.h"

// Of the file as a whole: what it loads, or else its start.
static Str general_place(const Unit *unit)
{
    const ScenarioFile *file = unit->scenario.file;
    return file->load_count > 0 ? file->loads->place : (Str){unit->source->text.start, 0};
}

void scenario_parse(Unit *unit)
{
    if (!unit_read_source(unit)) return;
    diagnostics_track_source(&unit->diagnostics, unit->source);
    unit->diagnostics.stand_in = (Str){unit->source->text.start, 0};
    const Setting *root =
        settings_tree_parse(&unit->arena, unit->source, RULE_SCENARIO_SYNTAX, &unit->diagnostics);
    unit->scenario.file = root ? ARENA_NEW(&unit->arena, ScenarioFile) : NULL;
    if (unit->scenario.file)
        scenario_read(&unit->arena, root, &unit->diagnostics, unit->scenario.file);
    unit->is_broken = !unit->scenario.file || unit->scenario.file->is_broken;
}

// As Windows would find it; failing that as it is written, which may lead into an archive.
const char *scenario_path_of(Project *project, const Unit *unit, Str written)
{
    const Str folder = path_is_absolute(written) ? STR("") : path_folder(str_from(unit->path));
    const char *plain = path_plain(&project->arena, folder, written);
    if (!plain || folder.length == 0 || os_status(plain).kind != OS_MISSING) return plain;
    const char *found =
        files_resolve(&project->files, files_folder(&project->files, folder), written).path;
    return found ? path_plain(&project->arena, STR(""), str_from(found)) : plain;
}

void scenario_load_terrain(Unit *unit, Project *project)
{
    if (!unit->scenario.file || !unit->scenario.file->terrain) return;
    TerrainSpec spec;
    unit->is_broken |= !terrain_spec_read(unit->scenario.file->terrain, unit->source,
                                          RULE_SCENARIO_BAD_VALUE, &unit->diagnostics, &spec) ||
                       !project_load_terrain(project, &spec, &unit->diagnostics);
}

// What is wrong with the things that it loads, fit to follow "the scenario loads"; or NULL.
static const char *fault_of_loads(const Project *project, const Unit *unit)
{
    switch (project_blocker(project, FOR_SCENARIO)) {
    case BLOCKER_SEVERAL_MAPS:
    case BLOCKER_SEVERAL_TERRAINS:
    case BLOCKER_MAP_AND_TERRAIN: return "more than one map or terrain";
    case BLOCKER_SEVERAL_PATROL_FILES: return "more than one file of patrol settings";
    case BLOCKER_NO_AREAS: return "a map that has no areas";
    case BLOCKER_BUNDLE:
        return project->units.count > 2 || unit->scenario.file->terrain
                   ? "a bundle and something else"
                   : NULL;
    default: return NULL;
    }
}

// NULL after reporting why there is not one.
static const muster_bundle *bundle_to_play(Project *project, Unit *unit)
{
    const char *fault = fault_of_loads(project, unit);
    if (fault) {
        diag_report(&unit->diagnostics, RULE_SCENARIO_BAD_VALUE, general_place(unit),
                    "the scenario loads %s", fault);
        return NULL;
    }
    const Unit *loaded = project_bundle_unit(project);
    if (loaded) return loaded->bundle;
    project->compiled = project_compile(&project->memory, project, &fault);
    if (!project->compiled) project_fail(project, unit->path, fault);
    return project->compiled;
}

static bool has_unusable_world(const Project *project)
{
    for (size_t i = 0; project->main && i < project->main->ambient.world_count; i++) {
        const AmbientWorld *world = &project->main->ambient.worlds[i];
        const Str wanted = project->scenario_unit->scenario.file->script.world.text;
        if (!world->is_usable && (wanted.length == 0 || str_equal_nocase(wanted, world->name)))
            return true;
    }
    return false;
}

void scenario_finish(Project *project)
{
    Unit *unit = project->scenario_unit;
    if (!unit || !unit->scenario.file || project->request.stage < STAGE_CHECK ||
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
    Scenario *script = &unit->scenario.file->script;
    unit->is_broken = !bundle || !scenario_bind(&unit->arena, script, bundle, general_place(unit),
                                                &unit->diagnostics);
    if (unit->is_broken) return;
    project->scenario = script;
    project->scenario_bundle = bundle;
}
