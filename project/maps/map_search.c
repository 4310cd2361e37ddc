#include "project/maps/map_search.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/suggest.h"
#include "project/maps/aas_jobs.h"
#include "project/maps/shader_sets.h"

// Among the inputs

// Radiant saves x.autosave.map and autosave.map; TrenchBroom has a folder of that name.
static bool is_autosave(Str path)
{
    return str_is(path_name(path_folder(path)), "autosave") ||
           str_is(path_name(path), "autosave.map") ||
           str_ends_with_nocase(path, STR(".autosave.map"));
}

// NULL is allowed.
static void add_file(Project *project, QuakeFile *file, const Settings *settings, bool is_named)
{
    if (!file || (project->request.aas && !is_named && file->kind != KIND_BSP)) return;
    file->settings = settings;
    file->is_named = is_named;
    file->seeks_companions |= is_named;
    VEC_PUSH(&project->memory, &project->quake.found, file);
}

// NULL unless it can be searched.
static const Pak *add_pak_unit(Project *project, const char *path, const Settings *settings)
{
    const Pak *pak = pak_open(&project->quake, path);
    if (!pak) return NULL;
    project_add_unit(project, &(Unit){.path = pak->path,
                                      .kind = KIND_PK3,
                                      .settings = settings,
                                      .type = UNIT_PK3,
                                      .pk3 = pak});
    return pak->error || pak->fault ? NULL : pak;
}

// `pattern` picks members, unless it is NULL.
static void search_pak(Project *project, const char *path, const char *pattern,
                       const Settings *settings, bool is_named)
{
    const Pak *pak = add_pak_unit(project, path, settings);
    for (size_t i = 0; pak && i < pak->pk3.member_count; i++) {
        const Pk3Member *member = &pak->pk3.members[i];
        if (pak_member_kind(pak, member) == KIND_UNKNOWN || is_autosave(str_from(member->name)))
            continue;
        if (pattern && !path_matches(str_from(member->name), str_from(pattern))) continue;
        QuakeFile *file = quake_member_file(&project->quake, pak, member);
        if (!file || settings_exclude(settings, &project->memory, file->path)) continue;
        file->seeks_companions = is_named;
        add_file(project, file, settings, false);
    }
}

void search_quake_file(Project *project, const char *path, FileKind kind, const Settings *settings,
                       bool is_named)
{
    if (kind == KIND_PK3) {
        search_pak(project, path, NULL, settings, is_named);
        return;
    }
    QuakeFile *file = quake_loose_file(&project->quake, path, kind);
    if (file && !is_named) {
        if (is_autosave(str_from(path))) return;
        if (kind == KIND_SHADERS && !str_is(path_name(path_folder(file->address)), "scripts"))
            return;
        // Who asks for every map's .aas must hear of a .bsp that is damaged past recognition.
        file->is_doubtful = !project->request.aas && !kind_is_genuine(&project->files, path, kind);
        if (file->is_doubtful && kind != KIND_BSP && kind != KIND_AAS) return;
    }
    add_file(project, file, settings, is_named);
}

const char *pak_around(Arena *arena, const char *path)
{
    Str rest = str_from(path);
    while (rest.length > 0) {
        if (kind_by_name(path_next_component(&rest)) != KIND_PK3 || rest.length == 0) continue;
        const char *pak = arena_string(arena, str_between(path, rest.start));
        if (pak && os_status(pak).kind == OS_FILE) return pak;
    }
    return NULL;
}

void search_pak_member(Project *project, const char *pak_path, const char *path,
                       const Settings *settings)
{
    const Pak *pak = pak_open(&project->quake, pak_path);
    if (!pak) return;
    const char *name = path + strlen(pak_path) + 1;
    const Pk3Member *member = map_get(&pak->members, str_from(name));
    if (member && pak_member_kind(pak, member) != KIND_UNKNOWN) {
        add_file(project, quake_member_file(&project->quake, pak, member), settings, true);
    } else if (strpbrk(name, "*?")) {
        search_pak(project, pak_path, name, settings, true);
    } else if (pak->error || pak->fault) {
        add_pak_unit(project, pak_path, settings);
    } else {
        project_fail(project, path, "the archive has no .map, .bsp, .aas or shaders of that name");
    }
}

// Companions: the rest of a map of which the user named a part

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
    Quest q = {.tree = tree,
               .known = known,
               .kind = kind,
               .name = arena_format(tree->files->arena, "%.*s.%s", (int)stem.length, stem.start,
                                    kind == KIND_BSP ? "bsp" : "aas")};
    if (!q.name) return NULL;
    const Folder *folder = files_folder(
        tree->files, path_folder(str_from(known->pak ? known->pak->path : known->path)));
    if (known->pak) {
        if (look_in_pak(&q, known->pak) && !look_in(&q, folder, member_name(&q)))
            visit_packages(tree, folder, look_in_package, &q);
    } else if (!look_in(&q, folder, q.name) && known->kind == KIND_MAP) {
        for (int i = 0; folder && i < FOLDERS_AROUND; i++) {
            if (look_in(&q, files_child(tree->files, folder, STR("maps")), q.name)) break;
            folder = files_parent(tree->files, folder);
        }
    }
    // A file whose extension is wrong for its content would otherwise be its own companion.
    return q.found && !str_equal(q.found->address, known->address) ? q.found : NULL;
}

// Fills in the .bsp and the .aas, where they are missing and can be found.
static void find_companions(QuakeTree *tree, MapParts *parts)
{
    const QuakeFile **files = parts->files;
    if (!files[KIND_BSP])
        files[KIND_BSP] = find(tree, files[files[KIND_AAS] ? KIND_AAS : KIND_MAP], KIND_BSP);
    if (!files[KIND_AAS])
        files[KIND_AAS] = find(tree, files[files[KIND_BSP] ? KIND_BSP : KIND_MAP], KIND_AAS);
}

typedef struct {
    QuakeFile *const *items;
    size_t count;
} FileRun;

// Overriding

// Namesakes come together, kind by kind. Of those at one address, the one that the game loads is
// first.
static int compare_files(const void *left, const void *right)
{
    const QuakeFile *a = *(const QuakeFile *const *)left;
    const QuakeFile *b = *(const QuakeFile *const *)right;
    int order = str_compare_nocase(quake_file_name(a), quake_file_name(b));
    if (order == 0) order = (int)a->kind - (int)b->kind;
    if (order == 0) order = str_compare_nocase(a->address, b->address);
    if (order == 0) order = (a->package.length > 0) - (b->package.length > 0);
    if (order == 0) order = compare_packages(a->package, b->package);
    if (order == 0) order = strcmp(a->address.start, b->address.start);
    if (order == 0) order = b->is_named - a->is_named;
    return order != 0 ? order : strcmp(a->path, b->path);
}

static bool overrides(const QuakeFile *winner, const QuakeFile *file)
{
    if (!str_equal_nocase(winner->address, file->address)) return false;
    if (file->package.length == 0) return str_equal(winner->address, file->address);
    return !file->is_named || str_equal(winner->package, file->package);
}

static void drop_overridden(QuakeTree *tree)
{
    QuakeFile **files = tree->found.items;
    qsort(files, tree->found.count, sizeof *files, compare_files);
    size_t kept = 1;
    for (size_t i = 1; i < tree->found.count; i++) {
        if (!overrides(files[kept - 1], files[i])) files[kept++] = files[i];
    }
    tree->found.count = kept;
}

// Pairing

static size_t count_components(Str path)
{
    size_t count = 0;
    while (path_next_component(&path).length > 0) count++;
    return count;
}

// In steps from folder to folder. Being in different archives counts as half a step.
static size_t distance(const QuakeFile *a, const QuakeFile *b)
{
    Str here = path_folder(a->address);
    Str there = path_folder(b->address);
    size_t steps = count_components(here) + count_components(there);
    while (here.length > 0 &&
           str_equal_nocase(path_next_component(&here), path_next_component(&there)) && steps > 1)
        steps -= 2;
    return 2 * steps + !str_equal(a->package, b->package);
}

// The first of the nearest. There must be one.
static size_t nearest(FileRun files, const QuakeFile *to)
{
    size_t best = 0;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < files.count && least > 0; i++) {
        const size_t steps = distance(files.items[i], to);
        if (steps >= least) continue;
        least = steps;
        best = i;
    }
    return best;
}

// The maps of one name, each with the file that it was started from.
typedef struct {
    VEC(QuakeFile *) leads;
    VEC(MapParts) maps;
} Namesakes;

// A file joins the map that is nearest to it, unless another of its kind is nearer to that.
static void join(Memory *memory, Namesakes *all, FileRun files)
{
    const size_t earlier = all->leads.count;
    for (size_t i = 0; i < files.count; i++) {
        QuakeFile *file = files.items[i];
        const size_t map = nearest((FileRun){all->leads.items, earlier}, file);
        if (earlier > 0 && nearest(files, all->leads.items[map]) == i) {
            all->maps.items[map].files[file->kind] = file;
        } else if (VEC_RESERVE(memory, &all->maps, 1) && VEC_PUSH(memory, &all->leads, file)) {
            MapParts parts = {.name = quake_file_name(file)};
            parts.files[file->kind] = file;
            VEC_PUSH(memory, &all->maps, parts);
        }
    }
}

// An .aas is made from the .bsp alone, so another file only stands for that. False after
// recording that there is none.
static bool reduce_to_job(Project *project, const QuakeFile *lead, MapParts *parts)
{
    const QuakeFile *bsp = parts->files[KIND_BSP];
    if (!bsp) bsp = find(&project->quake, lead, KIND_BSP);
    if (bsp) {
        *parts = (MapParts){
            .name = parts->name, .files[KIND_BSP] = bsp, .job = aas_job_add(project, bsp)};
        return true;
    }
    const char *failure =
        arena_format(&project->arena,
                     "there is no .bsp for '%s', and an .aas is made from that; compile the "
                     "map first",
                     lead->path);
    if (failure) VEC_PUSH(&project->memory, &project->failures, failure);
    return false;
}

static void add_map(Project *project, MapParts parts)
{
    const QuakeFile *lead = NULL;
    for (FileKind kind = KIND_BSP; kind <= KIND_MAP; kind++) {
        const QuakeFile *file = parts.files[kind];
        if (file && !file->is_doubtful && (!lead || file->is_named > lead->is_named)) lead = file;
    }
    if (!lead) return;
    if (project->request.aas) {
        if (!reduce_to_job(project, lead, &parts)) return;
    } else if (lead->seeks_companions) {
        find_companions(&project->quake, &parts);
    }
    if (parts.files[KIND_MAP]) {
        parts.shaders.given = given_shaders(project, lead->settings);
        parts.shaders.tree = tree_shaders(project, parts.files[KIND_MAP]);
    }
    MapParts *kept = arena_copy(&project->arena, &parts, 1, sizeof parts);
    if (!kept) return;
    project_add_unit(project, &(Unit){.path = lead->path,
                                      .kind = lead->kind,
                                      .is_named = lead->is_named,
                                      .settings = lead->settings,
                                      .type = UNIT_MAP,
                                      .map.parts = kept});
    project->map_count++;
}

// Takes the files of that kind off the front.
static FileRun take_kind(FileRun *files, FileKind kind)
{
    FileRun taken = {files->items, 0};
    while (taken.count < files->count && files->items[taken.count]->kind == kind) taken.count++;
    *files = (FileRun){files->items + taken.count, files->count - taken.count};
    return taken;
}

static void add_namesakes(Project *project, FileRun files)
{
    const char *wanted = project->request.map_name;
    if (wanted && !str_is(quake_file_name(files.items[0]), wanted)) return;
    Namesakes all = {0};
    for (FileKind kind = KIND_BSP; kind <= KIND_MAP; kind++)
        join(&project->memory, &all, take_kind(&files, kind));
    for (size_t i = 0; i < all.maps.count; i++) add_map(project, all.maps.items[i]);
    VEC_FREE(&project->memory, &all.leads);
    VEC_FREE(&project->memory, &all.maps);

    for (size_t i = 0; i < files.count; i++) {
        const QuakeFile *file = files.items[i];
        project_add_unit(project, &(Unit){.path = file->path,
                                          .kind = KIND_SHADERS,
                                          .is_named = file->is_named,
                                          .settings = file->settings,
                                          .type = UNIT_SHADERS,
                                          .shaders = file});
    }
}

static void fail_for_want_of_map(Project *project, const char *name)
{
    const QuakeTree *tree = &project->quake;
    Suggestion suggestion = {.typed = str_from(name)};
    for (size_t i = 0; i < tree->found.count; i++)
        suggest_consider(&suggestion, quake_file_name(tree->found.items[i]));
    const char *fault = arena_format(&project->arena, "the inputs have no map of that name%s",
                                     did_you_mean(&project->arena, "", suggestion.best));
    if (fault) project_fail(project, name, fault);
}

// A simplified twin is not among the inputs. NULL after recording why it is not there.
static const QuakeFile *find_twin(Project *project, const char *path)
{
    const char *pak_path = pak_around(&project->arena, path);
    if (!pak_path) return quake_loose_file(&project->quake, path, KIND_BSP);
    const Pak *pak = pak_open(&project->quake, pak_path);
    if (!pak) return NULL;
    const Pk3Member *member = map_get(&pak->members, str_from(path + strlen(pak_path) + 1));
    if (member) return quake_member_file(&project->quake, pak, member);
    const char *fault = pak->error ? pak->error : pak->fault;
    project_fail(project, path, fault ? fault : "the archive has no .bsp of that name");
    return NULL;
}

void pair_map_files(Project *project)
{
    QuakeTree *tree = &project->quake;
    if (tree->found.count > 0) drop_overridden(tree);
    for (size_t first = 0, end = 0; first < tree->found.count; first = end) {
        const Str name = quake_file_name(tree->found.items[first]);
        while (end < tree->found.count &&
               str_equal_nocase(name, quake_file_name(tree->found.items[end])))
            end++;
        add_namesakes(project, (FileRun){tree->found.items + first, end - first});
    }
    if (project->request.map_name && project->map_count == 0 && project->failures.count == 0)
        fail_for_want_of_map(project, project->request.map_name);
    const AasOrder *order = project->request.aas;
    if (order) aas_jobs_begin(project, order->twin ? find_twin(project, order->twin) : NULL);
}
