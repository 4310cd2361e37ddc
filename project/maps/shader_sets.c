#include "project/maps/shader_sets.h"

#include "base/path.h"

enum { FOLDERS_AROUND = 4 }; // as far as the top of sources/maps/old/x.map

typedef struct {
    Project *project;
    ShaderSet *set;
    bool is_given; // so that what cannot be read is a failure
} Gathering;

static void add_file(const Gathering *g, const QuakeFile *file)
{
    if (!file) return;
    Arena scratch = {.memory = &g->project->memory};
    Str bytes;
    const char *fault = quake_file_read(&scratch, file, &bytes);
    const Source *source = fault ? NULL : source_new(&scratch, file->path, bytes);
    if (source && source->encoding == ENCODING_BINARY) fault = "it is not text";
    if (fault && g->is_given) project_fail(g->project, file->path, fault);
    if (source && !fault && (g->is_given || file->pak || looks_like_shaders(source->text)))
        shaders_read(&g->project->arena, source->text, g->set, NULL);
    arena_free(&scratch);
}

static bool add_pak(void *context, const Pak *pak)
{
    const Gathering *g = context;
    if (g->is_given && (pak->error || pak->fault))
        project_fail(g->project, pak->path, pak->error ? pak->error : pak->fault);
    for (size_t i = 0; i < pak->pk3.member_count; i++) {
        if (pak_member_kind(pak, &pak->pk3.members[i]) == QUAKE_SHADERS)
            add_file(g, quake_member_file(&g->project->quake, pak, &pak->pk3.members[i]));
    }
    return true;
}

static void add_loose_files(const Gathering *g, const Folder *folder)
{
    for (size_t i = 0; folder && i < folder->listing.count; i++) {
        const Str name = str_from(folder->listing.entries[i].name);
        if (folder->listing.entries[i].kind != OS_FILE || quake_kind_by_name(name) != QUAKE_SHADERS)
            continue;
        const char *path = path_join(&g->project->arena, str_from(folder->path), name);
        if (path) add_file(g, quake_loose_file(&g->project->quake, path, QUAKE_SHADERS));
    }
}

static void add_given_path(Gathering *g, const char *path)
{
    QuakeTree *tree = &g->project->quake;
    if (os_status(path).kind == OS_FOLDER) {
        const Folder *folder = files_folder(tree->files, str_from(path));
        if (!folder) return;
        add_loose_files(g, folder);
        add_loose_files(g, files_child(tree->files, folder, STR("scripts")));
        visit_paks(tree, folder, add_pak, g);
    } else if (quake_kind_of(tree, path) == QUAKE_PAK) {
        const Pak *pak = pak_open(tree, path);
        if (pak) add_pak(g, pak);
    } else {
        add_file(g, quake_loose_file(tree, path, QUAKE_SHADERS));
    }
}

// The set kept under `key`, which is copied. If there is none yet, it is started in `g`.
static const ShaderSet *set_for(Gathering *g, Str key)
{
    Project *project = g->project;
    ShaderSet *set = map_get(&project->quake.shader_sets, key);
    g->set = NULL;
    if (set) return set;
    set = ARENA_NEW(&project->arena, ShaderSet);
    key.start = arena_string(&project->arena, key);
    if (!set || !key.start || !map_put(&project->quake.shader_sets, key, set)) return NULL;
    *set = shader_set_new(&project->memory);
    return g->set = set;
}

static const ShaderSet *unless_empty(const ShaderSet *set)
{
    return set && set->by_name.count > 0 ? set : NULL;
}

const ShaderSet *given_shaders(Project *project, const Settings *settings)
{
    Gathering g = {project, .is_given = true};
    const ShaderSet *set = set_for(&g, map_pointer_key(&settings));
    for (size_t i = 0; g.set && i < settings->shaders.count; i++)
        add_given_path(&g, settings->shaders.items[i]);
    return unless_empty(set);
}

void visit_folders_around(Files *files, const QuakeFile *file,
                          bool (*visit)(void *context, const Folder *folder), void *context)
{
    const Folder *folder =
        files_folder(files, path_folder(str_from(file->pak ? file->pak->path : file->path)));
    for (int i = 0; folder && i < (file->pak ? 1 : FOLDERS_AROUND) && visit(context, folder); i++)
        folder = files_parent(files, folder);
}

typedef struct {
    Project *project;
    bool is_in_pak;
    const ShaderSet *found;
} RootSearch;

static bool try_as_root(void *context, const Folder *folder)
{
    RootSearch *search = context;
    QuakeTree *tree = &search->project->quake;
    Gathering g = {.project = search->project};
    const ShaderSet *set = set_for(&g, str_from(folder->path));
    if (g.set) {
        add_loose_files(&g, files_child(tree->files, folder, STR("scripts")));
        if (search->is_in_pak || folder_entry(folder, STR("maps")))
            visit_paks(tree, folder, add_pak, &g);
    }
    search->found = unless_empty(set);
    return !search->found;
}

const ShaderSet *tree_shaders(Project *project, const QuakeFile *map)
{
    RootSearch search = {project, .is_in_pak = map->pak != NULL};
    visit_folders_around(&project->files, map, try_as_root, &search);
    if (search.found) return search.found;

    Gathering g = {.project = project};
    const ShaderSet *set = set_for(&g, STR(""));
    for (size_t i = 0; g.set && i < project->quake.found.count; i++) {
        if (project->quake.found.items[i]->kind == QUAKE_SHADERS)
            add_file(&g, project->quake.found.items[i]);
    }
    return unless_empty(set);
}
