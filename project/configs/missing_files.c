// addon/missing-file: which paths that lead nowhere are mistakes, and how few findings say so.
#include "project/configs/references.h"

#include "base/path.h"

enum {
    MANY_FILES = 10,      // of a sort are missing, so the tree may leave that sort out
    FEW_FILES = 3,        // are not enough for that, however often they are named
    MANY_IN_A_FOLDER = 5, // are missing with their folder, which is then one finding
};

// A sort of file, such as textures.
typedef struct {
    size_t found, missing; // references; the second without those that have a near miss
    size_t missing_files;  // different ones among those
    bool is_script;
    bool is_built; // by a tool, from sources that look nothing like it
} Sort;

// The files that are missing together with one folder.
typedef struct {
    size_t files;
    bool is_reported;
} Group;

typedef struct {
    Unit *unit;
    Reference reference;
    PathAnswer answer;
    const Sort *sort;
    Group *group;
    bool is_repeat; // its unit has named that file before
} Miss;

struct FileCheck {
    Project *project;
    Arena *arena;
    PathSearch search;
    Map sorts, groups;
    Map seen; // each missing file, to the last unit that named it
    VEC(Miss) misses;
};

FileCheck *file_check_new(Project *project, Arena *arena)
{
    const Map empty = {.memory = arena->memory, .ignores_case = true};
    const FileCheck check = {.project = project,
                             .arena = arena,
                             .search = path_search_new(&project->mounts, arena),
                             .sorts = empty,
                             .groups = empty,
                             .seen = empty};
    return arena_copy(arena, &check, 1, sizeof check);
}

// Gathering

// The record under the key, which is made if there is none. NULL if memory ran out.
static void *record_in(FileCheck *check, Map *map, Str key, size_t size)
{
    void *record = map_get(map, key);
    if (!record) record = arena_zeroed(check->arena, 1, size);
    return record && map_put(map, key, record) ? record : NULL;
}

static Sort *sort_of(FileCheck *check, const Reference *reference)
{
    const Str name = reference_sort(reference);
    Sort *sort = record_in(check, &check->sorts, name, sizeof *sort);
    if (sort && sort->found + sort->missing == 0) {
        sort->is_script = is_word_among(name, ".sqf .sqs .fsm .c");
        sort->is_built = is_word_among(name, ".wrp .nm");
    }
    return sort;
}

static Str key_in_folder(FileCheck *check, const Descent *descent, Str name)
{
    const char *key =
        arena_format(check->arena, "%s/%.*s", descent->folder->path, (int)name.length, name.start);
    return str_from(key ? key : "");
}

static void add_miss(FileCheck *check, Miss miss, Sort *sort)
{
    const Descent *descent = &miss.answer.descent;
    const Str file = key_in_folder(check, descent, descent->missing);
    const Unit *earlier = map_get(&check->seen, file);
    const bool is_new = !earlier;
    map_put(&check->seen, file, miss.unit);
    miss.is_repeat = earlier == miss.unit;
    miss.sort = sort;
    Str rest = descent->missing;
    const Str first = key_in_folder(check, descent, path_next_component(&rest));
    miss.group = record_in(check, &check->groups, first, sizeof(Group));
    if (!miss.group) return;
    miss.group->files += is_new;
    if (miss.answer.meant.length == 0) {
        sort->missing++;
        sort->missing_files += is_new;
    }
    VEC_PUSH(check->arena->memory, &check->misses, miss);
}

// DayZ's templates list a folder for each script module. The game skips those that are not there.
static bool is_unused_module(const Miss *miss)
{
    return miss->reference.kind == REFERENCE_MODULE &&
           (miss->answer.meant.length == 0 || miss->answer.is_moved) &&
           is_word_among(path_name(miss->reference.target),
                         "1_Core 2_GameLib 3_Game 4_World 5_Mission Common") &&
           !descent_lacks_folder(&miss->answer.descent);
}

// The places of the paths that config/odd-extension has reported, as a set.
static Map odd_paths(Memory *memory, const Unit *unit)
{
    Map places = {.memory = memory};
    for (size_t i = 0; i < unit->diagnostics.found.count; i++) {
        Diagnostic *finding = unit->diagnostics.found.items[i];
        if (finding->rule == RULE_CONFIG_ODD_EXTENSION)
            map_put(&places, map_pointer_key(&finding->at.start), finding);
    }
    return places;
}

static bool has_prefix(const SearchedFolder *folder)
{
    while (folder && !folder->has_prefix) folder = folder->parent;
    return folder != NULL;
}

// Whether a path that could not be followed is surely one, and not some other text with a slash.
static bool is_evident_path(const Reference *reference)
{
    const Str path = reference->target;
    return (reference->kind != REFERENCE_FILE || reference->implied ||
            reference_extension(path).length > 0) &&
           (str_contains(path, '\\') || (str_contains(path, '/') && !str_contains(path, ' ')));
}

void file_check_add(FileCheck *check, Unit *unit, const References *references)
{
    if (!diag_is_wanted(&unit->diagnostics, RULE_ADDON_MISSING_FILE)) return;
    Project *project = check->project;
    const Folder *mission = unit_mission_folder(project, unit);
    Map odd = odd_paths(check->arena->memory, unit);
    bool may_have_own_paths = false;
    for (size_t i = 0; i < references->count; i++) {
        const Reference *reference = &references->items[i];
        if (reference->kind == REFERENCE_STRING ||
            (reference->kind == REFERENCE_FUNCTION && reference->value) ||
            map_get(&odd, map_pointer_key(&reference->place.start)))
            continue;
        const Miss miss = {.unit = unit,
                           .reference = *reference,
                           .answer = path_search_find(&check->search, reference, mission)};
        if (miss.answer.status == PATH_OUTSIDE) {
            const bool is_path = is_evident_path(reference);
            project->outside_paths += is_path;
            may_have_own_paths |= is_path && !is_stock_path(reference->target);
            continue;
        }
        Sort *sort = sort_of(check, reference);
        if (!sort) break;
        if (miss.answer.status == PATH_FOUND) {
            sort->found++;
        } else if (!is_unused_module(&miss)) {
            add_miss(check, miss, sort);
        }
    }
    project->unplaced_addons += may_have_own_paths && unit_is_addon(unit) &&
                                !has_prefix(unit_searched_folder(project, unit));
    map_free(&odd);
}

// Reporting

// Whether, over all sorts of asset that the tree has none of, many are missing.
static bool lacks_assets(const FileCheck *check)
{
    size_t missing = 0;
    size_t files = 0;
    for (size_t i = 0; i < check->sorts.capacity; i++) {
        const Sort *sort = check->sorts.slots[i].key ? check->sorts.slots[i].value : NULL;
        if (!sort || sort->found > 0 || sort->is_script) continue;
        missing += sort->missing;
        files += sort->missing_files;
    }
    return missing >= MANY_FILES && files > FEW_FILES;
}

static bool is_left_out(const Sort *sort, bool has_no_assets)
{
    if (sort->found == 0 && (sort->is_built || (has_no_assets && !sort->is_script))) return true;
    return sort->missing_files >= MANY_FILES && sort->missing > sort->found;
}

// The start of a path, without as many parts at its end as follow the first in `missing`.
static Str without_tail(Str path, Str missing)
{
    path_next_component(&missing);
    while (path_next_component(&missing).length > 0) path = path_folder(path);
    return path;
}

static void suggest(Diagnostic *diag, Str place, Str written, Str meant)
{
    if (str_equal(place, written)) {
        diag_suggest(diag, meant);
    } else if (meant.length > 0) {
        diag_help(diag, "there is '%.*s'", STR_ARG(meant));
    }
}

static void report_folder(const Miss *miss, Str place, Str folder, Str meant)
{
    if (miss->group->is_reported && miss->reference.folder_place.length == 0) return;
    miss->group->is_reported = true;
    Diagnostic *diag = diag_report(&miss->unit->diagnostics, RULE_ADDON_MISSING_FILE, place,
                                   "there is no folder '%.*s'", STR_ARG(folder));
    if (miss->group->files > 1) diag_label(diag, "%zu files are sought in it", miss->group->files);
    suggest(diag, place, folder, meant);
}

static void report(const Miss *miss)
{
    const Reference *reference = &miss->reference;
    const Descent *descent = &miss->answer.descent;
    const Str path = reference->target;
    const Str meant = miss->answer.meant;
    const Str meant_folder = meant.length > 0 ? path_folder(meant) : meant;
    if (descent_lacks_folder(descent) && reference->folder_place.length > 0) {
        report_folder(miss, reference->folder_place, path_folder(path), meant_folder);
        return;
    }
    if (descent_lacks_folder(descent) && miss->group->files >= MANY_IN_A_FOLDER) {
        report_folder(miss, reference->place, without_tail(path, descent->missing), meant_folder);
        return;
    }
    const bool is_folder =
        reference->kind == REFERENCE_MODULE && reference_extension(path).length == 0;
    Diagnostic *diag =
        diag_report(&miss->unit->diagnostics, RULE_ADDON_MISSING_FILE, reference->place,
                    "there is no %s '%.*s'", is_folder ? "folder" : "file", STR_ARG(path));
    if (reference->kind == REFERENCE_FUNCTION)
        diag_label(diag, "the game reads %.*s from there", STR_ARG(reference->function));
    suggest(diag, reference->place, path, meant);
}

void file_check_finish(FileCheck *check)
{
    const bool has_no_assets = lacks_assets(check);
    for (size_t i = 0; i < check->misses.count; i++) {
        const Miss *miss = &check->misses.items[i];
        if (miss->answer.meant.length == 0 && is_left_out(miss->sort, has_no_assets)) {
            check->project->unchecked_files++;
        } else if (!miss->is_repeat) {
            report(miss);
        }
    }
    path_search_free(&check->search);
    map_free(&check->sorts);
    map_free(&check->groups);
    map_free(&check->seen);
    VEC_FREE(check->arena->memory, &check->misses);
}
