// The part of the pipeline for JSON other than patrol settings.
//
// A server has thousands of such files, and most refer to nothing. Those are checked as they are
// read, on all cores, and one without findings is then forgotten. The rest are checked at the
// finish, folder by folder, against what the tree says of their server.
#include "project/dayz/server_files.h"

#include "base/path.h"
#include "project/dayz/patrols.h"
#include "project/dayz/world.h"
#include "project/files/sniffing.h"
#include "project/steps.h"
#include "validate/dayz/references.h"
#include "validate/dayz/world.h"

// Reading

static bool is_objective(FileKind kind)
{
    return kind == KIND_PATROL_OBJECTIVE || kind == KIND_CAMP_OBJECTIVE ||
           kind == KIND_ESCORT_OBJECTIVE || kind == KIND_OTHER_OBJECTIVE;
}

// Whether its check needs to know its server, and so waits for the finish.
static bool needs_server(Unit *unit)
{
    const JsonSchema *schema = file_kinds[unit->kind].schema;
    if (unit->kind == KIND_LOADOUT || unit->kind == KIND_LOOT_DROP)
        return loadout_includes(&unit->arena, unit->json.root).count > 0;
    return unit->kind == KIND_SPATIAL_SETTINGS || (schema && unit->kind != KIND_QUEST);
}

// Reads a found file into the unit's own arena, without holding the provider's lock. NULL if the
// provider has the file already, or is the one to say what is wrong with it.
static const Source *read_apart(Unit *unit, Files *files)
{
    os_lock(files->lock);
    const File *file = unit->is_named ? NULL : files_record(files, unit->path);
    const bool is_on_disk = file && !file->source && !file->error && !file->entry;
    os_unlock(files->lock);
    Str bytes;
    if (!is_on_disk || os_read_file(&unit->arena, unit->path, &bytes) || lfs_pointer_fault(bytes))
        return NULL;
    return source_new(&unit->arena, unit->path, bytes);
}

static void forget(Unit *unit)
{
    diagnostics_free(&unit->diagnostics);
    arena_free(&unit->arena);
    unit->source = NULL;
    unit->json = (JsonDocument){0};
}

// Returns whether the finish needs the document.
static bool check_alone(Unit *unit)
{
    if (unit->kind == KIND_SERVER_JSON && has_patrol_keys(unit->json.root)) {
        patrols_adopt(unit, unit->json);
        return true;
    }
    // The tables that are run do not depend on a file that was only found.
    unit->is_broken = unit->is_named && unit_has_errors(unit);
    if (unit->kind != KIND_JSON && report_misfiled_patrols(unit->json, &unit->diagnostics))
        unit->json.root = NULL;
    if (!unit->json.root) return false;

    const JsonSchema *schema = file_kinds[unit->kind].schema;
    unit->awaits_server = needs_server(unit);
    if (schema && !unit->awaits_server)
        unit->is_too_old = schema_check(schema, unit->json, NULL, &unit->diagnostics).is_too_old;
    return unit->awaits_server || unit->kind == KIND_QUEST || is_objective(unit->kind);
}

// The tables that are run do not depend on a file that was only found, so it stops nothing.
static void report_unread(Unit *unit)
{
    if (unit->failure)
        diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, unit_whole_file(unit, unit->path, NULL),
                    "this file cannot be read: %s", unit->failure);
    unit->failure = NULL;
    unit->is_broken = false;
}

void json_unit_read(Unit *unit, Project *project)
{
    Files *files = &project->files;
    const Source *own = unit->source = read_apart(unit, files);
    if (!own && !unit_read_source(unit)) {
        if (!unit->is_named) report_unread(unit);
        return;
    }
    unit->json = unit_parse_json(unit, unit->source);
    const bool is_needed = check_alone(unit) || unit->diagnostics.found.count > 0;
    if (!own) return;
    if (is_needed) {
        os_lock(files->lock);
        files_adopt(files, own);
        os_unlock(files->lock);
    } else {
        forget(unit);
    }
}

bool json_units_recall(Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        const bool is_forgotten =
            unit->type == UNIT_JSON && !unit->source && unit->diagnostics.found.count == 0;
        if (is_forgotten && unit_read_source(unit))
            unit->json = unit_parse_json(unit, unit->source);
    }
    return !project_ran_out(project);
}

// Where each file stands

// One folder of JSON files.
typedef struct {
    const Folder *folder;
    Str real_path;
    Str home; // see server_home
    Server server;
    bool is_described;
    Map loadouts;             // by name: those in it that were looked at so far
    QuestIndex *quests;       // NULL unless it is a folder of quests or of objectives
    ObjectiveType objectives; // the type that it is for, in the second case
} Place;

typedef struct {
    QuestIndex index;
    Str path;
} QuestFolder;

typedef struct {
    Project *project;
    Arena scratch;
    Map places_by_path, quests_by_path;
    VEC(Place *) places;
    VEC(QuestFolder *) quest_folders;
    Map patrols, ai_settings; // from a home to its unit, or to `several`
    Place *searched;          // for loadouts
    GroundCheck ground;       // its terrain is NULL if there is nothing to check
} Finish;

static const Unit several;

static QuestIndex *quest_index_at(Finish *f, Str path)
{
    QuestFolder *quests = map_get(&f->quests_by_path, path);
    if (quests) return &quests->index;
    quests = ARENA_NEW(&f->scratch, QuestFolder);
    if (!quests || !VEC_PUSH(f->scratch.memory, &f->quest_folders, quests)) return NULL;
    *quests =
        (QuestFolder){.index = {.arena = &f->scratch,
                                .by_id.memory = f->scratch.memory,
                                .is_pack = !str_is(path_name(path_folder(path)), "ExpansionMod")},
                      .path = path};
    map_put(&f->quests_by_path, path, quests);
    return &quests->index;
}

// NULL if memory ran out.
static Place *place_of_unit(Finish *f, const Unit *unit)
{
    const Str path = path_folder(str_from(unit->path));
    Place *place = map_get(&f->places_by_path, path);
    if (place) return place;
    Files *files = &f->project->files;
    const Folder *folder = files_folder(files, path);
    place = folder ? ARENA_NEW(&f->scratch, Place) : NULL;
    if (!place || !VEC_PUSH(f->scratch.memory, &f->places, place)) return NULL;
    const char *real = os_real_path(&f->scratch, folder->path);
    *place = (Place){.folder = folder,
                     .real_path = real ? str_from(real) : path,
                     .home = server_home(files, folder),
                     .loadouts = {.memory = f->scratch.memory, .ignores_case = true}};
    map_put(&f->places_by_path, path, place);

    const Str name = path_name(place->real_path);
    const Str parent = path_folder(place->real_path);
    if (str_is(path_name(parent), "Objectives")) place->objectives = objective_type_of_folder(name);
    if (place->objectives != OBJECTIVE_UNKNOWN) {
        place->quests = quest_index_at(f, path_folder(parent));
    } else if (str_is(name, "Quests")) {
        place->quests = quest_index_at(f, parent);
    }
    return place;
}

static const Server *server_at(Finish *f, Place *place, const Unit *unit)
{
    if (!place->is_described)
        place->server = server_describe(unit, place->folder, &f->project->server_folders);
    place->is_described = true;
    return &place->server;
}

// Inheritance. A file inherits only where its server has just one to inherit from.

static bool has_live_patrols(const Unit *unit)
{
    return unit->type == UNIT_PATROLS && !unit->is_spare;
}

static void enter_by_home(Finish *f, Map *units, const Unit *unit)
{
    const Place *place = place_of_unit(f, unit);
    if (place) map_put(units, place->home, (void *)(map_get(units, place->home) ? &several : unit));
}

static Unit *only_unit(const Map *units, const Place *place)
{
    Unit *unit = place ? map_get(units, place->home) : NULL;
    return unit == &several ? NULL : unit;
}

static void pass_on_ai_settings(Finish *f)
{
    const Project *project = f->project;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (has_live_patrols(unit)) enter_by_home(f, &f->patrols, unit);
        if (unit->type == UNIT_JSON && unit->kind == KIND_AI_SETTINGS)
            enter_by_home(f, &f->ai_settings, unit);
    }
    for (size_t i = 0; i < project->units.count && f->ai_settings.count > 0; i++) {
        Unit *unit = project->units.items[i];
        const Unit *settings =
            unit->type == UNIT_PATROLS ? only_unit(&f->ai_settings, place_of_unit(f, unit)) : NULL;
        // The game does not use a file that it cannot load.
        if (settings && settings->json.root && !unit_has_errors(settings))
            patrols_inherit(unit, settings);
    }
}

// The checks that waited

// A terrain is that of one server, so with the patrols of several it is not used.
static void check_on_terrain(Finish *f)
{
    const Project *project = f->project;
    if (!project->terrain || project->request.stage < STAGE_CHECK) return;
    Unit *only = NULL;
    for (size_t i = 0; i < project->units.count; i++) {
        if (!has_live_patrols(project->units.items[i])) continue;
        if (only) return;
        only = project->units.items[i];
    }
    f->ground.terrain = project->terrain;
    if (only && !only->is_broken && only->patrols.set)
        check_patrol_ground(&f->ground, only->patrols.file, only->patrols.set, &only->diagnostics);
}

static void check_spawns(Finish *f, Unit *unit, const Place *place, const JsonValue *spawns)
{
    Unit *host = only_unit(&f->patrols, place);
    PatrolUnit *patrols = host && !host->is_broken && host->patrols.set ? &host->patrols : NULL;
    f->project->server_gaps.lacks_patrols |= !patrols;
    if (patrols) diagnostics_track_source(&unit->diagnostics, host->source);
    if (patrols && patrols->ai_settings)
        diagnostics_track_source(&unit->diagnostics, patrols->ai_settings);

    Arena scratch = {.memory = f->scratch.memory};
    const PatrolFile *file =
        patrol_file_of_spawns(&scratch, unit->json, spawns, patrols ? patrols->file : NULL);
    if (file) check_quest_spawns(file, &unit->diagnostics);
    if (file && patrols) check_spawn_starts(file, &patrols->set->world, &unit->diagnostics);
    if (file && f->ground.terrain) check_spawn_ground(&f->ground, file, &unit->diagnostics);
    if (patrols && !patrols->quest_categories)
        patrols->quest_categories = ARENA_ARRAY(&host->arena, bool, patrols->set->category_count);
    if (file && patrols && patrols->quest_categories)
        check_spawn_categories(file, patrols->set, patrols->quest_categories, &unit->diagnostics);
    arena_free(&scratch);
}

static void check_with_server(Finish *f, Unit *unit)
{
    Place *place = place_of_unit(f, unit);
    if (!place) return;
    Diagnostics *diagnostics = &unit->diagnostics;
    const size_t first = diagnostics->found.count;
    const JsonSchema *schema = file_kinds[unit->kind].schema;
    const Server *server = server_at(f, place, unit);
    const SchemaGaps gaps = schema ? schema_check(schema, unit->json, server, diagnostics)
                                   : check_spatial_loadouts(unit->json, server, diagnostics);
    unit->is_too_old = gaps.is_too_old;
    f->project->unchecked_loadouts |= gaps.lacks_loadouts;
    if (!schema || !is_objective(unit->kind) || gaps.is_too_old) return;

    const JsonValue *spawns = objective_spawns(schema->root.object, unit->json.root);
    if (spawns) check_spawns(f, unit, place, spawns);
    // The game skips an objective that is switched off, so nothing fails yet.
    for (size_t i = first; i < diagnostics->found.count && !quest_file_is_active(unit->json.root);
         i++)
        diagnostics->found.items[i]->is_doubtful = true;
}

// Loadouts that include each other

static Loadout *add_loadout(Finish *f, Place *place, Str file_name, const JsonValue *root)
{
    Loadout *loadout = ARENA_NEW(&f->scratch, Loadout);
    if (!loadout) return NULL;
    if (str_ends_with_nocase(file_name, STR(".json"))) file_name.length -= sizeof ".json" - 1;
    *loadout = (Loadout){.name = file_name, .includes = loadout_includes(&f->scratch, root)};
    return map_put(&place->loadouts, file_name, loadout) ? loadout : NULL;
}

// One that is no unit, or was forgotten, is read for its includes alone.
static Loadout *find_loadout(void *context, Str name)
{
    Finish *f = context;
    Place *place = f->searched;
    Loadout *known = map_get(&place->loadouts, name);
    const char *wanted = known ? NULL : arena_format(&f->scratch, "%.*s.json", STR_ARG(name));
    const OsEntry *entry = wanted ? folder_entry(place->folder, str_from(wanted)) : NULL;
    if (!entry) return known;
    // The map ignores only the case of ASCII letters, and the folder that of all.
    const Str spelt = str_from(entry->name);
    known = map_get(&place->loadouts, (Str){spelt.start, spelt.length - (sizeof ".json" - 1)});
    if (known) return known;

    const char *path = path_join(&f->scratch, str_from(place->folder->path), spelt);
    const File *file = path ? files_read(&f->project->files, path) : NULL;
    Diagnostics ignored = {.arena = &f->scratch};
    const JsonValue *root =
        file && file->source ? json_parse(&f->scratch, file->source, &ignored).root : NULL;
    diagnostics_free(&ignored);
    return add_loadout(f, place, spelt, root);
}

static void check_includes(Finish *f)
{
    typedef struct {
        Place *place;
        Loadout *loadout;
    } Start;
    VEC(Start) starts = {0};
    for (size_t i = 0; i < f->project->units.count; i++) {
        Unit *unit = f->project->units.items[i];
        Place *place =
            unit->kind == KIND_LOADOUT && unit->awaits_server ? place_of_unit(f, unit) : NULL;
        Loadout *loadout =
            place ? add_loadout(f, place, path_name(str_from(unit->path)), unit->json.root) : NULL;
        if (!loadout) continue;
        loadout->diagnostics = &unit->diagnostics;
        VEC_PUSH(f->scratch.memory, &starts, (Start){.place = place, .loadout = loadout});
    }
    for (size_t i = 0; i < starts.count; i++) {
        f->searched = starts.items[i].place;
        check_loadout_cycles(starts.items[i].loadout, find_loadout, f);
    }
    VEC_FREE(f->scratch.memory, &starts);
}

// Quests and their objectives

// A sub-folder counts too, since it is not known whether the mod looks into it.
static size_t count_objectives(const Folder *folder)
{
    size_t count = 0;
    const OsListing listing = folder_scan(folder);
    for (size_t i = 0; i < listing.count; i++) {
        const OsEntry *entry = &listing.entries[i];
        count += entry->kind == OS_FOLDER || path_has_extension(str_from(entry->name), ".json");
    }
    return count;
}

// An objective is missing only if all of its type were read.
static void find_complete_types(Files *files, QuestFolder *quests)
{
    const Folder *top = files_folder(files, quests->path);
    const Folder *objectives = top ? files_child(files, top, STR("Objectives")) : NULL;
    for (ObjectiveType type = OBJECTIVE_TARGET; objectives && type < OBJECTIVE_TYPE_END; type++) {
        const Folder *folder = files_child(files, objectives, str_from(objective_folders[type]));
        quests->index.is_complete[type] =
            !(folder && folder->error) && count_objectives(folder) == quests->index.legible[type];
    }
}

static QuestFile quest_file_of(Unit *unit)
{
    return (QuestFile){
        .document = unit->json, .source = unit->source, .diagnostics = &unit->diagnostics};
}

static bool has_document(const Unit *unit)
{
    return unit->type == UNIT_JSON && unit->json.root;
}

static void check_quests(Finish *f)
{
    Project *project = f->project;
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        const Place *place =
            has_document(unit) && is_objective(unit->kind) ? place_of_unit(f, unit) : NULL;
        if (place && place->quests && place->objectives != OBJECTIVE_UNKNOWN)
            quest_index_add_objective(place->quests, quest_file_of(unit), place->objectives);
    }
    for (size_t i = 0; i < f->quest_folders.count; i++)
        find_complete_types(&project->files, f->quest_folders.items[i]);
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        const Place *place =
            has_document(unit) && unit->kind == KIND_QUEST ? place_of_unit(f, unit) : NULL;
        if (place && !(place->quests && quest_index_add_quest(place->quests, quest_file_of(unit))))
            project->server_gaps.unmatched_quests++;
    }
}

static void finish_free(Finish *f)
{
    for (size_t i = 0; i < f->places.count; i++) {
        if (f->places.items[i]->is_described) server_free(&f->places.items[i]->server);
        map_free(&f->places.items[i]->loadouts);
    }
    for (size_t i = 0; i < f->quest_folders.count; i++)
        map_free(&f->quest_folders.items[i]->index.by_id);
    VEC_FREE(f->scratch.memory, &f->places);
    VEC_FREE(f->scratch.memory, &f->quest_folders);
    map_free(&f->places_by_path);
    map_free(&f->quests_by_path);
    map_free(&f->patrols);
    map_free(&f->ai_settings);
    ground_check_end(&f->ground);
    arena_free(&f->scratch);
}

static void check_waiting(Finish *f, bool of_ai_settings)
{
    for (size_t i = 0; i < f->project->units.count; i++) {
        Unit *unit = f->project->units.items[i];
        if (unit->awaits_server && (unit->kind == KIND_AI_SETTINGS) == of_ai_settings)
            check_with_server(f, unit);
    }
}

void json_units_finish(Project *project)
{
    patrols_set_aside(project);
    const Map empty = {.memory = &project->memory};
    Finish f = {.project = project,
                .scratch.memory = &project->memory,
                .places_by_path = empty,
                .quests_by_path = empty,
                .patrols = empty,
                .ai_settings = empty,
                .ground.scratch.memory = &project->memory};
    check_waiting(&f, true);
    pass_on_ai_settings(&f);
    worlds_finish(project); // which the spawns of quests start in too
    check_on_terrain(&f);
    check_waiting(&f, false);
    check_includes(&f);
    check_quests(&f);
    finish_free(&f);
}
