#include "project/maps/quake_files.h"

#include <stdlib.h>

#include "base/path.h"
#include "project/files/sniffing.h"

QuakeTree quake_tree_new(Files *files)
{
    Memory *memory = files->arena->memory;
    return (QuakeTree){files, {.memory = memory}, .shader_sets.memory = memory};
}

void quake_tree_free(QuakeTree *tree)
{
    for (size_t i = 0; i < tree->paks.capacity; i++) {
        Pak *pak = tree->paks.slots[i].value;
        if (!pak) continue;
        pk3_close(&pak->pk3);
        os_unmap_file(pak->pk3.bytes);
        map_free(&pak->members);
    }
    for (size_t i = 0; i < tree->shader_sets.capacity; i++) {
        if (tree->shader_sets.slots[i].value) shader_set_free(tree->shader_sets.slots[i].value);
    }
    VEC_FREE(tree->paks.memory, &tree->found);
    VEC_FREE(tree->paks.memory, &tree->jobs);
    map_free(&tree->paks);
    map_free(&tree->shader_sets);
}

static const char *real_folder_of(Arena *arena, const char *path)
{
    const char *folder = arena_string(arena, path_folder(str_from(path)));
    const char *real = folder ? os_real_path(arena, folder) : NULL;
    return real ? real : folder;
}

static bool is_used_by_game(Str name)
{
    const FileKind kind = kind_by_name(name);
    if (kind == KIND_SHADERS && !str_is(path_folder(name), "scripts")) return false;
    return (file_kinds[kind].type == UNIT_MAP || kind == KIND_SHADERS) &&
           path_name(name).start[0] != '.';
}

FileKind pak_member_kind(const Pak *pak, const Pk3Member *member)
{
    const Str name = str_from(member->name);
    return map_get(&pak->members, name) == member ? kind_by_name(name) : KIND_UNKNOWN;
}

const Pak *pak_open(QuakeTree *tree, const char *path)
{
    Arena *arena = tree->files->arena;
    Pak *pak = map_get(&tree->paks, str_from(path));
    if (pak) return pak;
    const Pak fresh = {arena_string(arena, str_from(path)), real_folder_of(arena, path),
                       .members = {arena->memory, .ignores_case = true}};
    const File *record = files_record(tree->files, path);
    pak = fresh.path && fresh.folder && record ? arena_copy(arena, &fresh, 1, sizeof fresh) : NULL;
    if (!pak || !map_put(&tree->paks, str_from(pak->path), pak)) return NULL;

    Str bytes;
    pak->error = record->source ? "an archive must be a file" : os_map_file(path, SIZE_MAX, &bytes);
    if (pak->error) return pak;
    pak->fault = pk3_open(arena, bytes, &pak->pk3);
    if (lfs_pointer_fault(bytes)) pak->fault = lfs_pointer_fault(bytes);
    for (size_t i = 0; i < pak->pk3.member_count; i++) {
        Pk3Member *member = &pak->pk3.members[i];
        const Str name = str_from(member->name);
        if (is_used_by_game(name) || str_is(name, "scripts/" SHADER_LIST))
            map_put(&pak->members, name, member);
    }
    return pak;
}

bool is_pk3dir(Str path)
{
    return str_ends_with_nocase(path, STR(".pk3dir"));
}

// The game sorts in upper case, where '_' comes after the letters.
static int sorting_rank(char c)
{
    return c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c;
}

int compare_packages(Str a, Str b)
{
    for (size_t i = 0; i < a.length && i < b.length; i++) {
        const int order = (uint8_t)sorting_rank(b.start[i]) - (uint8_t)sorting_rank(a.start[i]);
        if (order != 0) return order;
    }
    return (b.length > a.length) - (b.length < a.length);
}

static int compare_package_entries(const void *left, const void *right)
{
    const OsEntry *a = left;
    const OsEntry *b = right;
    const int order = compare_packages(str_from(a->name), str_from(b->name));
    return order != 0 ? order : strcmp(a->name, b->name);
}

static Package open_package(QuakeTree *tree, const Folder *folder, OsEntry entry)
{
    const Str name = str_from(entry.name);
    if (entry.kind == OS_FOLDER) return (Package){.folder = files_child(tree->files, folder, name)};
    const char *path = path_join(tree->files->arena, str_from(folder->path), name);
    return (Package){.pak = path ? pak_open(tree, path) : NULL};
}

void visit_packages(QuakeTree *tree, const Folder *folder,
                    bool (*visit)(void *context, Package package), void *context)
{
    Memory *memory = tree->files->arena->memory;
    VEC(OsEntry) entries = {0};
    const OsListing listing = folder_scan(folder);
    for (size_t i = 0; i < listing.count; i++) {
        const OsEntry entry = listing.entries[i];
        const Str name = str_from(entry.name);
        if (entry.kind == OS_FOLDER ? is_pk3dir(name)
                                    : entry.kind == OS_FILE && kind_by_name(name) == KIND_PK3)
            VEC_PUSH(memory, &entries, entry);
    }
    if (entries.count > 0)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_package_entries);
    for (size_t i = 0; i < entries.count; i++) {
        const Package package = open_package(tree, folder, entries.items[i]);
        if ((!package.pak && !package.folder) || !visit(context, package)) break;
    }
    VEC_FREE(memory, &entries);
}

static QuakeFile *keep(Arena *arena, QuakeFile file, Str folder, Str name)
{
    const char *address = path_join(arena, folder, name);
    if (!file.path || !address) return NULL;
    file.address = str_from(address);
    return arena_copy(arena, &file, 1, sizeof file);
}

QuakeFile *quake_loose_file(QuakeTree *tree, const char *path, FileKind kind)
{
    Arena *arena = tree->files->arena;
    const File *record = files_record(tree->files, path);
    const char *folder = real_folder_of(arena, path);
    const char *real =
        folder ? path_join(arena, str_from(folder), path_name(str_from(path))) : NULL;
    if (!record || !real) return NULL;
    QuakeFile file = {
        .kind = kind, .path = arena_string(arena, str_from(path)), .handed_in = record->source};
    for (Str rest = str_from(real); rest.length > 0;) {
        const Str component = path_next_component(&rest);
        if (!is_pk3dir(component) || rest.length == 0) continue;
        file.package = component;
        return keep(arena, file, path_folder(str_between(real, str_end(component))),
                    str_from(str_end(component) + 1));
    }
    return keep(arena, file, str_from(folder), path_name(str_from(path)));
}

QuakeFile *quake_member_file(QuakeTree *tree, const Pak *pak, const Pk3Member *member)
{
    Arena *arena = tree->files->arena;
    const Str name = str_from(member->name);
    const QuakeFile file = {.kind = kind_by_name(name),
                            .path = path_join(arena, str_from(pak->path), name),
                            .pak = pak,
                            .member = member,
                            .package = path_name(str_from(pak->path))};
    return keep(arena, file, str_from(pak->folder), name);
}

Str quake_file_name(const QuakeFile *file)
{
    const Str name = path_name(file->address);
    size_t length = name.length;
    while (length > 0 && name.start[length - 1] != '.') length--;
    return length > 1 ? (Str){name.start, length - 1} : name;
}

const char *quake_file_read(Arena *arena, const QuakeFile *file, Str *bytes)
{
    if (file->handed_in) {
        *bytes = file->handed_in->bytes;
        return NULL;
    }
    if (!file->pak) return os_read_file(arena, file->path, bytes);
    const char *fault = pk3_unpack(arena, &file->pak->pk3, file->member, bytes);
    os_forget_mapped(file->pak->pk3.bytes);
    return fault;
}
