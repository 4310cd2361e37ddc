#include "project/files/folders.h"

#include "base/path.h"
#include "base/unicode.h"

// Archives

typedef struct {
    Folder *folder;
    VEC(OsEntry) entries;
} Draft;

typedef struct {
    Files *files;
    Arena scratch;
    Map drafts_by_path; // by key_of
    VEC(Draft *) drafts;
} Builder;

// Paths that differ only in letter case are one folder to the game.
static Str key_of(Builder *b, const char *path)
{
    Buffer folded = {.memory = b->scratch.memory};
    unicode_append_folded(&folded, str_from(path));
    const char *key = arena_string(&b->scratch, buffer_text(&folded));
    buffer_free(&folded);
    return str_from(key ? key : path);
}

static Draft *new_draft(Builder *b, const char *path, const Folder *parent)
{
    Arena *arena = b->files->arena;
    Draft *draft = ARENA_NEW(arena, Draft);
    Folder *folder = ARENA_NEW(arena, Folder);
    if (!draft || !folder || !VEC_PUSH(arena->memory, &b->drafts, draft)) return NULL;
    *folder = (Folder){.path = path, .parent = parent};
    draft->folder = folder;
    map_put(&b->drafts_by_path, key_of(b, path), draft);
    map_put(&b->files->folders, str_from(path), folder);
    return draft;
}

static void add_member(Builder *b, Draft *draft, const char *archive, const PboEntry *entry)
{
    Arena *arena = b->files->arena;
    Str rest = entry->name;
    for (Str name = path_next_component(&rest); draft && name.length > 0;
         name = path_next_component(&rest)) {
        const char *path = path_join(arena, str_from(draft->folder->path), name);
        if (!path) return;
        Draft *child = rest.length > 0 ? map_get(&b->drafts_by_path, key_of(b, path)) : NULL;
        if (!child) {
            VEC_PUSH(arena->memory, &draft->entries,
                     (OsEntry){path + strlen(path) - name.length,
                               rest.length > 0 ? OS_FOLDER : OS_FILE});
        }
        if (rest.length == 0) {
            map_put(
                &b->files->files, str_from(path),
                arena_copy(arena, &(File){.archive = archive, .entry = entry}, 1, sizeof(File)));
            return;
        }
        draft = child ? child : new_draft(b, path, draft->folder);
    }
}

static const Folder *build_folders(Files *files, const char *path, const Pbo *pbo)
{
    Memory *memory = files->arena->memory;
    Builder b = {.files = files, .scratch.memory = memory, .drafts_by_path.memory = memory};
    Draft *top = new_draft(&b, path, files_folder(files, path_folder(str_from(path))));
    for (size_t i = 0; top && i < pbo->entry_count; i++)
        add_member(&b, top, path, &pbo->entries[i]);
    if (top) top->folder->prefix = pbo->prefix;

    for (size_t i = 0; i < b.drafts.count; i++) {
        Draft *draft = b.drafts.items[i];
        draft->folder->listing =
            os_listing_of(files->arena, draft->entries.items, draft->entries.count);
    }
    VEC_FREE(memory, &b.drafts);
    map_free(&b.drafts_by_path);
    arena_free(&b.scratch);
    return top ? top->folder : NULL;
}

const Archive *archive_open(Files *files, const char *path)
{
    Archive *archive = ARENA_NEW(files->arena, Archive);
    path = arena_string(files->arena, str_from(path));
    if (!archive || !path || !VEC_RESERVE(files->arena->memory, &files->mapped, 1)) return NULL;

    Str bytes;
    dependencies_add_file(files->dependencies, path);
    archive->fault = os_map_file(path, SIZE_MAX, &bytes);
    if (archive->fault) return archive;
    VEC_PUSH(files->arena->memory, &files->mapped, bytes);
    archive->source = source_new_binary(files->arena, path, bytes);
    if (!archive->source) return NULL;
    // So that nothing is written over it.
    map_put(&files->files, str_from(path),
            arena_copy(files->arena, &(File){.source = archive->source}, 1, sizeof(File)));

    archive->fault = pbo_open(files->arena, bytes, &archive->pbo);
    if (!archive->fault) archive->folder = build_folders(files, path, &archive->pbo);
    return archive;
}

// Walking

// False if the folder has been met before.
static bool meet(Arena *scratch, Map *seen, const Folder *folder)
{
    const OsStatus status = os_status(folder->path);
    if (status.kind != OS_FOLDER) return true;
    Str identity = {(const char *)status.identity, sizeof status.identity};
    if (map_get(seen, identity)) return false;
    identity.start = arena_string(scratch, identity);
    return identity.start && map_put(seen, identity, seen);
}

void walk_folders(Files *files, const Folder *top, FolderVisitor *visit, void *context)
{
    Memory *memory = files->arena->memory;
    Arena scratch = {.memory = memory};
    Map seen = {.memory = memory};
    VEC(const Folder *) waiting = {0};
    VEC_PUSH(memory, &waiting, top);

    while (waiting.count > 0) {
        const Folder *folder = waiting.items[--waiting.count];
        if (!meet(&scratch, &seen, folder) || !visit(context, folder)) continue;
        const OsListing listing = folder_scan(folder);
        for (size_t i = listing.count; i-- > 0;) {
            const OsEntry *entry = &listing.entries[i];
            if (entry->kind != OS_FOLDER || entry->name[0] == '.') continue;
            const Folder *child = files_child(files, folder, str_from(entry->name));
            if (child) VEC_PUSH(memory, &waiting, child);
        }
    }
    VEC_FREE(memory, &waiting);
    map_free(&seen);
    arena_free(&scratch);
}
