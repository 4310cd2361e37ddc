// Sets a scenario's places down on its ground.
#include <math.h>

#include "base/number.h"
#include "compile/scenarios/scenario_binder.h"
#include "runtime/terrain/terrain.h"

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

void bind_places(Binder *b)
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
