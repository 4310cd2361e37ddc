#include "compile/scenarios/scenario_bind.h"

#include <math.h>

#include <muster/terrain.h>

#include "base/number.h"
#include "base/suggest.h"
#include "compile/configs/contexts.h"
#include "compile/scenarios/scenario_fields.h"
#include "runtime/stage.h"

typedef struct {
    SettingsReader reader;
    Scenario *scenario;
    const muster_bundle *bundle;
    const AmbientTable *ambient; // these three may be NULL
    const muster_terrain *terrain;
    muster_navigator *navigator;
    double metres_per_unit;
} Binder;

// `kind` is as in "species". `suggestion` has seen the names that there are.
static void report_unknown_name(Binder *b, const char *kind, ScenarioName name,
                                const Suggestion *suggestion)
{
    diag_suggest(settings_reject_as(&b->reader, RULE_SCENARIO_UNKNOWN_NAME, name.place,
                                    "there is no %s '%.*s'", kind, STR_ARG(name.text)),
                 suggestion->best);
}

// Places

#define GROUND_REACH 10.0     // metres within which a group finds its footing
#define NEAR_ENOUGH 2.0       // metres from its goal at which it has still got there
#define HIGHEST_GROUND 2500.0 // metres, of any terrain that is usual
#define STROLLING_SPEED 3.0   // metres a second, for a camera or a player without a speed

static bool is_on_a_map(const Binder *b)
{
    return b->navigator && !b->terrain;
}

// "name", "kind", or either with ":2" for the second of several.
static const muster_place *place_named(Binder *b, ScenarioName name)
{
    const char *colon = strrchr(name.text.start, ':');
    int64_t wanted = 1;
    const bool picks = colon && number_parse_integer(str_from(colon + 1), &wanted);
    const Str word = picks ? str_between(name.text.start, colon) : name.text;
    if (!picks) wanted = 1;
    Suggestion suggestion = {.typed = word};
    for (int by_kind = 0; b->navigator && by_kind < 2; by_kind++) {
        int64_t seen = 0;
        for (size_t i = 0; muster_navigator_place(b->navigator, i); i++) {
            const muster_place *place = muster_navigator_place(b->navigator, i);
            const Str own = str_from(by_kind ? place->kind : place->name);
            if (own.length > 0 && str_equal_nocase(word, own) && ++seen == wanted) return place;
            if (seen == 0) suggest_consider(&suggestion, own);
        }
    }
    report_unknown_name(b, "place", name, &suggestion);
    return NULL;
}

static bool is_on_terrain(const muster_extent *extent, muster_point point)
{
    return point.x >= 0 && point.y >= 0 && point.x <= extent->east && point.y <= extent->north;
}

// False after a report.
static bool bind_place(Binder *b, ScenarioPlace *place)
{
    if (place->name.text.length > 0) {
        const muster_place *named = place_named(b, place->name);
        if (named) place->point = named->point;
        place->has_height = named != NULL;
        return named != NULL;
    }
    if (is_on_a_map(b) && !place->has_height) {
        settings_reject_as(&b->reader, RULE_SCENARIO_BAD_VALUE, place->name.place,
                           "a place on a Quake map is [x, y, z], or an entity's name");
        return false;
    }
    if (!is_on_a_map(b) && place->point.z > HIGHEST_GROUND && place->point.z > place->point.y) {
        diag_help(diag_report(b->reader.diagnostics, RULE_SCENARIO_ODD_VALUE, place->name.place,
                              "this place is %.0f m up", place->point.z),
                  "the height comes last here: a patrol's waypoint [a, h, b] is [a, b, h]");
    }
    if (b->terrain && !place->has_height)
        place->point.z = muster_terrain_height(b->terrain, place->point.x, place->point.y);
    if (b->terrain && !is_on_terrain(muster_terrain_extent(b->terrain), place->point)) {
        const muster_extent *extent = muster_terrain_extent(b->terrain);
        diag_report(b->reader.diagnostics, RULE_SCENARIO_ODD_VALUE, place->name.place,
                    "this is off the terrain, which reaches from [0, 0] to [%s, %s]",
                    number_format_decimals(extent->east, 0).text,
                    number_format_decimals(extent->north, 0).text);
    }
    return true;
}

static void bind_path(Binder *b, ScenarioPath *path)
{
    if (path->speed < 0) path->speed = STROLLING_SPEED / b->metres_per_unit;
    for (size_t i = 0; i < path->count; i++) {
        ScenarioPlace *place = &path->places[i];
        bind_place(b, place);
        if (i == 0) continue;
        const double east = place->point.x - place[-1].point.x;
        const double north = place->point.y - place[-1].point.y;
        place->along = place[-1].along + sqrt(east * east + north * north);
    }
}

// The terrain's two corners, or those of the box round a map's places. None on flat ground.
static ScenarioPath whole_ground(const Binder *b)
{
    Box box = EMPTY_BOX;
    if (b->terrain) {
        const muster_extent *extent = muster_terrain_extent(b->terrain);
        box = (Box){.high = {extent->east, extent->north, 0}};
    }
    for (size_t i = 0; is_on_a_map(b) && muster_navigator_place(b->navigator, i); i++) {
        const muster_point point = muster_navigator_place(b->navigator, i)->point;
        box = box_including(box, (Vec3){point.x, point.y, point.z});
    }
    const ScenarioPlace corners[] = {{.point = {box.low.x, box.low.y, box.low.z}},
                                     {.point = {box.high.x, box.high.y, box.high.z}}};
    ScenarioPlace *kept =
        box_is_empty(box) ? NULL : arena_copy(b->reader.arena, corners, 2, sizeof *corners);
    return (ScenarioPath){kept, .count = kept ? 2 : 0};
}

static void bind_band(Binder *b, PlayerBand *band)
{
    bind_path(b, &band->path);
    bind_path(b, &band->corners);
    if (!band->roams || band->corners.count > 0) return;
    band->corners = whole_ground(b);
    if (band->corners.count > 0) return;
    settings_reject_as(&b->reader, RULE_SCENARIO_BAD_VALUE, band->place,
                       "without a terrain, 'roam' takes two corners, as in ([0, 0], [500, 500])");
}

// Without a place of its own, it stands in the middle.
static void bind_camera(Binder *b, ScenarioPath *camera)
{
    bind_path(b, camera);
    const ScenarioPath ground = camera->count == 0 ? whole_ground(b) : (ScenarioPath){0};
    if (ground.count == 0) return;
    muster_point *middle = &ground.places[0].point;
    const muster_point far = ground.places[1].point;
    *middle =
        (muster_point){(middle->x + far.x) / 2, (middle->y + far.y) / 2, (middle->z + far.z) / 2};
    *camera = (ScenarioPath){ground.places, .count = 1};
}

// The area, or 0 after a report.
static uint32_t require_ground(Binder *b, const ScenarioPlace *place, const char *what)
{
    muster_spot spot = {0};
    if (muster_navigator_locate(b->navigator, place->point, GROUND_REACH / b->metres_per_unit,
                                MUSTER_TRAVEL_DEFAULT, &spot) == MUSTER_OK)
        return spot.area;
    settings_reject_as(&b->reader, RULE_SCENARIO_NO_GROUND, place->name.place,
                       "%s has no ground to stand on within 10 m", what);
    return 0;
}

// A map's walls are thin, so a goal that far from any floor is likely on the wrong side of one.
static void check_goal(const Binder *b, const ScenarioPlace *goal)
{
    muster_spot spot;
    if (b->terrain && terrain_altitude(b->terrain, goal->point.x, goal->point.y) < 0 &&
        is_on_terrain(muster_terrain_extent(b->terrain), goal->point) &&
        muster_navigator_locate(b->navigator, goal->point, GROUND_REACH, MUSTER_TRAVEL_DEFAULT,
                                &spot) != MUSTER_OK) {
        diag_report(b->reader.diagnostics, RULE_SCENARIO_ODD_VALUE, goal->name.place,
                    "this goal is in the sea, so the group will find no route");
    }
    if (!is_on_a_map(b) || !goal->has_height ||
        muster_navigator_locate(b->navigator, goal->point, GROUND_REACH / b->metres_per_unit,
                                MUSTER_TRAVEL_DEFAULT, &spot) != MUSTER_OK)
        return;
    const double aside =
        vec3_length((Vec3){spot.point.x - goal->point.x, spot.point.y - goal->point.y, 0});
    if (aside * b->metres_per_unit <= NEAR_ENOUGH) return;
    diag_report(b->reader.diagnostics, RULE_SCENARIO_ODD_VALUE, goal->name.place,
                "nobody can stand at this goal, so the group stops %.0f units from it", aside);
}

static void bind_group_places(Binder *b, ScenarioGroup *group)
{
    if (bind_place(b, &group->at) && b->navigator && !group->flies)
        require_ground(b, &group->at, "the group");
    bind_path(b, &group->goals);
    for (size_t i = 0; i < group->goals.count && !group->flies; i++)
        check_goal(b, &group->goals.places[i]);
}

static bool is_door(const Binder *b, muster_point point)
{
    for (size_t i = 0; muster_navigator_place(b->navigator, i); i++) {
        const muster_place *place = muster_navigator_place(b->navigator, i);
        if (place->door != 0 && points_equal(place->point, point)) return true;
    }
    return false;
}

static void bind_door(Binder *b, ScenarioAction *action)
{
    if (!b->navigator) {
        settings_reject_as(&b->reader, RULE_SCENARIO_BAD_VALUE, action->at.name.place,
                           "only a map or a terrain has something to close or open");
    } else if (!bind_place(b, &action->at) || is_door(b, action->at.point)) {
        return;
    } else if (is_on_a_map(b)) {
        action->index = require_ground(b, &action->at, "this place");
    } else {
        settings_reject_as(&b->reader, RULE_SCENARIO_BAD_VALUE, action->at.name.place,
                           "on a terrain, only one of its zones can be closed or opened");
    }
}

static void bind_places(Binder *b)
{
    Scenario *s = b->scenario;
    bind_camera(b, &s->camera);
    for (size_t i = 0; i < s->band_count; i++) bind_band(b, &s->bands[i]);
    for (size_t i = 0; i < s->object_count; i++) bind_place(b, &s->objects[i].at);
    for (size_t i = 0; i < s->group_count; i++) bind_group_places(b, &s->groups[i]);
    for (size_t i = 0; i < s->action_count; i++) {
        ScenarioAction *action = &s->actions[i];
        if (action->kind == ACTION_GOAL && bind_place(b, &action->at)) check_goal(b, &action->at);
        if (action->kind >= ACTION_CLOSE) bind_door(b, action);
    }
}

// Names

#define NOT_FOUND UINT32_MAX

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

static bool counts_soldiers(Measure measure)
{
    return measure.quantity == CATEGORY_SOLDIERS || measure.quantity == CATEGORY_MEAN_SOLDIERS;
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
    if (counts_soldiers(measure) && s->quest_patrols > 0 &&
        measure.index == b->bundle->patrols->quest)
        return "quest patrols have no size in a run, so their soldiers are not counted";
    if (lacks_objects(b, measure, classes))
        return "the scenario has no 'objects' of the class that this needs, so no such patrol "
               "spawns";
    return NULL;
}

// A scenario that names no objects has those of the server's tree.
static void take_supplied_objects(const Binder *b)
{
    Scenario *s = b->scenario;
    const PatrolSet *set = b->bundle->patrols;
    if (s->objects || !set || set->world.supply_count == 0) return;
    s->objects = ARENA_ARRAY(b->reader.arena, ScenarioObject, set->world.supply_count);
    for (uint32_t i = 0; s->objects && i < set->world.supply_count;) {
        const ScenarioObject object = scenario_supplied_object(set, i);
        if (object.count > 0) s->objects[s->object_count++] = object;
        i += object.supply_count;
    }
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
        if (subject == SUBJECT_CATEGORY && !counts_soldiers(expectation->measure) &&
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
    take_supplied_objects(b);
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
