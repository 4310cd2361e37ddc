// <muster/muster.h>, on top of the pipeline.
#include <muster/muster.h>

#include "project/findings/coverage.h"
#include "project/pipeline.h"

struct muster_project {
    Project *pipeline;
    muster_diagnostic *diagnostics;
    size_t diagnostic_count;
    Coverage coverage;
    Str bundle; // once compiled
};

static StringList list_of(const char *const *strings)
{
    StringList list = {strings, 0};
    while (strings && strings[list.count]) list.count++;
    return list;
}

static muster_diagnostic publish(const Diagnostic *found)
{
    static const muster_severity severities[] = {[SEVERITY_NOTE] = MUSTER_SEVERITY_NOTE,
                                                 [SEVERITY_WARNING] = MUSTER_SEVERITY_WARNING,
                                                 [SEVERITY_ERROR] = MUSTER_SEVERITY_ERROR};
    const Source *source = found->span.source;
    return (muster_diagnostic){.rule = diagnostic_rule_name(found),
                               .severity = severities[found->severity],
                               .message = found->message,
                               .help = found->help,
                               .file = source ? source->path : NULL,
                               .member = source ? source->member : NULL,
                               .line = found->span.start.line,
                               .column = found->span.start.column};
}

static muster_project *wrap(Project *pipeline)
{
    const size_t count = pipeline->failures.count + pipeline->diagnostics.found.count;
    muster_diagnostic *diagnostics = ARENA_ARRAY(&pipeline->arena, muster_diagnostic, count);
    muster_project *project = ARENA_NEW(&pipeline->arena, muster_project);
    if (!diagnostics || !project) return NULL;

    *project = (muster_project){.pipeline = pipeline,
                                .diagnostics = diagnostics,
                                .diagnostic_count = count,
                                .coverage = project_coverage(&pipeline->arena, pipeline)};
    if (project_ran_out(pipeline)) return NULL;
    for (size_t i = 0; i < pipeline->failures.count; i++) {
        *diagnostics++ = (muster_diagnostic){.severity = MUSTER_SEVERITY_ERROR,
                                             .message = pipeline->failures.items[i]};
    }
    for (size_t i = 0; i < pipeline->diagnostics.found.count; i++) {
        *diagnostics++ = publish(pipeline->diagnostics.found.items[i]);
    }
    return project;
}

static muster_status status_of(const Project *pipeline)
{
    if (pipeline->failures.count > 0) return MUSTER_UNREADABLE_INPUT;
    return project_has_blocking_errors(pipeline) ? MUSTER_INPUT_HAS_ERRORS : MUSTER_OK;
}

muster_project_options muster_project_options_default(void)
{
    return (muster_project_options){.settings_path = NULL};
}

muster_status muster_project_open(const char *const *paths, const muster_project_options *options,
                                  muster_project **project)
{
    if (project) *project = NULL;
    const muster_project_options given = options ? *options : muster_project_options_default();
    if (!project || !paths || !paths[0]) return MUSTER_INVALID_ARGUMENT;

    // A host's allocator need not be safe to call from several threads.
    const ProjectRequest request = {.paths = list_of(paths),
                                    .bases = list_of(given.bases),
                                    .overrides = {.include_roots = list_of(given.include_roots),
                                                  .defines = list_of(given.defines),
                                                  .shaders = list_of(given.shaders)},
                                    .settings_path = given.settings_path,
                                    .stage = STAGE_COMPILE,
                                    .most_threads = given.allocator.reallocate != NULL};
    for (size_t i = 0; given.defines && given.defines[i]; i++) {
        if (!is_valid_define(str_from(given.defines[i]))) return MUSTER_INVALID_ARGUMENT;
    }
    Project *pipeline = project_open(
        &(Memory){.reallocate = given.allocator.reallocate, .user = given.allocator.user},
        &request);
    *project = pipeline ? wrap(pipeline) : NULL;
    if (*project) return status_of(pipeline);
    project_free(pipeline);
    return MUSTER_OUT_OF_MEMORY;
}

void muster_project_free(muster_project *project)
{
    if (project) project_free(project->pipeline);
}

const muster_diagnostic *muster_project_diagnostic(const muster_project *project, size_t index)
{
    return index < project->diagnostic_count ? &project->diagnostics[index] : NULL;
}

const char *muster_project_unchecked(const muster_project *project, size_t index)
{
    return index < project->coverage.omission_count ? project->coverage.omissions[index] : NULL;
}

muster_status muster_project_compile(muster_project *project, const void **bytes, size_t *size)
{
    Project *pipeline = project->pipeline;
    if (!bytes || !size) return MUSTER_INVALID_ARGUMENT;
    switch (project_blocker(pipeline, FOR_HANDING_OUT)) {
    case BLOCKER_NONE: break;
    case BLOCKER_UNREADABLE_INPUT:
    case BLOCKER_MISSING_INCLUDE:
    case BLOCKER_ERRORS: return MUSTER_INPUT_HAS_ERRORS;
    case BLOCKER_NO_AREAS:
    case BLOCKER_NO_TABLES: return MUSTER_NOT_FOUND;
    default: return MUSTER_INVALID_ARGUMENT;
    }
    if (project->bundle.length == 0) {
        Buffer out = {.memory = &pipeline->memory};
        pipeline->memory.exhausted = false;
        project_write_bundle(pipeline, &out);
        const Str bundle = buffer_finish(&out, &pipeline->arena);
        if (pipeline->memory.exhausted) return MUSTER_OUT_OF_MEMORY;
        project->bundle = bundle;
    }
    *bytes = project->bundle.start;
    *size = project->bundle.length;
    return MUSTER_OK;
}
