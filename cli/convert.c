// muster convert
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/preconditions.h"
#include "compile/configs/flatten.h"
#include "output/conversion.h"
#include "output/prose.h"

static const Option to_option = {"to", 0, "text|bin|json|preprocessed", "the form to write"};
static const Option output_option = {"output", 'o', "OUT",
                                     "where to write it, instead of standard output"};

// The named file, or the config at the top of an archive. NULL after reporting that there is none.
static const Unit *choose_unit(const Arguments *arguments, const Project *project)
{
    const Unit *chosen = NULL;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (!unit_config(unit)) continue;
        if (unit->is_named) return unit;
        const bool is_better = !chosen || (unit->kind == KIND_ADDON && chosen->kind != KIND_ADDON);
        if (unit->kind != KIND_ASSET && is_better) chosen = unit;
    }
    if (!chosen) usage_error(arguments, "there is no class config to convert");
    return chosen;
}

// The preprocessor's output is of most use when it does not parse.
static bool is_for_debugging(const Project *project, ConfigForm form)
{
    if (form != FORM_PREPROCESSED) return false;
    const size_t count = project->diagnostics.found.count;
    for (size_t i = 0; i < count; i++) {
        const Diagnostic *found = project->diagnostics.found.items[i];
        if (found->severity == SEVERITY_ERROR &&
            !rule_matches(rule_info(found->rule), STR("config")))
            return false;
    }
    return project->failures.count == 0 && project_count(project, SEVERITY_ERROR) > 0;
}

static ExitStatus deliver(const Arguments *arguments, const Project *project, ConfigForm form,
                          Buffer *out)
{
    static const OutputKind kinds[] = {[FORM_TEXT] = OUTPUT_CONFIG_TEXT,
                                       [FORM_BINARY] = OUTPUT_CONFIG_BINARY,
                                       [FORM_JSON] = OUTPUT_CONFIG_JSON,
                                       [FORM_PREPROCESSED] = OUTPUT_CONFIG_TEXT};
    const char *path = argument_value(arguments, &output_option, "-");
    if (strcmp(path, "-") != 0) {
        return !refuse_to_overwrite_input(project, path) && write_converted(path, kinds[form], out)
                   ? STATUS_FINE
                   : STATUS_CANNOT_WORK;
    }
    if (!os_is_terminal(stdout)) {
        print_buffer(stdout, out);
    } else if (str_contains(buffer_text(out), '\0')) {
        return usage_error(arguments,
                           "a binary config cannot go to the terminal; name a file with -o");
    } else {
        Buffer escaped = {.memory = out->memory};
        prose_indented(&escaped, buffer_text(out), 0);
        print_buffer(stdout, &escaped);
    }
    return STATUS_FINE;
}

static ExitStatus refuse_missing_include(const Project *project)
{
    report_aside(project, SEVERITY_WARNING);
    complain("nothing is written, because an include is missing");
    return STATUS_FAULTY_INPUT;
}

// Reports the preprocessor's guesses. False if the form must not keep them.
static bool accepts_guesses(const Arguments *arguments, const Unit *unit, ConfigForm form)
{
    if (report_guesses(arguments->arena, unit, unit_config(unit)->text) == 0 || form != FORM_BINARY)
        return true;
    complain("nothing is written, because a binary config would keep that guess; ship this "
             "config as text, or settle the question with -D");
    return false;
}

// `file` is the unit's config, or the merge that this is the first of.
static ExitStatus write_form(const Arguments *arguments, const Project *project, const Unit *unit,
                             const CfgFile *file, ConfigForm form)
{
    const Conversion conversion = {.form = form,
                                   .file = file,
                                   .source = unit->source,
                                   .includer = &unit->includer,
                                   .unwanted = unit->settings->unwanted};
    Buffer out = {.memory = console_memory()};
    conversion_append(&out, &conversion);
    const char *reason = is_for_debugging(project, form)
                             ? NULL
                             : conversion_verify(arguments->arena, &conversion, &out);
    if (reason) complain("nothing is written, because %s", reason);
    const ExitStatus status =
        reason ? STATUS_FAULTY_INPUT : deliver(arguments, project, form, &out);
    buffer_free(&out);
    return status;
}

static ExitStatus convert_file(const Arguments *arguments, const Project *project, ConfigForm form)
{
    const ExitStatus status =
        is_for_debugging(project, form) ? STATUS_FINE : require_readable(project);
    const Unit *unit = status == STATUS_FINE ? choose_unit(arguments, project) : NULL;
    if (!unit) return status == STATUS_FINE ? STATUS_CANNOT_WORK : status;
    if (unit_config(unit)->first_gap) return refuse_missing_include(project);
    if (!accepts_guesses(arguments, unit, form)) return STATUS_FAULTY_INPUT;
    if (unit->source->member) complain("converting its member '%s'", unit->source->member);
    return write_form(arguments, project, unit, unit_config(unit), form);
}

static ExitStatus convert_folder(const Arguments *arguments, const Project *project,
                                 ConfigForm form)
{
    size_t addon_count = 0;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (!unit_is_addon(unit) || !unit_config(unit) || unit->is_ignored) continue;
        if (unit_config(unit)->first_gap) return refuse_missing_include(project);
        addon_count++;
    }
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    const Assembly *mod = project->main;
    if (!mod || !mod->is_mod) {
        complain("there is no addon here: no config with a class in CfgPatches");
        return STATUS_CANNOT_WORK;
    }
    for (size_t i = 0; i < mod->units.count; i++) {
        if (!accepts_guesses(arguments, mod->units.items[i], form)) return STATUS_FAULTY_INPUT;
    }
    if (addon_count > mod->units.count) {
        complain("%zu of %zu configs are left out, for having no name in CfgPatches or that of "
                 "another; 'muster check --notes' shows which",
                 addon_count - mod->units.count, addon_count);
    }
    const CfgFile *merged = class_tree_flatten(arguments->arena, mod->tree, &mod->addons);
    return merged ? write_form(arguments, project, mod->units.items[0], merged, form)
                  : STATUS_CANNOT_WORK;
}

static ExitStatus run(const Arguments *arguments)
{
    size_t form = FORM_TEXT;
    if (!argument_is_given(arguments, &to_option))
        return usage_error(arguments, "say which form to write, with --to %s",
                           to_option.value_name);
    if (!argument_choice(arguments, &to_option, config_form_names, &form))
        return STATUS_CANNOT_WORK;
    const bool is_folder = os_status(arguments->operands.items[0]).kind == OS_FOLDER;
    if (is_folder && form == FORM_PREPROCESSED)
        return usage_error(arguments, "--to preprocessed takes one file, and not a folder");
    Project *project =
        open_inputs(arguments, (ProjectRequest){.paths = all_operands(arguments),
                                                .overrides.lowest = SEVERITY_WARNING,
                                                .stage = is_folder ? STAGE_MERGE : STAGE_READ,
                                                .ignores_bases = is_folder});
    const ExitStatus status =
        project ? (is_folder ? convert_folder : convert_file)(arguments, project, (ConfigForm)form)
                : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command convert_command = {
    .name = "convert",
    .operands = "PATH --to FORM",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "turn a config into text, binary or JSON",
    .description = "Reads a class config in any form and writes it in another. The result is read "
                   "back first, and nothing is written unless it gives the same config. "
                   "'preprocessed' is the text after macros and includes. Given a folder, it "
                   "writes all its addons as one merged config, which can serve as a --base.",
    .examples = "muster convert examples/heath/config.cpp --to bin -o config.bin\nmuster convert "
                "config.bin "
                "--to text",
    .options =
        (const Option *const[]){&to_option, &output_option, &exclude_option, READING_OPTIONS, NULL},
    .run = run,
};
