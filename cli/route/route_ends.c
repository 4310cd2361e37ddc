#include "cli/route/route_ends.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "cli/console.h"
#include "cli/points.h"
#include "cli/route/route_terrain.h"

// In step heights. Items lie too near the floor for a player's origin, and others hang in the air.
#define REACH 32.0

// The places that a word stands for.
typedef struct {
    Str name;
    bool is_kind; // no place has that name
    size_t count;
    size_t chosen; // counts from 1; 0 if the word does not say
} Namesakes;

const char *point_word(Arena *arena, muster_point point)
{
    const char *text =
        arena_format(arena, "%ld,%ld,%ld", lround(point.x), lround(point.y), lround(point.z));
    return text ? text : "";
}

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

// A point in a jump pad or a teleporter stays there, though nobody could.
static bool settle(const Router *router, muster_point point, RouteEnd *end)
{
    const NavMap *map = router->map;
    end->spot = (muster_spot){point, muster_navigator_area(router->navigator, point)};
    const double reach = REACH * (double)map->step_height;
    if (map->graph.areas[end->spot.area].exit_count > 0 ||
        muster_navigator_locate(router->navigator, point, reach, NAV_ALL_TRAVEL, &end->spot) ==
            MUSTER_OK) {
        return true;
    }
    complain("there is nowhere for a bot to be within %.0f units of %s", reach, end->label);
    return false;
}

static bool find_area(const Router *router, Str word, RouteEnd *end)
{
    const NavMap *map = router->map;
    int64_t area = 0;
    if (!number_parse_integer(word, &area) || area < 1 || area >= map->graph.area_count) {
        complain("there is no area %.*s; the map has %u, numbered from 1", STR_ARG(word),
                 (unsigned)map->graph.area_count - 1);
        return false;
    }
    *end = (RouteEnd){{vec3_for_host(nav_vec3(map->shapes[area].centre)), (uint32_t)area}, ""};
    return true;
}

static bool find_point(const Router *router, const char *word, RouteEnd *end)
{
    muster_point point;
    end->label = word;
    if (point_parse(str_from(word), &point) == 3) return settle(router, point, end);
    usage_error(router->arguments, "a point is three numbers, as in 128,-64,24, not '%s'", word);
    return false;
}

// Names

static bool is_among(const Namesakes *namesakes, const muster_place *place)
{
    return namesakes->name.length > 0 &&
           str_is(namesakes->name, namesakes->is_kind ? place->kind : place->name);
}

static Namesakes namesakes_of(const NavMap *map, Str name)
{
    Namesakes found = {.name = name};
    for (size_t pass = 0; pass < 2 && found.count == 0; pass++) {
        found.is_kind = pass == 1;
        for (size_t i = 0; i < map->place_count; i++)
            found.count += is_among(&found, &map->places[i]);
    }
    return found;
}

static void report_unknown(const Router *router, Str name)
{
    const NavMap *map = router->map;
    if (map->place_count == 0) {
        complain("'%.*s' cannot be looked up, because the map has no entities: they come from the "
                 ".bsp beside the .aas",
                 STR_ARG(name));
        return;
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < map->place_count; i++) {
        suggest_consider(&suggestion, str_from(map->places[i].name));
        suggest_consider(&suggestion, str_from(map->places[i].kind));
    }
    complain("no entity has the targetname or classname '%.*s'%s", STR_ARG(name),
             did_you_mean(router->arguments->arena, "", suggestion.best));
}

// A name that itself ends in ":N" is taken whole.
static bool find_namesakes(const Router *router, const char *word, Namesakes *found)
{
    *found = namesakes_of(router->map, str_from(word));
    const char *colon = strrchr(word, ':');
    int64_t number = 0;
    const bool picks =
        found->count == 0 && colon && number_parse_integer(str_from(colon + 1), &number);
    if (picks) *found = namesakes_of(router->map, str_between(word, colon));
    if (found->count == 0) {
        report_unknown(router, found->name);
        return false;
    }
    if (picks && (number < 1 || (uint64_t)number > found->count)) {
        complain("there is no '%s'; the map has %zu, numbered from 1", word, found->count);
        return false;
    }
    found->chosen = picks ? (size_t)number : 0;
    return true;
}

static bool find_place(const Router *router, const char *word, RouteEnd *end)
{
    Namesakes found;
    if (!find_namesakes(router, word, &found)) return false;
    const size_t wanted = found.chosen > 0 ? found.chosen : 1;
    const muster_place *place = router->map->places;
    for (size_t number = 0; (number += is_among(&found, place)) < wanted;) place++;

    const char *label = arena_format(router->arguments->arena, "%.*s:%zu of %zu",
                                     STR_ARG(found.name), wanted, found.count);
    end->label = found.count > 1 && label ? label : word;
    return settle(router, place->point, end);
}

bool route_end_find(const Router *router, const char *word, RouteEnd *end)
{
    if (router->terrain) return terrain_end_find(router, word, end);
    if (is_number(str_from(word))) return find_area(router, str_from(word), end);
    return is_point(str_from(word)) ? find_point(router, word, end) : find_place(router, word, end);
}

static bool switch_off_places(const Router *router, const char *word)
{
    Namesakes found;
    if (!find_namesakes(router, word, &found)) return false;
    size_t number = 0;
    for (size_t i = 0; i < router->map->place_count; i++) {
        const muster_place *place = &router->map->places[i];
        if (!is_among(&found, place)) continue;
        if (++number != found.chosen && found.chosen > 0) continue;
        RouteEnd end = {.label = word};
        if (place->door != 0) {
            muster_navigator_set_door(router->navigator, place->door, false);
        } else if (settle(router, place->point, &end)) {
            muster_navigator_set_area(router->navigator, end.spot.area, false);
        } else {
            return false;
        }
    }
    return true;
}

bool route_end_switch_off(const Router *router, const char *word)
{
    if (router->terrain) return terrain_zone_close(router, word);
    if (!is_number(str_from(word)) && !is_point(str_from(word)))
        return switch_off_places(router, word);
    RouteEnd end;
    return route_end_find(router, word, &end) &&
           muster_navigator_set_area(router->navigator, end.spot.area, false) == MUSTER_OK;
}
