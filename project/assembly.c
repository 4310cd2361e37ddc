#include "project/assembly.h"

#include "validate/checks.h"

Assembly *assembly_new(Arena *arena)
{
    Assembly *assembly = ARENA_NEW(arena, Assembly);
    if (!assembly) return NULL;
    *assembly = (Assembly){arena, .diagnostics.arena = arena,
                           .expressions = {arena, .by_value.memory = arena->memory}};
    return assembly;
}

static bool owns_tree(const Assembly *assembly)
{
    return assembly->units.count != 1;
}

void assembly_free(Assembly *assembly)
{
    if (owns_tree(assembly)) class_tree_free(assembly->tree);
    expressions_free(&assembly->expressions);
    diagnostics_free(&assembly->diagnostics);
    VEC_FREE(assembly->arena->memory, &assembly->units);
}

void assembly_merge(Assembly *assembly)
{
    assembly->tree =
        owns_tree(assembly) ? class_tree_new(assembly->arena) : assembly->units.items[0]->tree;
    for (size_t i = 0; i < assembly->units.count; i++) {
        const Unit *unit = assembly->units.items[i];
        diagnostics_share_texts(&assembly->diagnostics, &unit->diagnostics);
        if (owns_tree(assembly) && assembly->tree) class_tree_merge(assembly->tree, unit->file);
    }
}

void assembly_check(Assembly *assembly)
{
    for (size_t i = 0; i < assembly->units.count; i++) {
        if (!unit_is_judged(assembly->units.items[i])) return;
    }
    if (!assembly->tree) return;
    Diagnostics *diagnostics = &assembly->diagnostics;
    const Settings *settings = assembly->units.items[0]->settings;
    assembly->ambient = ambient_read(assembly->tree, &assembly->expressions, diagnostics);
    check_expressions(&assembly->expressions, diagnostics);
    check_ambient_entries(&assembly->ambient, diagnostics);
    check_ambient_behaviour(&assembly->ambient, assembly->tree, &settings->spawner, diagnostics);
    settings_apply_levels(settings, diagnostics);
}
