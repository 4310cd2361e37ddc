// The part of the pipeline for a DayZ server's JSON.
#include "project/steps.h"

#include "base/path.h"
#include "compile/dayz/locations.h"
#include "compile/dayz/patrol_set.h"
#include "project/dayz/world.h"

static JsonDocument parse(Unit *unit, const Source *source)
{
    diagnostics_track_source(&unit->diagnostics, source);
    json_check_encoding(source, &unit->diagnostics);
    return json_parse(&unit->arena, source, &unit->diagnostics);
}

void json_unit_read(Unit *unit, Project *project)
{
    (void)project;
    if (!unit_read_source(unit)) return;
    unit->json = parse(unit, unit->source);
    unit->is_broken = unit_has_errors(unit);
}

static const Folder *folder_of(Project *project, const Unit *unit)
{
    return files_folder(&project->files, path_folder(str_from(unit->path)));
}

void json_units_finish(Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        const JsonSchema *schema = unit->type == UNIT_JSON ? file_kinds[unit->kind].schema : NULL;
        const Folder *folder = schema && unit->json.root ? folder_of(project, unit) : NULL;
        if (!folder) continue;
        Server server = server_describe(unit, folder, &project->server_folders);
        schema_check(schema, unit->json, &server, &unit->diagnostics);
        server_free(&server);
    }
}

void patrols_read(Unit *unit, Project *project)
{
    (void)project;
    if (!unit_read_source(unit)) return;
    PatrolUnit *patrols = &unit->patrols;
    const JsonDocument document = parse(unit, unit->source);
    if (document.root) patrols->file = patrol_file_read(&unit->arena, document);
    if (patrols->file) patrols->set = patrol_set_compile(&unit->arena, patrols->file);
    unit->is_broken = !patrols->set || !patrol_file_is_usable(patrols->file);
}

static void add_locations(Project *project, Unit *unit, const Folder *folder)
{
    const OsEntry *entry = folder_entry(folder, str_from(file_kinds[KIND_LOCATIONS].names));
    const char *path =
        entry ? path_join(&project->arena, str_from(folder->path), str_from(entry->name)) : NULL;
    const File *file = path ? files_read(&project->files, path) : NULL;
    if (!file) return;
    if (!file->source) {
        project_fail(project, path, file->error);
        return;
    }
    const JsonDocument document = parse(unit, file->source);
    schema_check(file_kinds[KIND_LOCATIONS].schema, document, NULL, &unit->diagnostics);
    if (!document.is_malformed)
        patrol_locations_add(&unit->arena, unit->patrols.set, document.root);
}

static void check(Project *project, Unit *unit, const Folder *folder)
{
    Server server = server_describe(unit, folder, &project->server_folders);
    const PatrolCheck check = {.file = unit->patrols.file,
                               .set = unit->patrols.set,
                               .server = &server,
                               .diagnostics = &unit->diagnostics};
    check_patrol_settings(&check);
    unit->patrols.slots = server.slots;
    project->unchecked_loadouts |= server.loadouts.names.count == 0 && names_a_loadout(check.file);
    server_free(&server);
}

// Admins keep backups beside the real file, so the game's name for it decides among several.
static void set_backups_aside(Project *project)
{
    bool has_real_file = false;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        has_real_file |=
            unit->type == UNIT_PATROLS && kind_by_name(str_from(unit->path)) == KIND_PATROLS;
    }
    for (size_t i = 0; has_real_file && i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->type == UNIT_PATROLS && !unit->is_named)
            unit->is_spare = kind_by_name(str_from(unit->path)) != KIND_PATROLS;
    }
}

static bool is_candidate(const Unit *unit)
{
    return unit->type == UNIT_PATROLS && !unit->is_spare;
}

static Mission mission_of(Project *project, const Unit *unit)
{
    const Folder *folder = is_candidate(unit) ? folder_of(project, unit) : NULL;
    return folder ? server_mission(unit, folder, &project->server_folders)
                  : (Mission){.state = MISSION_UNKNOWN};
}

// A server runs one of its missions. The settings of the others are spare if that one's are here.
static void set_dormant_missions_aside(Project *project)
{
    Map has_live = {.memory = &project->memory};
    for (size_t i = 0; i < project->units.count; i++) {
        const Mission mission = mission_of(project, project->units.items[i]);
        if (mission.state == MISSION_LIVE) map_put(&has_live, mission.parent, project);
    }
    for (size_t i = 0; has_live.count > 0 && i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        const Mission mission = mission_of(project, unit);
        unit->is_spare |= mission.state == MISSION_DORMANT && !unit->is_named &&
                          map_get(&has_live, mission.parent);
    }
    map_free(&has_live);
}

void patrols_finish(Project *project)
{
    for (size_t i = 0; i < project->units.count && project->request.stage >= STAGE_CHECK; i++) {
        Unit *unit = project->units.items[i];
        const Folder *folder =
            unit->type == UNIT_PATROLS && unit->patrols.set ? folder_of(project, unit) : NULL;
        if (!folder) continue;
        check(project, unit, folder);
        add_locations(project, unit, folder);
    }

    set_backups_aside(project);
    set_dormant_missions_aside(project);
    worlds_finish(project);
    const Unit *picked = NULL;
    for (size_t i = 0; i < project->units.count; i++) {
        if (!is_candidate(project->units.items[i])) continue;
        project->patrol_file_count++;
        picked = project->units.items[i];
    }
    if (!picked || project->patrol_file_count > 1 || picked->is_broken) return;
    project->patrols = picked->patrols.set;
    project->patrol_source = picked->source;
    project->slots = picked->patrols.slots;
    project->mission = mission_of(project, picked);
}
