#include "analysis/lookup.h"

#include <assert.h>

#include "base/class_path.h"
#include "base/suggest.h"

static Str nearest_member(Memory *memory, const Class *class, Str name)
{
    Suggestion suggestion = {.typed = name};
    FoundList members = {0};
    class_collect(memory, class, &members);
    for (size_t i = 0; i < members.count; i++)
        suggest_consider(&suggestion, cfg_name(members.items[i].entry));
    VEC_FREE(memory, &members);
    return suggestion.best;
}

// NULL if memory ran out.
static const char *describe_absence(Arena *arena, Found parent, Str parent_path, Str name)
{
    if (parent_path.length == 0) parent_path = STR("the config");
    if (!parent.class)
        return arena_format(arena, "%.*s is not a class, so it has no '%.*s'", STR_ARG(parent_path),
                            STR_ARG(name));
    const char *hint = did_you_mean(arena, "", nearest_member(arena->memory, parent.class, name));
    if (!*hint && !class_is_known(parent.class))
        hint = " here; it may have one from a config that is not loaded";
    return arena_format(arena, "%.*s has no '%.*s'%s", STR_ARG(parent_path), STR_ARG(name), hint);
}

// Missions are trees of their own. One is looked in if the main tree lacks the path's first name.
static Assembly *assembly_for(const Project *project, Str path)
{
    Str name = STR("");
    path = class_path_without_root(path);
    if (!class_path_next(&path, &name) || class_find(&project->main->tree->root, name).entry)
        return project->main;
    for (size_t i = 0; i < project->assemblies.count; i++) {
        Assembly *assembly = project->assemblies.items[i];
        const Unit *unit = assembly->units.items[0];
        if (unit->kind == KIND_MISSION && !unit->is_named &&
            class_find(&assembly->tree->root, name).entry)
            return assembly;
    }
    return project->main;
}

Lookup lookup_member(Arena *arena, const Project *project, Str path)
{
    assert(project->main);
    Lookup lookup = {.assembly = assembly_for(project, path)};
    lookup.member.class = &lookup.assembly->tree->root;
    Str rest = class_path_without_root(path);
    Str walked = {rest.start, 0};
    for (Str name; class_path_next(&rest, &name);) {
        const Found next = class_find(lookup.member.class, name);
        if (!next.entry) {
            const char *failure = describe_absence(arena, lookup.member, str_trim(walked), name);
            lookup.failure = failure ? failure : "memory ran out";
            break;
        }
        lookup.holder = lookup.member.class;
        lookup.member = next;
        walked = str_between(walked.start, str_end(name));
    }
    return lookup;
}
