#include "project/files/walk.h"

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
        for (size_t i = folder->listing.count; i-- > 0;) {
            const OsEntry *entry = &folder->listing.entries[i];
            if (entry->kind != OS_FOLDER || entry->name[0] == '.') continue;
            const Folder *child = files_child(files, folder, str_from(entry->name));
            if (child) VEC_PUSH(memory, &waiting, child);
        }
    }
    VEC_FREE(memory, &waiting);
    map_free(&seen);
    arena_free(&scratch);
}
