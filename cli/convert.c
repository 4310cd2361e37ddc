// muster convert
#include "cli/console.h"
#include "cli/guesses.h"
#include "cli/inputs.h"
#include "cli/needs.h"
#include "cli/output.h"
#include "output/config_json.h"
#include "parser/config/binary.h"
#include "parser/config/json_form.h"
#include "parser/config/read.h"
#include "parser/config/write.h"

static const Option to_option = {"to", 0, "text|bin|json|preprocessed", "the form to write"};
static const Option output_option = {"output", 'o', "OUT",
                                     "where to write it, instead of standard output"};

typedef enum { FORM_TEXT, FORM_BINARY, FORM_JSON, FORM_PREPROCESSED } Form;
static const char *const form_names[] = {"text", "bin", "json", "preprocessed", NULL};

static void write_form(Buffer *out, const Unit *unit, Form form)
{
    if (form == FORM_BINARY) {
        cfg_write_binary(out, unit->file);
    } else if (form == FORM_JSON) {
        json_append_indented(out, json_from_file(unit->file));
    } else if (form == FORM_PREPROCESSED && unit->file->text.start != unit->source->text.start) {
        buffer_append(out, unit->file->text);
    } else {
        cfg_write_text(out, unit->file);
    }
}

// NULL if it does not read back without an error.
static const CfgFile *read_back(Arena *arena, const Unit *unit, Buffer *written, Form form)
{
    const Str bytes = {buffer_terminated(written), written->count};
    const Source *source =
        (form == FORM_BINARY ? source_new_binary : source_new)(arena, "<output>", bytes);
    if (!source || arena->memory->exhausted) return NULL;

    Diagnostics diagnostics = {arena, .unwanted = unit->settings->unwanted};
    const CfgFile *file = NULL;
    if (form == FORM_BINARY || form == FORM_JSON) {
        file = (form == FORM_BINARY ? cfg_read_binary : cfg_read_json)(arena, source, &diagnostics);
    } else {
        const Outline *outline = outline_new(arena, source);
        if (outline)
            file = cfg_read_text(arena, outline,
                                 &(PreprocessorOptions){.includer = &unit->includer}, &diagnostics);
    }
    diagnostics_free(&diagnostics);
    return file && !file->is_misshapen && !file->root.is_damaged ? file : NULL;
}

static bool same_constants(const CfgFile *a, const CfgFile *b)
{
    bool is_same = a->constant_count == b->constant_count;
    for (size_t i = 0; is_same && i < a->constant_count; i++) {
        is_same = str_equal(a->constants[i].name, b->constants[i].name) &&
                  a->constants[i].value == b->constants[i].value;
    }
    return is_same;
}

static bool check_reads_back(const Unit *unit, Buffer *written, Form form)
{
    Arena scratch = {.memory = console_memory()};
    const CfgFile *file = read_back(&scratch, unit, written, form);
    const CfgEntry *different = file ? cfg_first_difference(&unit->file->root, &file->root) : NULL;
    const bool is_same = file && !different && same_constants(unit->file, file);
    if (different && form == FORM_JSON && cfg_has_value(different) &&
        !cfg_value_is_utf8(&different->value)) {
        complain("nothing is written, because '%.*s' is not UTF-8, which JSON needs; save the "
                 "config as UTF-8",
                 STR_ARG(cfg_name(different)));
    } else if (different) {
        complain("nothing is written, because '%.*s' would not read back the same from %s",
                 STR_ARG(cfg_name(different)), form_names[form]);
    } else if (!is_same) {
        complain("nothing is written, because the config has names or values that %s cannot hold",
                 form_names[form]);
    }
    arena_free(&scratch);
    return is_same;
}

// The named file, or the config at the top of an archive. NULL after reporting that there is none.
static const Unit *choose_unit(const Arguments *arguments, const Project *project)
{
    const Unit *chosen = NULL;
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->file && unit->role != ROLE_ASSET && (!chosen || unit->role < chosen->role))
            chosen = unit;
    }
    if (!chosen) usage_error(arguments, "there is no class config to convert");
    return chosen;
}

// The preprocessor's output is of most use when it does not parse.
static bool has_only_syntax_errors(const Project *project)
{
    const size_t count = project->diagnostics.found.count;
    for (size_t i = 0; i < count; i++) {
        const Diagnostic *found = project->diagnostics.found.items[i];
        if (found->severity == SEVERITY_ERROR &&
            !rule_matches(rule_info(found->rule), STR("config")))
            return false;
    }
    return project->failures.count == 0 && project_count(project, SEVERITY_ERROR) > 0;
}

static ExitStatus deliver(const Arguments *arguments, const Project *project, Form form,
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
        fwrite(buffer_text(out).start, 1, out->count, stdout);
    } else if (str_contains(buffer_text(out), '\0')) {
        return usage_error(arguments,
                           "a binary config cannot go to the terminal; name a file with -o");
    } else {
        print_indented(stdout, buffer_terminated(out), 0);
    }
    return STATUS_FINE;
}

static ExitStatus convert(const Arguments *arguments, const Project *project, Form form)
{
    const bool is_for_debugging = form == FORM_PREPROCESSED && has_only_syntax_errors(project);
    ExitStatus status = is_for_debugging ? STATUS_FINE : require_readable(project);
    const Unit *unit = status == STATUS_FINE ? choose_unit(arguments, project) : NULL;
    if (!unit) return status == STATUS_FINE ? STATUS_CANNOT_WORK : status;
    if (unit->file->first_gap) {
        report_aside(project, SEVERITY_WARNING);
        complain("nothing is written, because an include is missing");
        return STATUS_FAULTY_INPUT;
    }
    if (report_guesses(arguments->arena, unit, unit->file->text) > 0 && form == FORM_BINARY) {
        complain("nothing is written, because a binary config would keep that guess; ship this "
                 "config as text, or settle the question with -D");
        return STATUS_FAULTY_INPUT;
    }
    if (unit->source->member) complain("converting its member '%s'", unit->source->member);

    Buffer out = {.memory = console_memory()};
    write_form(&out, unit, form);
    status = is_for_debugging || check_reads_back(unit, &out, form)
                 ? deliver(arguments, project, form, &out)
                 : STATUS_FAULTY_INPUT;
    buffer_free(&out);
    return status;
}

static ExitStatus run(const Arguments *arguments)
{
    size_t form = FORM_TEXT;
    if (!argument_is_given(arguments, &to_option))
        return usage_error(arguments, "say which form to write, with --to %s",
                           to_option.value_name);
    if (!argument_choice(arguments, &to_option, form_names, &form)) return STATUS_CANNOT_WORK;
    if (os_status(arguments->operands.items[0]).kind == OS_FOLDER)
        return usage_error(arguments, "name one file, and not a folder");
    Project *project = open_inputs(arguments, (ProjectRequest){all_operands(arguments),
                                                               .overrides.lowest = SEVERITY_WARNING,
                                                               .stage = STAGE_READ});
    const ExitStatus status =
        project ? convert(arguments, project, (Form)form) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command convert_command = {
    "convert",
    "FILE --to FORM",
    1,
    1,
    "turn a config into text, binary or JSON",
    "Reads a class config in any form and writes it in another. The result is read back first, and "
    "nothing is written unless it gives the same config. 'preprocessed' is the text after macros "
    "and includes.",
    "muster convert examples/heath/config.cpp --to bin -o config.bin\nmuster convert config.bin "
    "--to text",
    (const Option *const[]){&to_option, &output_option, READING_OPTIONS, NULL},
    run,
};
