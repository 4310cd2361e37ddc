#include "project/files/mounts.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/unicode.h"
#include "project/files/walk.h"

static const char *const prefix_file_names[] = {"$PBOPREFIX$", "$PBOPREFIX$.txt", "pboprefix.txt",
                                                "$PREFIX$"};

typedef struct {
    Files *files;
    VEC(Mount) found;
} Search;

// Each list is made when it is first asked for.
typedef struct {
    MountList whole_tree, children;
    bool has_whole_tree, has_children;
} MountsBelow;

void mounts_free(Mounts *mounts)
{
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
    *mount = (Mount){without_outer_separators(folder->prefix), folder};
    if (mount->prefix.length > 0) return true;
    for (size_t i = 0; i < COUNT_OF(prefix_file_names); i++) {
        const char *path = files_resolve(files, folder, str_from(prefix_file_names[i])).path;
        const File *file = path ? files_read(files, path) : NULL;
        if (!file || !file->source || file->source->fault) continue;
        *mount = (Mount){prefix_in(file->source->text), folder};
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

static MountList finish_search(Search *search)
{
    Arena *arena = search->files->arena;
    const MountList list = list_of(arena, search->found.items, search->found.count);
    VEC_FREE(arena->memory, &search->found);
    return list;
}

// NULL if memory ran out.
static MountsBelow *known_below(Mounts *mounts, const Folder *folder)
{
    MountsBelow *known = map_get(&mounts->below, str_from(folder->path));
    if (known) return known;
    known = ARENA_NEW(mounts->files->arena, MountsBelow);
    return known && map_put(&mounts->below, str_from(folder->path), known) ? known : NULL;
}

MountList mounts_below(Mounts *mounts, const Folder *folder)
{
    MountsBelow *known = known_below(mounts, folder);
    if (!known) return (MountList){0};
    if (known->has_whole_tree) return known->whole_tree;

    Search search = {.files = mounts->files};
    walk_folders(mounts->files, folder, visit, &search);
    known->has_whole_tree = true;
    return known->whole_tree = finish_search(&search);
}

MountList mounts_of_children(Mounts *mounts, const Folder *folder)
{
    MountsBelow *known = known_below(mounts, folder);
    if (!known) return (MountList){0};
    if (known->has_children) return known->children;

    Search search = {.files = mounts->files};
    for (size_t i = 0; i < folder->listing.count; i++) {
        const Str name = str_from(folder->listing.entries[i].name);
        const Folder *child = files_child(mounts->files, folder, name);
        if (child) visit(&search, child);
    }
    known->has_children = true;
    return known->children = finish_search(&search);
}

MountList mounts_loaded(Mounts *mounts)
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
        if (!mount_strip(&(Mount){.prefix = prefix}, &longer)) break;
        if (path_next_component(rest).length == 0) break;
        prefix = str_between(matches->path.start, rest->start);
        matches->prefix_length = prefix.length;
        matches->next = position_of(list, prefix);
    }
    return NULL;
}

bool mount_strip(const Mount *mount, Str *path)
{
    Str prefix = mount->prefix;
    Str rest = *path;
    for (Str name = path_next_component(&prefix); name.length > 0;
         name = path_next_component(&prefix)) {
        if (!unicode_equal_nocase(name, path_next_component(&rest))) return false;
    }
    *path = rest;
    return true;
}

static Str stem_of(Str name)
{
    size_t length = name.length;
    while (length > 0 && name.start[length - 1] != '.') length--;
    return length > 0 ? (Str){name.start, length} : name;
}

static bool has_stem(Files *files, const Folder *folder, Str path)
{
    if (files_resolve(files, folder, path).path) return true;
    const Str name = path_name(path);
    Str rest = str_between(path.start, name.start);
    for (Str part = path_next_component(&rest); folder && part.length > 0;
         part = path_next_component(&rest)) {
        folder = files_child(files, folder, part);
    }
    if (!folder) return false;
    const Str stem = stem_of(name);
    for (size_t i = folder_position(folder, stem); i < folder->listing.count; i++) {
        const Str other = str_from(folder->listing.entries[i].name);
        if (!unicode_starts_with_nocase(other, stem)) break;
        if (unicode_equal_nocase(stem_of(other), stem)) return true;
    }
    return false;
}

bool mounts_lack(Mounts *mounts, Str path)
{
    if (unicode_first_invalid(path)) return false; // which letters it means is not known
    bool is_claimed = false;
    MountMatches matches = {.list = mounts_loaded(mounts), .path = path};
    Str rest;
    for (const Mount *mount; (mount = mount_matches_next(&matches, &rest));) {
        if (has_stem(mounts->files, mount->folder, rest)) return false;
        // A folder that is not there may be another addon's, with a longer prefix.
        const Str first = path_next_component(&rest);
        is_claimed |= rest.length == 0 || folder_entry(mount->folder, first);
    }
    return is_claimed;
}
