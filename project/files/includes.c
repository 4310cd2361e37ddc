#include "project/files/includes.h"

#include "base/path.h"
#include "project/files/sniffing.h"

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

static void try_own_mount(Lookup *l, const Folder *folder)
{
    Mount mount;
    Str rest = l->path;
    if (mount_of(l->files, folder, &mount) && mount_strip(&mount, &rest))
        try_mount(l, &mount, rest);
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
    if (folder && !l->best.path) try_mounts(l, mounts_below(l->mounts, folder));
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
    if (parent) try_mounts(l, mounts_of_children(l->mounts, parent));
    try_mounts_below(l, files_child(l->files, folder, STR("addons")));
    try_include_folder(l, files_child(l->files, folder, STR("include")));
    try_as_top(l, folder);
}

static Lookup find_virtual(const IncludeSearch *search, Str path)
{
    Files *files = search->mounts->files;
    Lookup l = {search->mounts, files, .path = path};
    const Folder *home = folder_of(files, search->entry);
    for (const Folder *f = home; f && !l.best.path; f = files_parent(files, f))
        try_own_mount(&l, f);
    for (size_t i = 0; i < search->roots->count && !l.best.path; i++) {
        try_root(&l, files_folder(files, str_from(search->roots->items[i])));
    }
    if (!l.best.path) try_mounts(&l, mounts_loaded(l.mounts));
    for (const Folder *f = home; f && !l.best.path; f = files_parent(files, f))
        try_surroundings(&l, f);
    return l;
}

static Included open_resolved(Files *files, Resolved resolved)
{
    const Outline *outline = files_outline(files, resolved.path);
    const char *pointer = outline ? lfs_pointer_fault(outline->source->bytes) : NULL;
    if (pointer) return (Included){INCLUDE_UNREADABLE, .reason = pointer};
    if (outline)
        return (Included){INCLUDE_FOUND, outline, .differs_in_case = resolved.differs_in_case};
    const File *file = files_read(files, resolved.path);
    return (Included){INCLUDE_UNREADABLE,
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
