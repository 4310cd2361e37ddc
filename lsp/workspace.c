#include "lsp/workspace.h"

#include <assert.h>

#include "lsp/scopes.h"

// Projects point into the documents' text.
static void forget_projects(Workspace *workspace)
{
    for (size_t i = 0; i < workspace->checks.count; i++)
        check_forget_project(workspace->checks.items[i]);
    while (workspace->folder_projects.count > 0)
        project_free(workspace->folder_projects.items[--workspace->folder_projects.count]);
}

void workspace_free(Workspace *workspace)
{
    Memory *memory = workspace->arena.memory;
    forget_projects(workspace);
    for (size_t i = 0; i < workspace->checks.count; i++) check_free(workspace->checks.items[i]);
    for (size_t i = 0; i < workspace->documents.count; i++)
        document_free(workspace->documents.items[i]);
    arena_free(&workspace->arena);
    VEC_FREE(memory, &workspace->checks);
    VEC_FREE(memory, &workspace->documents);
    VEC_FREE(memory, &workspace->folders);
    VEC_FREE(memory, &workspace->folder_projects);
}

// Changes

static void make_stale(Workspace *workspace, bool (*depends)(const Check *, const char *),
                       const char *path)
{
    forget_projects(workspace);
    for (size_t i = 0; i < workspace->checks.count; i++)
        workspace->checks.items[i]->is_stale |= depends(workspace->checks.items[i], path);
}

void workspace_distrust_disk(Workspace *workspace)
{
    forget_projects(workspace);
    for (size_t i = 0; i < workspace->checks.count; i++)
        workspace->checks.items[i]->is_stale = true;
    for (size_t i = 0; i < workspace->documents.count; i++) {
        workspace->documents.items[i]->needs_scope = true;
        document_note_saved_form(workspace->documents.items[i]);
    }
}

void workspace_add_folder(Workspace *workspace, const char *path)
{
    const char *copy = arena_string(&workspace->arena, str_from(path));
    if (copy) VEC_PUSH(workspace->arena.memory, &workspace->folders, copy);
    workspace_distrust_disk(workspace);
}

void workspace_remove_folder(Workspace *workspace, const char *path)
{
    const char **folders = workspace->folders.items;
    for (size_t i = workspace->folders.count; i-- > 0;) {
        if (strcmp(folders[i], path) == 0) folders[i] = folders[--workspace->folders.count];
    }
    workspace_distrust_disk(workspace);
}

// A change to one config may add or remove the #include of another document.
static void doubt_scopes(Workspace *workspace, const Document *changed)
{
    for (size_t i = 0; i < workspace->documents.count; i++) {
        Document *other = workspace->documents.items[i];
        const bool is_affected = other->type == UNIT_JSON
                                     ? other == changed
                                     : other != changed && changed->type != UNIT_JSON;
        other->is_scope_in_doubt |= is_affected;
    }
}

void workspace_open(Workspace *workspace, Document *document)
{
    assert(!documents_find(&workspace->documents, document->path));
    if (!VEC_PUSH(workspace->arena.memory, &workspace->documents, document)) {
        document_free(document);
        return;
    }
    document_note_saved_form(document);
    make_stale(workspace, check_has_read_namesake, document->path);
    doubt_scopes(workspace, document);
}

void workspace_close(Workspace *workspace, Document *document)
{
    make_stale(workspace, check_has_read, document->path);
    doubt_scopes(workspace, document);
    Documents *all = &workspace->documents;
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i] != document) all->items[kept++] = all->items[i];
    }
    all->count = kept;
    document_free(document);
}

void workspace_edit(Workspace *workspace, Document *document, const Range *range, Str replacement)
{
    make_stale(workspace, check_has_read, document->path);
    doubt_scopes(workspace, document);
    const Shift shift = document_edit(document, range, replacement);
    for (size_t i = 0; i < workspace->checks.count; i++)
        findings_shift(workspace->checks.items[i]->findings, document->path, shift);
}

// Scopes

// With another set of narrow checks, the wide ones have to share their findings anew.
static void make_wide_checks_stale(Workspace *workspace)
{
    for (size_t i = 0; i < workspace->checks.count; i++)
        workspace->checks.items[i]->is_stale |= check_is_wide(workspace->checks.items[i]);
}

static Check *check_for(Workspace *workspace, Scope scope)
{
    if (!scope.operand) return NULL;
    for (size_t i = 0; i < workspace->checks.count; i++) {
        Check *check = workspace->checks.items[i];
        if (check->kind == scope.kind && strcmp(check->operand, scope.operand) == 0) return check;
    }
    if (!VEC_RESERVE(workspace->arena.memory, &workspace->checks, 1)) return NULL;
    Check *check = check_new(workspace->arena.memory, scope.kind, scope.operand);
    if (check) VEC_PUSH(workspace->arena.memory, &workspace->checks, check);
    make_wide_checks_stale(workspace);
    return check;
}

static void choose_scope(Workspace *workspace, Document *document)
{
    Arena scratch = {.memory = workspace->arena.memory};
    const StringList folders = {workspace->folders.items, workspace->folders.count};
    const Scopes scopes = scopes_for(&(ScopeSearch){.arena = &scratch,
                                                    .options = &workspace->options,
                                                    .documents = &workspace->documents,
                                                    .folders = folders},
                                     document);
    document->check = check_for(workspace, scopes.narrow);
    if (document->check) document->check->wider = check_for(workspace, scopes.wide);
    document->is_orphan = scopes.is_orphan;
    document->needs_scope = document->is_scope_in_doubt = false;
    arena_free(&scratch);
}

static bool is_needed(const Workspace *workspace, const Check *check)
{
    for (size_t i = 0; i < workspace->documents.count; i++) {
        const Check *own = workspace->documents.items[i]->check;
        if (own && (own == check || own->wider == check)) return true;
    }
    return false;
}

static void drop_unused_checks(Workspace *workspace)
{
    const size_t count = workspace->checks.count;
    workspace->checks.count = 0;
    for (size_t i = 0; i < count; i++) {
        Check *check = workspace->checks.items[i];
        if (is_needed(workspace, check)) {
            workspace->checks.items[workspace->checks.count++] = check;
        } else {
            check_free(check);
        }
    }
    if (workspace->checks.count < count) make_wide_checks_stale(workspace);
}

// Running

void workspace_run_narrow(Workspace *workspace)
{
    for (size_t i = 0; i < workspace->documents.count; i++) {
        Document *document = workspace->documents.items[i];
        if (document->needs_scope) choose_scope(workspace, document);
    }
    drop_unused_checks(workspace);
    for (size_t i = 0; i < workspace->checks.count; i++) {
        Check *check = workspace->checks.items[i];
        if (check->is_stale && !check_is_wide(check))
            check_run(check, &workspace->options, &workspace->documents);
    }
}

// Finding a header's config may take a search of the whole mod, so it too waits for a pause.
static void review_doubted_scopes(Workspace *workspace)
{
    for (size_t i = 0; i < workspace->documents.count; i++) {
        Document *document = workspace->documents.items[i];
        const bool is_unread = document->check && !check_has_read(document->check, document->path);
        document->needs_scope |= document->is_scope_in_doubt && (document->is_orphan || is_unread);
        document->is_scope_in_doubt = false;
    }
}

void workspace_run_wide(Workspace *workspace)
{
    workspace_run_narrow(workspace);
    review_doubted_scopes(workspace);
    workspace_run_narrow(workspace);
    Check *const *checks = workspace->checks.items;
    for (size_t i = 0; i < workspace->checks.count; i++) {
        if (!checks[i]->is_stale) continue;
        check_run(checks[i], &workspace->options, &workspace->documents);
        for (size_t j = 0; j < workspace->checks.count; j++) {
            if (!check_is_wide(checks[j])) check_share_findings(checks[i], checks[j]);
        }
    }
}

void workspace_run_own_check(Workspace *workspace, Document *document)
{
    if (document->needs_scope) choose_scope(workspace, document);
    if (document->check && document->check->is_stale)
        check_run(document->check, &workspace->options, &workspace->documents);
}

Project *workspace_project(Workspace *workspace, Document *document, bool is_wide)
{
    if (document->needs_scope) choose_scope(workspace, document);
    Check *check = document->check;
    if (check && is_wide && check->wider) check = check->wider;
    return check ? check_project(check, &workspace->options, &workspace->documents) : NULL;
}

const Project *workspace_folder_project(Workspace *workspace, size_t folder)
{
    assert(folder < workspace->folders.count);
    Memory *memory = workspace->arena.memory;
    for (size_t i = workspace->folder_projects.count; i <= folder; i++) {
        if (!VEC_RESERVE(memory, &workspace->folder_projects, 1)) return NULL;
        Project *project = read_with_documents(memory, workspace->options,
                                               workspace->folders.items[i], &workspace->documents);
        if (!project) return NULL;
        VEC_PUSH(memory, &workspace->folder_projects, project);
    }
    return workspace->folder_projects.items[folder];
}

// Whether it has an archive mapped that did not come by --base.
static bool settle_project(Workspace *workspace, const Project *project)
{
    if (!project) return false;
    workspace->arena.memory->exhausted |= project_ran_out(project);
    size_t bases = 0;
    for (size_t i = 0; i < project->units.count; i++)
        bases += project->units.items[i]->type == UNIT_PBO && project->units.items[i]->is_base;
    return project->files.mapped.count > bases;
}

void workspace_settle(Workspace *workspace)
{
    for (size_t i = 0; i < workspace->checks.count; i++) {
        Check *check = workspace->checks.items[i];
        if (settle_project(workspace, check->project)) check_forget_project(check);
    }
    bool holds_archives = false;
    for (size_t i = 0; i < workspace->folder_projects.count; i++)
        holds_archives |= settle_project(workspace, workspace->folder_projects.items[i]);
    if (holds_archives) forget_projects(workspace);
}
