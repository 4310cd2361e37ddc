#include "project/files/files.h"

#include "base/path.h"
#include "base/unicode.h"
#include "parser/config/binary.h"

Files files_new(Arena *arena)
{
    return (Files){
        arena, {.memory = arena->memory}, {.memory = arena->memory}, .lock = os_lock_new(arena)};
}

void files_free(Files *files)
{
    for (size_t i = 0; i < files->mapped.count; i++) os_unmap_file(files->mapped.items[i]);
    VEC_FREE(files->arena->memory, &files->mapped);
    VEC_FREE(files->arena->memory, &files->handed_in);
    map_free(&files->files);
    map_free(&files->folders);
}

static void set_content(Files *files, File *file, const char *path, Str bytes)
{
    Source *source = (str_starts_with(bytes, RAP_MAGIC) ? source_new_binary
                                                        : source_new)(files->arena, path, bytes);
    if (source && file->entry) {
        source->path = file->archive;
        source->member = file->entry->name.start;
    }
    file->source = source;
    file->error = source ? NULL : "memory ran out";
}

static bool is_same(OsStatus a, const char *path)
{
    const OsStatus b = os_status(path);
    return memcmp(a.identity, b.identity, sizeof a.identity) == 0;
}

// The file that was handed in under another path to the same place, or NULL.
static File *handed_in_twin(const Files *files, const char *path)
{
    for (size_t i = 0; i < files->handed_in.count; i++) {
        const char *other = files->handed_in.items[i]->source->path;
        if (!str_equal_nocase(path_name(str_from(path)), path_name(str_from(other)))) continue;
        const OsStatus status = os_status(path);
        if (status.kind == OS_FILE && is_same(status, other)) return files->handed_in.items[i];
    }
    return NULL;
}

// The record for a path, which is made if there is none. Unless it has its content already, sets
// `*key` to a lasting copy of the path.
static File *record_for(Files *files, const char *path, const char **key)
{
    File *file = map_get(&files->files, str_from(path));
    if (file && (file->source || file->error)) return file;
    *key = arena_string(files->arena, str_from(path));
    if (!file) {
        dependencies_add_file(files->dependencies, path);
        file = ARENA_NEW(files->arena, File);
    }
    return file && *key && map_put(&files->files, str_from(*key), file) ? file : NULL;
}

// The same, for whoever wants what is in the file.
static File *ask_for(Files *files, const char *path, const char **key)
{
    File *file = map_get(&files->files, str_from(path)) ? NULL : handed_in_twin(files, path);
    if (!file) file = record_for(files, path, key);
    if (file) file->is_asked_for = true;
    return file;
}

const File *files_record(Files *files, const char *path)
{
    const char *key = NULL;
    return ask_for(files, path, &key);
}

void files_put(Files *files, const char *path, Str bytes)
{
    const char *key = NULL;
    File *file = record_for(files, path, &key);
    if (!file || !key) return;
    set_content(files, file, key, bytes);
    if (file->source) VEC_PUSH(files->arena->memory, &files->handed_in, file);
}

void files_adopt(Files *files, const Source *source)
{
    File *file = map_get(&files->files, str_from(source->location));
    if (file && !file->source && !file->error) file->source = source;
}

static File *read_once(Files *files, const char *path)
{
    const char *key = NULL;
    File *file = ask_for(files, path, &key);
    if (!file || !key) return file;

    Str bytes = {0};
    file->error = file->entry ? pbo_unpack(files->arena, file->entry, &bytes)
                              : os_read_file(files->arena, key, &bytes);
    if (!file->error) set_content(files, file, key, bytes);
    return file;
}

const File *files_read(Files *files, const char *path)
{
    return read_once(files, path);
}

const Outline *files_outline(Files *files, const char *path)
{
    File *file = read_once(files, path);
    if (!file || !file->source) return NULL;
    if (!file->outline) file->outline = outline_new(files->arena, file->source);
    return file->outline;
}

static Folder *list_once(Files *files, Str path)
{
    Folder *folder = map_get(&files->folders, path);
    if (folder) return folder;
    folder = ARENA_NEW(files->arena, Folder);
    path.start = arena_string(files->arena, path);
    if (!folder || !path.start) return NULL;

    folder->path = path.start;
    folder->error = os_list_folder(files->arena, folder->path, &folder->listing);
    folder->dependency =
        dependencies_add_folder(files->dependencies, folder->path, folder->listing);
    map_put(&files->folders, path, folder);
    return folder;
}

const Folder *files_folder(Files *files, Str path)
{
    return list_once(files, path);
}

bool files_has_read(const Files *files, const char *path)
{
    const OsStatus status = os_status(path);
    for (size_t i = 0; status.kind == OS_FILE && i < files->files.capacity; i++) {
        const char *read = files->files.slots[i].key;
        if (read && is_same(status, read)) return true;
    }
    return false;
}

const Folder *files_parent(Files *files, const Folder *folder)
{
    Folder *known = list_once(files, str_from(folder->path));
    if (known && !known->parent) {
        const char *above = path_above(files->arena, str_from(folder->path));
        if (!above) return NULL;
        known->parent =
            is_same(os_status(above), folder->path) ? known : list_once(files, str_from(above));
    }
    return known && known->parent != known ? known->parent : NULL;
}

OsListing folder_scan(const Folder *folder)
{
    if (!folder) return (OsListing){0};
    dependency_add_scan(folder->dependency);
    return folder->listing;
}

size_t folder_position(const Folder *folder, Str name)
{
    size_t low = 0;
    size_t high = folder->listing.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (unicode_compare_nocase(str_from(folder->listing.entries[middle].name), name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const OsEntry *folder_entry(const Folder *folder, Str name)
{
    dependency_add_name(folder->dependency, name);
    const OsEntry *found = NULL;
    for (size_t i = folder_position(folder, name); i < folder->listing.count; i++) {
        const OsEntry *entry = &folder->listing.entries[i];
        const Str spelling = str_from(entry->name);
        if (str_equal(name, spelling)) return entry;
        if (!unicode_equal_nocase(name, spelling)) break;
        if (!found) found = entry;
    }
    return found;
}

const Folder *files_child(Files *files, const Folder *folder, Str name)
{
    const OsEntry *entry = folder_entry(folder, name);
    if (!entry || entry->kind != OS_FOLDER) return NULL;
    const char *path = path_join(files->arena, str_from(folder->path), str_from(entry->name));
    return path ? list_once(files, str_from(path)) : NULL;
}

// Windows ignores blanks and points at the end of a name.
static Str significant_part(Str name)
{
    while (name.length > 0 && (str_end(name)[-1] == ' ' || str_end(name)[-1] == '.')) name.length--;
    return name;
}

Resolved files_resolve(Files *files, const Folder *folder, Str relative)
{
    Resolved resolved = {0};
    Str name = path_next_component(&relative);
    while (folder && name.length > 0) {
        const Str next = path_next_component(&relative);
        const Str wanted = significant_part(name);
        const OsEntry *entry = folder_entry(folder, wanted);
        resolved.has_folder = next.length == 0;
        resolved.differs_in_case |= entry && !str_equal(wanted, str_from(entry->name));
        if (next.length == 0) {
            if (entry)
                resolved.path =
                    path_join(files->arena, str_from(folder->path), str_from(entry->name));
        } else if (str_equal(name, STR(".."))) {
            folder = files_parent(files, folder);
        } else if (wanted.length > 0) {
            folder = files_child(files, folder, wanted);
        }
        name = next;
    }
    return resolved;
}
