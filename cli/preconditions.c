#include "cli/preconditions.h"

#include "cli/console.h"
#include "runtime/tables.h"

const muster_bundle *named_bundle(const Project *project)
{
    const Unit *unit = project->units.count == 1 ? project_bundle_unit(project) : NULL;
    return unit ? unit->bundle : NULL;
}

void report_aside(const Project *project, Severity lowest)
{
    print_diagnostics(stderr, &project->diagnostics, (DiagnosticsOptions){.lowest = lowest});
}

void report_unmerged(const Project *project)
{
    if (project->unchecked_addons == 0) return;
    complain("%zu addon%s left out of the merge, for a missing include, so values may be lacking; "
             "'muster check' shows which",
             project->unchecked_addons, project->unchecked_addons == 1 ? " is" : "s are");
}

ExitStatus require_readable(const Project *project)
{
    if (project->failures.count > 0) return STATUS_CANNOT_WORK;
    if (project_is_read_whole(project)) {
        if (!project_is_complete(project)) report_aside(project, SEVERITY_WARNING);
        report_unmerged(project);
        return STATUS_FINE;
    }
    report_aside(project, SEVERITY_ERROR);
    if (project_count(project, SEVERITY_ERROR) == 0) {
        complain(
            "the input has errors that are switched off or lowered, and cannot be read past them");
    }
    return STATUS_FAULTY_INPUT;
}

ExitStatus complain_of_several_patrol_files(const Project *project)
{
    complain("there are %zu files of patrol settings; name one of them:",
             project->patrol_file_count);
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->type == UNIT_PATROLS && !unit->is_spare) print_line(stderr, "  %s", unit->path);
    }
    return STATUS_CANNOT_WORK;
}

static bool stops_the_load(RuleId rule)
{
    return rule == RULE_PATROL_WRONG_TYPE || rule == RULE_PATROL_NO_VERSION ||
           rule_matches(rule_info(rule), STR("json"));
}

void report_dormant_mission(const Project *project)
{
    if (project->mission.state != MISSION_DORMANT) return;
    complain("the server does not use these patrols: serverDZ.cfg names the mission '%.*s'",
             STR_ARG(project->mission.live));
}

bool game_loads_patrols(const Project *project)
{
    for (size_t i = 0; project->patrols && i < project->diagnostics.found.count; i++) {
        const Diagnostic *finding = project->diagnostics.found.items[i];
        if (finding->span.source == project->patrol_source && stops_the_load(finding->rule))
            return false;
    }
    return true;
}

void report_unread_world(const Project *project)
{
    if (!project->unread_world) return;
    complain("this leaves out %s, which cannot be read; 'muster check' on the server shows why",
             project->unread_world);
}

void report_patrol_findings(const Project *project)
{
    report_dormant_mission(project);
    size_t findings = 0;
    for (size_t i = 0; project->patrols && i < project->diagnostics.found.count; i++) {
        const Diagnostic *finding = project->diagnostics.found.items[i];
        const bool is_ours = finding->span.source == project->patrol_source;
        findings += is_ours && finding->severity >= SEVERITY_WARNING;
    }
    if (!game_loads_patrols(project)) {
        complain("the game cannot load this file, so this is what it was meant to do; 'muster "
                 "check' shows why");
    } else if (findings > 0) {
        complain("'muster check' has %zu finding%s for these patrols", findings, plural(findings));
    }
}

ExitStatus complain_of_several_maps(const Project *project)
{
    complain("there are %zu maps; pick one with --map NAME, or by its path:", project->map_count);
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->type == UNIT_MAP)
            print_line(stderr, "  %-20.*s %s", STR_ARG(unit->map.parts->name), unit->path);
    }
    return STATUS_CANNOT_WORK;
}

void report_unknown_shaders(const Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->type != UNIT_MAP || unit->map.model != project->map || !unit->map.lacks_shaders)
            continue;
        complain("some of its shaders are unknown, so water, lava or fog may be taken for solid; "
                 "--shaders supplies the game's");
    }
}

void report_map_doubts(const Project *project)
{
    if (map_is_predicted(project->map))
        complain("this is a prediction, from areas that muster built itself");
    report_unknown_shaders(project);
}

ExitStatus require_map(const Project *project)
{
    if (project->map_count > 1) return complain_of_several_maps(project);
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    const MapModel *map = project->map;
    if (!map) {
        complain("there is no map here: no .map, .bsp or .aas");
        return STATUS_CANNOT_WORK;
    }
    if (!map->areas) {
        complain("the map '%.*s' %s, so it has no areas%s", STR_ARG(map->files.name),
                 areas_fault(map->own.outcome),
                 map->own.outcome == AREAS_LEAK ? "; 'muster check' shows where" : "");
        return STATUS_FAULTY_INPUT;
    }
    report_map_doubts(project);
    return STATUS_FINE;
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

// The preprocessor's guesses

enum { MOST_SHOWN = 3 };

static void report_guess(Arena *arena, const Unit *unit, const Guess *guess)
{
    const Source *source = diagnostics_locate(&unit->diagnostics, guess->at).source;
    if (!source) return;
    const PositionIndex positions = position_index_build(arena, source->text);
    const unsigned long line = position_index_find(&positions, guess->at.start).line;
    if (guess->builtin.length > 0) {
        complain("%s:%lu: only the running game knows '%.*s', so its name stands for its value",
                 source->path, line, STR_ARG(guess->builtin));
    } else {
        complain(
            "%s:%lu: muster guessed the outcome of '%.*s', and the game may take another branch",
            source->path, line, STR_ARG(guess->at));
    }
}

size_t report_guesses(Arena *arena, const Unit *unit, Str result)
{
    Map builtins = {.memory = arena->memory};
    size_t count = 0;
    for (size_t i = 0; unit_config(unit) && i < unit_config(unit)->guess_count; i++) {
        const Guess *guess = &unit_config(unit)->guesses[i];
        if (guess->builtin.length > 0) {
            if (map_get(&builtins, guess->builtin)) continue;
            map_put(&builtins, guess->builtin, &builtins);
            if (!str_find(result, guess->builtin)) continue;
        }
        if (count++ < MOST_SHOWN) report_guess(arena, unit, guess);
    }
    map_free(&builtins);
    if (count > MOST_SHOWN) complain("there are %zu more such places", count - MOST_SHOWN);
    return count;
}

// Bundles that are compiled in memory

muster_bundle *bundle_of_contents(const BundleContents *contents)
{
    const char *reason = NULL;
    muster_bundle *bundle = contents_compile(console_memory(), contents, &reason);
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

// Tables to run

ExitStatus report_refusal(const Arguments *arguments, const Refusal *refusal)
{
    if (refusal->kind == REFUSAL_MALFORMED) return usage_error(arguments, "%s", refusal->message);
    if (refusal->message) complain("%s", refusal->message);
    return refusal->kind >= REFUSAL_FAULTY_INPUT ? STATUS_FAULTY_INPUT : STATUS_CANNOT_WORK;
}

// An input that cannot be read is reported as every command reports it.
// `refusal` is NULL if the tables were found.
static ExitStatus conclude_search(const Arguments *arguments, const Project *project,
                                  const Refusal *refusal, const char *warning)
{
    if (refusal && refusal->kind == REFUSAL_SEVERAL_PATROL_FILES)
        return complain_of_several_patrol_files(project);
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (warning) complain("%s", warning);
    if (!refusal) return STATUS_FINE;
    if (refusal->kind == REFUSAL_HAS_ERRORS) report_aside(project, SEVERITY_ERROR);
    return report_refusal(arguments, refusal);
}

// The scenario's own warnings say why a result may not be what was asked for, so they are shown in
// full. Other findings are only counted.
static void print_findings(const Project *project, bool of_wildlife, bool of_patrols)
{
    const Source *scenario = project->scenario_unit ? project->scenario_unit->source : NULL;
    Diagnostics own = project->diagnostics;
    own.found.items = NULL;
    own.found.count = own.found.capacity = 0;
    size_t others = 0;
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        Diagnostic *finding = project->diagnostics.found.items[i];
        if (scenario && finding->span.source == scenario) {
            VEC_PUSH(console_memory(), &own.found, finding);
        } else if (!project->patrols || finding->span.source != project->patrol_source) {
            others += finding->severity >= SEVERITY_WARNING;
        }
    }
    if (project->scenario)
        print_diagnostics(stderr, &own, (DiagnosticsOptions){.lowest = SEVERITY_WARNING});
    VEC_FREE(console_memory(), &own.found);
    if (of_patrols) report_patrol_findings(project);
    if (of_patrols) report_unread_world(project);
    if (of_wildlife && others > 0)
        complain("'muster check' has %zu finding%s for this input", others, plural(others));
}

ExitStatus runnable_prepare(const Arguments *arguments, const Project *project, RunChoice choice,
                            Runnable *runnable)
{
    Refusal refusal = {.arena = arguments->arena};
    const bool is_found = runnable_find(project, choice, runnable, &refusal);
    const ExitStatus status =
        conclude_search(arguments, project, is_found ? NULL : &refusal, runnable->warning);
    if (status != STATUS_FINE) return status;
    if (project->scenario) print_findings(project, true, true);
    if (runnable->compiled) print_findings(project, runnable->ambient, runnable->patrols);
    return STATUS_FINE;
}

ExitStatus require_patrols(const Arguments *arguments, const Project *project,
                           const PatrolSet **patrols)
{
    Refusal refusal = {.arena = arguments->arena};
    const bool is_found = runnable_find_patrols(project, patrols, &refusal);
    return conclude_search(arguments, project, is_found ? NULL : &refusal, NULL);
}
