#include "project/files/game_paths.h"

#include "base/path.h"
#include "base/suggest.h"
#include "base/unicode.h"

enum { MOST_COMPARISONS = 20000000, MOST_NAMESAKES = 64, SHORTEST_MISSPELT_PREFIX = 4 };

// What may be on disk in the place of the extension that a path has.
static const struct {
    const char *named, *stored;
} conversions[] = {
    {".paa .pac .png .tga", ".paa .pac .png .tga"},
    {".edds", ".png .tga .tif .dds"},
    {".wss .wav", ".wss .wav"},
    {".sqf", ".sqfc"},
    {".cpp", ".bin"},
    {".bin", ".cpp"},
    {".wrp", ".pew"},
    {".anm", ".txa"},
    {".xob", ".txo .fbx"},
};

// Descending

static const OsEntry *entry_with_any(const Folder *folder, Str stem, const char *extensions)
{
    char name[2 * LONGEST_REFERENCE];
    if (stem.length > LONGEST_REFERENCE) return NULL;
    memcpy(name, stem.start, stem.length);
    for (Str rest = str_from(extensions); rest.length > 0;) {
        const Str extension = str_cut(&rest, ' ');
        memcpy(name + stem.length, extension.start, extension.length);
        const OsEntry *entry = folder_entry(folder, (Str){name, stem.length + extension.length});
        if (entry) return entry;
    }
    return NULL;
}

static Str stem_of(Str name)
{
    return (Str){name.start, name.length - reference_extension(name).length};
}

static const OsEntry *entry_for(const Folder *folder, Str name, const char *implied, bool is_packed)
{
    const OsEntry *entry = implied ? entry_with_any(folder, name, implied) : NULL;
    if (!entry) entry = folder_entry(folder, name);
    if (entry) return entry;
    const Str extension = reference_extension(name);
    for (size_t i = 0; is_packed && i < COUNT_OF(conversions); i++) {
        if (is_word_among(extension, conversions[i].named))
            return entry_with_any(folder, stem_of(name), conversions[i].stored);
    }
    const size_t position = folder_position(folder, name);
    if (extension.length > 0 || implied || position == folder->listing.count) return NULL;
    entry = &folder->listing.entries[position];
    return unicode_starts_with_nocase(str_from(entry->name), name) ? entry : NULL;
}

static Str next_name(Str *rest)
{
    Str name = path_next_component(rest);
    while (str_equal(name, STR("."))) name = path_next_component(rest);
    return name;
}

static bool has_more(Str rest)
{
    return next_name(&rest).length > 0;
}

bool descent_lacks_folder(const Descent *descent)
{
    Str rest = descent->missing;
    next_name(&rest);
    return has_more(rest);
}

Descent path_descend(Files *files, const Folder *root, Str inner, const char *implied,
                     bool is_packed)
{
    Descent d = {.root = root, .inner = inner, .folder = root, .is_packed = is_packed};
    for (Str rest = inner;;) {
        const Str name = next_name(&rest);
        d.missing = str_between(name.start, str_end(inner));
        if (!has_more(rest)) {
            static const OsEntry itself = {.name = ".", .kind = OS_FOLDER};
            d.entry = name.length > 0 ? entry_for(d.folder, name, implied, is_packed) : &itself;
            return d;
        }
        const Folder *child = files_child(files, d.folder, name);
        if (!child) return d;
        d.folder = child;
    }
}

// Near misses

static bool spend(PathSearch *search, size_t comparisons)
{
    if (search->comparisons < comparisons) return false;
    search->comparisons -= comparisons;
    return true;
}

static const char *implied_for(const Reference *reference)
{
    return reference->kind == REFERENCE_MODULE ? "" : reference->implied;
}

// The reference's path with `part` of it replaced.
static Str replacing(PathSearch *search, const Reference *reference, Str part, Str replacement)
{
    const Str path = reference->target;
    Buffer text = {.memory = search->arena->memory};
    buffer_append(&text, str_between(path.start, part.start));
    buffer_append(&text, replacement);
    buffer_append(&text, str_between(str_end(part), str_end(path)));
    return buffer_finish(&text, search->arena);
}

static bool is_same_sort(const Reference *reference, Str name)
{
    return str_equal_nocase(reference_sort(reference), file_sort(reference_extension(name)));
}

// The path with a slip in its first missing part put right, if it then leads to something.
static Str without_slip(PathSearch *search, const Reference *reference, const Descent *d)
{
    Files *files = search->mounts->files;
    Str rest = d->missing;
    const Str name = next_name(&rest);
    const Str stem = stem_of(name);
    if (!spend(search, d->folder->listing.count)) return STR("");
    for (size_t i = 0; i < d->folder->listing.count; i++) {
        const Str other = str_from(d->folder->listing.entries[i].name);
        if (has_more(rest)) {
            const Folder *child =
                is_one_slip(name, other) ? files_child(files, d->folder, other) : NULL;
            if (child &&
                path_descend(files, child, rest, implied_for(reference), d->is_packed).entry)
                return replacing(search, reference, name, other);
        } else if (is_one_slip(name, other) ||
                   (str_equal_nocase(stem, stem_of(other)) && is_same_sort(reference, other))) {
            return replacing(search, reference, name, other);
        } else if (is_one_slip(stem, stem_of(other)) && is_same_sort(reference, other)) {
            return replacing(search, reference, stem, stem_of(other));
        }
    }
    return STR("");
}

typedef struct Namesake {
    const Folder *folder;
    const struct Namesake *next;
} Namesake;

static void index_names(PathSearch *search)
{
    const Mounts *mounts = search->mounts;
    for (size_t i = 0; i < mounts->searched.count; i++) {
        const Folder *folder = mounts->searched.items[i]->folder;
        for (size_t j = 0; !mounts->searched.items[i]->is_base && j < folder->listing.count; j++) {
            const Str stem = stem_of(str_from(folder->listing.entries[j].name));
            const Namesake added = {.folder = folder, .next = map_get(&search->by_name, stem)};
            map_put(&search->by_name, stem, arena_copy(search->arena, &added, 1, sizeof added));
        }
    }
}

// The path of a file of the same name, in another folder under `top`, which is on the descent.
static Str in_other_folder(PathSearch *search, const Reference *reference, const Descent *d,
                           const Folder *top)
{
    if (search->by_name.count == 0) index_names(search);
    const Str name = path_name(d->inner);
    const Namesake *namesake = map_get(&search->by_name, stem_of(name));
    for (size_t i = 0; namesake && i < MOST_NAMESAKES; i++, namesake = namesake->next) {
        Str below = str_from(namesake->folder->path);
        Str unused;
        if (top != d->root && namesake->folder != top &&
            !path_within(below, str_from(top->path), &unused))
            continue;
        if (namesake->folder == d->root) {
            below = STR("");
        } else if (strcmp(d->root->path, ".") != 0 &&
                   !path_within(below, str_from(d->root->path), &below)) {
            continue;
        }
        if (!entry_for(namesake->folder, name, implied_for(reference), d->is_packed)) continue;

        const char separator = str_contains(reference->target, '/') ? '/' : '\\';
        Buffer folders = {.memory = search->arena->memory};
        for (Str part = next_name(&below); part.length > 0; part = next_name(&below)) {
            buffer_append(&folders, part);
            buffer_push(&folders, separator);
        }
        Str inner = d->inner;
        const Str written = str_between(next_name(&inner).start, name.start);
        const Str meant = replacing(search, reference, written, buffer_text(&folders));
        buffer_free(&folders);
        return meant;
    }
    return STR("");
}

// `is_claimed` says that nothing else could supply the file. If something could, only a slip shows
// that the path was meant to lead here.
static PathAnswer judge_missing(PathSearch *search, const Reference *reference, Descent descent,
                                bool is_claimed)
{
    PathAnswer answer = {.status = PATH_MISSING,
                         .descent = descent,
                         .meant = without_slip(search, reference, &descent)};
    if (answer.meant.length > 0) return answer;
    if (!is_claimed) return (PathAnswer){.status = PATH_OUTSIDE};
    answer.meant = in_other_folder(search, reference, &descent, descent.folder);
    if (answer.meant.length == 0 && descent.folder != descent.root)
        answer.meant = in_other_folder(search, reference, &descent, descent.root);
    answer.is_moved = answer.meant.length > 0;
    return answer;
}

// The one part of `path` that has a slip, if it starts with the prefix but for that. Sets `right`
// to the prefix's own part, and takes the prefix off the path.
static Str slip_in_prefix(Str prefix, Str *path, Str *right)
{
    Str wrong = STR("");
    for (Str part = next_name(&prefix); part.length > 0; part = next_name(&prefix)) {
        const Str written = next_name(path);
        if (unicode_equal_nocase(part, written)) continue;
        if (wrong.length > 0 || part.length < SHORTEST_MISSPELT_PREFIX ||
            !is_one_slip(written, part))
            return STR("");
        wrong = written;
        *right = part;
    }
    return wrong;
}

static PathAnswer find_misspelt_prefix(PathSearch *search, const Reference *reference, Str path)
{
    const MountList list = mounts_all(search->mounts);
    const bool is_worth_it = !is_stock_path(path) && spend(search, 4 * list.count);
    for (size_t i = 0; is_worth_it && i < list.count; i++) {
        const Mount *mount = list.mounts[i];
        Str inner = path;
        Str right = {0};
        const Str wrong = mount->is_base ? STR("") : slip_in_prefix(mount->prefix, &inner, &right);
        if (wrong.length == 0 || !has_more(inner)) continue;
        Descent descent =
            path_descend(search->mounts->files, mount->folder, inner, implied_for(reference), true);
        if (!descent.entry) continue;
        descent.entry = NULL;
        descent.missing = str_between(wrong.start, str_end(path));
        return (PathAnswer){.status = PATH_MISSING,
                            .descent = descent,
                            .meant = replacing(search, reference, wrong, right)};
    }
    return (PathAnswer){.status = PATH_OUTSIDE};
}

// The game's tree

// A folder that is not there may be another addon's, with a longer prefix. That is taken to be so
// under a base, and in a folder that only holds addons.
static bool mount_claims(const Mounts *mounts, const Mount *mount, const Descent *d)
{
    if (!descent_lacks_folder(d) || mount->is_whole_mod) return true;
    if (!mount->is_inferred && d->folder != d->root) return true;
    if (mount->is_base) return false;
    const SearchedFolder *folder = mounts_searched(mounts, str_from(d->folder->path));
    return folder && folder->is_in_addon;
}

static PathAnswer find_in_tree(PathSearch *search, const Reference *reference, Str path)
{
    Mounts *mounts = search->mounts;
    MountMatches matches = {.list = mounts_all(mounts), .path = path};
    Descent best = {0};
    bool is_claimed = false;
    Str inner;
    for (const Mount *mount; (mount = mount_matches_next(&matches, &inner));) {
        const Descent d =
            path_descend(mounts->files, mount->folder, inner, implied_for(reference), true);
        if (d.entry) return (PathAnswer){.status = PATH_FOUND, .descent = d};
        if (best.root && d.missing.length > best.missing.length) continue;
        const bool is_as_deep = best.root && d.missing.length == best.missing.length;
        is_claimed = mount_claims(mounts, mount, &d) || (is_as_deep && is_claimed);
        best = d;
    }
    return best.root ? judge_missing(search, reference, best, is_claimed)
                     : find_misspelt_prefix(search, reference, path);
}

// Missions

// Whether a path that the game loads, from a folder that the mission lacks, is unlike an addon's.
// Those start with a tagged name such as reed_main, or as x\reed\addons does, and most go deep.
static bool is_unlike_an_addon_path(const Reference *reference, Str path)
{
    if (str_is(cfg_name(reference->entry), "sound")) return true;
    const Str first = next_name(&path);
    if (first.length == 1 || str_contains(first, '_') || str_is(next_name(&path), "addons"))
        return false;
    return reference->kind == REFERENCE_FUNCTION || !has_more(path);
}

// The game looks in the mission and then in the addons, so a path is only known to be the mission's
// by its first folder. A mission.sqm that stands alone gets its other files from a build.
static bool mission_claims(const Reference *reference, const Descent *d)
{
    if (reference_extension(d->inner).length == 0 && !reference->implied) return false;
    if (d->folder != d->root) return true;
    if (!folder_entry(d->root, STR("description.ext"))) return false;
    Str rest = d->missing;
    if (!descent_lacks_folder(d)) return reference->is_loaded;
    return is_common_folder_name(next_name(&rest)) ||
           (reference->is_loaded && is_unlike_an_addon_path(reference, d->missing));
}

static PathAnswer find_for_mission(PathSearch *search, const Reference *reference,
                                   const Folder *mission)
{
    // A leading backslash leads to the addons, except in a sound, which needs an '@' for that.
    const Str path = reference->target;
    if (path.start[0] == '@') return find_in_tree(search, reference, str_skip(path, 1));
    if (path_is_separator(path.start[0]) && !str_is(cfg_name(reference->entry), "sound"))
        return find_in_tree(search, reference, path);

    const Descent d = path_descend(search->mounts->files, mission, path, reference->implied, false);
    if (d.entry) return (PathAnswer){.status = PATH_FOUND, .descent = d};
    const PathAnswer in_tree = find_in_tree(search, reference, path);
    if (in_tree.status != PATH_OUTSIDE || is_stock_path(path)) return in_tree;
    const bool is_claimed = mission_claims(reference, &d);
    return is_claimed || descent_lacks_folder(&d) ? judge_missing(search, reference, d, is_claimed)
                                                  : in_tree;
}

PathSearch path_search_new(Mounts *mounts, Arena *arena)
{
    return (PathSearch){.mounts = mounts,
                        .arena = arena,
                        .by_name = {.memory = arena->memory, .ignores_case = true},
                        .comparisons = MOST_COMPARISONS};
}

void path_search_free(PathSearch *search)
{
    map_free(&search->by_name);
}

PathAnswer path_search_find(PathSearch *search, const Reference *reference, const Folder *mission)
{
    return mission ? find_for_mission(search, reference, mission)
                   : find_in_tree(search, reference, reference->target);
}
