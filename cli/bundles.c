#include "cli/bundles.h"

#include "cli/console.h"
#include "cli/needs.h"

// Frees `bytes`.
static muster_bundle *load(Buffer *bytes)
{
    muster_bundle *bundle = NULL;
    const char *reason = NULL;
    muster_bundle_load(bytes->items, bytes->count, NULL, &bundle, &reason);
    buffer_free(bytes);
    if (!bundle) complain("the compiled tables cannot be loaded: %s", reason);
    return bundle;
}

muster_bundle *bundle_of_contents(const BundleContents *contents)
{
    Buffer bytes = {.memory = console_memory()};
    bundle_write(&bytes, contents);
    return load(&bytes);
}

muster_bundle *bundle_of_project(const Project *project)
{
    Buffer bytes = {.memory = console_memory()};
    project_write_bundle(project, &bytes);
    return load(&bytes);
}

ExitStatus terrain_bundle(const Project *project, const muster_bundle **bundle,
                          muster_bundle **compiled)
{
    const ExitStatus status = require_terrain(project);
    *bundle = named_bundle(project);
    if (status != STATUS_FINE || *bundle) return status;

    report_aside(project, SEVERITY_WARNING);
    *compiled = bundle_of_contents(&(BundleContents){.terrain = project->terrain});
    *bundle = *compiled;
    return *bundle ? STATUS_FINE : STATUS_CANNOT_WORK;
}
