#include "project/maps/shader_sets.h"

#include "base/path.h"
#include "parser/map/tokens.h"
#include "project/files/sniffing.h"

typedef struct {
    Project *project;
    ShaderSet *set;
    bool is_given; // so that what cannot be read is a failure
} Gathering;

static void note_unreadable(const Gathering *g, const char *path, const char *fault)
{
    g->set->has_gaps = true;
    if (g->is_given) project_fail(g->project, path, fault);
}

// NULL if it cannot be read.
static const Source *read_text(const Gathering *g, Arena *scratch, const QuakeFile *file)
{
    Str bytes;
    const char *fault = quake_file_read(scratch, file, &bytes);
    if (!fault) fault = lfs_pointer_fault(bytes);
    Source *source = fault ? NULL : source_new(scratch, file->path, bytes);
    if (source) source_allow_stray_returns(source);
    if (source && source->fault) fault = source->fault->reason;
    if (fault) note_unreadable(g, file->path, fault);
    return fault ? NULL : source;
}

static void add_file(const Gathering *g, const QuakeFile *file)
{
    Arena scratch = {.memory = &g->project->memory};
    const Source *source = file ? read_text(g, &scratch, file) : NULL;
    if (source && (g->is_given || file->pak || looks_like_shaders(source->text)))
        shaders_read(&g->project->arena, source->text, g->set, NULL);
    arena_free(&scratch);
}

// For a file whose place in the compiler's order is not known.
static void add_file_alone(const Gathering *g, const QuakeFile *file)
{
    g->set->batch++;
    add_file(g, file);
}

// The scripts/ of a game folder, as the compiler sees it through all the packages. A .shader file
// replaces any of the same name that it overrides, but the shader lists add up.

typedef struct {
    const Gathering *g;
    VEC(const QuakeFile *) files; // in the order of precedence, as are the lists
    VEC(const QuakeFile *) lists;
    Map unread; // the files by their names, without folder and extension
} Scripts;

static void add_script(Scripts *scripts, QuakeFile *file)
{
    Memory *memory = scripts->unread.memory;
    if (!file) return;
    if (file->kind != KIND_SHADERS) {
        VEC_PUSH(memory, &scripts->lists, file);
    } else if (!map_get(&scripts->unread, quake_file_name(file))) {
        map_put(&scripts->unread, quake_file_name(file), file);
        VEC_PUSH(memory, &scripts->files, file);
    }
}

static void find_loose_scripts(Scripts *scripts, const Folder *folder)
{
    Project *project = scripts->g->project;
    const OsListing listing = folder_scan(folder);
    for (size_t i = 0; i < listing.count; i++) {
        const Str name = str_from(listing.entries[i].name);
        const FileKind kind = kind_by_name(name);
        if (listing.entries[i].kind != OS_FILE ||
            (kind != KIND_SHADERS && !str_is(name, SHADER_LIST)))
            continue;
        const char *path = path_join(&project->arena, str_from(folder->path), name);
        if (path) add_script(scripts, quake_loose_file(&project->quake, path, kind));
    }
}

static bool find_packaged_scripts(void *context, Package package)
{
    Scripts *scripts = context;
    QuakeTree *tree = &scripts->g->project->quake;
    const Pak *pak = package.pak;
    if (!pak) {
        find_loose_scripts(scripts, files_child(tree->files, package.folder, STR("scripts")));
        return true;
    }
    if (pak->error || pak->fault)
        note_unreadable(scripts->g, pak->path, pak->error ? pak->error : pak->fault);
    const Pk3Member *list = map_get(&pak->members, STR("scripts/" SHADER_LIST));
    for (size_t i = 0; i < pak->pk3.member_count; i++) {
        const Pk3Member *member = &pak->pk3.members[i];
        if (member == list || pak_member_kind(pak, member) == KIND_SHADERS)
            add_script(scripts, quake_member_file(tree, pak, member));
    }
    return true;
}

static void read_listed(Scripts *scripts, const QuakeFile *list)
{
    Arena scratch = {.memory = scripts->unread.memory};
    const Source *source = read_text(scripts->g, &scratch, list);
    for (MapLexer lexer = map_lexer_new(source ? source->text : STR(""), false);
         lexer.token.kind != MAP_TOKEN_END; map_lexer_advance(&lexer)) {
        const QuakeFile *file = map_get(&scripts->unread, map_token_value(lexer.token));
        if (!file) continue;
        map_put(&scripts->unread, quake_file_name(file), NULL);
        add_file(scripts->g, file);
    }
    arena_free(&scratch);
}

// Reads the listed files in their order, and frees `scripts`. A list in a .pk3 is only left over
// from making it: OpenArena's names a third of the game's files. So unless there is a list of the
// mapper's own, the other files follow.
static void read_scripts(Scripts *scripts)
{
    ShaderSet *set = scripts->g->set;
    bool has_own_list = false;
    set->batch++;
    for (size_t i = 0; i < scripts->lists.count; i++) {
        has_own_list |= !scripts->lists.items[i]->pak;
        read_listed(scripts, scripts->lists.items[i]);
    }
    set->is_listed |= has_own_list;
    for (size_t i = 0; i < scripts->files.count && !has_own_list; i++) {
        const QuakeFile *file = scripts->files.items[i];
        if (map_get(&scripts->unread, quake_file_name(file))) add_file_alone(scripts->g, file);
    }
    VEC_FREE(scripts->unread.memory, &scripts->files);
    VEC_FREE(scripts->unread.memory, &scripts->lists);
    map_free(&scripts->unread);
}

static Scripts scripts_new(const Gathering *g)
{
    return (Scripts){.g = g, .unread = {.memory = &g->project->memory, .ignores_case = true}};
}

static void add_given_path(const Gathering *g, const char *path)
{
    QuakeTree *tree = &g->project->quake;
    Scripts scripts = scripts_new(g);
    if (os_status(path).kind == OS_FOLDER) {
        const Folder *folder = files_folder(tree->files, str_from(path));
        if (!folder) return;
        find_loose_scripts(&scripts, folder);
        find_loose_scripts(&scripts, files_child(tree->files, folder, STR("scripts")));
        visit_packages(tree, folder, find_packaged_scripts, &scripts);
    } else if (kind_of_file(tree->files, path) == KIND_PK3) {
        const Pak *pak = pak_open(tree, path);
        if (pak) find_packaged_scripts(&scripts, (Package){.pak = pak});
    } else {
        add_script(&scripts, quake_loose_file(tree, path, KIND_SHADERS));
    }
    read_scripts(&scripts);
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
    return set && (set->by_name.count > 0 || set->is_listed) ? set : NULL;
}

const ShaderSet *given_shaders(Project *project, const Settings *settings)
{
    Gathering g = {.project = project, .is_given = true};
    const ShaderSet *set = set_for(&g, map_pointer_key(&settings));
    for (size_t i = 0; g.set && i < settings->shaders.count; i++)
        add_given_path(&g, settings->shaders.items[i]);
    return unless_empty(set);
}

// Those of a folder that may be the top of a game folder, or NULL.
static const ShaderSet *root_shaders(Project *project, const Folder *folder, bool is_in_pak)
{
    QuakeTree *tree = &project->quake;
    Gathering g = {.project = project};
    const char *real = os_real_path(&project->arena, folder->path); // which tells for "." too
    const Folder *above = is_pk3dir(path_name(str_from(real ? real : folder->path)))
                              ? files_parent(tree->files, folder)
                              : NULL;
    if (above) folder = above;
    const ShaderSet *set = set_for(&g, str_from(folder->path));
    if (g.set) {
        Scripts scripts = scripts_new(&g);
        find_loose_scripts(&scripts, files_child(tree->files, folder, STR("scripts")));
        if (is_in_pak || above || folder_entry(folder, STR("maps")))
            visit_packages(tree, folder, find_packaged_scripts, &scripts);
        read_scripts(&scripts);
    }
    return unless_empty(set);
}

const ShaderSet *tree_shaders(Project *project, const QuakeFile *map)
{
    const Str path = str_from(map->pak ? map->pak->path : map->path);
    const Folder *folder = files_folder(&project->files, path_folder(path));
    for (int i = 0; folder && i < (map->pak ? 1 : FOLDERS_AROUND); i++) {
        const ShaderSet *set = root_shaders(project, folder, map->pak != NULL);
        if (set) return set;
        folder = files_parent(&project->files, folder);
    }

    Gathering g = {.project = project};
    const ShaderSet *set = set_for(&g, STR(""));
    for (size_t i = 0; g.set && i < project->quake.found.count; i++) {
        if (project->quake.found.items[i]->kind == KIND_SHADERS)
            add_file_alone(&g, project->quake.found.items[i]);
    }
    return unless_empty(set);
}
