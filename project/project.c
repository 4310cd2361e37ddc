#include "project/project.h"

void project_fail(Project *project, const char *path, const char *reason)
{
    const char *message = arena_format(&project->arena, "cannot read '%s': %s", path, reason);
    if (message) VEC_PUSH(&project->memory, &project->failures, message);
}

void project_add_unit(Project *project, const Unit *model)
{
    Unit *unit = model->path ? arena_copy(&project->arena, model, 1, sizeof *model) : NULL;
    if (!unit || !VEC_PUSH(&project->memory, &project->units, unit)) return;
    unit->memory = memory_fork(&project->memory);
    unit->arena.memory = &unit->memory;
    unit->diagnostics = (Diagnostics){.arena = &unit->arena, .unwanted = unit->settings->unwanted};
    unit->includes =
        (IncludeSearch){.mounts = &project->mounts, .roots = &unit->settings->include_roots};
    unit->includer = includer_for(&unit->includes);
}

bool project_ran_out(const Project *project)
{
    bool is_exhausted = project->memory.exhausted;
    for (size_t i = 0; i < project->units.count; i++)
        is_exhausted |= project->units.items[i]->memory.exhausted;
    return is_exhausted;
}

size_t project_count(const Project *project, Severity severity)
{
    size_t count = 0;
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        count += project->diagnostics.found.items[i]->severity == severity;
    }
    return count;
}

const Unit *project_bundle_unit(const Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->type == UNIT_BUNDLE && unit->bundle) return unit;
    }
    return NULL;
}

// Whether it goes into nothing that is merged or run.
static bool stands_aside(const Project *project, const Unit *unit)
{
    if (unit->is_spare || unit->is_ignored) return true;
    const bool has_mod = project->main && project->main->is_mod;
    return !unit->is_named && (unit->kind == KIND_ASSET || (unit->kind == KIND_MISSION && has_mod));
}

bool project_is_read_whole(const Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->is_broken && !stands_aside(project, unit)) return false;
    }
    return project->failures.count == 0 && !project->has_broken_settings;
}

bool project_is_complete(const Project *project)
{
    return !project->main || !project->main->tree || !project->main->tree->has_gaps;
}
