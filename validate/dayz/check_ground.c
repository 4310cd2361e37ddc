// Holds the waypoints of patrols against a terrain, and asks the runtime's router about the legs.
#include "compile/dayz/patrol_values.h"
#include "runtime/patrols/paths.h"
#include "validate/dayz/patrols.h"
#include "validate/dayz/world.h"

typedef struct {
    const Terrain *terrain;
    Diagnostics *diagnostics;
    Arena scratch;
    Paths *paths; // made for the first patrol that needs it
} GroundCheck;

// The last waypoint that a patrol has got to.
typedef struct {
    muster_spot spot; // its area is 0 before the first
    size_t number;    // from 1
    bool is_reported; // that there is no way on from it
} Reached;

// Its first number, since the mod writes the bracket on a line of its own.
static Str place_of_waypoint(const JsonValue *json)
{
    return json_value_spelling(json_value_child(json, 0));
}

static bool is_on_map(const Terrain *terrain, Waypoint at)
{
    return at.x >= 0 && at.y >= 0 && (double)at.x <= terrain->extent.east &&
           (double)at.y <= terrain->extent.north;
}

static void report_off_map(const GroundCheck *c, const JsonValue *json, const char *subject)
{
    Diagnostic *diag = diag_report(c->diagnostics, RULE_PATROL_NO_GROUND, place_of_waypoint(json),
                                   "%s off the map, which reaches from 0, 0 to %s, %s", subject,
                                   number_format_decimals(c->terrain->extent.east, 0).text,
                                   number_format_decimals(c->terrain->extent.north, 0).text);
    diag_help(diag, "the first number is east and the last is north; is this the right terrain?");
}

// False after reporting that it is off the map or in the sea.
static bool check_place(const GroundCheck *c, const JsonValue *json, Waypoint at)
{
    if (!is_on_map(c->terrain, at)) {
        report_off_map(c, json, "this waypoint is");
        return false;
    }
    const double depth = -terrain_altitude(c->terrain, (double)at.x, (double)at.y);
    if (depth <= (double)c->terrain->wading_depth) return true;
    Diagnostic *diag = diag_report(c->diagnostics, RULE_PATROL_NO_GROUND, place_of_waypoint(json),
                                   "this waypoint is in the sea");
    diag_label(diag, "the water is %s m deep", number_format_rounded(depth, 2).text);
    diag_help(diag,
              "move it onto land, unless it is on a pier or a bridge, which a heightmap lacks");
    return false;
}

// A patrol skips a waypoint that it cannot get to. Several in a row are one mistake.
static void check_leg(GroundCheck *c, const JsonValue *json, Waypoint at, size_t number,
                      Reached *reached)
{
    if (!c->paths && !c->scratch.memory->exhausted) c->paths = paths_new(&c->scratch, c->terrain);
    if (!c->paths) return;
    const muster_spot spot = paths_locate(c->paths, (Point){(double)at.x, (double)at.y});
    if (spot.area == 0) {
        Diagnostic *diag = diag_report(
            c->diagnostics, RULE_PATROL_NO_WAY, place_of_waypoint(json),
            "there is no way to or from this waypoint: no ground within %s m can be walked",
            number_format(PATH_REACH * c->terrain->cell).text);
        diag_help(diag, "move it off the steep slope, or out of the closed zone");
    } else if (reached->spot.area == 0 ||
               pathfinder_connects(&c->paths->pathfinder, reached->spot.point, spot.point)) {
        *reached = (Reached){.spot = spot, .number = number};
    } else if (!reached->is_reported) {
        reached->is_reported = true;
        Diagnostic *diag =
            diag_report(c->diagnostics, RULE_PATROL_NO_WAY, place_of_waypoint(json),
                        "there is no way from waypoint %zu to this one", reached->number);
        diag_label(diag, "water, a steep slope or a closed zone lies between them");
        diag_help(diag, "move one of them, unless a bridge joins them, which a heightmap lacks");
    }
}

static bool is_wholly_off_map(const Terrain *terrain, const PatrolTable *patrol)
{
    for (size_t i = 0; i < patrol->waypoint_count; i++) {
        if (is_on_map(terrain, patrol->waypoints[i])) return false;
    }
    return true;
}

static void check_route(GroundCheck *c, const PatrolTable *patrol, const JsonValue *list)
{
    const bool has_legs = patrol_walks(patrol) && patrol->behaviour != BEHAVIOUR_ROAMING &&
                          patrol->waypoint_count > 1;
    const size_t used = has_legs || patrol->starts_anywhere ? json_value_count(list) : 1;
    const bool is_one_mistake = used > 1 && is_wholly_off_map(c->terrain, patrol);
    Reached reached = {0};
    for (size_t i = 0; i < used; i++) {
        const JsonValue *json = json_value_child(list, i);
        Waypoint at;
        // These have findings of their own.
        if (!patrol_read_position(json, &at) || waypoint_is_origin(at) || seems_swapped(at))
            continue;
        if (is_one_mistake) {
            report_off_map(c, json, "all waypoints of this patrol are");
            return;
        }
        if (check_place(c, json, at) && has_legs) check_leg(c, json, at, i + 1, &reached);
    }
}

void check_patrol_ground(const PatrolFile *file, const PatrolSet *set, const Terrain *terrain,
                         Diagnostics *diagnostics)
{
    GroundCheck c = {.terrain = terrain,
                     .diagnostics = diagnostics,
                     .scratch.memory = diagnostics->arena->memory};
    for (size_t i = 0; i < file->patrol_count; i++) {
        const PatrolTable *patrol = &set->patrols[i];
        if (patrol->object_class.length == 0 && !patrol_never_spawns(patrol))
            check_route(&c, patrol, file->patrols[i].members[KEY_WAYPOINTS]);
    }
    paths_end(c.paths);
    arena_free(&c.scratch);
}
