#include "analysis/route.h"

#include <assert.h>

#include "analysis/values.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "runtime/tables.h"

// How far an end may move. Items lie too near the floor for a player's origin, or hang in the air.
#define MAP_REACH 32.0    // in step heights
#define TERRAIN_REACH 5.0 // in cells

#define BUILDER_EASTING 200000.0

typedef struct {
    Arena *arena;
    Refusal *refusal;
    const NavMap *map;
    const Terrain *terrain; // only if there is no map
    muster_navigator *navigator;
} Router;

// Ways of travel

static const struct {
    uint32_t flags;
    const char *name;
} travel_names[] = {
    {MUSTER_TRAVEL_WALK, "walk"},
    {MUSTER_TRAVEL_CROUCH, "crouch"},
    {MUSTER_TRAVEL_BARRIER_JUMP, "barrier-jump"},
    {MUSTER_TRAVEL_JUMP, "jump"},
    {MUSTER_TRAVEL_LADDER, "ladder"},
    {MUSTER_TRAVEL_LEDGE, "ledge"},
    {MUSTER_TRAVEL_SWIM, "swim"},
    {MUSTER_TRAVEL_WATER_JUMP, "water-jump"},
    {MUSTER_TRAVEL_TELEPORT, "teleport"},
    {MUSTER_TRAVEL_ELEVATOR, "elevator"},
    {MUSTER_TRAVEL_JUMP_PAD, "jump-pad"},
    {MUSTER_TRAVEL_PLATFORM, "platform"},
    {MUSTER_TRAVEL_WATER, "water"},
    {MUSTER_TRAVEL_ROCKET_JUMP, "rocket-jump"},
    {MUSTER_TRAVEL_BFG_JUMP, "bfg-jump"},
    {MUSTER_TRAVEL_GRAPPLE, "grapple"},
    {MUSTER_TRAVEL_TRICK_JUMP, "trick-jump"},
    {MUSTER_TRAVEL_SLIME, "slime"},
    {MUSTER_TRAVEL_LAVA, "lava"},
    {MUSTER_TRAVEL_DO_NOT_ENTER, "do-not-enter"},
    {MUSTER_TRAVEL_BRIDGE, "bridge"},
    {MUSTER_TRAVEL_NOT_TEAM_1, "not-team-1"},
    {MUSTER_TRAVEL_NOT_TEAM_2, "not-team-2"},
    {NAV_ALL_TRAVEL, "all"},
};

const char *travel_word(uint32_t flag)
{
    for (size_t i = 0; i < COUNT_OF(travel_names); i++) {
        if (travel_names[i].flags == flag) return travel_names[i].name;
    }
    return "";
}

// 0 after refusing the name.
static uint32_t travel_named(Str name, Refusal *refusal)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(travel_names); i++) {
        if (str_is(name, travel_names[i].name)) return travel_names[i].flags;
        suggest_consider(&suggestion, str_from(travel_names[i].name));
    }
    refuse(refusal, REFUSAL_MALFORMED, "there is no way of travel '%.*s'%s", STR_ARG(name),
           did_you_mean(refusal->arena, "", suggestion.best));
    return 0;
}

bool travel_parse(Str names, uint32_t *travel, Refusal *refusal)
{
    *travel = 0;
    do {
        const uint32_t flags = travel_named(str_trim(str_cut(&names, ',')), refusal);
        if (flags == 0) return false;
        *travel |= flags;
    } while (names.length > 0);
    return true;
}

// Places on a terrain

// NULL after refusing the name.
static const muster_place *find_zone(const Router *router, const char *name)
{
    Suggestion suggestion = {.typed = str_from(name)};
    for (size_t i = 0; *name && i < router->terrain->zone_count; i++) {
        const muster_place *zone = muster_navigator_place(router->navigator, i);
        if (str_is(suggestion.typed, zone->name)) return zone;
        suggest_consider(&suggestion, str_from(zone->name));
    }
    refuse(router->refusal, REFUSAL_UNANSWERABLE, "the terrain has no zone '%s'%s", name,
           did_you_mean(router->arena, "", suggestion.best));
    return NULL;
}

// An end that cannot be walked on moves to the nearest ground that can, if that is close.
static bool find_terrain_end(const Router *router, const char *word, RouteEnd *end)
{
    const muster_extent *extent = &router->terrain->extent;
    muster_point point = {0};
    if (point_parse(str_from(word), &point) == 0) {
        if (router->terrain->zone_count == 0)
            return refuse(router->refusal, REFUSAL_MALFORMED,
                          "a point is x,y in metres, as in 420,380, not '%s'", word);
        const muster_place *zone = find_zone(router, word);
        if (!zone) return false;
        point = zone->point;
    }
    if (point.x < 0 || point.y < 0 || point.x > extent->east || point.y > extent->north) {
        return refuse(router->refusal, REFUSAL_UNANSWERABLE,
                      "%s is off the terrain, which reaches from 0,0 to %.0f,%.0f%s", word,
                      extent->east, extent->north,
                      point.x >= BUILDER_EASTING ? "; leave out Terrain Builder's easting of 200000"
                                                 : "");
    }
    point.z = muster_terrain_height(router->terrain, point.x, point.y);
    *end = (RouteEnd){
        .spot = {.point = point, .area = muster_navigator_area(router->navigator, point)},
        .label = word};
    muster_spot near;
    if (end->spot.area == 0 &&
        muster_navigator_locate(router->navigator, point, TERRAIN_REACH * extent->cell,
                                MUSTER_TRAVEL_DEFAULT, &near) == MUSTER_OK) {
        end->spot = near;
    }
    return true;
}

static bool close_zone(const Router *router, const char *word)
{
    const muster_place *zone = find_zone(router, word);
    return zone && muster_navigator_set_door(router->navigator, zone->door, false) == MUSTER_OK;
}

// Places on a map

static bool is_point(Str word)
{
    return str_contains(word, ',') && !is_word_start(word.start[0]);
}

static bool is_number(Str word)
{
    size_t digits = 0;
    while (digits < word.length && is_digit(word.start[digits])) digits++;
    return digits > 0 && digits == word.length;
}

// Moves the point to the nearest area that has an exit. A jump pad or a teleporter is such an area.
static bool snap_to_area(const Router *router, muster_point point, RouteEnd *end)
{
    const NavMap *map = router->map;
    end->spot =
        (muster_spot){.point = point, .area = muster_navigator_area(router->navigator, point)};
    const double reach = MAP_REACH * (double)map->step_height;
    if (map->graph.areas[end->spot.area].exit_count > 0 ||
        muster_navigator_locate(router->navigator, point, reach, NAV_ALL_TRAVEL, &end->spot) ==
            MUSTER_OK) {
        return true;
    }
    return refuse(router->refusal, REFUSAL_UNANSWERABLE,
                  "there is nowhere for a bot to be within %.0f units of %s", reach, end->label);
}

static bool find_area(const Router *router, Str word, RouteEnd *end)
{
    const NavMap *map = router->map;
    int64_t area = 0;
    if (!number_parse_integer(word, &area) || area < 1 || area >= map->graph.area_count) {
        return refuse(router->refusal, REFUSAL_UNANSWERABLE,
                      "there is no area %.*s; the map has %u, numbered from 1", STR_ARG(word),
                      (unsigned)map->graph.area_count - 1);
    }
    *end = (RouteEnd){.spot = {.point = vec3_for_host(nav_vec3(map->shapes[area].centre)),
                               .area = (uint32_t)area},
                      .label = ""};
    return true;
}

static bool find_point(const Router *router, const char *word, RouteEnd *end)
{
    muster_point point;
    end->label = word;
    if (point_parse(str_from(word), &point) == 3) return snap_to_area(router, point, end);
    return refuse(router->refusal, REFUSAL_MALFORMED,
                  "a point is three numbers, as in 128,-64,24, not '%s'", word);
}

// The entities that a name stands for.
typedef struct {
    Str name;
    bool is_kind; // it is a classname: no entity has it as its targetname
    size_t count;
    size_t chosen; // counts from 1; 0 if the word does not say
} Matches;

static bool is_match(const Matches *matches, const muster_place *place)
{
    return matches->name.length > 0 &&
           str_is(matches->name, matches->is_kind ? place->kind : place->name);
}

static Matches matches_of(const NavMap *map, Str name)
{
    Matches found = {.name = name};
    for (size_t pass = 0; pass < 2 && found.count == 0; pass++) {
        found.is_kind = pass == 1;
        for (size_t i = 0; i < map->place_count; i++)
            found.count += is_match(&found, &map->places[i]);
    }
    return found;
}

static bool refuse_name(const Router *router, Str name)
{
    const NavMap *map = router->map;
    if (map->place_count == 0) {
        return refuse(
            router->refusal, REFUSAL_UNANSWERABLE,
            "'%.*s' cannot be looked up, because the map has no entities: they come from the "
            ".bsp beside the .aas",
            STR_ARG(name));
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < map->place_count; i++) {
        suggest_consider(&suggestion, str_from(map->places[i].name));
        suggest_consider(&suggestion, str_from(map->places[i].kind));
    }
    return refuse(router->refusal, REFUSAL_UNANSWERABLE,
                  "no entity has the targetname or classname '%.*s'%s", STR_ARG(name),
                  did_you_mean(router->arena, "", suggestion.best));
}

// A name that itself ends in ":N" is taken whole.
static bool find_matches(const Router *router, const char *word, Matches *found)
{
    *found = matches_of(router->map, str_from(word));
    const char *colon = strrchr(word, ':');
    int64_t number = 0;
    const bool picks =
        found->count == 0 && colon && number_parse_integer(str_from(colon + 1), &number);
    if (picks) *found = matches_of(router->map, str_between(word, colon));
    if (found->count == 0) return refuse_name(router, found->name);
    if (picks && (number < 1 || (uint64_t)number > found->count)) {
        return refuse(router->refusal, REFUSAL_UNANSWERABLE,
                      "there is no '%s'; the map has %zu, numbered from 1", word, found->count);
    }
    found->chosen = picks ? (size_t)number : 0;
    return true;
}

static bool find_place(const Router *router, const char *word, RouteEnd *end)
{
    Matches found;
    if (!find_matches(router, word, &found)) return false;
    const size_t wanted = found.chosen > 0 ? found.chosen : 1;
    const muster_place *place = router->map->places;
    for (size_t number = 0; (number += is_match(&found, place)) < wanted;) place++;

    const char *label =
        arena_format(router->arena, "%.*s:%zu of %zu", STR_ARG(found.name), wanted, found.count);
    end->label = found.count > 1 && label ? label : word;
    return snap_to_area(router, place->point, end);
}

static bool find_end(const Router *router, const char *word, RouteEnd *end)
{
    if (router->terrain) return find_terrain_end(router, word, end);
    if (is_number(str_from(word))) return find_area(router, str_from(word), end);
    return is_point(str_from(word)) ? find_point(router, word, end) : find_place(router, word, end);
}

static bool switch_off_places(const Router *router, const char *word)
{
    Matches found;
    if (!find_matches(router, word, &found)) return false;
    size_t number = 0;
    for (size_t i = 0; i < router->map->place_count; i++) {
        const muster_place *place = &router->map->places[i];
        if (!is_match(&found, place)) continue;
        if (++number != found.chosen && found.chosen > 0) continue;
        RouteEnd end = {.label = word};
        if (place->door != 0) {
            muster_navigator_set_door(router->navigator, place->door, false);
        } else if (snap_to_area(router, place->point, &end)) {
            muster_navigator_set_area(router->navigator, end.spot.area, false);
        } else {
            return false;
        }
    }
    return true;
}

static bool switch_off(const Router *router, const char *word)
{
    if (router->terrain) return close_zone(router, word);
    if (!is_number(str_from(word)) && !is_point(str_from(word)))
        return switch_off_places(router, word);
    RouteEnd end = {0};
    return find_end(router, word, &end) &&
           muster_navigator_set_area(router->navigator, end.spot.area, false) == MUSTER_OK;
}

// Why there is no route

static bool has_route(const Router *router, const Route *route, uint32_t travel)
{
    return muster_navigator_route(router->navigator, route->from.spot, route->to.spot, travel,
                                  NULL) == MUSTER_OK;
}

// Allows all that the map uses, and then takes away each flag that the route can do without.
static uint32_t missing_travel(const Router *router, const Route *route, uint32_t allowed)
{
    uint32_t missing = router->map->graph.needs & ~allowed;
    for (uint32_t flag = 1U << (NAV_TRAVEL_BITS - 1); flag != 0; flag >>= 1) {
        if (missing & flag && has_route(router, route, allowed | (missing & ~flag)))
            missing &= ~flag;
    }
    return missing;
}

static RouteObstacle map_obstacle(const Router *router, const RouteQuery *query, const Route *route)
{
    const NavArea *areas = router->map->graph.areas;
    if (areas[route->from.spot.area].exit_count == 0) return OBSTACLE_NO_EXIT;
    if (areas[route->to.spot.area].arrival_count == 0) return OBSTACLE_NO_ENTRANCE;
    if (has_route(router, route, NAV_ALL_TRAVEL)) return OBSTACLE_TRAVEL;
    return query->off.count > 0 ? OBSTACLE_DISCONNECTED_OR_OFF : OBSTACLE_DISCONNECTED;
}

static RouteObstacle terrain_obstacle(const Terrain *terrain, const Route *route)
{
    const muster_spot end = route->from.spot.area == 0 ? route->from.spot : route->to.spot;
    if (end.area != 0) return terrain->zone_count > 0 ? OBSTACLE_GROUND_OR_ZONE : OBSTACLE_GROUND;
    return end.point.z < terrain->extent.sea_level ? OBSTACLE_END_IN_SEA : OBSTACLE_END_TOO_STEEP;
}

// The route

double leg_ground_length(const muster_leg *leg)
{
    return vec3_length((Vec3){leg->end.x - leg->start.x, leg->end.y - leg->start.y, 0});
}

static double length_of(const Route *route)
{
    double length = 0;
    Vec3 at = vec3_from_host(route->from.spot.point);
    for (size_t i = 0; i < route->leg_count; i++) {
        const muster_leg *leg = &route->legs[i];
        if (route->is_on_terrain) {
            length += leg_ground_length(leg);
            continue;
        }
        length += vec3_distance(at, vec3_from_host(leg->start));
        at = vec3_from_host(leg->end);
        if (leg->kind != MUSTER_TRAVEL_TELEPORT)
            length += vec3_distance(vec3_from_host(leg->start), at);
    }
    return length;
}

static bool keep_legs(const Router *router, Route *route)
{
    size_t count = 0;
    while (muster_navigator_leg(router->navigator, count)) count++;
    muster_leg *legs = ARENA_ARRAY(router->arena, muster_leg, count);
    if (!legs) return false;
    for (size_t i = 0; i < count; i++) legs[i] = *muster_navigator_leg(router->navigator, i);
    route->legs = legs;
    route->leg_count = count;
    route->length = length_of(route);
    return true;
}

static bool search(const Router *router, const RouteQuery *query, Route *route)
{
    if (!find_end(router, query->from, &route->from) || !find_end(router, query->to, &route->to))
        return false;
    for (size_t i = 0; i < query->off.count; i++) {
        if (!switch_off(router, query->off.items[i])) return false;
    }
    const muster_status status = muster_navigator_route(
        router->navigator, route->from.spot, route->to.spot, query->travel, &route->time);
    if (status == MUSTER_OK) return keep_legs(router, route);
    if (status == MUSTER_LIMIT_REACHED) {
        return refuse(router->refusal, REFUSAL_FAULTY_INPUT,
                      "the route has more legs than the limit of %d", LIMIT_TERRAIN_LEGS);
    }
    route->obstacle = router->terrain ? terrain_obstacle(router->terrain, route)
                                      : map_obstacle(router, query, route);
    if (route->obstacle == OBSTACLE_TRAVEL)
        route->missing_travel = missing_travel(router, route, query->travel);
    return true;
}

bool route_find(Arena *arena, const muster_bundle *bundle, const RouteQuery *query, Route *route,
                Refusal *refusal)
{
    assert(query->from && query->to);
    Router router = {.arena = arena,
                     .refusal = refusal,
                     .map = bundle->map,
                     .terrain = bundle->map ? NULL : bundle->terrain};
    *route = (Route){.is_on_terrain = router.terrain != NULL};
    muster_navigator_options options = muster_navigator_options_default();
    options.allocator =
        (muster_allocator){.reallocate = arena->memory->reallocate, .user = arena->memory->user};
    options.cache_bytes = 0;
    const muster_status status = muster_navigator_create(bundle, &options, &router.navigator);
    if (status == MUSTER_NOT_FOUND)
        return refuse(refusal, REFUSAL_UNANSWERABLE,
                      "there is no map in the bundle, and no terrain");
    if (status != MUSTER_OK) return refuse_status(refusal, status);
    const bool is_answered = search(&router, query, route);
    muster_navigator_free(router.navigator);
    return is_answered;
}
