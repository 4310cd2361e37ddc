#include "project/bundles.h"

#include "project/settings/assumptions.h"
#include "runtime/tables.h"

bool project_has_blocking_errors(const Project *project)
{
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        const Diagnostic *finding = project->diagnostics.found.items[i];
        const bool is_about_play =
            finding->rule != RULE_MAP_SYNTAX && rule_matches(rule_info(finding->rule), STR("map"));
        if (finding->severity == SEVERITY_ERROR && !is_about_play) return true;
    }
    return false;
}

Blocker project_blocker(const Project *project, unsigned purpose)
{
    if (project->failures.count > 0) return BLOCKER_UNREADABLE_INPUT;
    if (purpose & FOR_GROUND) {
        if (project->map_count > 1) return BLOCKER_SEVERAL_MAPS;
        if (project->terrain_count > 1) return BLOCKER_SEVERAL_TERRAINS;
        if (project->map_count > 0 && project->terrain_count > 0) return BLOCKER_MAP_AND_TERRAIN;
    }
    if (purpose & FOR_PATROLS && project->patrol_file_count > 1)
        return BLOCKER_SEVERAL_PATROL_FILES;
    if (purpose & FOR_WILDLIFE && !project_is_complete(project)) return BLOCKER_MISSING_INCLUDE;
    if (!project_is_read_whole(project) ||
        (purpose == FOR_HANDING_OUT && project_has_blocking_errors(project)))
        return BLOCKER_ERRORS;
    if (project_bundle_unit(project)) return BLOCKER_BUNDLE;
    if (purpose & FOR_GROUND && project->map && !project->map->areas) return BLOCKER_NO_AREAS;
    const bool has_tables = project->main || project->patrols || project->map || project->terrain;
    return has_tables ? BLOCKER_NONE : BLOCKER_NO_TABLES;
}

muster_spawner_options project_spawner_options(const Project *project, const muster_bundle *bundle)
{
    muster_spawner_options options = muster_spawner_options_default();
    if (project->main) options = project->main->settings->spawner;
    if (bundle) options = bundle->spawner;
    if (project->units.count > 0) {
        const Settings *first = project->units.items[0]->settings;
        assumptions_copy(&options, &first->spawner, first->stated_assumptions);
    }
    return options;
}

void project_write_bundle(const Project *project, Buffer *out)
{
    const Assembly *main = project->main;
    const muster_spawner_options spawner = project_spawner_options(project, NULL);
    bundle_write(out, &(BundleContents){.expressions = main ? &main->expressions : NULL,
                                        .ambient = main ? &main->ambient : NULL,
                                        .patrols = project->patrols,
                                        .map = project->map,
                                        .terrain = project->terrain,
                                        .classes = main ? main->tree : NULL,
                                        .formations = main ? &main->formations : NULL,
                                        .spawner = &spawner});
}

static muster_status load(Memory *memory, Str bytes, muster_bundle **bundle, const char **reason)
{
    const muster_allocator allocator = {.reallocate = memory->reallocate, .user = memory->user};
    const muster_status status =
        muster_bundle_load(bytes.start, bytes.length, &allocator, bundle, reason);
    memory->exhausted |= status == MUSTER_OUT_OF_MEMORY;
    return status;
}

// Frees `bytes`.
static muster_bundle *load_written(Buffer *bytes, const char **reason)
{
    muster_bundle *bundle = NULL;
    load(bytes->memory, buffer_text(bytes), &bundle, reason);
    buffer_free(bytes);
    return bundle;
}

muster_bundle *project_compile(Memory *memory, const Project *project, const char **reason)
{
    Buffer bytes = {.memory = memory};
    project_write_bundle(project, &bytes);
    return load_written(&bytes, reason);
}

muster_bundle *contents_compile(Memory *memory, const BundleContents *contents, const char **reason)
{
    Buffer bytes = {.memory = memory};
    bundle_write(&bytes, contents);
    return load_written(&bytes, reason);
}

void bundle_read(Unit *unit, Project *project)
{
    (void)project;
    const Source *source = unit_read_source(unit);
    const char *reason = NULL;
    const muster_status status =
        source ? load(&unit->memory, source->bytes, &unit->bundle, &reason) : MUSTER_OK;
    if (status == MUSTER_OK || status == MUSTER_OUT_OF_MEMORY) return;
    unit->is_broken = true;
    Diagnostic *diag =
        diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, unit_whole_file(unit, unit->path, NULL),
                    "this bundle cannot be loaded: %s", reason);
    diag_help(diag, status == MUSTER_NEWER_BUNDLE
                        ? "upgrade muster, or compile the bundle again with this version"
                        : "compile it again");
}
