#include "project/configs/references.h"

#include "base/path.h"
#include "project/steps.h"

enum {
    MANY_STRINGS = 10,     // are missing and no table has their tag, so the tree leaves it out
    MANY_IN_A_CONFIG = 20, // are missing, which is then one finding
};

void unit_references(Arena *arena, const Unit *unit, References *references)
{
    references->count = 0;
    references_collect(arena, unit->config.file, unit->config.tree, unit->kind == KIND_MISSION,
                       references);
}

const Folder *unit_mission_folder(Project *project, const Unit *unit)
{
    if (unit->kind != KIND_MISSION) return NULL;
    return files_folder(&project->files, path_folder(str_from(unit->path)));
}

SearchedFolder *unit_searched_folder(const Project *project, const Unit *unit)
{
    return mounts_searched(&project->mounts, path_folder(str_from(unit->path)));
}

// String tables

static bool is_csv(const char *path)
{
    return path_has_extension(str_from(path), ".csv");
}

void strings_read(Unit *unit, Project *project)
{
    (void)project;
    const Source *source = unit_read_source(unit);
    unit->strings = (StringTable){.is_unreadable = true};
    if (!source) return;
    unit->strings = (is_csv(unit->path) ? stringtable_read_csv : stringtable_read_xml)(
        &unit->arena, source, &unit->diagnostics);
    check_string_table(&unit->strings, &unit->diagnostics);
}

static void add_other_table(Project *project, const char *path)
{
    const File *file = path ? files_read(&project->files, path) : NULL;
    if (!file || !file->source) return;
    Diagnostics ignored = {.arena = &project->arena};
    const StringTable table = is_csv(path)
                                  ? stringtable_read_csv(&project->arena, file->source, &ignored)
                                  : stringtable_skim_xml(&project->arena, file->source);
    diagnostics_free(&ignored);
    for (size_t i = 0; i < table.count; i++)
        map_put(&project->other_strings, table.keys[i].name, (void *)&table.keys[i]);
}

// The tables in the searched folders that are no units.
static void read_other_tables(Project *project)
{
    static const char *const names[] = {"stringtable.xml", "stringtable.csv"};
    project->has_read_other_strings = true;
    Map own = {.memory = &project->memory};
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->type == UNIT_STRINGS) map_put(&own, str_from(unit->path), unit);
    }
    for (size_t i = 0; i < project->mounts.searched.count; i++) {
        const Folder *folder = project->mounts.searched.items[i]->folder;
        for (size_t j = 0; j < COUNT_OF(names); j++) {
            const char *path = files_resolve(&project->files, folder, str_from(names[j])).path;
            if (path && !map_get(&own, str_from(path))) add_other_table(project, path);
        }
    }
    map_free(&own);
}

const StringKey *project_string(Project *project, Str name)
{
    const StringKey *key = map_get(&project->strings.by_name, name);
    if (key) return key;
    if (!project->has_read_other_strings) read_other_tables(project);
    return map_get(&project->other_strings, name);
}

bool unit_is_followed(const Unit *unit)
{
    const CfgFile *file = unit_config(unit);
    return file && unit->config.tree && !file->is_malformed && !unit->is_named &&
           unit_is_checked(unit) &&
           (unit->kind == KIND_ADDON || unit->kind == KIND_MISSION || unit->kind == KIND_ASSET);
}

// The tables of the addons that are merged into one mod.
static void check_conflicts(Project *project)
{
    const Assembly *mod = project->main;
    Map folders = {.memory = &project->memory};
    Map loaded = {.memory = &project->memory, .ignores_case = true};
    for (size_t i = 0; mod && mod->is_mod && i < mod->units.count; i++)
        map_put(&folders, path_folder(str_from(mod->units.items[i]->path)), project);
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->type == UNIT_STRINGS && map_get(&folders, path_folder(str_from(unit->path))))
            check_string_conflicts(&unit->strings, &loaded, &unit->diagnostics);
    }
    map_free(&folders);
    map_free(&loaded);
}

// Whether it was named as one of the addons in a mod's folder of them.
static bool has_addons_beside(Project *project, const SearchedFolder *searched)
{
    if (searched->parent || !searched->is_in_addon) return false;
    const char *path = os_real_path(&project->arena, searched->folder->path);
    const Str above = path ? path_folder(str_from(path)) : STR("");
    return is_word_among(path_name(above), "addons optionals") &&
           !mounts_searched(&project->mounts, path_folder(str_from(searched->folder->path)));
}

// False if one of the mod's own tables cannot be read, and so may have any key.
static bool index_strings(Project *project)
{
    StringIndex *index = &project->strings;
    bool is_whole = true;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->type == UNIT_STRINGS) {
            string_index_add_table(index, &unit->strings);
            is_whole &= !unit->strings.is_unreadable;
        } else if (unit_is_followed(unit)) {
            string_index_add_names(index, unit->config.file);
        }
    }
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit_is_followed(unit)) string_index_add_requirements(index, unit->config.file);
    }
    for (size_t i = 0; i < project->mounts.searched.count; i++) {
        const SearchedFolder *searched = project->mounts.searched.items[i];
        if (searched->is_base) continue;
        index->is_partial |= has_addons_beside(project, searched);
        is_whole &= !folder_entry(searched->folder, STR("stringtable.bin"));
    }
    // Such a prefix is as z\reed\addons.
    for (size_t i = 0; i < project->mounts.inferred.count; i++) {
        const Mount *mount = &project->mounts.inferred.items[i];
        if (mount->is_whole_mod) string_index_add_tag(index, path_name(path_folder(mount->prefix)));
    }
    return is_whole;
}

// Missing strings

typedef struct {
    Unit *unit;
    Reference reference;
    KeyVerdict verdict;
} MissingString;

typedef VEC(MissingString) MissingStrings;

// Each key once.
static void find_missing_strings(Project *project, Unit *unit, const References *references,
                                 MissingStrings *missing)
{
    if (!diag_is_wanted(&unit->diagnostics, RULE_ADDON_MISSING_STRING)) return;
    Map judged = {.memory = &project->memory, .ignores_case = true};
    for (size_t i = 0; i < references->count; i++) {
        const Reference *reference = &references->items[i];
        if (reference->kind != REFERENCE_STRING ||
            map_get(&project->strings.by_name, reference->target) ||
            map_get(&judged, reference->target))
            continue;
        map_put(&judged, reference->target, unit);
        const KeyVerdict verdict =
            string_index_judge(&project->strings, reference->target, unit->kind == KIND_MISSION);
        if (!verdict.is_own || project_string(project, reference->target)) continue;
        VEC_PUSH(&project->memory, missing,
                 (MissingString){.unit = unit, .reference = *reference, .verdict = verdict});
    }
    map_free(&judged);
}

// Those of one unit. A near miss is a mistake of its own, however many others are missing.
static void report_for_unit(const MissingString *strings, size_t count)
{
    size_t others = 0;
    for (size_t i = 0; i < count; i++) others += !strings[i].verdict.meant;
    const bool is_one_finding = others >= MANY_IN_A_CONFIG;
    for (size_t i = 0; i < count; i++) {
        const MissingString *string = &strings[i];
        const bool stands_for_all = is_one_finding && !string->verdict.meant;
        if (stands_for_all && others == 0) continue;
        Diagnostic *diag =
            report_missing_string(&string->reference, string->verdict, &string->unit->diagnostics);
        if (!stands_for_all) continue;
        diag_help(diag, "%zu more keys of this config are missing too", others - 1);
        others = 0;
    }
}

static void report_missing_strings(Project *project, MissingStrings *missing, bool has_all_tables)
{
    MissingString *strings = missing->items;
    size_t without_table = 0;
    for (size_t i = 0; i < missing->count; i++) without_table += strings[i].verdict.has_no_table;
    size_t kept = 0;
    for (size_t i = 0; has_all_tables && i < missing->count; i++) {
        if (!strings[i].verdict.has_no_table || without_table < MANY_STRINGS)
            strings[kept++] = strings[i];
    }
    project->unchecked_strings = missing->count - kept;
    for (size_t first = 0, end = 0; first < kept; first = end) {
        while (end < kept && strings[end].unit == strings[first].unit) end++;
        report_for_unit(strings + first, end - first);
    }
}

void references_finish(Project *project)
{
    if (project->request.stage < STAGE_CHECK) return;
    const bool has_all_tables = index_strings(project);
    check_conflicts(project);

    Arena scratch = {.memory = &project->memory};
    References references = {0};
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        const SearchedFolder *home =
            unit_is_followed(unit) ? unit_searched_folder(project, unit) : NULL;
        if (!home || home->is_under_prefix_file || unit->kind == KIND_MISSION) continue;
        unit_references(&scratch, unit, &references);
        infer_prefixes(project, unit, &references);
    }

    MissingStrings missing = {0};
    FileCheck *files = file_check_new(project, &scratch);
    for (size_t i = 0; files && i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (!unit_is_followed(unit)) continue;
        unit_references(&scratch, unit, &references);
        file_check_add(files, unit, &references);
        find_missing_strings(project, unit, &references, &missing);
    }
    if (files) file_check_finish(files);
    report_missing_strings(project, &missing, has_all_tables);
    check_function_calls(project, &scratch);
    VEC_FREE(&project->memory, &missing);
    VEC_FREE(&project->memory, &references);
    arena_free(&scratch);
}
