// A comparison costs one status for each file and folder. That is enough unless the time of the
// last write is recent, for then a second write may get the same time. As Git does with its "racy"
// files, a recent file is compared by its content too, and a recent folder is listed again.
#include "project/files/dependencies.h"

#include "base/bytes.h"
#include "base/map.h"
#include "base/path.h"
#include "base/random.h"
#include "base/unicode.h"

enum {
    LARGEST_CHECKSUMMED = 16 << 20, // a larger file is not saved twice in a moment
    // On FAT and on some shares a folder's time stands still, so each is also listed in its turn.
    COMPARISONS_PER_LISTING = 16,
};

typedef struct {
    const char *path;
    OsStatus status;
    uint32_t checksum; // while the status is recent
    InputTest *test;   // NULL unless it is only a candidate
    int hint;
} FileDependency;

struct FolderDependency {
    Dependencies *owner;
    const char *path;
    OsListing listing;
    OsStatus status; // when the folder last agreed with the listing; missing until it is compared
    Map names;
    bool is_scanned;
};

struct Dependencies {
    Memory memory;
    Arena arena;
    OsLock *lock;
    Map files, folders; // by path
    Map output_names;
    size_t comparisons;
};

Dependencies *dependencies_new(const Memory *memory)
{
    Memory own = memory_fork(memory);
    Dependencies *d = memory_zeroed(&own, 1, sizeof *d);
    if (!d) return NULL;
    *d = (Dependencies){.memory = own,
                        .arena.memory = &d->memory,
                        .files.memory = &d->memory,
                        .folders.memory = &d->memory,
                        .output_names = {.memory = &d->memory, .ignores_case = true}};
    d->lock = os_lock_new(&d->arena);
    if (d->lock) return d;
    dependencies_free(d);
    return NULL;
}

void dependencies_free(Dependencies *dependencies)
{
    if (!dependencies) return;
    Memory memory = dependencies->memory;
    for (size_t i = 0; i < dependencies->folders.capacity; i++) {
        FolderDependency *folder = dependencies->folders.slots[i].value;
        if (folder) map_free(&folder->names);
    }
    map_free(&dependencies->files);
    map_free(&dependencies->folders);
    map_free(&dependencies->output_names);
    arena_free(&dependencies->arena);
    memory_free(&memory, dependencies);
}

bool dependencies_ran_out(const Dependencies *dependencies)
{
    return dependencies->memory.exhausted;
}

bool dependencies_are_empty(const Dependencies *dependencies)
{
    return dependencies->files.count == 0 && dependencies->folders.count == 0;
}

// Noting

// It also tells when a file that an editor had locked can be read again.
static uint32_t checksum_of(Memory *memory, const char *path, OsStatus status)
{
    if (status.kind != OS_FILE || status.size > LARGEST_CHECKSUMMED) return 0;
    Arena scratch = {.memory = memory};
    Str bytes;
    const uint32_t checksum = os_read_file(&scratch, path, &bytes) ? 0 : bytes_crc32(bytes);
    arena_free(&scratch);
    return checksum;
}

static void add_file(Dependencies *d, FileDependency model)
{
    FileDependency *file = map_get(&d->files, str_from(model.path));
    if (file) {
        if (!model.test) file->test = NULL;
        return;
    }
    model.status = os_status(model.path);
    if (model.status.is_recent) model.checksum = checksum_of(&d->memory, model.path, model.status);
    model.path = arena_string(&d->arena, str_from(model.path));
    file = model.path ? arena_copy(&d->arena, &model, 1, sizeof model) : NULL;
    if (file) map_put(&d->files, str_from(file->path), file);
}

void dependencies_add_candidate(Dependencies *dependencies, const char *path, InputTest *test,
                                int hint)
{
    if (!dependencies || !path) return;
    os_lock(dependencies->lock);
    add_file(dependencies, (FileDependency){.path = path, .test = test, .hint = hint});
    os_unlock(dependencies->lock);
}

void dependencies_add_file(Dependencies *dependencies, const char *path)
{
    dependencies_add_candidate(dependencies, path, NULL, 0);
}

void dependencies_forget_files(Dependencies *dependencies)
{
    if (dependencies) map_free(&dependencies->files);
}

static void add_name(Dependencies *d, Map *names, Str name)
{
    os_lock(d->lock);
    char *kept = map_get(names, name) ? NULL : arena_string(&d->arena, name);
    if (kept) map_put(names, str_from(kept), kept);
    os_unlock(d->lock);
}

void dependencies_add_output(Dependencies *dependencies, const char *path)
{
    if (!dependencies || !path) return;
    add_name(dependencies, &dependencies->output_names, path_name(path_trimmed(str_from(path))));
}

static FolderDependency *new_folder(Dependencies *d, const char *path, OsListing listing)
{
    FolderDependency *folder = ARENA_NEW(&d->arena, FolderDependency);
    OsEntry *entries = ARENA_ARRAY(&d->arena, OsEntry, listing.count);
    path = arena_string(&d->arena, str_from(path));
    if (!folder || !entries || !path) return NULL;
    for (size_t i = 0; i < listing.count; i++) {
        entries[i] = listing.entries[i];
        entries[i].name = arena_string(&d->arena, str_from(entries[i].name));
        if (!entries[i].name) return NULL;
    }
    *folder = (FolderDependency){.owner = d,
                                 .path = path,
                                 .listing = {.entries = entries, .count = listing.count},
                                 .names = {.memory = &d->memory, .ignores_case = true}};
    return map_put(&d->folders, str_from(path), folder) ? folder : NULL;
}

FolderDependency *dependencies_add_folder(Dependencies *dependencies, const char *path,
                                          OsListing listing)
{
    if (!dependencies) return NULL;
    os_lock(dependencies->lock);
    FolderDependency *folder = map_get(&dependencies->folders, str_from(path));
    if (!folder) folder = new_folder(dependencies, path, listing);
    os_unlock(dependencies->lock);
    return folder;
}

void dependency_add_name(FolderDependency *folder, Str name)
{
    if (folder) add_name(folder->owner, &folder->names, name);
}

void dependency_add_scan(FolderDependency *folder)
{
    if (!folder) return;
    os_lock(folder->owner->lock);
    folder->is_scanned = true;
    os_unlock(folder->owner->lock);
}

// Comparing

// A folder's size and time say nothing about a path that only has to be a folder.
static uint64_t digest_of(OsStatus status)
{
    const uint64_t parts[] = {status.size, status.written, status.identity[0], status.identity[1]};
    uint64_t digest = status.kind;
    for (size_t i = 0; status.kind == OS_FILE && i < COUNT_OF(parts); i++)
        digest = random_mix(digest + parts[i]);
    return digest;
}

static void add_change(DiskChanges *changes, const char *path, DiskChangeKind kind, uint64_t state)
{
    if (!path) return;
    changes->digest += random_mix(random_mix(state) + str_hash(str_from(path)));
    if (changes->path) return;
    changes->path = path;
    changes->kind = kind;
}

// Output that the shell sends to a file in a searched folder is no input, whatever its name.
static bool is_input(const FileDependency *file, Memory *memory)
{
    if (os_leads_to_stream(file->path, stdout) || os_leads_to_stream(file->path, stderr))
        return false;
    Arena scratch = {.memory = memory};
    const bool is_passed = !file->test || file->test(&scratch, file->path, file->hint);
    arena_free(&scratch);
    return is_passed;
}

static void compare_file(FileDependency *file, Memory *memory, DiskChanges *changes)
{
    const OsStatus status = os_status(file->path);
    const bool was_recent = file->status.is_recent;
    const uint32_t checksum = was_recent ? checksum_of(memory, file->path, status) : file->checksum;
    if (digest_of(status) == digest_of(file->status) && checksum == file->checksum) {
        file->status.is_recent = was_recent && status.is_recent;
        return;
    }
    if (!is_input(file, memory)) {
        file->status = status;
        file->checksum = checksum;
        return;
    }
    DiskChangeKind kind = file->status.kind == OS_MISSING ? DISK_ADDED : DISK_EDITED;
    if (status.kind == OS_MISSING) kind = DISK_REMOVED;
    add_change(changes, file->path, kind, digest_of(status) + checksum);
}

static bool is_editors_own(Str name)
{
    return str_starts_with(name, STR(".")) || str_starts_with(name, STR("#")) ||
           str_ends_with_nocase(name, STR("~")) || path_has_extension(name, ".tmp .bak .swp");
}

static bool depends_on(const FolderDependency *folder, Str name)
{
    if (folder->is_scanned && !is_editors_own(name) && !map_get(&folder->owner->output_names, name))
        return true;
    // The map itself knows only the letter case of ASCII.
    for (size_t i = 0; i < folder->names.capacity; i++) {
        const char *sought = folder->names.slots[i].value;
        if (sought && unicode_equal_nocase(name, str_from(sought))) return true;
    }
    return false;
}

// Merges the two sorted listings. False if they differ in an entry that counts.
static bool compare_listings(const FolderDependency *folder, OsListing now, Arena *arena,
                             DiskChanges *changes)
{
    const OsListing then = folder->listing;
    bool is_same = true;
    for (size_t i = 0, j = 0; i < then.count || j < now.count;) {
        int order = i == then.count ? 1 : -1;
        if (i < then.count && j < now.count)
            order = os_compare_entries(&then.entries[i], &now.entries[j]);
        const OsEntry *entry = order < 0 ? &then.entries[i] : &now.entries[j];
        const bool differs = order != 0 || entry->kind != then.entries[i].kind;
        i += order <= 0;
        j += order >= 0;
        if (!differs || !depends_on(folder, str_from(entry->name))) continue;
        add_change(changes, path_join(arena, str_from(folder->path), str_from(entry->name)),
                   order < 0 ? DISK_REMOVED : DISK_ADDED, entry->kind);
        is_same = false;
    }
    return is_same;
}

static void compare_folder(FolderDependency *folder, bool is_its_turn, Arena *arena,
                           DiskChanges *changes)
{
    const OsStatus status = os_status(folder->path);
    const OsStatus known = folder->status;
    if (!is_its_turn && known.kind == OS_FOLDER && !known.is_recent &&
        known.written == status.written &&
        memcmp(known.identity, status.identity, sizeof known.identity) == 0)
        return;
    Arena scratch = {.memory = arena->memory};
    OsListing listing;
    os_list_folder(&scratch, folder->path, &listing);
    folder->status =
        compare_listings(folder, listing, arena, changes) ? status : (OsStatus){.kind = OS_MISSING};
    arena_free(&scratch);
}

DiskChanges dependencies_compare(Dependencies *dependencies, Arena *arena)
{
    DiskChanges changes = {0};
    for (size_t i = 0; i < dependencies->files.capacity; i++) {
        FileDependency *file = dependencies->files.slots[i].value;
        if (file) compare_file(file, arena->memory, &changes);
    }
    const size_t turn = dependencies->comparisons++ % COMPARISONS_PER_LISTING;
    for (size_t i = 0; i < dependencies->folders.capacity; i++) {
        FolderDependency *folder = dependencies->folders.slots[i].value;
        if (folder) compare_folder(folder, i % COMPARISONS_PER_LISTING == turn, arena, &changes);
    }
    return changes;
}
