#include "project/dayz/patrols.h"

#include "base/path.h"
#include "compile/dayz/locations.h"
#include "compile/dayz/patrol_set.h"

// A tree may hold JSON of any size. Patrol settings this large are only known by their name.
enum { LARGEST_SNIFFED = 64 << 20 };

bool looks_like_patrol_settings(Memory *memory, const char *path)
{
    if (is_patrol_settings_name(str_from(path))) return true;
    const OsStatus status = os_status(path);
    if (status.kind != OS_FILE || status.size > LARGEST_SNIFFED) return false;
    Arena scratch = {.memory = memory};
    Str bytes;
    const Source *source =
        os_read_file(&scratch, path, &bytes) ? NULL : source_new(&scratch, path, bytes);
    const bool is_likely = source && may_be_patrol_settings(source->text);
    arena_free(&scratch);
    return is_likely;
}

bool read_patrol_settings(Unit *unit)
{
    const Source *source = unit->source;
    const bool is_named_so = is_patrol_settings_name(str_from(unit->path));
    if (!is_named_so && !may_be_patrol_settings(source->text)) return false;

    Diagnostics found = {&unit->arena, .unwanted = unit->diagnostics.unwanted};
    diagnostics_track_source(&found, source);
    const JsonDocument document = json_parse(&unit->arena, source, &found);
    unit->is_patrol_settings = is_named_so || has_patrol_keys(document.root);
    if (unit->is_patrol_settings) {
        diagnostics_share_texts(&unit->diagnostics, &found);
        diagnostics_take_findings(&unit->diagnostics, &found);
        json_check_encoding(source, &unit->diagnostics);
        if (document.root) unit->patrol_file = patrol_file_read(&unit->arena, document);
        if (unit->patrol_file) unit->patrols = patrol_set_compile(&unit->arena, unit->patrol_file);
    }
    diagnostics_free(&found);
    return unit->is_patrol_settings;
}

static void add_locations(Project *project, Unit *unit, const Folder *folder)
{
    const OsEntry *entry = folder_entry(folder, STR(LOCATIONS_FILE_NAME));
    const char *path =
        entry ? path_join(&project->arena, str_from(folder->path), str_from(entry->name)) : NULL;
    const File *file = path ? files_read(&project->files, path) : NULL;
    if (!file) return;
    if (!file->source) {
        project_fail(project, path, file->error);
        return;
    }
    diagnostics_track_source(&unit->diagnostics, file->source);
    json_check_encoding(file->source, &unit->diagnostics);
    const JsonDocument document = json_parse(&unit->arena, file->source, &unit->diagnostics);
    schema_check(&location_schema, document, NULL, &unit->diagnostics);
    if (!document.is_misshapen) patrol_locations_add(&unit->arena, unit->patrols, document.root);
}

static void check(Project *project, Unit *unit, const Folder *folder)
{
    Server server = server_describe(unit, folder, &project->server_folders);
    const PatrolCheck check = {.file = unit->patrol_file,
                               .set = unit->patrols,
                               .server = &server,
                               .diagnostics = &unit->diagnostics};
    check_patrol_settings(&check);
    unit->slots = server.slots;
    project->unchecked_loadouts |= server.loadouts.names.count == 0 && names_a_loadout(check.file);
    server_free(&server);
}

// Admins keep backups beside the real file, so the game's name for it decides among several.
static void set_backups_aside(Project *project)
{
    size_t named_so = 0;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        named_so += unit->is_patrol_settings && is_patrol_settings_name(str_from(unit->path));
    }
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (!unit->is_patrol_settings) continue;
        unit->is_spare = named_so > 0 && unit->role != ROLE_NAMED &&
                         !is_patrol_settings_name(str_from(unit->path));
    }
}

static bool is_candidate(const Unit *unit)
{
    return unit->is_patrol_settings && !unit->is_spare;
}

static Mission mission_of(Project *project, const Unit *unit)
{
    const Folder *folder = is_candidate(unit)
                               ? files_folder(&project->files, path_folder(str_from(unit->path)))
                               : NULL;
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
        unit->is_spare |= mission.state == MISSION_DORMANT && unit->role != ROLE_NAMED &&
                          map_get(&has_live, mission.parent);
    }
    map_free(&has_live);
}

static void pick(Project *project)
{
    set_backups_aside(project);
    set_dormant_missions_aside(project);
    const Unit *picked = NULL;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (!is_candidate(unit)) continue;
        project->patrol_file_count++;
        picked = unit;
    }
    if (!picked || project->patrol_file_count > 1 || picked->is_broken) return;
    project->patrols = picked->patrols;
    project->patrol_source = picked->source;
    project->slots = picked->slots;
    project->mission = mission_of(project, picked);
}

void process_patrol_settings(Project *project)
{
    for (size_t i = 0; i < project->units.count && project->request.stage >= STAGE_CHECK; i++) {
        Unit *unit = project->units.items[i];
        const Folder *folder =
            unit->patrols ? files_folder(&project->files, path_folder(str_from(unit->path))) : NULL;
        if (!folder) continue;
        check(project, unit, folder);
        add_locations(project, unit, folder);
    }
    pick(project);
}
