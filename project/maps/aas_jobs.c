#include "project/maps/aas_jobs.h"

#include "base/path.h"
#include "compile/maps/aas_file.h"
#include "compile/maps/game_limits.h"

void aas_job_fail(AasJob *job, Arena *arena, AasOutcome outcome, const char *reason)
{
    job->outcome = outcome;
    if (reason) {
        job->fault =
            arena_format(arena, "no .aas was written for '%s', because %s", job->bsp->path, reason);
    }
}

// Where the files go

// The folder of a member if the game can load it from there, and otherwise "maps". An archive may
// hold any name, so this is also what keeps a file from leaving that folder.
static const char *folder_in_game(Arena *arena, Str member)
{
    Str rest = path_folder(member);
    const char *folder = "maps";
    if (!str_is(path_next_component(&rest), folder)) return folder;
    for (Str part = path_next_component(&rest); folder && part.length > 0;
         part = path_next_component(&rest)) {
        if (*part.start == '.' || str_contains(part, ':')) return "maps";
        folder = path_join(arena, str_from(folder), part);
    }
    return folder;
}

static const char *path_for(Arena *arena, const AasOrder *order, const QuakeFile *bsp)
{
    if (order->file) return order->file;
    const Str stem = quake_file_name(bsp);
    const char *name = arena_format(arena, "%.*s.aas", (int)stem.length, stem.start);
    if (!name) return NULL;
    if (order->folder) return path_join(arena, str_from(order->folder), str_from(name));
    if (!bsp->pak) return path_join(arena, path_folder(str_from(bsp->path)), str_from(name));

    const char *folder = folder_in_game(arena, str_from(bsp->member->name));
    const char *inner = folder ? path_join(arena, str_from(folder), str_from(name)) : NULL;
    return inner ? path_join(arena, path_folder(str_from(bsp->pak->path)), str_from(inner)) : NULL;
}

AasJob *aas_job_add(Project *project, const QuakeFile *bsp)
{
    const AasJob fresh = {.bsp = bsp, .path = path_for(&project->arena, project->request.aas, bsp)};
    AasJob *job = fresh.path ? arena_copy(&project->arena, &fresh, 1, sizeof fresh) : NULL;
    return job && VEC_PUSH(&project->memory, &project->quake.jobs, job) ? job : NULL;
}

typedef struct {
    Files *files;
    const QuakeFile *member;
    const char *winner;
} Rivalry;

static bool look_for_rival(void *context, Package package)
{
    Rivalry *r = context;
    const Str name = str_from(r->member->member->name);
    if (!package.pak) {
        r->winner = files_resolve(r->files, package.folder, name).path;
    } else if (str_equal(path_name(str_from(package.pak->path)), r->member->package)) {
        return false;
    } else if (map_get(&package.pak->members, name)) {
        r->winner = path_join(r->files->arena, str_from(package.pak->path), name);
    }
    return !r->winner;
}

// The path of the file that the game loads in place of this member, or NULL.
static const char *overriding_file(QuakeTree *tree, const QuakeFile *member)
{
    const Folder *folder = files_folder(tree->files, path_folder(str_from(member->pak->path)));
    Rivalry rivalry = {.files = tree->files, .member = member};
    if (folder && look_for_rival(&rivalry, (Package){.folder = folder}))
        visit_packages(tree, folder, look_for_rival, &rivalry);
    return rivalry.winner;
}

// A loose .aas wins over every packed one. So one that is made for a version of the map that the
// game does not load would lock the bots out of the version that it does. In a folder, the search
// has left out such versions already.
static void refuse_if_overridden(Project *project, AasJob *job)
{
    const AasOrder *order = project->request.aas;
    if (order->file || order->folder || !job->bsp->pak || !job->bsp->seeks_companions) return;
    const char *winner = overriding_file(&project->quake, job->bsp);
    if (!winner) return;
    aas_job_fail(job, &project->arena, AAS_UNWRITABLE,
                 arena_format(&project->arena,
                              "the game loads '%s' in its place, and would refuse the file; name "
                              "that one, or say where to write with -o",
                              winner));
}

// `taken` has the job of each path so far. It ignores letter case, as some file systems do.
static void claim_path(Arena *arena, Map *taken, AasJob *job)
{
    const AasJob *first = map_get(taken, str_from(job->path));
    if (first) {
        aas_job_fail(job, arena, AAS_UNWRITABLE,
                     arena_format(arena, "'%s' is taken by '%s'", first->path, first->bsp->path));
    } else {
        map_put(taken, str_from(job->path), job);
    }
}

void aas_jobs_begin(Project *project, const QuakeFile *twin)
{
    const AasOrder *order = project->request.aas;
    QuakeTree *tree = &project->quake;
    Map taken = {.memory = &project->memory, .ignores_case = true};
    for (size_t i = 0; i < tree->jobs.count; i++) {
        AasJob *job = tree->jobs.items[i];
        job->twin = twin;
        if (order->twin && !twin) {
            aas_job_fail(job, &project->arena, AAS_UNREADABLE, "its twin cannot be read");
        } else {
            refuse_if_overridden(project, job);
        }
        if (job->outcome == AAS_PENDING) claim_path(&project->arena, &taken, job);
    }
    map_free(&taken);
    if (!project->memory.exhausted)
        order->begin(order->context, tree->jobs.items, tree->jobs.count);
}

// Making one

static const char *build_file(Arena *arena, const MapModel *model, Buffer *file)
{
    if (model->twin_difference) return model->twin_difference;
    if (!model->areas) {
        return arena_format(arena, "the %s %s", model->files.twin ? "twin" : "map",
                            areas_fault(model->own.outcome));
    }
    const char *limit = areas_past_game_limit(arena, model->areas);
    if (limit) return limit;
    const char *fault = aas_file_build(arena, model->areas, file);
    return fault ? arena_format(arena, "muster cannot read back what it made: %s", fault) : NULL;
}

void aas_job_make(AasJob *job, Arena *arena, const MapModel *model, Buffer *file)
{
    const char *reason = build_file(arena, model, file);
    if (reason || arena->memory->exhausted) {
        aas_job_fail(job, arena, AAS_REFUSED, reason);
        return;
    }
    const Aas *aas = model->areas;
    job->outcome = AAS_MADE;
    job->bytes = file->count;
    job->areas = aas->area_count - 1;
    job->reachabilities = aas->reachability_count - 1;
    job->clusters = aas->cluster_count - 1;
    job->portals = aas->portal_count - 1;
    for (size_t i = 1; i < aas->cluster_count; i++) {
        if (aas->clusters[i].area_count > job->largest_cluster)
            job->largest_cluster = aas->clusters[i].area_count;
    }
}
