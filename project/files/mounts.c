#include "project/files/mounts.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/unicode.h"
#include "project/files/folders.h"
#include "project/files/sniffing.h"

static const char *const prefix_file_names[] = {"$PBOPREFIX$", "$PBOPREFIX$.txt", "pboprefix.txt",
                                                "$PREFIX$"};

typedef struct {
    Files *files;
    VEC(Mount) found;
} Search;

// Where to look under a folder: in its own sub-folders, or in itself and everywhere below.
typedef enum { IN_CHILDREN, IN_WHOLE_TREE, DEPTH_COUNT } Depth;

// Each list is made when it is first asked for.
typedef struct {
    MountList lists[DEPTH_COUNT];
    bool is_listed[DEPTH_COUNT];
} MountsBelow;

Mounts mounts_new(Files *files)
{
    Memory *memory = files->arena->memory;
    return (Mounts){.files = files,
                    .searched_by_path.memory = memory,
                    .inferred_names.memory = memory,
                    .below.memory = memory};
}

void mounts_free(Mounts *mounts)
{
    map_free(&mounts->searched_by_path);
    map_free(&mounts->inferred_names);
    VEC_FREE(mounts->below.memory, &mounts->searched);
    VEC_FREE(mounts->below.memory, &mounts->inferred);
    map_free(&mounts->below);
    VEC_FREE(mounts->below.memory, &mounts->loaded);
    VEC_FREE(mounts->below.memory, &mounts->include_folders);
}

static Str without_outer_separators(Str text)
{
    text = str_trim(text);
    while (text.length > 0 && path_is_separator(text.start[0])) text = str_skip(text, 1);
    while (text.length > 0 && path_is_separator(str_end(text)[-1])) text.length--;
    return text;
}

// Either the prefix alone, or lines of key=value.
static Str prefix_in(Str text)
{
    while (text.length > 0) {
        Str value = str_trim(str_cut(&text, '\n'));
        if (value.length == 0 || str_starts_with(value, STR("//"))) continue;
        if (!str_contains(value, '=')) return without_outer_separators(value);
        if (str_is(str_trim(str_cut(&value, '=')), "prefix")) {
            return without_outer_separators(str_cut(&value, ';'));
        }
    }
    return STR("");
}

bool is_prefix_file_name(Str name)
{
    for (size_t i = 0; i < COUNT_OF(prefix_file_names); i++) {
        if (str_is(name, prefix_file_names[i])) return true;
    }
    return false;
}

bool mount_of(Files *files, const Folder *folder, Mount *mount)
{
    *mount = (Mount){.prefix = without_outer_separators(folder->prefix), .folder = folder};
    if (mount->prefix.length > 0) return true;
    for (size_t i = 0; i < COUNT_OF(prefix_file_names); i++) {
        const char *path = files_resolve(files, folder, str_from(prefix_file_names[i])).path;
        const File *file = path ? files_read(files, path) : NULL;
        if (!file || !file->source || file->source->fault) continue;
        mount->prefix = prefix_in(file->source->text);
        if (mount->prefix.length > 0) return true;
    }
    return false;
}

static bool visit(void *context, const Folder *folder)
{
    Search *search = context;
    Mount mount;
    if (mount_of(search->files, folder, &mount))
        VEC_PUSH(search->files->arena->memory, &search->found, mount);
    return true;
}

// By components, in any letter case.
static int compare_prefixes(Str a, Str b)
{
    int order = 0;
    while (order == 0 && (a.length > 0 || b.length > 0))
        order = unicode_compare_nocase(path_next_component(&a), path_next_component(&b));
    return order;
}

static int compare_mounts(const void *left, const void *right)
{
    const Mount *a = *(const Mount *const *)left;
    const Mount *b = *(const Mount *const *)right;
    const int order = compare_prefixes(a->prefix, b->prefix);
    return order != 0 ? order : (a > b) - (a < b);
}

static MountList list_of(Arena *arena, const Mount *found, size_t count)
{
    const Mount *kept = count > 0 ? arena_copy(arena, found, count, sizeof *found) : NULL;
    const Mount **sorted = kept ? ARENA_ARRAY(arena, const Mount *, count) : NULL;
    if (!sorted) return (MountList){0};
    for (size_t i = 0; i < count; i++) sorted[i] = &kept[i];
    qsort(sorted, count, sizeof *sorted, compare_mounts);
    return (MountList){.mounts = sorted, .count = count};
}

static MountList mounts_below(Mounts *mounts, const Folder *folder, Depth depth)
{
    Files *files = mounts->files;
    MountsBelow *known = map_get(&mounts->below, str_from(folder->path));
    if (!known) {
        known = ARENA_NEW(files->arena, MountsBelow);
        if (!known || !map_put(&mounts->below, str_from(folder->path), known))
            return (MountList){0};
    }
    if (known->is_listed[depth]) return known->lists[depth];

    Search search = {.files = files};
    if (depth == IN_WHOLE_TREE) walk_folders(files, folder, visit, &search);
    const OsListing children = folder_scan(depth == IN_CHILDREN ? folder : NULL);
    for (size_t i = 0; i < children.count; i++) {
        if (children.entries[i].kind != OS_FOLDER) continue;
        const Folder *child = files_child(files, folder, str_from(children.entries[i].name));
        if (child) visit(&search, child);
    }
    known->lists[depth] = list_of(files->arena, search.found.items, search.found.count);
    known->is_listed[depth] = true;
    VEC_FREE(files->arena->memory, &search.found);
    return known->lists[depth];
}

static MountList mounts_loaded(Mounts *mounts)
{
    if (mounts->sorted.count != mounts->loaded.count)
        mounts->sorted = list_of(mounts->files->arena, mounts->loaded.items, mounts->loaded.count);
    return mounts->sorted;
}

static size_t position_of(MountList list, Str prefix)
{
    size_t low = 0;
    size_t high = list.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_prefixes(list.mounts[middle]->prefix, prefix) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool mount_strip_prefix(Str prefix, Str *path)
{
    Str rest = *path;
    for (Str name = path_next_component(&prefix); name.length > 0;
         name = path_next_component(&prefix)) {
        if (!unicode_equal_nocase(name, path_next_component(&rest))) return false;
    }
    *path = rest;
    return true;
}

const Mount *mount_matches_next(MountMatches *matches, Str *rest)
{
    const MountList list = matches->list;
    while (matches->next < list.count) {
        const Mount *mount = list.mounts[matches->next];
        *rest = str_skip(matches->path, matches->prefix_length);
        Str prefix = str_between(matches->path.start, rest->start);
        if (compare_prefixes(mount->prefix, prefix) == 0) {
            matches->next++;
            return mount;
        }
        // If the first that sorts after this prefix does not start with it, none does.
        Str longer = mount->prefix;
        if (!mount_strip_prefix(prefix, &longer)) break;
        if (path_next_component(rest).length == 0) break;
        prefix = str_between(matches->path.start, rest->start);
        matches->prefix_length = prefix.length;
        matches->next = position_of(list, prefix);
    }
    return NULL;
}

// The searched folders

SearchedFolder *mounts_searched(const Mounts *mounts, Str path)
{
    return map_get(&mounts->searched_by_path, path);
}

// False if the folder has that prefix already, or memory ran out.
static bool add_inferred(Mounts *mounts, SearchedFolder *folder, Str prefix, bool is_whole_mod)
{
    Arena *arena = mounts->files->arena;
    const char *name =
        arena_format(arena, "%.*s:%s", (int)prefix.length, prefix.start, folder->folder->path);
    if (!name || map_get(&mounts->inferred_names, str_from(name))) return false;
    map_put(&mounts->inferred_names, str_from(name), folder);
    return VEC_PUSH(arena->memory, &mounts->inferred,
                    (Mount){.prefix = {name, prefix.length},
                            .folder = folder->folder,
                            .is_inferred = true,
                            .is_whole_mod = is_whole_mod});
}

void mounts_infer(Mounts *mounts, SearchedFolder *folder, Str prefix)
{
    folder->has_prefix |= add_inferred(mounts, folder, prefix, false);
}

// The last part of its real path. An archive without a prefix is mounted under its own name.
static Str name_of(Arena *arena, const Folder *folder, bool is_top)
{
    const char *real = is_top ? os_real_path(arena, folder->path) : NULL;
    Str name = path_name(str_from(real ? real : folder->path));
    if (is_top && path_has_extension(name, ".pbo")) name.length -= strlen(".pbo");
    return name;
}

void mounts_add_searched(Mounts *mounts, const Folder *folder, bool is_top, bool is_base)
{
    Arena *arena = mounts->files->arena;
    const Str path = str_from(folder->path);
    SearchedFolder *parent = is_top ? NULL : mounts_searched(mounts, path_folder(path));
    SearchedFolder *searched = ARENA_NEW(arena, SearchedFolder);
    if (!searched || !VEC_RESERVE(arena->memory, &mounts->searched, 1)) return;
    Mount mount;
    const bool has_prefix = mount_of(mounts->files, folder, &mount);
    *searched = (SearchedFolder){
        .folder = folder,
        .parent = parent,
        .name = name_of(arena, folder, is_top),
        .is_base = is_base,
        .is_in_addon = (parent && parent->is_in_addon) || folder_entry(folder, STR("config.cpp")) ||
                       folder_entry(folder, STR("config.bin")),
        .is_under_prefix_file = has_prefix || (parent && parent->is_under_prefix_file),
        .has_prefix = has_prefix};
    VEC_PUSH(arena->memory, &mounts->searched, searched);
    if (!mounts_searched(mounts, path)) map_put(&mounts->searched_by_path, path, searched);
    if (!has_prefix) return;
    mount.is_base = is_base;
    VEC_PUSH(arena->memory, &mounts->loaded, mount);
    // Whoever has z\reed\addons\main has all of z\reed\addons.
    if (parent && !is_base && str_is(parent->name, "addons") &&
        str_ends_with_nocase(mount.prefix, STR("\\addons\\main")))
        add_inferred(mounts, parent, path_folder(mount.prefix), true);
}

MountList mounts_all(Mounts *mounts)
{
    const size_t loaded = mounts->loaded.count;
    const size_t count = loaded + mounts->inferred.count;
    if (mounts->all.count == count) return mounts->all;
    Arena *arena = mounts->files->arena;
    Mount *both = ARENA_ARRAY(arena, Mount, count);
    for (size_t i = 0; both && i < count; i++)
        both[i] = i < loaded ? mounts->loaded.items[i] : mounts->inferred.items[i - loaded];
    if (both) mounts->all = list_of(arena, both, count);
    return mounts->all;
}

// Includes

// The search for one path in the game's virtual tree.
typedef struct {
    Mounts *mounts;
    Files *files;
    Str path;
    Resolved best;
    size_t best_prefix_length;
    bool is_claimed; // an addon here has the folder that it should be in
} Lookup;

static const Folder *folder_of(Files *files, const Source *source)
{
    return files_folder(files, path_folder(str_from(source->location)));
}

// `rest` is the path without the mount's prefix.
static void try_mount(Lookup *l, const Mount *mount, Str rest)
{
    if (mount->prefix.length <= l->best_prefix_length) return;
    const Resolved resolved = files_resolve(l->files, mount->folder, rest);
    l->is_claimed |= resolved.has_folder;
    if (resolved.path) {
        l->best = resolved;
        l->best_prefix_length = mount->prefix.length;
    }
}

static void try_mounts(Lookup *l, MountList list)
{
    MountMatches matches = {.list = list, .path = l->path};
    Str rest;
    for (const Mount *mount; (mount = mount_matches_next(&matches, &rest));)
        try_mount(l, mount, rest);
}

static void try_mounts_below(Lookup *l, const Folder *folder)
{
    if (folder && !l->best.path) try_mounts(l, mounts_below(l->mounts, folder, IN_WHOLE_TREE));
}

// The folder stands for the top of the virtual tree, as the P: drive does.
static void try_as_top(Lookup *l, const Folder *folder)
{
    if (folder && !l->best.path) l->best = files_resolve(l->files, folder, l->path);
}

static void try_root(Lookup *l, const Folder *folder)
{
    try_mounts_below(l, folder);
    try_as_top(l, folder);
}

static void try_include_folder(Lookup *l, const Folder *folder)
{
    if (!folder || l->best.path) return;
    try_root(l, folder);
    for (size_t i = 0; i < l->mounts->include_folders.count; i++) {
        if (l->mounts->include_folders.items[i] == folder->path) return;
    }
    if (l->best.path) VEC_PUSH(l->files->arena->memory, &l->mounts->include_folders, folder->path);
}

// What a folder above the config offers: the addons beside this one, and headers from elsewhere.
static void try_surroundings(Lookup *l, const Folder *folder)
{
    Mount mount;
    const Folder *parent =
        mount_of(l->files, folder, &mount) ? files_parent(l->files, folder) : NULL;
    if (parent) try_mounts(l, mounts_below(l->mounts, parent, IN_CHILDREN));
    try_mounts_below(l, files_child(l->files, folder, STR("addons")));
    try_include_folder(l, files_child(l->files, folder, STR("include")));
    try_as_top(l, folder);
}

static Lookup find_virtual(const IncludeSearch *search, Str path)
{
    Files *files = search->mounts->files;
    Lookup l = {.mounts = search->mounts, .files = files, .path = path};
    const Folder *home = folder_of(files, search->entry);
    for (const Folder *f = home; f && !l.best.path; f = files_parent(files, f)) {
        Mount own;
        Str rest = path;
        if (mount_of(files, f, &own) && mount_strip_prefix(own.prefix, &rest))
            try_mount(&l, &own, rest);
    }
    for (size_t i = 0; i < search->roots->count && !l.best.path; i++)
        try_root(&l, files_folder(files, str_from(search->roots->items[i])));
    if (!l.best.path) try_mounts(&l, mounts_loaded(l.mounts));
    for (const Folder *f = home; f && !l.best.path; f = files_parent(files, f))
        try_surroundings(&l, f);
    return l;
}

static Included open_resolved(Files *files, Resolved resolved)
{
    const Outline *outline = files_outline(files, resolved.path);
    const char *pointer = outline ? lfs_pointer_fault(outline->source->bytes) : NULL;
    if (pointer) return (Included){.status = INCLUDE_UNREADABLE, .reason = pointer};
    if (outline)
        return (Included){.status = INCLUDE_FOUND,
                          .outline = outline,
                          .differs_in_case = resolved.differs_in_case};
    const File *file = files_read(files, resolved.path);
    return (Included){.status = INCLUDE_UNREADABLE,
                      .reason = file && file->error ? file->error : "memory ran out"};
}

static Included find_locked(const IncludeSearch *search, const Source *from, Str path)
{
    Files *files = search->mounts->files;
    if (!path_is_absolute(path)) {
        const Resolved resolved = files_resolve(files, folder_of(files, from), path);
        return resolved.path ? open_resolved(files, resolved)
                             : (Included){.status = INCLUDE_MISSING};
    }
    const Lookup l =
        find_virtual(search, path_is_separator(path.start[0]) ? path : str_skip(path, 2));
    if (l.best.path) return open_resolved(files, l.best);
    return (Included){.status = l.is_claimed ? INCLUDE_MISSING : INCLUDE_UNAVAILABLE};
}

static Included find(void *context, const Source *from, Str path)
{
    const IncludeSearch *search = context;
    os_lock(search->mounts->files->lock);
    const Included included = find_locked(search, from, str_trim(path));
    os_unlock(search->mounts->files->lock);
    return included;
}

// Appends the folder's place under the nearest prefix. False, with nothing appended, if it has
// none.
static bool append_game_folder(Files *files, const Folder *folder, Buffer *out)
{
    Mount mount;
    if (!folder) return false;
    if (mount_of(files, folder, &mount)) {
        buffer_append(out, mount.prefix);
    } else if (append_game_folder(files, files_parent(files, folder), out)) {
        buffer_append(out, path_name(str_from(folder->path)));
    } else {
        return false;
    }
    buffer_push(out, '\\');
    return true;
}

static Str game_path(void *context, const Source *source)
{
    Files *files = ((const IncludeSearch *)context)->mounts->files;
    os_lock(files->lock);
    Buffer path = {.memory = files->arena->memory};
    append_game_folder(files, folder_of(files, source), &path);
    buffer_append(&path, path_name(str_from(source->location)));
    const Str text = buffer_finish(&path, files->arena);
    os_unlock(files->lock);
    return text;
}

Includer includer_for(IncludeSearch *search)
{
    return (Includer){search, find, game_path};
}
