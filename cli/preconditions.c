#include "cli/preconditions.h"

#include "cli/console.h"
#include "output/diagnostics/formats.h"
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

void report_patrol_findings(const Project *project)
{
    report_dormant_mission(project);
    size_t findings = 0;
    bool loads = true;
    for (size_t i = 0; project->patrols && i < project->diagnostics.found.count; i++) {
        const Diagnostic *finding = project->diagnostics.found.items[i];
        const bool is_ours = finding->span.source == project->patrol_source;
        findings += is_ours && finding->severity >= SEVERITY_WARNING;
        loads &= !is_ours || !stops_the_load(finding->rule);
    }
    if (!loads) {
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

static ExitStatus require_areas(const Project *project)
{
    const MapModel *map = project->map;
    if (map->areas) {
        report_map_doubts(project);
        return STATUS_FINE;
    }
    complain("the map '%.*s' %s, so it has no areas%s", STR_ARG(map->files.name),
             areas_fault(map->own.outcome),
             map->own.outcome == AREAS_LEAK ? "; 'muster check' shows where" : "");
    return STATUS_FAULTY_INPUT;
}

ExitStatus require_map(const Project *project)
{
    if (project->map_count > 1) return complain_of_several_maps(project);
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (project->map) return require_areas(project);
    complain("there is no map here: no .map, .bsp or .aas");
    return STATUS_CANNOT_WORK;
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
