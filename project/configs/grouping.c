#include "project/configs/grouping.h"

#include "base/path.h"

static bool has_patches(const CfgFile *file)
{
    const CfgBody *patches = cfg_own_class(&file->root, "CfgPatches");
    return patches && patches->count > 0;
}

// A config.cpp that is no addon, and that another config includes, is only a header.
static void ignore_headers(Project *project)
{
    Map included = {.memory = &project->memory};
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        for (size_t j = 0; j < unit->diagnostics.texts.count; j++) {
            const TrackedText *text = &unit->diagnostics.texts.items[j];
            if (!text->locate && text->context != unit->source)
                map_put(&included, map_pointer_key(&text->context), project);
        }
    }
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->role != ROLE_ADDON || !unit->file || has_patches(unit->file)) continue;
        unit->is_ignored |= map_get(&included, map_pointer_key(&unit->source)) != NULL;
    }
    map_free(&included);
}

static Assembly *add_assembly(Project *project, const Settings *settings)
{
    Assembly *assembly = assembly_new(&project->arena, settings);
    return assembly && VEC_PUSH(&project->memory, &project->assemblies, assembly) ? assembly : NULL;
}

static void start_main(Project *project, const Settings *settings)
{
    project->main = add_assembly(project, settings);
    for (size_t i = 0; project->main && i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->is_underlying && unit->file && !unit->is_ignored)
            assembly_add(project->main, unit);
    }
}

static bool is_in_mission(Project *project, const Unit *unit)
{
    const Folder *folder = files_folder(&project->files, path_folder(str_from(unit->path)));
    return folder && (folder_entry(folder, STR("mission.sqm")) ||
                      folder_entry(folder, STR("description.ext")));
}

// Whether no missing header can change the addon's names or its place in the load order.
static bool has_known_patches(const CfgFile *file)
{
    const CfgBody *patches = cfg_own_class(&file->root, "CfgPatches");
    for (size_t i = 0; patches && i < patches->count; i++) {
        const CfgEntry *patch = &patches->entries[i];
        if (patch->kind != CFG_CLASS) continue;
        const CfgEntry *required = cfg_own_entry(patch->body, "requiredAddons");
        const bool knows_order = required && cfg_has_value(required)
                                     ? !required->value.is_unexpanded
                                     : !patch->body->is_incomplete;
        if (patch->is_unexpanded || !knows_order) return false;
    }
    return has_patches(file);
}

// A bundle must not hold what a missing macro would have changed, so an addon with a missing header
// is left out of one. If it could change what is run, it joins, and the bundle is refused.
static bool can_be_merged(const Project *project, const CfgFile *file)
{
    if (!file || file->is_misshapen) return false;
    if (!file->first_gap) return true;
    if (project->request.stage != STAGE_COMPILE) return has_known_patches(file);
    return has_patches(file) &&
           (cfg_own_class(&file->root, "CfgWorlds") || cfg_own_class(&file->root, "CfgFormations"));
}

// Says why not, if it is an addon that is left out.
static bool joins_the_mod(Project *project, Unit *unit)
{
    const CfgFile *file = unit->file;
    if (!can_be_merged(project, file)) {
        project->unchecked_addons++;
        return false;
    }
    if (!has_patches(file)) {
        if (file->root.count > 0 && !file->root.is_damaged && !is_in_mission(project, unit)) {
            diag_report(&unit->diagnostics, RULE_ADDON_NO_PATCHES, cfg_name(file->root.entries),
                        "this config has no class in CfgPatches, so the game ignores it");
        }
        return false;
    }
    const bool has_known_name = !file->first_gap || has_known_patches(file);
    Str name;
    const Addon *namesake = project->main && has_known_name
                                ? addons_namesake(&project->main->addons, file, &name)
                                : NULL;
    if (!namesake) return true;
    Diagnostic *diag = diag_report(&unit->diagnostics, RULE_ADDON_DUPLICATE_NAME, name,
                                   "'%.*s' is also the name of %s", STR_ARG(name),
                                   namesake->file->source->location);
    diag_label(diag, "so this one is checked on its own");
    return false;
}

static void place_unit(Project *project, Unit *unit, bool has_underlay)
{
    const bool merges_named = has_underlay || project->request.stage != STAGE_CHECK;
    const bool joins_main = unit->role == ROLE_ADDON ? joins_the_mod(project, unit)
                                                     : unit->role == ROLE_NAMED && merges_named;
    if (joins_main && !project->main) start_main(project, unit->settings);
    Assembly *assembly = joins_main ? project->main : add_assembly(project, unit->settings);
    if (!assembly) return;
    assembly_add(assembly, unit);
    assembly->is_mod |= joins_main && unit->role == ROLE_ADDON;
}

void group_units(Project *project)
{
    ignore_headers(project);
    bool has_underlay = false;
    bool is_all_loaded = project->failures.count == 0;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        has_underlay |= unit->is_underlying;
        project->partial_underlays += unit->is_underlying && unit->file && !unit_is_whole(unit);
        is_all_loaded &= unit->file || !unit->is_broken || unit->role >= ROLE_MAP;
        is_all_loaded &=
            unit->role != ROLE_ADDON || unit->is_ignored || !unit->file || !unit->file->first_gap;
    }
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->tree && !unit->is_ignored && unit->role != ROLE_ASSET)
            place_unit(project, unit, has_underlay);
    }
    if (project->main) {
        project->main->has_everything = has_underlay && is_all_loaded &&
                                        project->unchecked_addons + project->partial_underlays == 0;
    } else if (project->assemblies.count > 0) {
        project->main = project->assemblies.items[0];
    }
}
