#include "project/maps/map_companions.h"

#include "base/path.h"
#include "project/maps/shader_sets.h"

typedef struct {
    QuakeTree *tree;
    const QuakeFile *known;
    FileKind kind;
    const char *name; // of the file that is sought
    QuakeFile *found;
} Quest;

static bool look_in(Quest *q, const Folder *folder, const char *relative)
{
    const char *path =
        folder && relative ? files_resolve(q->tree->files, folder, str_from(relative)).path : NULL;
    if (path && os_status(path).kind == OS_FILE)
        q->found = quake_loose_file(q->tree, path, q->kind);
    return q->found != NULL;
}

static bool look_in_maps_folder(void *context, const Folder *folder)
{
    Quest *q = context;
    return !look_in(q, files_child(q->tree->files, folder, STR("maps")), q->name);
}

// The name in an archive: beside the known member, or where the game looks if that is a source.
static const char *member_name(const Quest *q)
{
    const Str folder =
        q->known->kind == KIND_MAP ? STR("maps") : path_folder(str_from(q->known->member->name));
    return path_join(q->tree->files->arena, folder, str_from(q->name));
}

// An archive that has its own version of the known member has the companion of that version.
static bool look_in_pak(Quest *q, const Pak *pak)
{
    const char *name = member_name(q);
    const Pk3Member *member = name ? map_get(&pak->members, str_from(name)) : NULL;
    if (member &&
        (pak == q->known->pak || !map_get(&pak->members, str_from(q->known->member->name))))
        q->found = quake_member_file(q->tree, pak, member);
    return !q->found;
}

static bool look_in_package(void *context, Package package)
{
    Quest *q = context;
    if (package.pak) return look_in_pak(q, package.pak);
    const Str known = str_from(q->known->member->name);
    return files_resolve(q->tree->files, package.folder, known).path ||
           !look_in(q, package.folder, member_name(q));
}

static const QuakeFile *find(QuakeTree *tree, const QuakeFile *known, FileKind kind)
{
    const Str stem = quake_file_name(known);
    Quest q = {tree, known, kind,
               .name = arena_format(tree->files->arena, "%.*s.%s", (int)stem.length, stem.start,
                                    kind == KIND_BSP ? "bsp" : "aas")};
    if (!q.name) return NULL;
    const Folder *folder = files_folder(
        tree->files, path_folder(str_from(known->pak ? known->pak->path : known->path)));
    if (known->pak) {
        if (look_in_pak(&q, known->pak) && !look_in(&q, folder, member_name(&q)))
            visit_packages(tree, folder, look_in_package, &q);
    } else if (!look_in(&q, folder, q.name) && known->kind == KIND_MAP) {
        visit_folders_around(tree->files, known, look_in_maps_folder, &q);
    }
    // A file whose extension is wrong for its content would otherwise be its own companion.
    return q.found && !str_equal(q.found->address, known->address) ? q.found : NULL;
}

void find_companions(QuakeTree *tree, MapParts *parts)
{
    const QuakeFile **files = parts->files;
    if (!files[KIND_BSP])
        files[KIND_BSP] = find(tree, files[files[KIND_AAS] ? KIND_AAS : KIND_MAP], KIND_BSP);
    if (!files[KIND_AAS])
        files[KIND_AAS] = find(tree, files[files[KIND_BSP] ? KIND_BSP : KIND_MAP], KIND_AAS);
}
