#include "cli/terrain_input.h"

#include "cli/console.h"
#include "compile/bundle/bundle_writer.h"
#include "runtime/tables.h"

// NULL unless that is the only input.
static const muster_bundle *named_bundle(const Project *project)
{
    return project->units.count == 1 ? project->units.items[0]->bundle : NULL;
}

bool is_about_terrain(const Project *project)
{
    const muster_bundle *bundle = named_bundle(project);
    if (bundle) return bundle->terrain && !bundle->map;
    return project->terrain_count > 0 && project->map_count == 0;
}

ExitStatus complain_of_several_terrains(const Project *project)
{
    complain("there are %zu terrains; name one of them", project->terrain_count);
    return STATUS_CANNOT_WORK;
}

ExitStatus require_terrain(const Project *project)
{
    const ExitStatus status = require_readable(project);
    const muster_bundle *bundle = named_bundle(project);
    if (status != STATUS_FINE || project->terrain || (bundle && bundle->terrain)) return status;
    if (project->terrain_count > 1) return complain_of_several_terrains(project);
    complain("there is no terrain here; name a heightmap, or a bundle that was compiled with one");
    return STATUS_CANNOT_WORK;
}

ExitStatus terrain_bundle(const Project *project, const muster_bundle **bundle,
                          muster_bundle **compiled)
{
    const ExitStatus status = require_terrain(project);
    *bundle = named_bundle(project);
    if (status != STATUS_FINE || *bundle) return status;

    report_aside(project, SEVERITY_WARNING);
    Buffer bytes = {.memory = console_memory()};
    bundle_write(&bytes, &(BundleContents){.terrain = project->terrain});
    const char *reason = NULL;
    muster_bundle_load(bytes.items, bytes.count, NULL, compiled, &reason);
    buffer_free(&bytes);
    *bundle = *compiled;
    if (*bundle) return STATUS_FINE;
    complain("the compiled terrain cannot be loaded: %s", reason);
    return STATUS_CANNOT_WORK;
}
