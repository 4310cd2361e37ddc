#include "cli/formation_slots.h"

#include "base/limits.h"
#include "base/suggest.h"
#include "cli/bindings.h"
#include "cli/bundles.h"
#include "cli/console.h"
#include "cli/needs.h"
#include "cli/output.h"
#include "cli/points.h"
#include "runtime/groups/formation.h"

const Option count_option = {"count", 0, "N", "how many slots the formation has (8)"};
const Option members_option = {"members", 0, "X,Y;X,Y...",
                               "give slots to members who stand at these points"};
const Option anchor_option = {"anchor", 0, "X,Y", "where the members' formation is (0,0)"};
const Option greedy_option = {"greedy", 0, NULL, "let each member in turn take the nearest slot"};

enum { DEFAULT_COUNT = 8 };

// Members

static bool read_point(const Arguments *arguments, const Option *option, Str text, Vec2 *point)
{
    muster_point typed;
    if (point_parse(text, &typed) == 2) {
        *point = (Vec2){typed.x, typed.y};
        return true;
    }
    usage_error(arguments, "'%.*s' in --%s is not a point: two numbers up to 1e9, as in 1.5,-2",
                STR_ARG(text), option->name);
    return false;
}

static bool read_members(const Arguments *arguments, Str text, FormationSlots *slots)
{
    for (Str rest = text; rest.length > 0; slots->count++) str_cut(&rest, ';');
    if (slots->count > LIMIT_GROUP_MEMBERS) {
        usage_error(arguments, "there are more members than the limit of %d", LIMIT_GROUP_MEMBERS);
        return false;
    }
    slots->members = ARENA_ARRAY(arguments->arena, Vec2, slots->count);
    slots->assignment = ARENA_ARRAY(arguments->arena, uint32_t, slots->count);
    if (!slots->members || !slots->assignment) return false;
    for (size_t i = 0; i < slots->count; i++) {
        if (!read_point(arguments, &members_option, str_cut(&text, ';'), &slots->members[i]))
            return false;
    }
    const char *anchor = argument_value(arguments, &anchor_option, "0,0");
    return read_point(arguments, &anchor_option, str_from(anchor), &slots->anchor);
}

static bool read_size(const Arguments *arguments, FormationSlots *slots)
{
    const char *members = argument_value(arguments, &members_option, NULL);
    int32_t count = DEFAULT_COUNT;
    if (members && argument_is_given(arguments, &count_option)) {
        usage_error(arguments, "--members gives the count, so leave out --count");
    } else if (members) {
        return read_members(arguments, str_trim(str_from(members)), slots);
    } else if (argument_is_given(arguments, &anchor_option) ||
               argument_is_given(arguments, &greedy_option)) {
        usage_error(arguments, "--anchor and --greedy need --members");
    } else if (argument_integer(arguments, &count_option, 0, LIMIT_GROUP_MEMBERS, &count)) {
        slots->count = (size_t)count;
        return true;
    }
    return false;
}

static bool assign_members(const Arguments *arguments, FormationSlots *slots)
{
    Vec2 *targets = ARENA_ARRAY(arguments->arena, Vec2, slots->count);
    if (!targets) return false;
    for (size_t i = 0; i < slots->count; i++)
        targets[i] = vec2_along(slots->anchor, slots->offsets[i], 1);
    const muster_assignment method =
        argument_is_given(arguments, &greedy_option) ? MUSTER_ASSIGN_GREEDY : MUSTER_ASSIGN_OPTIMAL;
    const muster_status status =
        muster_assign_slots(slots->members, targets, slots->count, method, NULL, slots->assignment);
    if (status != MUSTER_OK) {
        complain("%s", muster_status_text(status));
        return false;
    }
    for (size_t i = 0; i < slots->count; i++)
        slots->total_distance += vec2_distance(slots->members[i], formation_target(slots, i));
    return true;
}

// Parameters

enum { SPACING, DEPTH, RADIUS, SCALE, REFERENCE_COUNT, PARAMETER_COUNT };

static const char *const parameter_names[] = {[SPACING] = "spacing",
                                              [DEPTH] = "depth",
                                              [RADIUS] = "radius",
                                              [SCALE] = "scale",
                                              [REFERENCE_COUNT] = "reference_count"};

static bool has_parameter(FormationKind kind, size_t parameter)
{
    switch (parameter) {
    case SPACING: return kind != FORMATION_EXPANSION;
    case DEPTH: return kind == FORMATION_WEDGE || kind == FORMATION_TABLE;
    case RADIUS: return kind == FORMATION_CIRCLE;
    default: return true;
    }
}

// PARAMETER_COUNT after reporting that the pattern has none of that name.
static size_t find_parameter(const Arguments *arguments, const Formation *pattern, Str name)
{
    Buffer known = {.memory = console_memory()};
    size_t found = PARAMETER_COUNT;
    for (size_t i = 0; i < PARAMETER_COUNT; i++) {
        if (!has_parameter(pattern->kind, i)) continue;
        if (str_is(name, parameter_names[i])) found = i;
        buffer_format(&known, "%s%s", known.count > 0 ? ", " : "", parameter_names[i]);
    }
    if (found == PARAMETER_COUNT) {
        usage_error(arguments, "%s has no '%.*s'; it has: %s", pattern->name, STR_ARG(name),
                    buffer_terminated(&known));
    }
    buffer_free(&known);
    return found;
}

static bool read_parameters(const Arguments *arguments, const Formation *plain, Bindings bindings,
                            muster_pattern *pattern)
{
    double values[PARAMETER_COUNT] = {[SCALE] = 1};
    for (size_t i = 0; i < bindings.count; i++) {
        const Binding *binding = &bindings.items[i];
        const size_t parameter = find_parameter(arguments, plain, binding->name);
        if (parameter == PARAMETER_COUNT) return false;
        const double value = values[parameter] = binding->from;
        const bool is_count = parameter == REFERENCE_COUNT;
        if (binding->kind != BINDING_VALUE || value <= 0 || value > LIMIT_MAGNITUDE ||
            (is_count && value != floor(value))) {
            usage_error(arguments, "%s takes a %snumber above 0, up to 1e9",
                        parameter_names[parameter], is_count ? "whole " : "");
            return false;
        }
    }
    pattern->spacing = values[SPACING];
    pattern->depth = values[DEPTH];
    pattern->radius = values[RADIUS];
    pattern->scale = values[SCALE];
    pattern->reference_count = (uint32_t)values[REFERENCE_COUNT];
    return true;
}

// Patterns

static ExitStatus complain_of_name(const Arguments *arguments, const muster_bundle *bundle,
                                   const char *typed)
{
    Suggestion suggestion = {.typed = str_from(typed)};
    Str in_full = {0};
    Buffer known = {.memory = console_memory()};
    const char *name = NULL;
    for (size_t i = 0; (name = muster_pattern_name(bundle, i)) != NULL; i++) {
        const char *slash = strchr(name, '/');
        if (slash && !in_full.start && str_is(suggestion.typed, slash + 1))
            in_full = str_from(name);
        suggest_consider(&suggestion, str_from(name));
        buffer_format(&known, "%s%s", i > 0 ? ", " : "; there are: ", name);
    }
    const Str meant = in_full.start ? in_full : suggestion.best;
    usage_error(arguments, "there is no pattern '%s'%s", typed,
                meant.length > 0 ? did_you_mean(arguments->arena, "", meant)
                                 : buffer_terminated(&known));
    buffer_free(&known);
    return STATUS_CANNOT_WORK;
}

static ExitStatus lay_out(const Arguments *arguments, const muster_bundle *bundle,
                          Bindings bindings, FormationSlots *slots)
{
    muster_pattern wanted = muster_pattern_default();
    wanted.name = slots->name;
    Formation pattern;
    const muster_status status = formation_resolve(bundle, &wanted, 1, NULL, &pattern);
    if (status == MUSTER_NOT_FOUND) return complain_of_name(arguments, bundle, slots->name);
    if (status != MUSTER_OK)
        return usage_error(arguments, "%s is drawn at each spawn; name one shape", slots->name);
    if (!read_parameters(arguments, &pattern, bindings, &wanted) ||
        formation_resolve(bundle, &wanted, 1, NULL, &pattern) != MUSTER_OK) {
        return STATUS_CANNOT_WORK;
    }

    slots->name = arena_string(arguments->arena, str_from(pattern.name));
    slots->offsets = ARENA_ARRAY(arguments->arena, Vec2, slots->count);
    slots->watches = ARENA_ARRAY(arguments->arena, Vec2, slots->count);
    if (!slots->name || !slots->offsets || !slots->watches) return STATUS_CANNOT_WORK;
    formation_lay(&pattern, slots->count, slots->offsets);
    for (size_t i = 0; i < slots->count; i++) slots->watches[i] = formation_watch(&pattern, i);
    return !slots->members || assign_members(arguments, slots) ? STATUS_FINE : STATUS_CANNOT_WORK;
}

// True after reporting that the input has the shape, but not in a state to use.
static bool complain_if_unusable(const Project *project, const char *name)
{
    const FormationModel *model = &project->main->formations;
    for (size_t i = 0; i < model->count; i++) {
        if (model->shapes[i].is_usable || !str_is(model->shapes[i].table.name, name)) continue;
        report_aside(project, SEVERITY_WARNING);
        complain("'%s' cannot be laid out, because %s", name,
                 model->shapes[i].is_partial ? "it builds on a config that is not loaded; give "
                                               "that with --base"
                                             : "not all of its entries are known and sound");
        return true;
    }
    return false;
}

static ExitStatus lay_out_from(const Arguments *arguments, const Project *project,
                               Bindings bindings, FormationSlots *slots)
{
    ExitStatus status = require_readable(project);
    if (status != STATUS_FINE) return status;
    if (named_bundle(project)) return lay_out(arguments, named_bundle(project), bindings, slots);
    if (!project->main) return usage_error(arguments, "give configs, or one bundle alone");
    if (complain_if_unusable(project, slots->name)) return STATUS_FAULTY_INPUT;

    muster_bundle *bundle =
        bundle_of_contents(&(BundleContents){.formations = &project->main->formations});
    status = bundle ? lay_out(arguments, bundle, bindings, slots) : STATUS_CANNOT_WORK;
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

ExitStatus formation_slots_find(const Arguments *arguments, const char *pattern, StringList words,
                                const char *output, FormationSlots *slots)
{
    *slots = (FormationSlots){.name = pattern};
    Bindings bindings;
    if (!read_size(arguments, slots) ||
        !bindings_parse(arguments, words_of_kind(arguments->arena, words, true), &bindings)) {
        return STATUS_CANNOT_WORK;
    }
    const StringList paths = words_of_kind(arguments->arena, words, false);
    if (paths.count == 0) return lay_out(arguments, NULL, bindings, slots);

    Project *project =
        open_inputs(arguments, (ProjectRequest){paths, .overrides.lowest = SEVERITY_WARNING,
                                                .stage = STAGE_CHECK});
    const bool can_go_on = project && !(output && refuse_to_overwrite_input(project, output));
    const ExitStatus status =
        can_go_on ? lay_out_from(arguments, project, bindings, slots) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}
