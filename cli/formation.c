// muster formation
#include "cli/options.h"

#include "base/limits.h"
#include "cli/console.h"
#include "cli/output.h"
#include "cli/preconditions.h"
#include "output/answers.h"

const Option count_option = {"count", 0, "N", "how many slots the formation has (8)"};
const Option members_option = {"members", 0, "X,Y;X,Y...",
                               "give slots to members who stand at these points"};
const Option anchor_option = {"anchor", 0, "X,Y", "where the members' formation is (0,0)"};
const Option greedy_option = {"greedy", 0, NULL, "let each member in turn take the nearest slot"};

enum { DEFAULT_COUNT = 8 };

static bool read_point(const Arguments *arguments, const Option *option, Str text, Vec2 *point)
{
    muster_point typed;
    if (point_parse(text, &typed) != 2)
        return reject(arguments,
                      "'%.*s' in --%s is not a point: two numbers up to 1e9, as in 1.5,-2",
                      STR_ARG(text), option->name);
    *point = (Vec2){typed.x, typed.y};
    return true;
}

static bool read_members(const Arguments *arguments, Str text, FormationQuery *query)
{
    for (Str rest = text; rest.length > 0; query->count++) str_cut(&rest, ';');
    if (query->count > LIMIT_GROUP_MEMBERS)
        return reject(arguments, "there are more members than the limit of %d",
                      LIMIT_GROUP_MEMBERS);
    Vec2 *members = ARENA_ARRAY(arguments->arena, Vec2, query->count);
    if (!members) return false;
    query->members = members;
    if (argument_is_given(arguments, &greedy_option)) query->method = MUSTER_ASSIGN_GREEDY;
    for (size_t i = 0; i < query->count; i++) {
        if (!read_point(arguments, &members_option, str_cut(&text, ';'), &members[i])) return false;
    }
    const char *anchor = argument_value(arguments, &anchor_option, "0,0");
    return read_point(arguments, &anchor_option, str_from(anchor), &query->anchor);
}

static bool read_size(const Arguments *arguments, FormationQuery *query)
{
    const char *members = argument_value(arguments, &members_option, NULL);
    if (members && argument_is_given(arguments, &count_option))
        return reject(arguments, "--members gives the count, so leave out --count");
    if (members) return read_members(arguments, str_trim(str_from(members)), query);
    if (argument_is_given(arguments, &anchor_option) ||
        argument_is_given(arguments, &greedy_option))
        return reject(arguments, "--anchor and --greedy need --members");
    int32_t count = DEFAULT_COUNT;
    const bool is_valid =
        argument_integer(arguments, &count_option, 0, LIMIT_GROUP_MEMBERS, &count);
    query->count = (size_t)count;
    return is_valid;
}

static ExitStatus lay_out(const Arguments *arguments, const muster_bundle *bundle,
                          const FormationQuery *query, FormationSlots *slots)
{
    Refusal refusal = {.arena = arguments->arena};
    if (formation_slots_find(arguments->arena, bundle, query, slots, &refusal)) return STATUS_FINE;
    return report_refusal(arguments, &refusal);
}

static ExitStatus lay_out_from(const Arguments *arguments, const Project *project,
                               const FormationQuery *query, FormationSlots *slots)
{
    ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (named_bundle(project)) return lay_out(arguments, named_bundle(project), query, slots);
    if (!project->main) return usage_error(arguments, "give configs, or one bundle alone");
    Refusal refusal = {.arena = arguments->arena};
    if (!formation_is_usable(&project->main->formations, query->pattern, &refusal)) {
        report_aside(project, SEVERITY_WARNING);
        return report_refusal(arguments, &refusal);
    }

    muster_bundle *bundle =
        bundle_of_contents(&(BundleContents){.formations = &project->main->formations});
    status = bundle ? lay_out(arguments, bundle, query, slots) : STATUS_CANNOT_WORK;
    muster_bundle_free(bundle);
    return status;
}

static bool is_parameter(const char *word)
{
    return word[str_leading_word(str_from(word)).length] == '=';
}

static StringList words_of_kind(Arena *arena, StringList words, bool are_parameters)
{
    const char **kept = ARENA_ARRAY(arena, const char *, words.count);
    size_t count = 0;
    for (size_t i = 0; kept && i < words.count; i++) {
        if (is_parameter(words.items[i]) == are_parameters) kept[count++] = words.items[i];
    }
    return (StringList){kept, count};
}

ExitStatus slots_from_arguments(const Arguments *arguments, const char *pattern, StringList words,
                                const char *output, FormationSlots *slots)
{
    FormationQuery query = {.pattern = pattern, .method = MUSTER_ASSIGN_OPTIMAL};

    if (!read_size(arguments, &query) ||
        !bindings_parse(arguments, words_of_kind(arguments->arena, words, true),
                        &query.parameters)) {
        return STATUS_CANNOT_WORK;
    }
    const StringList paths = words_of_kind(arguments->arena, words, false);
    if (paths.count == 0) return lay_out(arguments, NULL, &query, slots);

    Project *project = open_inputs(arguments, (ProjectRequest){.paths = paths,
                                                               .overrides.lowest = SEVERITY_WARNING,
                                                               .stage = STAGE_CHECK});
    const bool can_go_on = project && !(output && refuse_to_overwrite_input(project, output));
    const ExitStatus status =
        can_go_on ? lay_out_from(arguments, project, &query, slots) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

static ExitStatus run(const Arguments *arguments)
{
    bool as_json = false;
    if (!wants_json(arguments, &as_json)) return STATUS_CANNOT_WORK;
    const StringList words = all_operands(arguments);
    FormationSlots slots;
    const ExitStatus status = slots_from_arguments(
        arguments, words.items[0], (StringList){words.items + 1, words.count - 1}, NULL, &slots);
    if (status != STATUS_FINE) return status;
    if (as_json) {
        json_print_line(stdout, formation_json(&slots));
    } else {
        Buffer text = {.memory = console_memory()};
        formation_append_text(&text, arguments->arena, &slots);
        print_buffer(stdout, &text);
    }
    return STATUS_FINE;
}

const Command formation_command = {
    .name = "formation",
    .operands = "PATTERN [NAME=VALUE...] [PATH...]",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "list a formation's slots, or give them to members",
    .description =
        "Gives each slot's offset from the anchor, to the right and behind. PATTERN is line, "
        "wedge, circle or flock; a shape of DayZ Expansion, such as Expansion/Vee; or a side and "
        "shape of the cfgFormations in the configs or bundle given, such as West/Wedge. The "
        "parameters are spacing (2), depth, radius, scale and reference_count.",
    .examples = "muster formation wedge --count 5 spacing=3 depth=1.5\n"
                "muster formation Expansion/StarDot --count 9 scale=2\n"
                "muster formation West/Arrow examples/formations.hpp\n"
                "muster formation line --members '0,0;5,1;-3,2' --anchor 1,0",
    .options = (const Option *const[]){SLOT_OPTIONS, &text_or_json_option, MERGING_OPTIONS, NULL},
    .run = run,
};
