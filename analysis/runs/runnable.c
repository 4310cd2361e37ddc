#include "analysis/runs/runnable.h"

RunError run_error(Arena *arena, RunErrorKind kind, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const RunError error = {.kind = kind, .message = arena_vformat(arena, format, values)};
    va_end(values);
    return error;
}

// Choosing a world

static RunError choose_world(Arena *arena, const Str *names, size_t count, const char *wanted,
                             size_t *chosen)
{
    if (count == 0)
        return run_error(arena, RUN_IMPOSSIBLE,
                         "there is nothing to run: no class in CfgWorlds has an AmbientA3");
    for (*chosen = 0; *chosen < count; ++*chosen) {
        if (wanted ? str_is(names[*chosen], wanted) : count == 1) return (RunError){0};
    }
    Buffer text = {.memory = arena->memory};
    for (size_t i = 0; i < count; i++)
        buffer_format(&text, "%s%.*s", i > 0 ? ", " : "", STR_ARG(names[i]));
    const char *list = buffer_finish(&text, arena).start;
    if (!wanted) return run_error(arena, RUN_BAD_REQUEST, "pick a world with --world: %s", list);
    return run_error(arena, RUN_BAD_REQUEST, "there is no world '%s'; there are: %s", wanted, list);
}

// Unless the user chose, whatever is there runs. With neither, the error is about wildlife.
static uint32_t systems_to_run(RunChoice choice, bool has_wildlife, bool has_patrols)
{
    if (choice.systems != 0) return choice.systems;
    if (!has_patrols) return MUSTER_WILDLIFE;
    return has_wildlife ? MUSTER_WILDLIFE | MUSTER_PATROLS : MUSTER_PATROLS;
}

static RunError from_bundle(Arena *arena, RunChoice choice, Runnable *runnable)
{
    const muster_bundle *bundle = runnable->bundle;
    const uint32_t systems = systems_to_run(choice, bundle->ambient_count > 0, bundle->patrols);
    if (systems & MUSTER_PATROLS && !bundle->patrols)
        return run_error(arena, RUN_IMPOSSIBLE,
                         "there is nothing to run: the input has no patrol settings");
    if (systems & MUSTER_PATROLS) runnable->patrols = bundle->patrols;
    if (!(systems & MUSTER_WILDLIFE)) return (RunError){0};

    Str *names = ARENA_ARRAY(arena, Str, bundle->ambient_count);
    if (!names) return (RunError){.kind = RUN_IMPOSSIBLE};
    for (size_t i = 0; i < bundle->ambient_count; i++) names[i] = bundle->ambients[i].name;
    size_t chosen = 0;
    const RunError error = choose_world(arena, names, bundle->ambient_count, choice.world, &chosen);
    if (!error.kind) runnable->ambient = &bundle->ambients[chosen];
    return error;
}

// Whether the project may be compiled, and its bundle

static RunError check_compilable(Arena *arena, const Project *project, uint32_t systems)
{
    const unsigned purpose = (systems & MUSTER_WILDLIFE ? FOR_WILDLIFE : 0) |
                             (systems & MUSTER_PATROLS ? FOR_PATROLS : 0);
    switch (project_blocker(project, purpose)) {
    case BLOCKER_SEVERAL_PATROL_FILES:
        return run_error(arena, RUN_SEVERAL_PATROL_FILES,
                         "there are %zu files of patrol settings; name one of them",
                         project->patrol_file_count);
    case BLOCKER_MISSING_INCLUDE:
        return run_error(arena, RUN_BAD_INPUT,
                         "the config cannot be run, because an include is missing");
    case BLOCKER_UNREADABLE_INPUT:
    case BLOCKER_ERRORS:
        return run_error(arena, RUN_HAS_ERRORS, "the input cannot be read past its errors");
    default: return (RunError){0};
    }
}

// Sets the world in `choice`.
static RunError check_wildlife(Arena *arena, const Project *project, RunChoice *choice,
                               Runnable *runnable)
{
    if (!project->main)
        return run_error(arena, RUN_BAD_REQUEST,
                         "there is nothing to run: no config and no patrol settings; groups on a "
                         "map or a terrain need a scenario");

    const AmbientModel *model = &project->main->ambient;
    Str *names = ARENA_ARRAY(arena, Str, model->world_count);
    if (!names) return (RunError){.kind = RUN_IMPOSSIBLE};
    for (size_t i = 0; i < model->world_count; i++) names[i] = model->worlds[i].name;
    size_t chosen = 0;
    const RunError error = choose_world(arena, names, model->world_count, choice->world, &chosen);
    if (error.kind) return error;

    const AmbientWorld *world = &model->worlds[chosen];
    if (!world->is_usable) {
        const bool has_errors = project_count(project, SEVERITY_ERROR) > 0;
        return run_error(arena, has_errors ? RUN_HAS_ERRORS : RUN_BAD_INPUT,
                         "the world '%.*s' cannot be run, because %s", STR_ARG(world->name),
                         has_errors ? "the input has errors"
                                    : "not all of its entries are known; if it is a patch, load "
                                      "what it builds on with --base");
    }
    if (!class_is_known(world->block.class))
        runnable->warning = arena_format(
            arena, "rings that '%.*s' inherits from a config that is not loaded are left out",
            STR_ARG(world->name));
    choice->world = arena_string(arena, world->name);
    return (RunError){0};
}

// Only an error in what is to run stops it.
static RunError compile_source(Arena *arena, const Project *project, RunChoice *choice,
                               Runnable *runnable)
{
    if (choice->systems & MUSTER_WILDLIFE) {
        const RunError error = check_wildlife(arena, project, choice, runnable);
        if (error.kind) return error;
    }
    if (choice->systems & MUSTER_PATROLS && project->patrol_file_count > 0 && !project->patrols)
        return run_error(arena, RUN_HAS_ERRORS,
                         "the patrol settings cannot be run, because they have errors");

    const char *reason = NULL;
    runnable->compiled = project_compile(arena->memory, project, &reason);
    runnable->bundle = runnable->compiled;
    if (runnable->bundle) return (RunError){0};
    return run_error(arena, RUN_IMPOSSIBLE, "the compiled tables cannot be loaded: %s", reason);
}

// Finding the tables

static RunError from_scenario(Arena *arena, const Project *project, Runnable *runnable)
{
    const Str world = project->scenario->world.text;
    const muster_bundle *bundle = project->scenario_bundle;
    *runnable =
        (Runnable){.bundle = bundle,
                   .ambient = bundle_find_ambient(bundle, world.length > 0 ? world.start : NULL),
                   .patrols = bundle->patrols};
    if (runnable->ambient || runnable->patrols || project->scenario->group_count > 0)
        return (RunError){0};
    return run_error(
        arena, RUN_BAD_INPUT,
        "the scenario has nothing to run: it loads no wildlife or patrols, and has no groups");
}

RunError runnable_find(Arena *arena, const Project *project, RunChoice choice, Runnable *runnable)
{
    *runnable = (Runnable){0};
    const bool has_wildlife = project->main && project->main->ambient.world_count > 0;
    const uint32_t systems = systems_to_run(choice, has_wildlife, project->patrol_file_count > 0);
    // A scenario has reported its own blockers, as findings.
    RunError error = check_compilable(arena, project, project->scenario_unit ? 0 : systems);
    if (error.kind) return error;
    if (project->scenario) return from_scenario(arena, project, runnable);

    const Unit *given = project_bundle_unit(project);
    runnable->bundle = given ? given->bundle : NULL;
    if (!runnable->bundle) {
        choice.systems = systems;
        error = compile_source(arena, project, &choice, runnable);
    } else if (project->units.count > 1) {
        error = run_error(arena, RUN_BAD_REQUEST, "a bundle can only be run alone");
    }
    return error.kind ? error : from_bundle(arena, choice, runnable);
}

RunError runnable_find_patrols(Arena *arena, const Project *project, const PatrolSet **patrols)
{
    const Unit *given = project->units.count == 1 ? project_bundle_unit(project) : NULL;
    *patrols = given && given->bundle ? given->bundle->patrols : project->patrols;
    const RunError error = check_compilable(arena, project, MUSTER_PATROLS);
    if (error.kind || *patrols) return error;
    return run_error(arena, RUN_BAD_REQUEST, "there are no patrol settings in the input");
}
