// muster get
#include "analysis/lookup.h"
#include "base/limits.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/preconditions.h"
#include "compile/configs/arrays.h"
#include "output/config_json.h"

static const Option format_option = {"format", 0, "json", "the output is always JSON"};
static const Option trace_option = {
    "trace", 0, NULL, "also list each file and line that set the value, first to last"};
static const char *const format_names[] = {"json", NULL};

static void report_guesses_behind(Arena *arena, const Assembly *assembly, Found found)
{
    Buffer value = {.memory = arena->memory};
    for (size_t i = 0; i < assembly->units.count; i++) {
        const Unit *unit = assembly->units.items[i];
        if (unit_config(unit)->guess_count == 0) continue;
        if (value.count == 0) json_append_indented(&value, json_from_member(arena->memory, found));
        report_guesses(arena, unit, buffer_text(&value));
    }
    buffer_free(&value);
}

static ExitStatus print_member(const Arguments *arguments, const Lookup *lookup)
{
    Memory *memory = arguments->arena->memory;
    const Found found = lookup->member;
    if (!member_is_printable(memory, found)) {
        if (memory->exhausted) return STATUS_CANNOT_WORK;
        complain("with all that it inherits, the class is too large or too deep to print: the "
                 "limit is %d members, nested %d deep",
                 LIMIT_PRINTED_MEMBERS, LIMIT_NESTING);
        return STATUS_FAULTY_INPUT;
    }
    if (!member_is_utf8(arguments->arena, found)) {
        complain("the value is not UTF-8, which JSON needs; save the config as UTF-8");
        return STATUS_FAULTY_INPUT;
    }
    report_guesses_behind(arguments->arena, lookup->assembly, found);
    cJSON *json = json_from_member(memory, found);
    const bool is_traced = argument_is_given(arguments, &trace_option);
    if (is_traced) {
        cJSON *traced = cJSON_CreateObject();
        json_set(traced, "value", json);
        json_set(traced, "trace",
                 json_from_history(memory, lookup->assembly, lookup->holder, found));
        json = traced;
    }
    Buffer text = {.memory = memory};
    (is_traced || found.class ? json_append_indented : json_append_line)(&text, json);
    print_buffer(stdout, &text);
    return STATUS_FINE;
}

static ExitStatus get(const Arguments *arguments, const Project *project, Str path)
{
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (!project->main) return usage_error(arguments, "there is no class config to look in");

    const Lookup lookup = lookup_member(arguments->arena, project, path);
    if (lookup.failure) {
        complain("%s", lookup.failure);
        for (size_t i = 0; i < lookup.assembly->units.count; i++)
            report_guesses(arguments->arena, lookup.assembly->units.items[i], STR(""));
        return STATUS_FAULTY_INPUT;
    }
    const ExitStatus printed = print_member(arguments, &lookup);
    console_memory()->exhausted |= project_ran_out(project);
    return printed;
}

static ExitStatus run(const Arguments *arguments)
{
    size_t format = 0;
    if (!argument_choice(arguments, &format_option, format_names, &format))
        return STATUS_CANNOT_WORK;
    StringList paths = all_operands(arguments);
    const char *query = paths.items[--paths.count];
    Project *project = open_inputs(arguments, (ProjectRequest){.paths = paths,
                                                               .overrides.lowest = SEVERITY_WARNING,
                                                               .stage = STAGE_MERGE});
    const ExitStatus status =
        project ? get(arguments, project, str_from(query)) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command get_command = {
    .name = "get",
    .operands = "PATH... 'A >> B >> name'",
    .fewest_operands = 2,
    .most_operands = SIZE_MAX,
    .summary = "print a value after inheritance",
    .description =
        "Prints a value as JSON, after macros, inheritance and +=. A class is printed with all "
        "that it inherits. A mod's addons, or several configs, are merged first.",
    .examples = "muster get examples/heath/config.cpp 'CfgWorlds >> Heath >> AmbientA3 >> maxCost'",
    .options = (const Option *const[]){&trace_option, &format_option, MERGING_OPTIONS, NULL},
    .run = run,
};
