// The part of the pipeline for a DayZ server's patrol settings.
#include "project/dayz/patrols.h"

#include "base/path.h"
#include "compile/dayz/locations.h"
#include "compile/dayz/patrol_set.h"
#include "project/steps.h"

JsonDocument unit_parse_json(Unit *unit, const Source *source)
{
    diagnostics_track_source(&unit->diagnostics, source);
    json_check_encoding(source, &unit->diagnostics);
    return json_parse(&unit->arena, source, &unit->diagnostics);
}

static const Folder *folder_of(Project *project, const Unit *unit)
{
    return files_folder(&project->files, path_folder(str_from(unit->path)));
}

void patrols_adopt(Unit *unit, JsonDocument document)
{
    unit->kind = KIND_PATROLS;
    unit->type = UNIT_PATROLS;
    PatrolUnit *patrols = &unit->patrols;
    *patrols =
        (PatrolUnit){.file = document.root ? patrol_file_read(&unit->arena, document) : NULL};
    if (patrols->file) patrols->set = patrol_set_compile(&unit->arena, patrols->file);
    unit->is_broken = !patrols->set || !patrol_file_is_usable(patrols->file);
}

void patrols_read(Unit *unit, Project *project)
{
    (void)project;
    if (unit_read_source(unit)) patrols_adopt(unit, unit_parse_json(unit, unit->source));
}

void patrols_inherit(Unit *unit, const Unit *ai_settings)
{
    PatrolUnit *patrols = &unit->patrols;
    PatrolFile *file =
        patrols->set ? arena_copy(&unit->arena, patrols->file, 1, sizeof *file) : NULL;
    if (!file) return;
    file->ai_settings = ai_settings->json.root;
    PatrolSet *set = patrol_set_compile(&unit->arena, file);
    if (!set) return;
    *patrols = (PatrolUnit){.file = file, .set = set, .ai_settings = ai_settings->source};
    diagnostics_track_source(&unit->diagnostics, ai_settings->source);
}

// If that file is a unit too, its findings here are repeats, which are dropped later.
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
    const JsonDocument document = unit_parse_json(unit, file->source);
    if (report_misfiled_patrols(document, &unit->diagnostics)) return;
    schema_check(file_kinds[KIND_LOCATIONS].schema, document, NULL, &unit->diagnostics);
    if (!document.is_malformed)
        patrol_locations_add(&unit->arena, unit->patrols.set, document.root);
}

// Whether it has the game's name, but stands among the profile's settings.
static bool is_in_profile(const Unit *unit)
{
    const Str folder = path_folder(str_from(unit->path));
    return kind_by_name(str_from(unit->path)) == KIND_PATROLS &&
           str_is(path_name(folder), "Settings") &&
           str_is(path_name(path_folder(folder)), "ExpansionMod");
}

static void check_place(Unit *unit)
{
    if (!is_in_profile(unit)) return;
    Diagnostic *diag = diag_report(
        &unit->diagnostics, RULE_PATROL_WRONG_FILE, place_of(unit->patrols.file->document.root),
        "the mod reads patrols from the mission's expansion/settings, not from the profile");
    diag_label(diag, "unless this is a backup, move it there");
    if (diag) diag->is_doubtful = true;
}

// In a mission's settings, a backup without the real file was probably meant to be that.
static void check_name(Unit *unit, const Folder *folder)
{
    const char *real_name = file_kinds[KIND_PATROLS].names;
    if (unit->is_named || folder_entry(folder, str_from(real_name)) ||
        kind_by_name(str_from(unit->path)) != KIND_SERVER_JSON ||
        !str_is(path_name(str_from(folder->path)), "settings"))
        return;
    Diagnostic *diag = diag_report(
        &unit->diagnostics, RULE_PATROL_WRONG_FILE, place_of(unit->patrols.file->document.root),
        "the mod reads patrols only from %s, and this folder has none", real_name);
    diag_label(diag, "unless this is a backup, rename it");
    if (diag) diag->is_doubtful = true;
}

static void check(Project *project, Unit *unit, const Folder *folder)
{
    Server server = server_describe(unit, folder, &project->server_folders);
    const PatrolCheck check = {.file = unit->patrols.file,
                               .set = unit->patrols.set,
                               .server = &server,
                               .diagnostics = &unit->diagnostics,
                               .quest_categories = unit->patrols.quest_categories};
    check_patrol_settings(&check);
    check_name(unit, folder);
    check_place(unit);
    unit->patrols.slots = server.slots;
    project->unchecked_loadouts |= server.loadouts.names.count == 0 && names_a_loadout(check.file);
    server_free(&server);
}

static bool is_real_file(const Unit *unit)
{
    return kind_by_name(str_from(unit->path)) == KIND_PATROLS && !is_in_profile(unit);
}

// Admins keep backups beside the real file, so the game's name for it decides among several.
static void set_backups_aside(Project *project)
{
    bool has_real_file = false;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        has_real_file |= unit->type == UNIT_PATROLS && is_real_file(unit);
    }
    for (size_t i = 0; has_real_file && i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->type == UNIT_PATROLS && !unit->is_named) unit->is_spare = !is_real_file(unit);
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

void patrols_set_aside(Project *project)
{
    set_backups_aside(project);
    set_dormant_missions_aside(project);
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
