// muster get
#include "base/class_path.h"
#include "base/suggest.h"
#include "cli/config_json.h"
#include "cli/console.h"
#include "cli/inputs.h"

static const Option format_option = {"format", 0, "json", "the output is always JSON"};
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
static bool follow(Arena *arena, const Class *root, Str path, Found *found)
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
        *found = next;
        walked = str_between(walked.start, str_end(name));
    }
    return true;
}

static ExitStatus print_member(Found found)
{
    cJSON *json = json_from_member(found);
    if (!json) {
        complain("with all that it inherits, the class is too large or too deep to print");
        return STATUS_FAULTY_INPUT;
    }
    (found.class ? json_print_indented : json_print_line)(stdout, json);
    return STATUS_FINE;
}

static ExitStatus get(const Arguments *arguments, const Project *project, Str path)
{
    const ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (project->assemblies.count == 0)
        return usage_error(arguments, "there is no class config to look in");

    Found found;
    const Class *root = &project->assemblies.items[0]->tree->root;
    return follow(arguments->arena, root, path, &found) ? print_member(found) : STATUS_FAULTY_INPUT;
}

static ExitStatus run(const Arguments *arguments)
{
    size_t format = 0;
    if (!argument_choice(arguments, &format_option, format_names, &format))
        return STATUS_CANNOT_WORK;
    StringList paths = all_operands(arguments);
    const char *query = paths.items[--paths.count];
    Project *project =
        open_inputs(arguments, (ProjectRequest){paths, .stage = STAGE_MERGE, .merges_files = true});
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
    "inherits. Several configs are merged in the order given.",
    "muster get examples/heath/config.cpp 'CfgWorlds >> Heath >> AmbientA3 >> maxCost'",
    (const Option *const[]){&format_option, READING_OPTIONS, NULL},
    run,
};
