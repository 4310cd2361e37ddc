#include "cli/bundles.h"

#include "cli/console.h"
#include "cli/preconditions.h"

muster_bundle *bundle_of_contents(const BundleContents *contents)
{
    const char *reason = NULL;
    muster_bundle *bundle = contents_compile(console_memory(), contents, &reason);
    if (!bundle) complain("the compiled tables cannot be loaded: %s", reason);
    return bundle;
}

muster_bundle *bundle_of_project(const Project *project)
{
    const char *reason = NULL;
    muster_bundle *bundle = project_compile(console_memory(), project, &reason);
    if (!bundle) complain("the compiled tables cannot be loaded: %s", reason);
    return bundle;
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
