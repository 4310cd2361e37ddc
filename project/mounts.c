#include "project/mounts.h"

#include "base/path.h"
#include "base/unicode.h"
#include "project/walk.h"

static const char *const prefix_file_names[] = {"$PBOPREFIX$", "$PBOPREFIX$.txt", "pboprefix.txt",
                                                "$PREFIX$"};

typedef struct {
    Files *files;
    VEC(Mount) found;
} Search;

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

bool mount_of(Files *files, const Folder *folder, Mount *mount)
{
    *mount = (Mount){without_outer_separators(folder->prefix), folder};
    if (mount->prefix.length > 0) return true;
    for (size_t i = 0; i < COUNT_OF(prefix_file_names); i++) {
        const char *path = files_resolve(files, folder, str_from(prefix_file_names[i])).path;
        const File *file = path ? files_read(files, path) : NULL;
        if (!file || !file->source) continue;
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

MountList mounts_below(Mounts *mounts, const Folder *folder)
{
    const MountList *known = map_get(&mounts->below, str_from(folder->path));
    if (known) return *known;

    Arena *arena = mounts->files->arena;
    Search search = {.files = mounts->files};
    walk_folders(mounts->files, folder, visit, &search);
    MountList list = {.mounts = arena_adopt(arena, search.found.items)};
    list.count = list.mounts ? search.found.count : 0;
    map_put(&mounts->below, str_from(folder->path), arena_copy(arena, &list, 1, sizeof list));
    return list;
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
    for (size_t i = 0; folder && i < folder->listing.count; i++) {
        if (unicode_equal_nocase(stem_of(str_from(folder->listing.entries[i].name)), stem_of(name)))
            return true;
    }
    return false;
}

bool mounts_lack(Mounts *mounts, Str path)
{
    bool is_claimed = false;
    for (size_t i = 0; i < mounts->loaded.count; i++) {
        Str rest = path;
        if (!mount_strip(&mounts->loaded.items[i], &rest)) continue;
        if (has_stem(mounts->files, mounts->loaded.items[i].folder, rest)) return false;
        // A folder that is not there may be another addon's, with a longer prefix.
        const Str first = path_next_component(&rest);
        is_claimed |= rest.length == 0 || folder_entry(mounts->loaded.items[i].folder, first);
    }
    return is_claimed;
}
