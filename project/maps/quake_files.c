#include "project/maps/quake_files.h"

#include <stdlib.h>

#include "base/path.h"
#include "parser/map/aas.h"
#include "parser/map/bsp.h"
#include "parser/map/map_text.h"
#include "project/files/sniffing.h"

enum { SNIFFED_BYTES = 64 << 10 };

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
    map_free(&tree->paks);
    map_free(&tree->shader_sets);
}

QuakeKind quake_kind_by_name(Str path)
{
    static const char *const extensions[] = {[QUAKE_BSP] = ".bsp",
                                             [QUAKE_AAS] = ".aas",
                                             [QUAKE_MAP] = ".map",
                                             [QUAKE_SHADERS] = ".shader",
                                             [QUAKE_PAK] = ".pk3"};
    QuakeKind kind = QUAKE_BSP;
    while (kind < QUAKE_NONE && !str_ends_with_nocase(path, str_from(extensions[kind]))) kind++;
    return kind;
}

static QuakeKind kind_by_magic(Str bytes)
{
    if (has_bsp_magic(bytes)) return QUAKE_BSP;
    if (has_aas_magic(bytes)) return QUAKE_AAS;
    return str_starts_with(bytes, PK3_MAGIC) ? QUAKE_PAK : QUAKE_NONE;
}

static const Source *decoded_start(Arena *scratch, Str bytes)
{
    if (bytes.length > SNIFFED_BYTES) bytes.length = SNIFFED_BYTES;
    bytes.start = arena_string(scratch, bytes);
    return bytes.start ? source_new(scratch, "", bytes) : NULL;
}

static QuakeKind kind_of_content(const QuakeTree *tree, const char *path, Str bytes)
{
    QuakeKind kind = kind_by_magic(bytes);
    if (kind == QUAKE_NONE) kind = quake_kind_by_name(str_from(path));
    if (kind != QUAKE_NONE || str_ends_with_nocase(str_from(path), STR(".json"))) return kind;

    // For standard input, and for an editor's backup.
    Arena scratch = {.memory = tree->files->arena->memory};
    const Source *start = decoded_start(&scratch, bytes);
    const Str text = start ? start->text : STR("");
    const bool is_map =
        looks_like_map_text(text) && str_find(text, STR("\"classname\" \"worldspawn\""));
    arena_free(&scratch);
    return is_map ? QUAKE_MAP : QUAKE_NONE;
}

QuakeKind quake_kind_of(const QuakeTree *tree, const char *path)
{
    const File *known = map_get(&tree->files->files, str_from(path));
    if (known && known->source) return kind_of_content(tree, path, known->source->bytes);
    Str bytes;
    if (os_map_file(path, &bytes)) return QUAKE_NONE;
    const QuakeKind kind = kind_of_content(tree, path, bytes);
    os_unmap_file(bytes);
    return kind;
}

static const char *real_folder_of(Arena *arena, const char *path)
{
    const char *folder = arena_string(arena, path_folder(str_from(path)));
    const char *real = folder ? os_real_path(arena, folder) : NULL;
    return real ? real : folder;
}

static QuakeKind kind_of_member_name(Str name)
{
    const QuakeKind kind = quake_kind_by_name(name);
    if (kind == QUAKE_NONE || kind == QUAKE_PAK || path_name(name).start[0] == '.')
        return QUAKE_NONE;
    return kind != QUAKE_SHADERS || str_is(path_folder(name), "scripts") ? kind : QUAKE_NONE;
}

QuakeKind pak_member_kind(const Pak *pak, const Pk3Member *member)
{
    const Str name = str_from(member->name);
    return map_get(&pak->members, name) == member ? quake_kind_by_name(name) : QUAKE_NONE;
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
    pak->error = record->source ? "an archive must be a file" : os_map_file(path, &bytes);
    if (pak->error) return pak;
    pak->fault = pk3_open(arena, bytes, &pak->pk3);
    if (lfs_pointer_fault(bytes)) pak->fault = lfs_pointer_fault(bytes);
    for (size_t i = 0; i < pak->pk3.member_count; i++) {
        Pk3Member *member = &pak->pk3.members[i];
        const Str name = str_from(member->name);
        if (kind_of_member_name(name) != QUAKE_NONE || str_is(name, "scripts/" SHADER_LIST))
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
    for (size_t i = 0; folder && i < folder->listing.count; i++) {
        const OsEntry entry = folder->listing.entries[i];
        const Str name = str_from(entry.name);
        if (entry.kind == OS_FOLDER
                ? is_pk3dir(name)
                : entry.kind == OS_FILE && quake_kind_by_name(name) == QUAKE_PAK)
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

QuakeFile *quake_loose_file(QuakeTree *tree, const char *path, QuakeKind kind)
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
    const QuakeFile file = {.kind = quake_kind_by_name(name),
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

const char *quake_file_pointer_fault(const QuakeFile *file)
{
    if (file->handed_in) return lfs_pointer_fault(file->handed_in->bytes);
    Str bytes;
    if (file->pak || os_map_file(file->path, &bytes)) return NULL;
    const char *fault = lfs_pointer_fault(bytes);
    os_unmap_file(bytes);
    return fault;
}

static bool is_of_kind(Arena *scratch, Str bytes, QuakeKind kind)
{
    if (kind == QUAKE_BSP) return looks_like_bsp(bytes);
    if (kind == QUAKE_AAS) return str_starts_with(bytes, AAS_MAGIC);
    const Source *start = decoded_start(scratch, bytes);
    // Reading it will report the fault. But other games have binary .map files.
    if (start && start->fault) return kind != QUAKE_MAP || !start->fault->is_binary;
    return start && (kind == QUAKE_MAP ? looks_like_map_text : looks_like_shaders)(start->text);
}

bool quake_file_is_genuine(Memory *memory, const QuakeFile *file)
{
    Str bytes = file->handed_in ? file->handed_in->bytes : STR("");
    // Reading it will report why this failed.
    if (!file->handed_in && os_map_file(file->path, &bytes)) return true;
    Arena scratch = {.memory = memory};
    // A pointer tells nothing, but DayZ's one .map is large and has a name of its own.
    const bool is_genuine = lfs_pointer_fault(bytes)
                                ? !str_is(path_name(file->address), "areaflags.map")
                                : is_of_kind(&scratch, bytes, file->kind);
    arena_free(&scratch);
    if (!file->handed_in) os_unmap_file(bytes);
    return is_genuine;
}
