// Gathers the project's findings, and hides those that nobody should see.
#include "project/steps.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/unicode.h"
#include "parser/text.h"
#include "project/dayz/privacy.h"
#include "project/findings/baseline.h"
#include "project/findings/fixes.h"
#include "validate/configs/checks.h"

// Side files. Prefix files and serverDZ.cfg are read for what they say about other files, and have
// no unit.

// Whether it is a side file that is not plain UTF-8, and is not checked as a unit too.
static bool is_suspect(const Project *project, const Source *source)
{
    const Str name = path_name(str_from(source->location));
    if (!is_prefix_file_name(name) && !str_is(name, "serverDZ.cfg")) return false;
    if (!source->fault && !unicode_first_invalid(source->text)) return false;
    for (size_t i = 0; i < project->units.count; i++) {
        if (project->units.items[i]->source == source) return false;
    }
    return true;
}

// Maps each real path to a Source. A file that was read under several paths keeps its shortest.
static Map find_suspects(Project *project)
{
    Map found = {.memory = &project->memory};
    const Map *files = &project->files.files;
    for (size_t i = 0; i < files->capacity; i++) {
        const File *file = files->slots[i].key ? files->slots[i].value : NULL;
        const Source *source = file ? file->source : NULL;
        if (!source || !is_suspect(project, source)) continue;
        const char *real = os_real_path(&project->arena, source->location);
        const Str key = str_from(real ? real : source->location);
        const Source *twin = map_get(&found, key);
        if (!twin || strlen(source->path) < strlen(twin->path))
            map_put(&found, key, (void *)source);
    }
    return found;
}

// Adds a finding for each side file that is not saved as plain UTF-8 text.
static void check_side_files(Project *project)
{
    if (project->settings.count == 0) return;
    Diagnostics findings = {.arena = &project->arena};
    Map sources = find_suspects(project);
    for (size_t i = 0; i < sources.capacity; i++) {
        if (!sources.slots[i].key) continue;
        const Source *source = sources.slots[i].value;
        diagnostics_track_source(&findings, source);
        if (source->fault) {
            text_report_unreadable(&findings, RULE_INPUT_NOT_TEXT, source);
        } else {
            text_check_utf8(&findings, RULE_INPUT_NOT_UTF8, source->text, SKIP_C_COMMENTS);
        }
    }
    settings_apply_levels(project->settings.items[0], &findings);
    diagnostics_take_findings(&project->diagnostics, &findings);
    diagnostics_free(&findings);
    map_free(&sources);
}

// Gathering

static void apply_custom_rules(Project *project, Unit *unit)
{
    for (size_t i = 0; i < unit->settings->custom_rules.count; i++) {
        CustomRule *rule = &unit->settings->custom_rules.items[i];
        if (rule->severity == SEVERITY_OFF || rule->has_run_away) continue;
        check_custom(rule, unit->config.file, &unit->diagnostics);
        if (!rule->has_run_away) continue;
        Diagnostic *diag =
            diag_report(&project->diagnostics, RULE_INPUT_LIMIT, rule->place,
                        "a pattern of '%s' passes the limit of %d steps or of %d "
                        "characters read in %s, so the rule is given up",
                        rule->name, LIMIT_PATTERN_STEPS, LIMIT_PATTERN_READS, unit->path);
        diag_help(diag, "nested repeats, such as (a+)+, are the usual cause");
    }
}

static void take_from_units(Project *project)
{
    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit_config(unit) && unit_is_checked(unit) && project->request.stage >= STAGE_CHECK)
            apply_custom_rules(project, unit);
    }
    // So far these are the mistakes in muster.conf, which cannot lower their own level.
    for (size_t i = 0; i < project->diagnostics.found.count; i++)
        project->diagnostics.found.items[i]->severity = SEVERITY_ERROR;

    for (size_t i = 0; i < project->units.count; i++) {
        Unit *unit = project->units.items[i];
        if (unit->is_ignored) continue;
        settings_apply_levels(unit->settings, &unit->diagnostics);
        diagnostics_take_findings(&project->diagnostics, &unit->diagnostics);
        if (!unit->is_base) diagnostics_share_texts(&project->diagnostics, &unit->diagnostics);
    }
}

static bool is_in_include_folder(const Project *project, const Source *source)
{
    for (size_t i = 0; i < project->mounts.include_folders.count; i++) {
        const Str folder = str_from(project->mounts.include_folders.items[i]);
        if (path_within(str_from(source->location), folder, NULL)) return true;
    }
    return false;
}

// What is in an include/ folder is someone else's, and only matters if it stops the config.
static bool is_foreign(const Project *project, const Diagnostic *finding)
{
    return finding->span.source && finding->severity < SEVERITY_ERROR &&
           finding->rule != RULE_PP_INCLUDE_UNAVAILABLE &&
           is_in_include_folder(project, finding->span.source);
}

static bool is_editable(const void *context, const Source *source)
{
    const Project *project = context;
    return !is_in_include_folder(project, source) &&
           !settings_exclude(project->settings.items[0], project->arena.memory, source->path);
}

// Other findings were excluded when they got their level.
static bool is_out_of_scope(const void *context, Diagnostic *finding)
{
    const Project *project = context;
    const bool is_excluded = finding->rule == RULE_INPUT_UNUSED_SUPPRESSION &&
                             finding->span.source &&
                             settings_exclude(project->settings.items[0], project->arena.memory,
                                              finding->span.source->path);
    return is_excluded || is_foreign(project, finding);
}

static void apply_baseline(Project *project)
{
    const ProjectRequest *request = &project->request;
    const char *path =
        request->baseline_path ? request->baseline_path : project->settings.items[0]->baseline;
    const File *file =
        path && !request->ignores_baseline ? files_read(&project->files, path) : NULL;
    if (!file) return;
    const char *fault =
        file->source ? baseline_apply(file->source, &project->diagnostics, &project->baselined)
                     : file->error;
    if (fault) project_fail(project, path, fault);
}

static void hide_findings(Project *project)
{
    Diagnostics *diagnostics = &project->diagnostics;
    diagnostics->unwanted = project->settings.items[0]->unwanted;
    if (apply_suppressions(project) > 0) diagnostics_arrange(diagnostics);
    diagnostics_drop(diagnostics, is_out_of_scope, project);
    apply_baseline(project);
}

void gather_findings(Project *project)
{
    Diagnostics *diagnostics = &project->diagnostics;
    hide_players(project);
    take_from_units(project);
    check_side_files(project);
    diagnostics_index_texts(diagnostics);
    for (size_t i = 0; i < project->assemblies.count; i++) {
        Assembly *assembly = project->assemblies.items[i];
        settings_apply_levels(assembly->settings, &assembly->diagnostics);
        diagnostics_take_findings(diagnostics, &assembly->diagnostics);
    }
    withdraw_contested_fixes(project);
    add_findings_at_bodies(diagnostics, is_editable, project);
    diagnostics_arrange(diagnostics);
    drop_echoes(diagnostics);
    if (project->request.stage >= STAGE_CHECK && project->settings.count > 0)
        hide_findings(project);
    drop_findings_at_calls(diagnostics);
}
