#include "lsp/checks.h"

#include <assert.h>

#include "base/path.h"

static Project *open_with_documents(Memory *memory, ProjectRequest request, const char *operand,
                                    const Documents *documents)
{
    VEC(FileBuffer) buffers = {0};
    for (size_t i = 0; i < documents->count; i++) {
        Document *document = documents->items[i];
        if (document->type != UNIT_REFUSED)
            VEC_PUSH(memory, &buffers, (FileBuffer){document->path, document_bytes(document)});
    }
    request.paths = (StringList){&operand, 1};
    request.buffers = buffers.items;
    request.buffer_count = buffers.count;
    Project *project = memory->exhausted ? NULL : project_open(memory, &request);
    memory->exhausted |= !project;
    VEC_FREE(memory, &buffers);
    return project;
}

Project *read_with_documents(Memory *memory, ProjectRequest request, const char *operand,
                             const Documents *documents)
{
    request.stage = STAGE_READ;
    request.skips_maps = true;
    return open_with_documents(memory, request, operand, documents);
}

Check *check_new(Memory *memory, CheckKind kind, const char *operand)
{
    const size_t size = strlen(operand) + 1;
    Check *check = memory_zeroed(memory, 1, sizeof *check + size);
    if (!check) return NULL;
    check->kind = kind;
    check->is_stale = true;
    check->arena.memory = check->files_read.memory = check->overruled.memory = memory;
    memcpy(check->operand, operand, size);
    return check;
}

static void forget_overruled(Check *check)
{
    for (size_t i = 0; i < check->overruled.capacity; i++)
        memory_free(check->arena.memory, check->overruled.slots[i].value);
    map_free(&check->overruled);
}

static void clear_results(Check *check)
{
    check->findings = (Findings){0};
    check->failures = (StringList){0};
    map_free(&check->files_read);
    arena_free(&check->arena);
}

void check_free(Check *check)
{
    check_forget_project(check);
    forget_overruled(check);
    clear_results(check);
    memory_free(check->arena.memory, check);
}

Project *check_project(Check *check, const ProjectRequest *options, const Documents *documents)
{
    if (check->project) return check->project;
    ProjectRequest request = *options;
    request.stage = STAGE_CHECK;
    request.ignores_bases = check->kind != CHECK_SCENARIO && check->kind != CHECK_MOD;
    request.seeks_only_patrols = check->kind == CHECK_SERVER;
    request.skips_maps = check_is_wide(check);
    return check->project =
               open_with_documents(check->arena.memory, request, check->operand, documents);
}

void check_forget_project(Check *check)
{
    project_free(check->project);
    check->project = NULL;
}

static void note_files_read(Check *check, const Project *project)
{
    const Map *files = &project->files.files;
    for (size_t i = 0; i < files->capacity; i++) {
        const File *file = files->slots[i].value;
        if (!file || !file->is_asked_for) continue;
        const char *path = arena_string(&check->arena, str_from(files->slots[i].key));
        if (path) map_put(&check->files_read, str_from(path), check);
    }
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->type == UNIT_SCENARIO && unit->scenario.project)
            note_files_read(check, unit->scenario.project);
    }
}

static void note_failures(Check *check, const Project *project)
{
    const char **copies = ARENA_ARRAY(&check->arena, const char *, project->failures.count);
    size_t count = 0;
    for (size_t i = 0; copies && i < project->failures.count; i++) {
        copies[count] = arena_string(&check->arena, str_from(project->failures.items[i]));
        count += copies[count] != NULL;
    }
    check->failures = (StringList){copies, count};
}

void check_run(Check *check, const ProjectRequest *options, const Documents *documents)
{
    const Project *project = check_project(check, options, documents);
    clear_results(check);
    check->is_stale = false;
    if (!project) return;
    check->findings =
        findings_from(&check->arena, &project->diagnostics, documents, check->operand);
    note_files_read(check, project);
    note_failures(check, project);
}

bool check_has_read(const Check *check, const char *path)
{
    return map_get(&check->files_read, str_from(path)) != NULL;
}

bool check_has_read_namesake(const Check *check, const char *path)
{
    const Str name = path_name(str_from(path));
    for (size_t i = 0; i < check->files_read.capacity; i++) {
        const char *read = check->files_read.slots[i].key;
        if (read && str_equal_nocase(path_name(str_from(read)), name)) return true;
    }
    return false;
}

// Sharing

// Maps each finding's key to it.
static Map index_findings(Arena *scratch, Findings findings)
{
    Map index = {.memory = scratch->memory};
    for (size_t i = 0; i < findings.count; i++)
        map_put(&index, finding_key(scratch, &findings.items[i]), &findings.items[i]);
    return index;
}

// The set outlives the findings that it is made from.
static void overrule(Check *check, Str identity)
{
    if (map_get(&check->overruled, identity)) return;
    char *copy = memory_resize(check->arena.memory, NULL, identity.length, 1);
    if (!copy) return;
    memcpy(copy, identity.start, identity.length);
    if (!map_put(&check->overruled, (Str){copy, identity.length}, copy))
        memory_free(check->arena.memory, copy);
}

void check_share_findings(Check *wide, Check *narrow)
{
    assert(check_is_wide(wide) && !check_is_wide(narrow));
    const bool is_own_wider = narrow->wider == wide;
    if (is_own_wider) forget_overruled(narrow);
    if (!check_has_read(wide, narrow->operand)) return;

    Arena scratch = {.memory = wide->arena.memory};
    Map index = index_findings(&scratch, wide->findings);
    for (size_t i = 0; is_own_wider && i < narrow->findings.count; i++) {
        const Finding *finding = &narrow->findings.items[i];
        if (!map_get(&index, finding_key(&scratch, finding))) overrule(narrow, finding->identity);
    }
    for (size_t i = 0; i < narrow->findings.count; i++) {
        const Finding *finding = &narrow->findings.items[i];
        Finding *twin = map_get(&index, finding_key(&scratch, finding));
        if (twin && check_shows(narrow, finding)) twin->is_withheld = true;
    }
    map_free(&index);
    arena_free(&scratch);
}

bool check_shows(const Check *check, const Finding *finding)
{
    if (check->kind == CHECK_STRAY && strcmp(finding->location.path, check->operand) == 0)
        return false;
    return !finding->is_withheld &&
           !(check->wider && map_get(&check->overruled, finding->identity));
}
