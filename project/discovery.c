// Finds the inputs, and the settings of each.
#include "project/steps.h"

#include "base/path.h"
#include "project/dayz/privacy.h"
#include "project/files/folders.h"
#include "project/maps/map_search.h"

typedef struct {
    Project *project;
    const Settings *settings; // for all that is found; NULL for the nearest muster.conf of each
    bool is_base;
    const Folder *top;
} Search;

static void depend_on(Project *project, const PathList *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        dependencies_add_file(project->files.dependencies, paths->items[i]);
}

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
    // Settings are broken while one of these is missing.
    depend_on(project, &settings->include_roots);
    depend_on(project, &settings->bases);
    depend_on(project, &settings->shaders);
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

static bool is_quake(UnitType type)
{
    return type == UNIT_MAP || type == UNIT_SHADERS || type == UNIT_PK3;
}

// A base is a config, whatever it looks like. So is JSON, until it is checked, since `convert`
// writes configs in that form; and a script can still be preprocessed.
static UnitType type_to_read(const Search *s, FileKind kind)
{
    const UnitType type = file_kinds[kind].type;
    const ProjectStage stage = s->project->request.stage;
    if (s->project->request.aas) return type == UNIT_MAP || type == UNIT_PK3 ? type : UNIT_REFUSED;
    if (type == UNIT_REFUSED)
        return kind == KIND_SCRIPT && stage == STAGE_READ ? UNIT_CONFIG : type;
    if (s->is_base) return type == UNIT_PBO || type == UNIT_BUNDLE ? type : UNIT_CONFIG;
    if (type == UNIT_STRINGS && stage < STAGE_CHECK) return UNIT_REFUSED;
    return type == UNIT_JSON && stage <= STAGE_MERGE ? UNIT_CONFIG : type;
}

static void search_folder(Search s, const Folder *folder);

static void add_file(const Search *s, const char *path, FileKind kind, const Settings *settings,
                     bool is_named)
{
    Project *project = s->project;
    Unit model = {.path = arena_string(&project->arena, str_from(path)),
                  .kind = kind,
                  .is_named = is_named,
                  .is_base = s->is_base,
                  .settings = settings,
                  .type = type_to_read(s, kind)};
    if (is_quake(model.type)) {
        search_quake_file(project, path, kind, settings, is_named);
    } else if (model.type != UNIT_PBO) {
        project_add_unit(project, &model);
    } else if ((model.pbo = archive_open(&project->files, path))) {
        project_add_unit(project, &model);
        search_folder((Search){.project = project, .settings = settings, .is_base = s->is_base},
                      model.pbo->folder);
    }
}

// Folders

// What holds for all the files of a folder.
typedef struct {
    const Folder *folder;
    const char *real_path;    // NULL in an archive
    const Settings *settings; // once they have been needed
} Visit;

// Judged by the name, before anything is read.
static bool is_wanted(const Search *s, const Visit *visit, Str name, FileKind kind)
{
    const ProjectRequest *request = &s->project->request;
    const UnitType type = file_kinds[kind].type;
    if (!kind_may_be_sought(kind)) return false;
    if (file_kinds[kind].sought == SOUGHT_ON_DISK && !visit->real_path) return false;
    // Beside a config.cpp, a config.bin is only its build.
    if (str_is(name, "config.bin") && folder_entry(visit->folder, STR("config.cpp"))) return false;
    if (request->aas) return kind == KIND_BSP || kind == KIND_PK3;
    if (request->seeks_only_patrols) return type == UNIT_JSON || type == UNIT_PATROLS;
    if (s->is_base) return kind == KIND_ADDON || kind == KIND_PBO;
    if (type == UNIT_STRINGS) return request->stage >= STAGE_CHECK;
    if (type == UNIT_SCENARIO) return !s->project->scenario_unit && request->stage == STAGE_CHECK;
    return !request->skips_maps || !is_quake(type);
}

static void add_entry(const Search *s, Visit *visit, Str name)
{
    Project *project = s->project;
    const bool is_json = path_has_extension(name, ".json");
    FileKind kind = is_json ? KIND_JSON : kind_by_name(name);
    if (!is_wanted(s, visit, name, kind)) return;
    if (!visit->settings) visit->settings = settings_in(s, visit->folder);
    const Settings *settings = visit->settings;
    const char *path = path_join(&project->arena, str_from(visit->folder->path), name);
    if (!settings || !path || (!s->is_base && settings_exclude(settings, &project->memory, path)))
        return;
    if (is_json) kind = kind_by_place(&project->memory, str_from(path), visit->real_path);

    // Of a server's JSON, only patrol settings are of use before the check, or in an archive.
    const bool takes_all = project->request.stage >= STAGE_CHECK && visit->real_path;
    if (!takes_all && file_kinds[kind].type == UNIT_JSON) kind = KIND_JSON;
    kind = kind_of_found_file(&project->files, path, kind);
    if (file_kinds[kind].type == UNIT_JSON) {
        // A finding would show the path.
        Str below = str_from(path);
        path_within(below, str_from(s->top->path), &below);
        const bool is_private = takes_all && has_player_id(below);
        project->server_gaps.private_files += is_private;
        if (is_private || !takes_all) return;
    }
    if (kind != KIND_UNKNOWN) add_file(s, path, kind, settings, false);
}

static bool visit_folder(void *context, const Folder *folder)
{
    const Search *s = context;
    Project *project = s->project;
    if (folder != s->top && str_is(path_name(str_from(folder->path)), "include")) return false;
    if (folder->error) project_fail(project, folder->path, folder->error);
    mounts_add_searched(&project->mounts, folder, folder == s->top, s->is_base);
    if (!s->is_base && is_server_folder(folder))
        VEC_PUSH(&project->memory, &project->server_folders, folder);

    Visit visit = {.folder = folder};
    if (os_status(folder->path).kind == OS_FOLDER) {
        const char *real_path = os_real_path(&project->arena, folder->path);
        visit.real_path = real_path ? real_path : folder->path;
    }
    for (size_t i = 0; i < folder->listing.count; i++) {
        const OsEntry *entry = &folder->listing.entries[i];
        if (entry->kind != OS_FOLDER) add_entry(s, &visit, str_from(entry->name));
    }
    return true;
}

static void search_folder(Search s, const Folder *folder)
{
    s.top = folder;
    if (folder) walk_folders(&s.project->files, folder, visit_folder, &s);
}

// Operands

static void add_operand(const Search *s, const char *path, bool is_handed_in)
{
    Files *files = &s->project->files;
    if (!is_handed_in) dependencies_add_file(files->dependencies, path);
    if (!is_handed_in && os_status(path).kind == OS_FOLDER) {
        const Folder *folder = files_folder(files, path_trimmed(str_from(path)));
        if (folder && settings_in(s, folder)) search_folder(*s, folder);
        return;
    }
    const char *pak = is_handed_in || s->is_base ? NULL : pak_around(files->arena, path);
    const Settings *settings =
        settings_in(s, files_folder(files, path_folder(str_from(pak ? pak : path))));
    if (!settings) return;
    if (pak) {
        search_pak_member(s->project, pak, path, settings);
        return;
    }
    const FileKind kind = kind_of_file(files, path);
    // An archive is read in place, so it cannot be handed in.
    const bool is_misplaced = (is_handed_in && kind == KIND_PBO) || kind == KIND_SETTINGS;
    add_file(s, path, is_misplaced ? KIND_UNKNOWN : kind, settings, true);
}

static void add_input(Project *project, const char *path)
{
    const Search search = {.project = project};
    const ProjectRequest *request = &project->request;
    if (request->input_name && strcmp(path, "-") == 0) {
        files_put(&project->files, request->input_name, request->input);
        add_operand(&search, request->input_name, true);
    } else if (kind_by_name(str_from(path)) == KIND_SETTINGS) {
        settings_at(project, arena_string(&project->arena, str_from(path))); // reading is checking
        project->has_named_settings = true;
    } else {
        add_operand(&search, path, false);
    }
}

static void add_base(Project *project, const char *path, const Settings *settings)
{
    const size_t earlier = project->units.count;
    add_operand(&(Search){.project = project, .settings = settings, .is_base = true}, path, false);
    if (project->units.count == earlier)
        project_fail(project, path, "it has no addon to load underneath");
}

static void add_load(Project *project, Unit *unit, ScenarioName written)
{
    const char *path = scenario_path_of(project, unit, written.text);
    if (!path) return;
    const size_t units = project->units.count + project->quake.found.count;
    const size_t failures = project->failures.count;
    dependencies_add_file(project->files.dependencies, path);
    const bool is_in_archive = pak_around(&project->arena, path) != NULL;
    const char *fault = kind_by_name(written.text) == KIND_SCENARIO ? "is another scenario" : NULL;
    if (!is_in_archive && os_status(path).kind == OS_MISSING) fault = "is not there";
    if (!fault) add_input(project, path);
    if (!fault && units == project->units.count + project->quake.found.count &&
        failures == project->failures.count && !project->has_broken_settings)
        fault = "has nothing to load in it";
    if (!fault) return;
    diag_report(&unit->diagnostics, RULE_SCENARIO_MISSING_FILE, written.place, "'%s' %s", path,
                fault);
    unit->is_broken = true;
}

static void follow_scenario(Project *project, Unit *unit)
{
    project->scenario_unit = unit;
    project->request.skips_maps = false;
    scenario_parse(unit);
    const ScenarioFile *file = unit->scenario.file;
    for (size_t i = 0; file && i < file->load_count; i++) {
        if (file->loads[i].text.length > 0) add_load(project, unit, file->loads[i]);
    }
    if (project->request.stage >= STAGE_CHECK) project->request.stage = STAGE_COMPILE;
}

void discover(Project *project)
{
    const ProjectRequest *request = &project->request;
    for (size_t i = 0; i < request->buffer_count; i++)
        files_put(&project->files, request->buffers[i].path, request->buffers[i].bytes);
    for (size_t i = 0; i < request->paths.count; i++) add_input(project, request->paths.items[i]);
    Unit *only =
        request->paths.count == 1 && project->units.count == 1 ? project->units.items[0] : NULL;
    if (only && only->is_named && only->type == UNIT_SCENARIO) follow_scenario(project, only);
    pair_map_files(project);
    if (project->units.count == 0 || request->stage < STAGE_MERGE || request->ignores_bases) return;

    const Settings *settings = project->units.items[0]->settings;
    for (size_t i = 0; i < settings->bases.count; i++)
        add_base(project, settings->bases.items[i], settings);
    for (size_t i = 0; i < request->bases.count; i++)
        add_base(project, request->bases.items[i], settings);
}
