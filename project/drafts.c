#include "project/drafts.h"

#include "project/findings/fixes.h"
#include "project/pipeline.h"

enum { MOST_ROUNDS = 10 };

typedef struct {
    Arena *arena;
    const FixOptions *options;
    VEC(Draft) drafts;
    Map indexes; // by path, to a size_t
} Drafter;

// NULL if memory ran out.
static Draft *draft_of(Drafter *d, const Source *source)
{
    const size_t *known = map_get(&d->indexes, str_from(source->path));
    if (known) return &d->drafts.items[*known];

    const Draft draft = {.path = arena_string(d->arena, str_from(source->path)),
                         .before = {arena_string(d->arena, source->bytes), source->bytes.length}};
    size_t *index = arena_copy(d->arena, &d->drafts.count, 1, sizeof *index);
    if (!draft.path || !draft.before.start || !index ||
        !VEC_PUSH(d->arena->memory, &d->drafts, draft))
        return NULL;
    map_put(&d->indexes, str_from(draft.path), index);
    return &d->drafts.items[*index];
}

// False if the project offers no fix.
static bool draft_round(Drafter *d, const Project *project)
{
    const FixedFiles fixed = fixes_apply(d->arena, &project->diagnostics, d->options->lowest);
    bool has_any = false;
    for (size_t i = 0; i < fixed.count; i++) {
        const FixedFile *file = &fixed.files[i];
        if (!d->options->may_change(d->options->context, file->source->path)) continue;
        Draft *draft = draft_of(d, file->source);
        if (!draft) return false;
        draft->after = file->bytes;
        draft->fix_count += file->fix_count;
        has_any = true;
    }
    return has_any;
}

static Project *open_on_drafts(const Drafter *d, ProjectRequest request)
{
    FileBuffer *buffers = ARENA_ARRAY(d->arena, FileBuffer, d->drafts.count);
    if (!buffers) return NULL;
    for (size_t i = 0; i < d->drafts.count; i++)
        buffers[i] = (FileBuffer){d->drafts.items[i].path, d->drafts.items[i].after};
    request.buffers = buffers;
    request.buffer_count = d->drafts.count;
    request.report_progress = NULL;
    Project *project = project_open(d->arena->memory, &request);
    d->arena->memory->exhausted |= !project;
    return project;
}

Drafts fixes_draft(Arena *arena, const Project *project, const FixOptions *options)
{
    Drafter d = {.arena = arena, .options = options, .indexes.memory = arena->memory};
    bool has_more = draft_round(&d, project);
    for (int round = 1; has_more && round < MOST_ROUNDS; round++) {
        Project *again = open_on_drafts(&d, project->request);
        has_more = again && draft_round(&d, again);
        project_free(again);
    }
    map_free(&d.indexes);
    const Draft *kept = arena_adopt(arena, d.drafts.items);
    return (Drafts){kept, kept && !arena->memory->exhausted ? d.drafts.count : 0};
}
