#include "cli/run/runnable.h"

#include "cli/bundles.h"
#include "cli/console.h"
#include "cli/needs.h"
#include "output/diagnostics/formats.h"

typedef VEC(Str) Names;

// Returns the index of the world, or the count after reporting that there is no one answer.
static size_t choose(const Arguments *arguments, const Names *names, const char *wanted)
{
    if (!wanted && names->count == 1) return 0;
    Buffer list = {.memory = console_memory()};
    size_t chosen = 0;
    for (; chosen < names->count && !(wanted && str_is(names->items[chosen], wanted)); chosen++) {
        buffer_format(&list, "%s%.*s", chosen > 0 ? ", " : "", STR_ARG(names->items[chosen]));
    }
    if (names->count == 0) {
        complain("there is nothing to run: no class in CfgWorlds has an AmbientA3");
    } else if (chosen == names->count && wanted) {
        usage_error(arguments, "there is no world '%s'; there are: %s", wanted,
                    buffer_terminated(&list));
    } else if (chosen == names->count) {
        usage_error(arguments, "pick a world with --world: %s", buffer_terminated(&list));
    }
    buffer_free(&list);
    return chosen;
}

static ExitStatus find_ambient(const Arguments *arguments, const char *wanted, Runnable *runnable)
{
    const muster_bundle *bundle = runnable->bundle;
    Names names = {0};
    for (size_t i = 0; i < bundle->ambient_count; i++)
        VEC_PUSH(console_memory(), &names, bundle->ambients[i].name);
    const size_t chosen = choose(arguments, &names, wanted);
    if (chosen < names.count) runnable->ambient = &bundle->ambients[chosen];
    VEC_FREE(console_memory(), &names);
    return runnable->ambient ? STATUS_FINE : STATUS_CANNOT_WORK;
}

// Unless the user chose, whatever is there runs. With nothing there, wildlife is what is missed.
static uint32_t systems_to_run(RunChoice choice, bool has_wildlife, bool has_patrols)
{
    if (choice.systems != 0) return choice.systems;
    if (!has_patrols) return MUSTER_WILDLIFE;
    return has_wildlife ? MUSTER_WILDLIFE | MUSTER_PATROLS : MUSTER_PATROLS;
}

static ExitStatus from_bundle(const Arguments *arguments, RunChoice choice, Runnable *runnable)
{
    const muster_bundle *bundle = runnable->bundle;
    const uint32_t systems = systems_to_run(choice, bundle->ambient_count > 0, bundle->patrols);
    if (systems & MUSTER_PATROLS) {
        runnable->patrols = bundle->patrols;
        if (!runnable->patrols) {
            complain("there is nothing to run: the input has no patrol settings");
            return STATUS_CANNOT_WORK;
        }
    }
    return systems & MUSTER_WILDLIFE ? find_ambient(arguments, choice.world, runnable)
                                     : STATUS_FINE;
}

static const AmbientWorld *choose_source_world(const Arguments *arguments,
                                               const AmbientModel *model, const char *wanted)
{
    Names names = {0};
    for (size_t i = 0; i < model->world_count; i++)
        VEC_PUSH(console_memory(), &names, model->worlds[i].name);
    const size_t chosen = choose(arguments, &names, wanted);
    const AmbientWorld *world = chosen < names.count ? &model->worlds[chosen] : NULL;
    VEC_FREE(console_memory(), &names);
    return world;
}

// False after reporting why it cannot be run.
static bool check_usable(const Project *project, const AmbientWorld *world)
{
    const size_t errors = project_count(project, SEVERITY_ERROR);
    if (!world->is_usable) {
        if (errors > 0) report_aside(project, SEVERITY_ERROR);
        complain("the world '%.*s' cannot be run, because %s", STR_ARG(world->name),
                 errors > 0 ? "the input has errors"
                            : "not all of its entries are known; if it is a patch, load what it "
                              "builds on with --base");
        return false;
    }
    if (!class_is_known(world->block.class)) {
        complain("rings that '%.*s' inherits from a config that is not loaded are left out",
                 STR_ARG(world->name));
    }
    return true;
}

// Names the world in `choice`.
static ExitStatus check_wildlife(const Arguments *arguments, const Project *project,
                                 RunChoice *choice)
{
    if (!project->main) {
        return usage_error(arguments, "there is nothing to run: no config and no patrol settings; "
                                      "groups on a map or a terrain need a scenario");
    }
    if (!project_is_complete(project)) {
        complain("the config cannot be run, because an include is missing");
        return STATUS_FAULTY_INPUT;
    }
    const AmbientWorld *world =
        choose_source_world(arguments, &project->main->ambient, choice->world);
    if (!world) return STATUS_CANNOT_WORK;
    choice->world = arena_string(arguments->arena, world->name);
    return check_usable(project, world) ? STATUS_FINE : STATUS_FAULTY_INPUT;
}

static ExitStatus check_patrols(const Project *project)
{
    if (project->patrol_file_count == 0 || project->patrols) return STATUS_FINE;
    report_aside(project, SEVERITY_ERROR);
    complain("the patrol settings cannot be run, because they have errors");
    return STATUS_FAULTY_INPUT;
}

static bool is_about_the_scenario(const Project *project, const Diagnostic *finding)
{
    return project->scenario_unit && finding->span.source == project->scenario_unit->source;
}

static void report_findings(const Project *project, uint32_t systems)
{
    if (systems & MUSTER_PATROLS) report_patrol_findings(project);
    size_t findings = 0;
    for (size_t i = 0; systems & MUSTER_WILDLIFE && i < project->diagnostics.found.count; i++) {
        const Diagnostic *finding = project->diagnostics.found.items[i];
        const bool is_of_patrols =
            project->patrols && finding->span.source == project->patrol_source;
        findings += finding->severity >= SEVERITY_WARNING && !is_of_patrols &&
                    !is_about_the_scenario(project, finding);
    }
    if (findings > 0)
        complain("'muster check' has %zu finding%s for this input", findings, plural(findings));
}

static ExitStatus from_source(const Arguments *arguments, const Project *project, RunChoice choice,
                              Runnable *runnable)
{
    choice.systems = systems_to_run(choice, project->main && project->main->ambient.world_count > 0,
                                    project->patrol_file_count > 0);
    ExitStatus checked = STATUS_FINE;
    if (choice.systems & MUSTER_WILDLIFE) checked = check_wildlife(arguments, project, &choice);
    if (choice.systems & MUSTER_PATROLS && checked == STATUS_FINE) checked = check_patrols(project);
    if (checked != STATUS_FINE) return checked;
    report_findings(project, choice.systems);

    runnable->compiled = bundle_of_project(project);
    if (!runnable->compiled) return STATUS_CANNOT_WORK;
    runnable->bundle = runnable->compiled;
    return from_bundle(arguments, choice, runnable);
}

// They say why a result may not be the one that was asked for, so they are shown in full.
static void report_scenario_warnings(const Project *project)
{
    Diagnostics own = project->diagnostics;
    own.found.items = NULL;
    own.found.count = own.found.capacity = 0;
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        Diagnostic *finding = project->diagnostics.found.items[i];
        if (is_about_the_scenario(project, finding))
            VEC_PUSH(console_memory(), &own.found, finding);
    }
    print_diagnostics(stderr, &own, (DiagnosticsOptions){.lowest = SEVERITY_WARNING});
    VEC_FREE(console_memory(), &own.found);
}

static ExitStatus from_scenario(const Project *project, Runnable *runnable)
{
    const muster_bundle *bundle = project->scenario_bundle;
    const Str world = project->scenario->world.text;
    *runnable = (Runnable){
        bundle, .ambient = bundle_find_ambient(bundle, world.length > 0 ? world.start : NULL),
        bundle->patrols};
    if (!runnable->ambient && !runnable->patrols && project->scenario->group_count == 0) {
        complain(
            "the scenario has nothing to run: it loads no wildlife or patrols, and has no groups");
        return STATUS_FAULTY_INPUT;
    }
    report_scenario_warnings(project);
    report_findings(project, MUSTER_WILDLIFE | MUSTER_PATROLS);
    return STATUS_FINE;
}

ExitStatus runnable_prepare(const Arguments *arguments, const Project *project, RunChoice choice,
                            Runnable *runnable)
{
    *runnable = (Runnable){0};
    if (project->patrol_file_count > 1 && choice.systems != MUSTER_WILDLIFE &&
        !project->scenario_unit)
        return complain_of_several_patrol_files(project);
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (project->scenario) return from_scenario(project, runnable);
    const Unit *given = project_bundle_unit(project);
    runnable->bundle = given ? given->bundle : NULL;
    if (runnable->bundle && project->units.count > 1)
        return usage_error(arguments, "a bundle can only be run alone");
    return runnable->bundle ? from_bundle(arguments, choice, runnable)
                            : from_source(arguments, project, choice, runnable);
}
