// Holds the waypoints of patrols against a terrain, and asks the runtime's router about the legs.
#include "base/map.h"
#include "base/maths.h"
#include "compile/dayz/patrol_set.h"
#include "compile/dayz/patrol_values.h"
#include "validate/dayz/patrols.h"
#include "validate/dayz/world.h"

// With more buildings of a class, one waypoint is hardly at sea for each.
enum { MOST_SITES = 100 };

typedef struct {
    GroundCheck *ground;
    const Terrain *terrain;
    Diagnostics *diagnostics;
} Checker;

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

static double depth_at(const Terrain *terrain, Waypoint at)
{
    return -terrain_altitude(terrain, (double)at.x, (double)at.y);
}

static bool is_on_land(const Terrain *terrain, Waypoint at)
{
    return is_on_map(terrain, at) && depth_at(terrain, at) <= (double)terrain->wading_depth;
}

static void report_off_map(const Checker *c, const JsonValue *json, const char *subject)
{
    Diagnostic *diag = diag_report(c->diagnostics, RULE_PATROL_NO_GROUND, place_of_waypoint(json),
                                   "%s off the map, which reaches from 0, 0 to %s, %s", subject,
                                   number_format_decimals(c->terrain->extent.east, 0).text,
                                   number_format_decimals(c->terrain->extent.north, 0).text);
    diag_help(diag, "the first number is east and the last is north; is this the right terrain?");
}

// False after reporting that it is off the map or in the sea.
static bool check_place(const Checker *c, const JsonValue *json, Waypoint at)
{
    if (is_on_land(c->terrain, at)) return true;
    if (!is_on_map(c->terrain, at)) {
        report_off_map(c, json, "this waypoint is");
        return false;
    }
    Diagnostic *diag = diag_report(c->diagnostics, RULE_PATROL_NO_GROUND, place_of_waypoint(json),
                                   "this waypoint is in the sea");
    diag_label(diag, "the water is %s m deep",
               number_format_rounded(depth_at(c->terrain, at), 2).text);
    diag_help(diag,
              "move it onto land, unless it is on a pier or a bridge, which a heightmap lacks");
    return false;
}

// A patrol skips a waypoint that it cannot get to. Several in a row are one mistake.
static void check_leg(const Checker *c, const JsonValue *json, Waypoint at, size_t number,
                      Reached *reached)
{
    GroundCheck *ground = c->ground;
    if (!ground->paths && !ground->scratch.memory->exhausted)
        ground->paths = paths_new(&ground->scratch, c->terrain);
    if (!ground->paths) return;
    const muster_spot spot = paths_locate(ground->paths, (Point){(double)at.x, (double)at.y});
    if (spot.area == 0) {
        Diagnostic *diag = diag_report(
            c->diagnostics, RULE_PATROL_NO_WAY, place_of_waypoint(json),
            "there is no way to or from this waypoint: no ground within %s m can be walked",
            number_format(PATH_REACH * c->terrain->cell).text);
        diag_help(diag, "move it off the steep slope, or out of the closed zone");
    } else if (reached->spot.area == 0 ||
               pathfinder_connects(&ground->paths->pathfinder, reached->spot.point, spot.point)) {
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

static void check_route(const Checker *c, const PatrolTable *patrol, const JsonValue *list)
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

// Object patrols

// Whether a waypoint that counts from a building is off the land at each of them. One that stands
// in the sea itself, as a ship does, has a deck.
static bool misses_all_land(const Terrain *terrain, const ObjectSite *sites, size_t count,
                            Waypoint at)
{
    for (size_t i = 0; i < count; i++) {
        const Waypoint origin = sites[i].at;
        const float east = (float)maths_sin((double)sites[i].heading);
        const float north = (float)maths_cos((double)sites[i].heading);
        const Waypoint placed = {.x = origin.x + at.x * north + at.y * east,
                                 .y = origin.y - at.x * east + at.y * north};
        if (!is_on_land(terrain, origin) || is_on_land(terrain, placed)) return false;
    }
    return true;
}

// One list serves all objects of a class, so it need not suit each of them.
static void check_round_buildings(const Checker *c, const ServerWorld *world,
                                  const ObjectSupply *supply, const JsonValue *list)
{
    for (size_t i = 0; i < json_value_count(list); i++) {
        const JsonValue *json = json_value_child(list, i);
        Waypoint at;
        if (!patrol_read_position(json, &at)) continue;
        if (seems_absolute(at)) return; // it has a finding of its own
        if (!misses_all_land(c->terrain, &world->sites[supply->first_site], supply->site_count, at))
            continue;
        Diagnostic *diag = diag_report(
            c->diagnostics, RULE_PATROL_NO_GROUND, place_of_waypoint(json),
            "this waypoint is in the sea or off the map, at every building of its class");
        diag_label(diag, "mapgrouppos.xml has %u", (unsigned)supply->site_count);
        diag_help(diag,
                  "it counts from the building and turns with it; move it onto land, unless it "
                  "is on a pier or a bridge, which a heightmap lacks");
    }
}

// Maps each class whose objects are all buildings to their supply, and any other to `others`.
// Events turn their objects at random, so nothing is certain there.
static void index_buildings(Map *supplies, const PatrolSet *set, const ObjectSupply *others)
{
    for (size_t i = 0; i < set->world.supply_count; i++) {
        const ObjectSupply *supply = &set->world.supplies[i];
        const Str class = set->patrols[supply->patrol].object_class;
        const bool is_all = supply->source == OBJECTS_OF_BUILDINGS && !map_get(supplies, class);
        map_put(supplies, class, (void *)(is_all ? supply : others));
    }
}

void check_patrol_ground(GroundCheck *ground, const PatrolFile *file, const PatrolSet *set,
                         Diagnostics *diagnostics)
{
    const Checker c = {.ground = ground, .terrain = ground->terrain, .diagnostics = diagnostics};
    const ObjectSupply without_sites = {0};
    Map supplies = {.memory = ground->scratch.memory, .ignores_case = true};
    index_buildings(&supplies, set, &without_sites);
    for (size_t i = 0; i < file->patrol_count; i++) {
        const PatrolTable *patrol = &set->patrols[i];
        const JsonValue *list = file->patrols[i].members[KEY_WAYPOINTS];
        if (patrol_never_spawns(patrol) || patrol->waypoint_count == 0) continue;
        const ObjectSupply *supply = map_get(&supplies, patrol->object_class);
        if (patrol->object_class.length == 0) {
            check_route(&c, patrol, list);
        } else if (supply && supply->site_count > 0 && supply->site_count <= MOST_SITES) {
            check_round_buildings(&c, &set->world, supply, list);
        }
    }
    map_free(&supplies);
}

void check_spawn_ground(GroundCheck *ground, const PatrolFile *spawns, Diagnostics *diagnostics)
{
    if (spawns->has_too_many_patrols) return;
    Arena scratch = {.memory = ground->scratch.memory};
    const PatrolSet *set = patrol_set_compile(&scratch, spawns);
    if (set) check_patrol_ground(ground, spawns, set, diagnostics);
    arena_free(&scratch);
}

void ground_check_end(GroundCheck *ground)
{
    paths_end(ground->paths);
    arena_free(&ground->scratch);
}
