#include "cli/route/route_terrain.h"

#include "base/suggest.h"
#include "cli/console.h"
#include "cli/points.h"
#include "output/json.h"
#include "output/table.h"
#include "runtime/tables.h"

#define BUILDER_EASTING 200000.0
#define REACH 5.0 // in cells

// NULL after reporting that there is none.
static const muster_place *find_zone(const Router *router, const char *name)
{
    Suggestion suggestion = {.typed = str_from(name)};
    for (size_t i = 0; *name && i < router->terrain->zone_count; i++) {
        const muster_place *zone = muster_navigator_place(router->navigator, i);
        if (str_is(suggestion.typed, zone->name)) return zone;
        suggest_consider(&suggestion, str_from(zone->name));
    }
    complain("the terrain has no zone '%s'%s", name,
             did_you_mean(router->arguments->arena, "", suggestion.best));
    return NULL;
}

static bool find_point(const Router *router, const char *word, muster_point *point)
{
    if (point_parse(str_from(word), point) > 0) return true;
    if (router->terrain->zone_count == 0) {
        usage_error(router->arguments, "a point is x,y in metres, as in 420,380, not '%s'", word);
        return false;
    }
    const muster_place *zone = find_zone(router, word);
    if (zone) *point = zone->point;
    return zone != NULL;
}

bool terrain_end_find(const Router *router, const char *word, RouteEnd *end)
{
    const muster_extent *extent = &router->terrain->extent;
    muster_point point = {0};
    if (!find_point(router, word, &point)) return false;
    if (point.x < 0 || point.y < 0 || point.x > extent->east || point.y > extent->north) {
        complain("%s is off the terrain, which reaches from 0,0 to %.0f,%.0f%s", word, extent->east,
                 extent->north,
                 point.x >= BUILDER_EASTING ? "; leave out Terrain Builder's easting of 200000"
                                            : "");
        return false;
    }
    point.z = muster_terrain_height(router->terrain, point.x, point.y);
    *end = (RouteEnd){{point, muster_navigator_area(router->navigator, point)}, word};
    muster_spot near;
    if (end->spot.area == 0 &&
        muster_navigator_locate(router->navigator, point, REACH * extent->cell,
                                MUSTER_TRAVEL_DEFAULT, &near) == MUSTER_OK) {
        end->spot = near;
    }
    return true;
}

bool terrain_zone_close(const Router *router, const char *word)
{
    const muster_place *zone = find_zone(router, word);
    return zone && muster_navigator_set_door(router->navigator, zone->door, false) == MUSTER_OK;
}

static double length_of(const muster_leg *leg)
{
    return vec3_length((Vec3){leg->end.x - leg->start.x, leg->end.y - leg->start.y, 0});
}

double terrain_route_length(const Route *route)
{
    double length = 0;
    for (size_t i = 0; i < route->leg_count; i++) length += length_of(&route->legs[i]);
    return length;
}

// NULL if it can be walked on.
static const char *fault_of(const Router *router, const RouteEnd *end)
{
    if (end->spot.area != 0) return NULL;
    return end->spot.point.z < router->terrain->extent.sea_level ? "is in the sea"
                                                                 : "is on too steep a slope";
}

static void print_why_not(const Router *router, const Route *route)
{
    const RouteEnd *end = fault_of(router, &route->from) ? &route->from : &route->to;
    if (fault_of(router, end)) {
        print_line(stdout, "There is no route. %s %s.", end->label, fault_of(router, end));
    } else {
        printf("There is no route. %s in the way.\n",
               router->terrain->zone_count > 0 ? "Water, steep ground or a closed zone is"
                                               : "Water or steep ground is");
    }
}

static void add_row(Table *table, int64_t time, double length, muster_point at)
{
    table_cell(table, "%.0f", (double)time / MICROSECONDS_PER_SECOND);
    table_cell(table, "%.0f", length);
    table_cell(table, "%.0f,%.0f", at.x, at.y);
    table_cell(table, "%.1f", at.z);
}

void terrain_route_print(const Router *router, const Route *route)
{
    if (!route->exists) {
        print_why_not(router, route);
        return;
    }
    Table table = {router->arguments->arena, .alignment = ">><>"};
    table_cells(&table, "Seconds|Metres|At|Height");
    add_row(&table, 0, 0, route->from.spot.point);
    double length = 0;
    for (size_t i = 0; i < route->leg_count; i++) {
        length += length_of(&route->legs[i]);
        add_row(&table, route->legs[i].time, length, route->legs[i].end);
    }
    table_print(&table, stdout, 0);
    printf("\nThe walk takes %.0f s: %.0f m in %zu straight leg%s.\n",
           (double)route->time / MICROSECONDS_PER_SECOND, length, route->leg_count,
           plural(route->leg_count));
}
