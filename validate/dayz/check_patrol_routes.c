// A patrol's waypoints.
#include <math.h>

#include "validate/dayz/patrols.h"

// In metres: above any terrain's peaks, and further than any building reaches.
enum { HIGHEST_GROUND = 2000, LARGEST_OBJECT = 1000 };

void check_height(Diagnostics *diagnostics, const JsonValue *json, Waypoint at, const char *noun)
{
    if (at.z <= HIGHEST_GROUND || at.z <= at.y) return;
    Diagnostic *diag = diag_report(diagnostics, RULE_PATROL_ODD_WAYPOINT, place_of(json),
                                   "this %s is %s m up", noun, number_format(at.z).text);
    diag_help(diag, "the height is the second number; are the last two swapped?");
}

static void check_position(const PatrolCheck *c, const JsonValue *json, Waypoint at, bool is_first,
                           bool is_relative)
{
    const Str place = place_of(json);
    if (is_relative) {
        if (fmaxf(fabsf(at.x), fabsf(at.y)) <= LARGEST_OBJECT || !is_first) return;
        diag_report(c->diagnostics, RULE_PATROL_ODD_WAYPOINT, place,
                    "an object patrol's waypoints count from the object, and this one is over %d m "
                    "from it",
                    LARGEST_OBJECT);
    } else if (waypoint_is_origin(at)) {
        diag_report(c->diagnostics, is_first ? RULE_PATROL_NO_START : RULE_PATROL_ODD_WAYPOINT,
                    place,
                    is_first ? "the game refuses a patrol that starts at 0 0 0"
                             : "this waypoint is the corner of the map");
    } else {
        check_height(c->diagnostics, json, at, "waypoint");
    }
}

// The schema reports those that are not positions.
static void check_waypoints(const PatrolCheck *c, const JsonValue *list, bool is_relative)
{
    if (json_value_kind(json_value_child(list, 0)) == JSON_NUMBER) return;
    for (size_t i = 0; i < json_value_count(list); i++) {
        const JsonValue *json = json_value_child(list, i);
        Waypoint at;
        if (patrol_read_position(json, &at)) check_position(c, json, at, i == 0, is_relative);
    }
}

static void check_route(const PatrolCheck *c, const PatrolBlock *patrol)
{
    const JsonValue *list = patrol->members[KEY_WAYPOINTS];
    const PatrolValue class = patrol_upgraded(c->file, patrol, KEY_OBJECT_CLASS);
    if (list && schema_type_fit(list, TYPE_ARRAY) > FIT_ODD) return;
    if (list && json_value_count(list) > 0) {
        check_waypoints(c, list, class.text.length > 0);
        return;
    }
    if (class.text.length > 0 || class.state == VALUE_FAULTY || c->file->document.is_malformed)
        return;
    diag_report(c->diagnostics, RULE_PATROL_NO_START, place_of(list ? list : patrol->json),
                "the patrol has %s, so the game refuses it",
                patrol->is_in_object_list ? "no ClassName"
                                          : "no waypoints and belongs to no object");
}

void check_patrol_routes(const PatrolCheck *check)
{
    for (size_t i = 0; i < check->file->patrol_count; i++)
        check_route(check, &check->file->patrols[i]);
}
