// muster get
#include "base/class_path.h"
#include "base/limits.h"
#include "base/suggest.h"
#include "cli/console.h"
#include "cli/guesses.h"
#include "cli/inputs.h"
#include "cli/needs.h"
#include "compile/configs/arrays.h"
#include "output/config_json.h"
#include "output/trace.h"

static const Option format_option = {"format", 0, "json", "the output is always JSON"};
static const Option trace_option = {
    "trace", 0, NULL, "also list each file and line that set the value, first to last"};
static const char *const format_names[] = {"json", NULL};

static Str nearest_member(const Class *class, Str name)
{
    Suggestion suggestion = {.typed = name};
    FoundList members = {0};
    class_collect(console_memory(), class, &members);
    for (size_t i = 0; i < members.count; i++)
        suggest_consider(&suggestion, cfg_name(members.items[i].entry));
    VEC_FREE(console_memory(), &members);
    return suggestion.best;
}

static void report_absent(Arena *arena, Found parent, Str parent_path, Str name)
{
    if (parent_path.length == 0) parent_path = STR("the config");
    if (!parent.class) {
        complain("%.*s is not a class, so it has no '%.*s'", STR_ARG(parent_path), STR_ARG(name));
        return;
    }
    const char *hint = did_you_mean(arena, "", nearest_member(parent.class, name));
    if (!*hint && !class_is_known(parent.class))
        hint = " here; it may have one from a config that is not loaded";
    complain("%.*s has no '%.*s'%s", STR_ARG(parent_path), STR_ARG(name), hint);
}

// False after reporting the first name that is not there.
static bool follow(Arena *arena, const Class *root, Str path, const Class **holder, Found *found)
{
    *found = (Found){.class = root};
    Str rest = class_path_without_root(path);
    Str walked = {rest.start, 0};
    for (Str name; class_path_next(&rest, &name);) {
        const Found next = class_find(found->class, name);
        if (!next.entry) {
            report_absent(arena, *found, str_trim(walked), name);
            return false;
        }
        *holder = found->class;
        *found = next;
        walked = str_between(walked.start, str_end(name));
    }
    return true;
}

static void report_guesses_behind(Arena *arena, const Assembly *assembly, Found found)
{
    Buffer value = {.memory = arena->memory};
    for (size_t i = 0; i < assembly->units.count; i++) {
        const Unit *unit = assembly->units.items[i];
        if (unit->file->guess_count == 0) continue;
        if (value.count == 0) json_append_indented(&value, json_from_member(found));
        report_guesses(arena, unit, buffer_text(&value));
    }
    buffer_free(&value);
}

static bool is_utf8(Arena *arena, Found found)
{
    if (!found.class) {
        const CfgValue value = property_value(arena, found);
        return cfg_value_is_utf8(&value);
    }
    FoundList members = {0};
    if (!found.class->is_external) class_collect(arena->memory, found.class, &members);
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < members.count; i++)
        is_valid = is_utf8(arena, members.items[i]);
    VEC_FREE(arena->memory, &members);
    return is_valid;
}

static ExitStatus print_member(const Arguments *arguments, Assembly *assembly, const Class *holder,
                               Found found)
{
    if (!member_is_printable(found)) {
        if (console_memory()->exhausted) return STATUS_CANNOT_WORK;
        complain("with all that it inherits, the class is too large or too deep to print: the "
                 "limit is %d members, nested %d deep",
                 LIMIT_PRINTED_MEMBERS, LIMIT_NESTING);
        return STATUS_FAULTY_INPUT;
    }
    if (!is_utf8(arguments->arena, found)) {
        complain("the value is not UTF-8, which JSON needs; save the config as UTF-8");
        return STATUS_FAULTY_INPUT;
    }
    report_guesses_behind(arguments->arena, assembly, found);
    cJSON *json = json_from_member(found);
    if (!argument_is_given(arguments, &trace_option)) {
        (found.class ? json_print_indented : json_print_line)(stdout, json);
        return STATUS_FINE;
    }
    cJSON *traced = cJSON_CreateObject();
    json_set(traced, "value", json);
    json_set(traced, "trace", json_from_history(assembly, holder, found));
    json_print_indented(stdout, traced);
    return STATUS_FINE;
}

// Missions are trees of their own. One is looked in if the main tree lacks the path's first name.
static Assembly *assembly_for(const Project *project, Str path)
{
    Str name = STR("");
    path = class_path_without_root(path);
    if (!class_path_next(&path, &name) || class_find(&project->main->tree->root, name).entry)
        return project->main;
    for (size_t i = 0; i < project->assemblies.count; i++) {
        Assembly *assembly = project->assemblies.items[i];
        if (assembly->units.items[0]->role == ROLE_MISSION &&
            class_find(&assembly->tree->root, name).entry)
            return assembly;
    }
    return project->main;
}

static ExitStatus get(const Arguments *arguments, const Project *project, Str path)
{
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (!project->main) return usage_error(arguments, "there is no class config to look in");

    Assembly *assembly = assembly_for(project, path);
    const Class *holder = NULL;
    Found found;
    if (!follow(arguments->arena, &assembly->tree->root, path, &holder, &found)) {
        for (size_t i = 0; i < assembly->units.count; i++)
            report_guesses(arguments->arena, assembly->units.items[i], STR(""));
        return STATUS_FAULTY_INPUT;
    }
    const ExitStatus printed = print_member(arguments, assembly, holder, found);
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
    Project *project =
        open_inputs(arguments, (ProjectRequest){paths, .overrides.lowest = SEVERITY_WARNING,
                                                .stage = STAGE_MERGE});
    const ExitStatus status =
        project ? get(arguments, project, str_from(query)) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command get_command = {
    "get",
    "PATH... 'A >> B >> name'",
    2,
    SIZE_MAX,
    "print a value after inheritance",
    "Prints a value as JSON, after macros, inheritance and +=. A class is printed with all that it "
    "inherits. A mod's addons, or several configs, are merged first.",
    "muster get examples/heath/config.cpp 'CfgWorlds >> Heath >> AmbientA3 >> maxCost'",
    (const Option *const[]){&trace_option, &format_option, MERGING_OPTIONS, NULL},
    run,
};
