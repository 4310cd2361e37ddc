#include "fuzz/promises.h"

#include "compile/maps/aas_file.h"
#include "compile/maps/portals/clusters.h"
#include "compile/maps/portals/division.h"
#include "fuzz/disk.h"
#include "fuzz/fuzz.h"
#include "fuzz/systems.h"
#include "parser/config/binary.h"
#include "parser/config/write.h"
#include "project/findings/fixes.h"

enum { MOST_ROUNDS = 10 }; // as for --fix

static void check_span(const Diagnostic *finding, const Span *span)
{
    REQUIRE(!span->source || str_encloses(span->source->text, span->text),
            "%s points outside its file", diagnostic_rule_name(finding));
}

static void check_finding(const Diagnostic *finding)
{
    REQUIRE(finding->span.source, "%s has no file", diagnostic_rule_name(finding));
    REQUIRE(strlen(finding->message) > 0, "%s has no message", diagnostic_rule_name(finding));
    check_span(finding, &finding->span);
    if (finding->fix) check_span(finding, &finding->fix->span);
    for (const DiagnosticNote *note = finding->notes; note; note = note->next)
        check_span(finding, &note->span);
}

Project *open_checked(const char *path, ProjectStage stage)
{
    Project *project =
        project_open(fuzz_arena()->memory, &(ProjectRequest){{&path, 1}, .stage = stage});
    REQUIRE(project, "memory ran out");
    for (size_t i = 0; i < project->diagnostics.found.count; i++)
        check_finding(project->diagnostics.found.items[i]);
    return project;
}

static Str binarised(const CfgFile *file)
{
    Buffer out = {.memory = fuzz_arena()->memory};
    cfg_write_binary(&out, file);
    return buffer_finish(&out, fuzz_arena());
}

// raP cannot hold all that text can, so it is the second trip that must change nothing.
static void check_round_trip(const CfgFile *file)
{
    Arena *arena = fuzz_arena();
    Buffer text = {.memory = arena->memory};
    cfg_write_text(&text, file);
    buffer_free(&text);

    const Str bytes = binarised(file);
    Diagnostics diagnostics = {.arena = arena};
    const CfgFile *again =
        cfg_read_binary(arena, source_new_binary(arena, "config.bin", bytes), &diagnostics);
    REQUIRE(diagnostics.found.count == 0, "our own raP is refused: %s",
            diagnostics.found.items[0]->message);
    REQUIRE(str_equal(bytes, binarised(again)), "a trip through raP changes the config");
    diagnostics_free(&diagnostics);
}

void check_round_trips(const Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit_config(unit) && !unit->is_broken && unit_is_checked(unit))
            check_round_trip(unit_config(unit));
    }
}

void check_running(const Project *project)
{
    if (project->scenario) play_scenario(project->scenario, project->scenario_bundle);
    if (project->request.stage != STAGE_COMPILE ||
        project_blocker(project, FOR_SCENARIO) != BLOCKER_NONE)
        return;
    const char *reason = NULL;
    muster_bundle *bundle = project_compile(fuzz_arena()->memory, project, &reason);
    REQUIRE(bundle, "our own bundle is refused: %s", reason);
    run_systems(bundle);
    muster_bundle_free(bundle);
}

// False if there was nothing to fix.
static bool write_fixes(const Project *project)
{
    const FixedFiles fixed = fixes_apply(fuzz_arena(), &project->diagnostics, SEVERITY_NOTE);
    for (size_t i = 0; i < fixed.count; i++) {
        const FixedFile *file = &fixed.files[i];
        REQUIRE(!str_equal(file->bytes, file->source->bytes), "a fix changes nothing");
        disk_put(file->source->path, file->bytes);
    }
    return fixed.count > 0;
}

void check_fixing(const Project *project, const char *path)
{
    bool was_readable = project_is_read_whole(project);
    bool has_changed = write_fixes(project);
    for (int round = 1; has_changed && round < MOST_ROUNDS; round++) {
        Project *fixed = open_checked(path, project->request.stage);
        REQUIRE(!was_readable || project_is_read_whole(fixed), "a fix breaks the file");
        was_readable = project_is_read_whole(fixed);
        has_changed = write_fixes(fixed);
        project_free(fixed);
    }
}

static void check_area(const Aas *aas, uint32_t number)
{
    const AasArea *area = &aas->areas[number];
    REQUIRE(area->reachability_count < 128, "area %u has too many reachabilities", number);
    REQUIRE(area->reachability_count == 0 || area->cluster != 0, "area %u has no cluster", number);
    for (uint32_t i = 0; i < area->reachability_count; i++) {
        const AasReachability *reach = &aas->reachabilities[area->first_reachability + i];
        REQUIRE(vec3_distance(reach->start, reach->end) > 0.5,
                "area %u has a reachability without a length", number);
    }
    const Membership pair = area_membership(aas, number);
    REQUIRE(area->cluster >= 0 || (pair.clusters[1] != 0 && pair.clusters[0] != pair.clusters[1]),
            "area %u is a portal without two clusters", number);
}

// The aim for a cluster is so low that even a small map is divided.
void check_aas_writing(const Project *project)
{
    enum { LARGEST_CLUSTER = 8 };
    Arena *arena = fuzz_arena();
    const MapSpace *space = project->map ? project->map->judged : NULL;
    const Aas *built =
        space ? areas_build(arena, space, AREAS_FOR_GRAPPLING_BOTS, &(Workers){1}).aas : NULL;
    if (!built) return;
    Aas aas = *built;
    if (dividing_portal_count(&aas) == 0)
        clusters_divide(arena, &aas, space->level, LARGEST_CLUSTER);
    for (uint32_t i = 1; i < aas.area_count; i++) check_area(&aas, i);
    Buffer file = {.memory = arena->memory};
    const char *fault = aas_file_build(arena, &aas, &file);
    REQUIRE(!fault, "the .aas cannot be read back: %s", fault);
    buffer_free(&file);
}

void check_path(const char *path, ProjectStage stage)
{
    Project *project = open_checked(path, stage);
    check_round_trips(project);
    check_running(project);
    check_aas_writing(project);
    check_fixing(project, path);
    project_free(project);
}
