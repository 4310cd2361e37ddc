#include "analysis/formation.h"

#include <assert.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/suggest.h"
#include "runtime/groups/formation.h"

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

// PARAMETER_COUNT after refusing the name.
static size_t find_parameter(const Formation *pattern, Str name, Refusal *refusal)
{
    Buffer known = {.memory = refusal->arena->memory};
    size_t found = PARAMETER_COUNT;
    for (size_t i = 0; i < PARAMETER_COUNT; i++) {
        if (!has_parameter(pattern->kind, i)) continue;
        if (str_is(name, parameter_names[i])) found = i;
        buffer_format(&known, "%s%s", known.count > 0 ? ", " : "", parameter_names[i]);
    }
    if (found == PARAMETER_COUNT) {
        refuse(refusal, REFUSAL_MALFORMED, "%s has no '%.*s'; it has: %s", pattern->name,
               STR_ARG(name), buffer_terminated(&known));
    }
    buffer_free(&known);
    return found;
}

static bool read_parameters(const Formation *plain, Bindings given, muster_pattern *pattern,
                            Refusal *refusal)
{
    double values[PARAMETER_COUNT] = {[SCALE] = 1};
    for (size_t i = 0; i < given.count; i++) {
        const size_t parameter = find_parameter(plain, given.items[i].name, refusal);
        if (parameter == PARAMETER_COUNT) return false;
        const double value = values[parameter] = given.items[i].from;
        const bool is_count = parameter == REFERENCE_COUNT;
        if (given.items[i].kind != BINDING_VALUE || value <= 0 || value > LIMIT_MAGNITUDE ||
            (is_count && value != floor(value))) {
            return refuse(refusal, REFUSAL_MALFORMED, "%s takes a %snumber above 0, up to 1e9",
                          parameter_names[parameter], is_count ? "whole " : "");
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

static bool refuse_name(const muster_bundle *bundle, const char *typed, Refusal *refusal)
{
    Suggestion suggestion = {.typed = str_from(typed)};
    Str in_full = {0};
    Buffer known = {.memory = refusal->arena->memory};
    const char *name = NULL;
    for (size_t i = 0; (name = muster_pattern_name(bundle, i)) != NULL; i++) {
        const char *slash = strchr(name, '/');
        if (slash && !in_full.start && str_is(suggestion.typed, slash + 1))
            in_full = str_from(name);
        suggest_consider(&suggestion, str_from(name));
        buffer_format(&known, "%s%s", i > 0 ? ", " : "; there are: ", name);
    }
    const Str meant = in_full.start ? in_full : suggestion.best;
    refuse(refusal, REFUSAL_MALFORMED, "there is no pattern '%s'%s", typed,
           meant.length > 0 ? did_you_mean(refusal->arena, "", meant) : buffer_terminated(&known));
    buffer_free(&known);
    return false;
}

bool formation_is_usable(const FormationModel *model, const char *pattern, Refusal *refusal)
{
    for (size_t i = 0; i < model->count; i++) {
        if (model->shapes[i].is_usable || !str_is(model->shapes[i].table.name, pattern)) continue;
        return refuse(refusal, REFUSAL_FAULTY_INPUT, "'%s' cannot be laid out, because %s", pattern,
                      model->shapes[i].is_partial
                          ? "it builds on a config that is not loaded; give that with --base"
                          : "not all of its entries are known and sound");
    }
    return true;
}

// The name is resolved first, because the kind of pattern decides which parameters it has.
static bool resolve(const muster_bundle *bundle, const FormationQuery *query, Formation *pattern,
                    Refusal *refusal)
{
    muster_pattern wanted = muster_pattern_default();
    wanted.name = query->pattern;
    const muster_status status = formation_resolve(bundle, &wanted, 1, NULL, pattern);
    if (status == MUSTER_NOT_FOUND) return refuse_name(bundle, wanted.name, refusal);
    if (status != MUSTER_OK) {
        return refuse(refusal, REFUSAL_MALFORMED, "%s is drawn at each spawn; name one shape",
                      wanted.name);
    }
    return read_parameters(pattern, query->parameters, &wanted, refusal) &&
           formation_resolve(bundle, &wanted, 1, NULL, pattern) == MUSTER_OK;
}

// Slots

static bool assign_members(Arena *arena, muster_assignment method, FormationSlots *slots,
                           Refusal *refusal)
{
    Vec2 *places = ARENA_ARRAY(arena, Vec2, slots->count);
    slots->assignment = ARENA_ARRAY(arena, uint32_t, slots->count);
    if (!places || !slots->assignment) return false;
    for (size_t i = 0; i < slots->count; i++) places[i] = formation_slot_place(slots, i);
    const muster_allocator allocator = {.reallocate = arena->memory->reallocate,
                                        .user = arena->memory->user};
    const muster_status status = muster_assign_slots(slots->members, places, slots->count, method,
                                                     &allocator, slots->assignment);
    if (status != MUSTER_OK) return refuse_status(refusal, status);
    for (size_t i = 0; i < slots->count; i++)
        slots->total_distance += vec2_distance(slots->members[i], formation_target(slots, i));
    return true;
}

bool formation_slots_find(Arena *arena, const muster_bundle *bundle, const FormationQuery *query,
                          FormationSlots *slots, Refusal *refusal)
{
    assert(query->count <= LIMIT_GROUP_MEMBERS);
    Formation pattern;
    if (!resolve(bundle, query, &pattern, refusal)) return false;
    *slots = (FormationSlots){.name = arena_string(arena, str_from(pattern.name)),
                              .count = query->count,
                              .offsets = ARENA_ARRAY(arena, Vec2, query->count),
                              .watches = ARENA_ARRAY(arena, Vec2, query->count),
                              .anchor = query->anchor,
                              .members = query->members};
    if (!slots->name || !slots->offsets || !slots->watches) return false;
    formation_lay(&pattern, slots->count, slots->offsets);
    for (size_t i = 0; i < slots->count; i++) slots->watches[i] = formation_watch(&pattern, i);
    return !slots->members || assign_members(arena, query->method, slots, refusal);
}
