#include "compile/scenarios/scenario_bind.h"

#include "base/number.h"
#include "compile/configs/contexts.h"
#include "compile/scenarios/scenario_binder.h"
#include "runtime/stage.h"

#define NOT_FOUND UINT32_MAX

void report_unknown_name(Binder *b, const char *kind, ScenarioName name,
                         const Suggestion *suggestion)
{
    diag_suggest(settings_reject_as(&b->reader, RULE_SCENARIO_UNKNOWN_NAME, name.place,
                                    "there is no %s '%.*s'", kind, STR_ARG(name.text)),
                 suggestion->best);
}

// The name at an index, with a NULL start past the last.
typedef Str NameAt(const Binder *b, uint32_t index);

static uint32_t look_up(Binder *b, const char *kind, NameAt *name_at, ScenarioName name)
{
    Suggestion suggestion = {.typed = name.text};
    uint32_t in_other_case = NOT_FOUND;
    for (uint32_t i = 0; name_at(b, i).start; i++) {
        if (str_equal(name.text, name_at(b, i))) return i;
        if (in_other_case == NOT_FOUND && str_equal_nocase(name.text, name_at(b, i)))
            in_other_case = i;
    }
    if (in_other_case != NOT_FOUND) return in_other_case;
    for (uint32_t i = 0; name_at(b, i).start; i++) suggest_consider(&suggestion, name_at(b, i));
    report_unknown_name(b, kind, name, &suggestion);
    return NOT_FOUND;
}

static Str world_at(const Binder *b, uint32_t index)
{
    return index < b->bundle->ambient_count ? b->bundle->ambients[index].name : (Str){0};
}

static Str species_at(const Binder *b, uint32_t index)
{
    return b->ambient && index < b->ambient->kind_count ? b->ambient->kinds[index].name : (Str){0};
}

// The balancer adds a Global if the settings have none.
static Str category_at(const Binder *b, uint32_t index)
{
    const PatrolSet *set = b->bundle->patrols;
    if (set && index < set->category_count) return set->categories[index].name;
    return set && index == set->category_count && set->global == NO_CATEGORY ? STR("Global")
                                                                             : (Str){0};
}

static Str patrol_at(const Binder *b, uint32_t index)
{
    const PatrolSet *set = b->bundle->patrols;
    return set && index < set->patrol_count ? set->patrols[index].name : (Str){0};
}

static Str object_class_at(const Binder *b, uint32_t index)
{
    const PatrolSet *set = b->bundle->patrols;
    return set && index < set->patrol_count ? set->patrols[index].object_class : (Str){0};
}

static Str group_at(const Binder *b, uint32_t index)
{
    return index < b->scenario->group_count ? b->scenario->groups[index].name.text : (Str){0};
}

static Str pattern_at(const Binder *b, uint32_t index)
{
    const char *name = muster_pattern_name(b->bundle, index);
    return name ? str_from(name) : (Str){0};
}

// Many patrols have no name or share one, so "#3" is the one at that index in its file.
static uint32_t find_patrol(Binder *b, ScenarioName name)
{
    const PatrolSet *set = b->bundle->patrols;
    int64_t index = -1;
    if (str_starts_with(name.text, STR("#"))) number_parse_integer(str_skip(name.text, 1), &index);
    for (uint32_t i = 0; set && i < set->patrol_count; i++) {
        if (set->patrols[i].index == index) return i;
    }
    const uint32_t found = look_up(b, "patrol", patrol_at, name);
    for (uint32_t i = found + 1; set && found != NOT_FOUND && i < set->patrol_count; i++) {
        if (!str_equal(set->patrols[i].name, set->patrols[found].name)) continue;
        settings_reject_as(&b->reader, RULE_SCENARIO_UNKNOWN_NAME, name.place,
                           "several patrols are named '%.*s'; write #%u for the first of them",
                           STR_ARG(name.text), (unsigned)set->patrols[found].index);
        break;
    }
    return found;
}

// False if it cannot be told which species there are.
static bool bind_world(Binder *b, Str whole)
{
    const muster_bundle *bundle = b->bundle;
    if (b->scenario->world.text.length > 0) {
        const uint32_t index = look_up(b, "world with wildlife", world_at, b->scenario->world);
        b->ambient = index == NOT_FOUND ? NULL : &bundle->ambients[index];
        return b->ambient != NULL;
    }
    b->ambient = bundle_find_ambient(bundle, NULL);
    if (bundle->ambient_count <= 1) return true;
    settings_reject_as(&b->reader, RULE_SCENARIO_UNKNOWN_NAME, whole,
                       "the configs have %u worlds; pick one, as in world = \"%.*s\"",
                       (unsigned)bundle->ambient_count, STR_ARG(bundle->ambients->name));
    return false;
}

static void check_weather(Binder *b, const WeatherTrack *track)
{
    Interval range;
    if (!variable_range(track->variable.text, &range)) {
        Suggestion suggestion = {.typed = track->variable.text};
        for (size_t i = 0; i < STANDARD_VARIABLE_COUNT; i++)
            suggest_consider(&suggestion, str_from(standard_variable_names[i]));
        report_unknown_name(b, "variable", track->variable, &suggestion);
        return;
    }
    for (size_t i = 0; i < track->count; i++) {
        if (interval_contains(range, (float)track->points[i].value)) continue;
        diag_report(b->reader.diagnostics, RULE_SCENARIO_ODD_VALUE, track->variable.place,
                    "in the game %.*s goes from %s to %s, and here it gets to %s",
                    STR_ARG(track->variable.text), number_format(range.low).text,
                    number_format(range.high).text,
                    number_format_rounded(track->points[i].value, 6).text);
        return;
    }
}

static void bind_pattern(Binder *b, const ScenarioPattern *formation)
{
    look_up(b, "formation", pattern_at,
            (ScenarioName){str_from(formation->pattern.name), formation->place});
}

static void bind_group(Binder *b, uint32_t index)
{
    const ScenarioGroup *group = &b->scenario->groups[index];
    bind_pattern(b, &group->formation);
    if (look_up(b, "group", group_at, group->name) == index) return;
    settings_reject_as(&b->reader, RULE_SCENARIO_BAD_VALUE, group->name.place,
                       "there is a group '%.*s' already", STR_ARG(group->name.text));
}

static void check_role(Binder *b, const ScenarioAction *action)
{
    const ScenarioGroup *group = &b->scenario->groups[action->index];
    Suggestion suggestion = {.typed = action->role.text};
    for (size_t i = 0; group->roles && i < group->size && group->roles[i]; i++) {
        if (str_is(action->role.text, group->roles[i])) return;
        suggest_consider(&suggestion, str_from(group->roles[i]));
    }
    report_unknown_name(b, "member with the role", action->role, &suggestion);
}

static void bind_action(Binder *b, ScenarioAction *action)
{
    if (action->kind == ACTION_WIPE_OUT) action->index = find_patrol(b, action->subject);
    if (action_is_for_group(action)) action->index = look_up(b, "group", group_at, action->subject);
    if (action->kind == ACTION_FORMATION) bind_pattern(b, &action->formation);
    if (action->role.text.length > 0 && action->index != NOT_FOUND) check_role(b, action);
    if (action->time > b->scenario->duration) {
        diag_report(b->reader.diagnostics, RULE_SCENARIO_ODD_VALUE, action->place,
                    "this event comes after the end of the run");
    }
}

static void bind_expectation(Binder *b, Expectation *expectation)
{
    uint32_t *index = &expectation->measure.index;
    const ScenarioName name = expectation->subject;
    switch (quantities[expectation->measure.quantity].subject) {
    case SUBJECT_SPECIES: *index = look_up(b, "species", species_at, name); break;
    case SUBJECT_CATEGORY: *index = look_up(b, "category", category_at, name); break;
    case SUBJECT_PATROL: *index = find_patrol(b, name); break;
    case SUBJECT_GROUP: *index = look_up(b, "group", group_at, name); break;
    default:
        if (b->ambient) return;
        settings_reject_as(&b->reader, RULE_SCENARIO_UNKNOWN_NAME, expectation->text.place,
                           "the scenario loads no wildlife");
    }
}

// A scenario that has anything in it can be compiled, even if it cannot be run.
static bool is_empty(const muster_bundle *bundle)
{
    return bundle->ambient_count == 0 && !bundle->patrols && !bundle->terrain && !bundle->map &&
           bundle->expression_count == 0 && bundle->formations.count == 0;
}

// Without players no patrol could spawn, so there is one, as in a run without a scenario.
static void assume_a_player(Binder *b, Str whole)
{
    Scenario *s = b->scenario;
    const PlayerBand band = {.place = whole, .count = 1, .leaves = NEVER};
    s->bands = arena_copy(b->reader.arena, &band, 1, sizeof band);
    s->band_count = s->bands != NULL;
}

static bool has_players(const Scenario *scenario)
{
    for (size_t i = 0; i < scenario->band_count; i++) {
        const PlayerBand *band = &scenario->bands[i];
        if (band->count > 0 && band->leaves > PATROL_SET_UP_TIME) return true;
    }
    return false;
}

// Whether it is about patrols, and all of them belong to objects that the scenario does not have.
static bool lacks_objects(const Binder *b, Measure measure, const Map *classes)
{
    const PatrolSet *set = b->bundle->patrols;
    const bool is_one = quantities[measure.quantity].subject == SUBJECT_PATROL;
    const bool is_global = measure.index == set->global || measure.index == set->category_count;
    bool has_any = false;
    for (uint32_t i = 0; i < set->patrol_count; i++) {
        const PatrolTable *patrol = &set->patrols[i];
        if (is_one ? i != measure.index : !is_global && patrol->category != measure.index) continue;
        if (patrol->object_class.length == 0 || map_get(classes, patrol->object_class))
            return false;
        has_any = true;
    }
    return has_any;
}

// Why the expectation says nothing about the patrol settings, or NULL.
static const char *why_untested(const Binder *b, Measure measure, const Map *classes)
{
    const Scenario *s = b->scenario;
    if (!s->bands)
        return "the scenario has no 'players', so this is tested with one, who is near every "
               "patrol";
    if (!has_players(s)) return "nobody is online, so no patrol spawns";
    if (s->duration <= PATROL_SET_UP_TIME)
        return "the run ends within 10 s, before patrols are set up";
    if (lacks_objects(b, measure, classes))
        return "the scenario has no 'objects' of the class that this needs, so no such patrol "
               "spawns";
    return NULL;
}

// One missing thing gives one finding.
static void check_patrol_expectations(const Binder *b)
{
    const Scenario *s = b->scenario;
    Map classes = {.memory = b->reader.arena->memory, .ignores_case = true};
    for (size_t i = 0; i < s->object_count; i++)
        map_put(&classes, s->objects[i].class_name.text, &s->objects[i]);
    for (size_t i = 0; i < s->expectation_count; i++) {
        const Expectation *expectation = &s->expectations[i];
        const Subject subject = quantities[expectation->measure.quantity].subject;
        if (subject != SUBJECT_PATROL && subject != SUBJECT_CATEGORY) continue;
        if (subject == SUBJECT_CATEGORY &&
            expectation->measure.index == b->bundle->patrols->quest && s->quest_patrols > 0)
            continue;
        const char *reason = why_untested(b, expectation->measure, &classes);
        if (!reason) continue;
        diag_report(b->reader.diagnostics, RULE_SCENARIO_ODD_VALUE, expectation->text.place, "%s",
                    reason);
        break;
    }
    map_free(&classes);
}

static void bind_names(Binder *b, Str whole)
{
    Scenario *s = b->scenario;
    if (!bind_world(b, whole)) return;
    if (is_empty(b->bundle) && s->group_count == 0) {
        settings_reject_as(
            &b->reader, RULE_SCENARIO_BAD_VALUE, whole,
            "the scenario has nothing to run: it loads no wildlife or patrols, and has no groups");
    }
    for (size_t i = 0; i < s->weather_count; i++) check_weather(b, &s->weather[i]);
    for (size_t i = 0; i < s->object_count; i++)
        look_up(b, "patrol with the ObjectClassName", object_class_at, s->objects[i].class_name);
    for (uint32_t i = 0; i < s->group_count; i++) bind_group(b, i);
    for (size_t i = 0; i < s->action_count; i++) bind_action(b, &s->actions[i]);
    for (size_t i = 0; i < s->expectation_count; i++) bind_expectation(b, &s->expectations[i]);
    for (size_t i = 0; i < s->band_count; i++) {
        if (s->bands[i].joins < s->duration) continue;
        diag_report(b->reader.diagnostics, RULE_SCENARIO_ODD_VALUE, s->bands[i].place,
                    "these players join after the end of the run");
    }
    if (!b->bundle->patrols || b->reader.is_broken) return;
    check_patrol_expectations(b);
    if (!s->bands) assume_a_player(b, whole);
}

bool scenario_bind(Arena *arena, Scenario *scenario, const muster_bundle *bundle, Str whole,
                   Diagnostics *diagnostics)
{
    Binder b = {{.arena = arena, .diagnostics = diagnostics},
                scenario,
                bundle,
                .terrain = muster_bundle_terrain(bundle),
                .metres_per_unit = 1};
    muster_navigator_options options = muster_navigator_options_default();
    options.allocator = (muster_allocator){arena->memory->reallocate, arena->memory->user};
    options.cache_bytes = 0;
    if (muster_navigator_create(bundle, &options, &b.navigator) == MUSTER_OUT_OF_MEMORY) {
        arena->memory->exhausted = true;
        return false;
    }
    if (b.navigator) b.metres_per_unit = muster_navigator_metres_per_unit(b.navigator);
    bind_names(&b, whole);
    bind_places(&b);
    muster_navigator_free(b.navigator);
    return !b.reader.is_broken && !arena->memory->exhausted;
}
