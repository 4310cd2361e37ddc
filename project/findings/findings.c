// Gathers the project's findings, and hides those that nobody should see.
#include "project/steps.h"

#include "base/limits.h"
#include "base/path.h"
#include "project/findings/baseline.h"
#include "project/findings/fixes.h"
#include "project/findings/side_files.h"
#include "project/findings/suppressions.h"
#include "validate/configs/checks.h"

enum { MANY_MISSING_FILES = 10 };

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

static bool is_about_file(const void *context, Diagnostic *finding)
{
    (void)context;
    return finding->rule == RULE_ADDON_MISSING_FILE;
}

// With many missing and none there, this is a copy of the sources alone.
static void excuse_missing_assets(Project *project)
{
    size_t missing = 0;
    for (size_t i = 0; i < project->diagnostics.found.count; i++)
        missing += is_about_file(NULL, project->diagnostics.found.items[i]);
    if (project->mounts.has_assets || missing < MANY_MISSING_FILES) return;
    project->unchecked_files = diagnostics_drop(&project->diagnostics, is_about_file, NULL);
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

// Whether a rule could have found all that there is, so that a comment which it did not need is
// idle.
static bool was_checked(const void *context, RuleId rule)
{
    const Project *project = context;
    for (size_t i = 0; i < project->settings.count; i++) {
        if (project->settings.items[i]->unwanted[rule] ||
            project->settings.items[i]->levels[rule] == SEVERITY_OFF)
            return false;
    }
    const Assembly *main = project->main;
    if (project->unchecked_addons > 0 || !project_is_complete(project)) return false;
    if (rule == RULE_ADDON_MISSING_REQUIREMENT || rule == RULE_AMBIENT_UNKNOWN_SPECIES ||
        rule == RULE_ADDON_BASE_CHANGED) {
        return main && main->has_everything;
    }
    return !rule_matches(rule_info(rule), STR("addon")) || (main && main->is_mod);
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
    if (apply_suppressions(diagnostics, project->settings.items[0], was_checked, project) > 0)
        diagnostics_arrange(diagnostics);
    diagnostics_drop(diagnostics, is_out_of_scope, project);
    apply_baseline(project);
}

void gather_findings(Project *project)
{
    Diagnostics *diagnostics = &project->diagnostics;
    take_from_units(project);
    check_side_files(project);
    diagnostics_index_texts(diagnostics);
    for (size_t i = 0; i < project->assemblies.count; i++) {
        Assembly *assembly = project->assemblies.items[i];
        settings_apply_levels(assembly->settings, &assembly->diagnostics);
        diagnostics_take_findings(diagnostics, &assembly->diagnostics);
    }
    excuse_missing_assets(project);
    withdraw_contested_fixes(project);
    add_findings_at_bodies(diagnostics, is_editable, project);
    diagnostics_arrange(diagnostics);
    drop_echoes(diagnostics);
    if (project->request.stage >= STAGE_CHECK && project->settings.count > 0)
        hide_findings(project);
    drop_findings_at_calls(diagnostics);
}
