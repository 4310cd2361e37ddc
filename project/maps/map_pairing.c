#include "project/maps/map_pairing.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/suggest.h"
#include "project/maps/map_companions.h"
#include "project/maps/shader_sets.h"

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

static void add_map(Project *project, MapParts parts)
{
    const QuakeFile *lead = NULL;
    for (FileKind kind = KIND_BSP; kind <= KIND_MAP; kind++) {
        const QuakeFile *file = parts.files[kind];
        if (file && !file->is_doubtful && (!lead || file->is_named > lead->is_named)) lead = file;
    }
    if (!lead) return;
    if (lead->seeks_companions) find_companions(&project->quake, &parts);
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
    const char *guess =
        suggestion.best.length == 0
            ? NULL
            : arena_format(&project->arena,
                           "the inputs have no map of that name; did you mean '%.*s'?",
                           STR_ARG(suggestion.best));
    project_fail(project, name, guess ? guess : "the inputs have no map of that name");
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
}
