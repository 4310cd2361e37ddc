#include "project/discovery.h"

#include "base/path.h"
#include "project/dayz/patrols.h"
#include "project/files/walk.h"
#include "project/maps/map_search.h"
#include "project/scenarios/scenarios.h"
#include "validate/configs/checks.h"

typedef struct {
    Project *project;
    const Settings *settings; // for all that is found; NULL for the nearest muster.conf of each
    bool is_underlying;
    const Folder *top;
} Search;

// `path` is a muster.conf, or NULL for none.
static const Settings *settings_at(Project *project, const char *path)
{
    const Str key = str_from(path ? path : "");
    Settings *settings = map_get(&project->settings_by_path, key);
    if (settings) return settings;

    const File *file = path ? files_read(&project->files, path) : NULL;
    if (file && file->error) project_fail(project, path, file->error);
    const Source *source = file ? file->source : NULL;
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

// NULL if they are broken.
static const Settings *settings_in(const Search *s, const Folder *folder)
{
    if (s->settings) return s->settings;
    const char *chosen = s->project->request.settings_path;
    const Settings *settings =
        settings_at(s->project, chosen ? chosen : settings_find(&s->project->files, folder));
    return settings && !settings->is_broken ? settings : NULL;
}

static void add_unit(const Search *s, Unit model)
{
    model.is_underlying = s->is_underlying;
    model.path = arena_string(&s->project->arena, str_from(model.path));
    project_add_unit(s->project, &model);
}

static void search_folder(Search s, const Folder *folder);

static void add_archive(const Search *s, const char *path, const Settings *settings)
{
    const Archive *archive = archive_open(&s->project->files, path);
    if (!archive) return;
    add_unit(s, (Unit){path, ROLE_ARCHIVE, .settings = settings, .archive = archive});
    if (archive->folder)
        search_folder((Search){s->project, settings, .is_underlying = s->is_underlying},
                      archive->folder);
}

UnitRole role_of_config_text(Str name)
{
    if (str_is(name, "config.cpp")) return ROLE_ADDON;
    if (str_is(name, "description.ext") || str_is(name, "mission.sqm")) return ROLE_MISSION;
    return str_is(name, "model.cfg") || path_has_extension(name, ".rvmat") ? ROLE_ASSET
                                                                           : ROLE_NAMED;
}

// False for a name that is no entry point. Beside a config.cpp, a config.bin is only its build.
static bool role_of(const Folder *folder, Str name, UnitRole *role)
{
    *role = role_of_config_text(name);
    if (*role != ROLE_NAMED) return true;
    *role = ROLE_ADDON;
    if (str_is(name, "config.bin")) return !folder_entry(folder, STR("config.cpp"));
    *role = ROLE_SCENARIO;
    if (is_scenario_name(name)) return os_status(folder->path).kind == OS_FOLDER;
    *role = ROLE_PATROLS;
    if (str_ends_with_nocase(name, STR(".json"))) return true;
    *role = str_ends_with_nocase(name, STR(".pbo")) ? ROLE_ARCHIVE : ROLE_MAP;
    return (*role == ROLE_ARCHIVE || quake_kind_by_name(name) != QUAKE_NONE) &&
           os_status(folder->path).kind == OS_FOLDER;
}

static void add_entry_point(const Search *s, const Folder *folder, const char *name, UnitRole role)
{
    Project *project = s->project;
    const Settings *settings = settings_in(s, folder);
    const char *path = path_join(&project->arena, str_from(folder->path), str_from(name));
    if (!settings || !path ||
        (!s->is_underlying && settings_exclude(settings, &project->memory, path)))
        return;
    if (role == ROLE_ARCHIVE) {
        add_archive(s, path, settings);
    } else if (role == ROLE_MAP) {
        search_quake_entry(project, path, settings);
    } else if (role != ROLE_PATROLS || looks_like_patrol_settings(&project->memory, path)) {
        add_unit(s, (Unit){path, role, .settings = settings});
    }
}

static bool visit(void *context, const Folder *folder)
{
    const Search *s = context;
    Project *project = s->project;
    if (folder != s->top && str_is(path_name(str_from(folder->path)), "include")) return false;
    if (folder->error) project_fail(project, folder->path, folder->error);
    Mount mount;
    if (mount_of(&project->files, folder, &mount))
        VEC_PUSH(&project->memory, &project->mounts.loaded, mount);
    if (!s->is_underlying && is_server_folder(folder))
        VEC_PUSH(&project->memory, &project->server_folders, folder);

    for (size_t i = 0; i < folder->listing.count; i++) {
        const OsEntry *entry = &folder->listing.entries[i];
        project->mounts.has_assets |= is_asset_name(str_from(entry->name));
        UnitRole role = ROLE_NAMED;
        if (entry->kind == OS_FOLDER || !role_of(folder, str_from(entry->name), &role)) continue;
        if (project->request.seeks_only_patrols && role != ROLE_PATROLS) continue;
        if (role == ROLE_SCENARIO &&
            (project->scenario_unit || project->request.stage != STAGE_CHECK))
            continue;
        if (project->request.passes_over_maps && role == ROLE_MAP) continue;
        if (!s->is_underlying || role == ROLE_ADDON || role == ROLE_ARCHIVE)
            add_entry_point(s, folder, entry->name, role);
    }
    return true;
}

static void search_folder(Search s, const Folder *folder)
{
    s.top = folder;
    if (folder) walk_folders(&s.project->files, folder, visit, &s);
}

static Str without_final_slashes(const char *path)
{
    Str text = str_from(path);
    while (text.length > 1 && str_end(text)[-1] == '/') text.length--;
    return text;
}

static void add_operand(const Search *s, const char *path, bool is_handed_in)
{
    Files *files = &s->project->files;
    if (!is_handed_in && os_status(path).kind == OS_FOLDER) {
        const Folder *folder = files_folder(files, without_final_slashes(path));
        if (folder && settings_in(s, folder)) search_folder(*s, folder);
        return;
    }
    const char *pak = is_handed_in || s->is_underlying ? NULL : pak_around(files->arena, path);
    const Settings *settings =
        settings_in(s, files_folder(files, path_folder(str_from(pak ? pak : path))));
    if (!settings) return;
    if (pak) {
        search_pak_member(s->project, pak, path, settings);
    } else if (!s->is_underlying && is_scenario_name(str_from(path))) {
        add_unit(s, (Unit){path, ROLE_SCENARIO, .settings = settings});
    } else if (!is_handed_in && is_archive(path)) {
        add_archive(s, path, settings);
    } else if (s->is_underlying || !search_quake_operand(s->project, path, settings)) {
        add_unit(s, (Unit){path, ROLE_NAMED, .settings = settings});
    }
}

void discover_inputs(Project *project, const char *path)
{
    const Search search = {.project = project};
    const ProjectRequest *request = &project->request;
    if (request->input_name && strcmp(path, "-") == 0) {
        files_put(&project->files, request->input_name, request->input);
        add_operand(&search, request->input_name, true);
    } else if (str_is(path_name(str_from(path)), "muster.conf")) {
        settings_at(project,
                    arena_string(&project->arena, str_from(path))); // reading it is checking it
        project->has_named_settings = true;
    } else {
        add_operand(&search, path, false);
    }
}

void discover_underlay(Project *project, const char *path, const Settings *settings)
{
    const size_t earlier = project->units.count;
    add_operand(&(Search){project, settings, .is_underlying = true}, path, false);
    if (project->units.count == earlier)
        project_fail(project, path, "it has no addon to load underneath");
}
