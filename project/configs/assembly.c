#include "project/configs/assembly.h"

#include "compile/configs/places.h"
#include "validate/configs/checks.h"

Assembly *assembly_new(Arena *arena, const Settings *settings)
{
    Assembly *assembly = ARENA_NEW(arena, Assembly);
    if (!assembly) return NULL;
    *assembly = (Assembly){
        arena, settings, .addons = {arena, .by_name = {arena->memory, .ignores_case = true}},
        .diagnostics = {arena, .unwanted = settings->unwanted},
        .expressions = {arena, settings->contexts.items, .by_value.memory = arena->memory}};
    return assembly;
}

void assembly_free(Assembly *assembly)
{
    if (assembly->owns_tree) class_tree_free(assembly->tree);
    addons_free(&assembly->addons);
    expressions_free(&assembly->expressions);
    diagnostics_free(&assembly->diagnostics);
    VEC_FREE(assembly->arena->memory, &assembly->units);
}

void assembly_add(Assembly *assembly, Unit *unit)
{
    VEC_PUSH(assembly->arena->memory, &assembly->units, unit);
    addons_add(&assembly->addons, unit->config.file, unit->is_base);
    diagnostics_share_texts(&assembly->diagnostics, &unit->diagnostics);
}

static void merge_in_load_order(Assembly *assembly)
{
    const Addons *addons = &assembly->addons;
    size_t i = 0;
    for (; i < addons->all.count && addons->all.items[i]->is_base; i++)
        class_tree_load_base(assembly->tree, addons->all.items[i]->file);
    class_tree_settle_base(assembly->tree);
    for (; i < addons->all.count; i++) {
        const Addon *addon = addons->all.items[i];
        const bool is_skipped =
            assembly->has_everything && addon->is_optional && addon_lacks_requirement(addon);
        if (!is_skipped) class_tree_merge(assembly->tree, addon->file);
    }
}

static void merge(Assembly *assembly)
{
    addons_order(&assembly->addons);
    assembly->tree = assembly->units.count == 1 ? assembly->units.items[0]->config.tree : NULL;
    if (assembly->tree) return;
    assembly->owns_tree = true;
    assembly->tree = class_tree_new(assembly->arena);
    if (assembly->tree) merge_in_load_order(assembly);
}

static bool is_missing(void *mounts, Str path)
{
    return mounts_lack(mounts, path);
}

static bool is_about_base(const void *tree, Diagnostic *finding)
{
    return class_tree_is_base(tree, finding->at);
}

static void check(Assembly *assembly, Mounts *mounts)
{
    Diagnostics *diagnostics = &assembly->diagnostics;
    const Settings *settings = assembly->settings;
    ClassTree *tree = assembly->tree;
    assembly->ambient = ambient_read(tree, &assembly->expressions, diagnostics);
    places_collect(tree, settings_contexts(settings), &assembly->expressions, diagnostics);

    check_expressions(&assembly->expressions, diagnostics);
    check_ambient(&assembly->ambient, tree, &settings->spawner, assembly->has_everything,
                  diagnostics);
    assembly->formations = formations_read(tree, assembly->has_everything, diagnostics);
    check_formations(&assembly->formations, diagnostics);
    const bool knows_order = assembly->is_mod || assembly->units.items[0]->is_base;
    check_merge(tree, knows_order ? &assembly->addons : NULL, diagnostics);
    const Unit *first = assembly->units.items[0];
    const FileOracle files = {.is_missing = is_missing, .context = mounts};
    if (assembly->is_mod) {
        assembly->unchecked_requirements =
            check_addons(tree, &assembly->addons, assembly->has_everything, &files, diagnostics);
    } else if (unit_is_addon(first) && !first->is_base && first->config.file->first_gap) {
        check_file_references(first->config.file, &files, diagnostics);
    }
    diagnostics_drop(diagnostics, is_about_base, tree);
}

void assembly_process(Assembly *assembly, Mounts *mounts, ProjectStage stage)
{
    diagnostics_index_texts(&assembly->diagnostics);
    merge(assembly);
    assembly->expressions.records_paths = stage == STAGE_COMPILE;
    bool is_judged = stage >= STAGE_CHECK && !assembly->arena->memory->exhausted;
    for (size_t i = 0; i < assembly->units.count; i++) {
        is_judged &= assembly->units.items[i]->is_base ||
                     !assembly->units.items[i]->config.file->is_malformed;
    }
    if (is_judged) check(assembly, mounts);
}
