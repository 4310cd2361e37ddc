// muster route
#include "cli/console.h"
#include "cli/output.h"
#include "cli/route/route_terrain.h"
#include "output/json.h"
#include "output/table.h"
#include "runtime/tables.h"

static uint64_t ticks_of(int64_t time)
{
    return (uint64_t)time / NAV_MICROSECONDS_PER_TICK;
}

static double seconds_of(int64_t time)
{
    return (double)time / MICROSECONDS_PER_SECOND;
}

// JSON

static cJSON *describe_point(muster_point point)
{
    cJSON *json = cJSON_CreateArray();
    json_append(json, json_number(number_format((float)point.x)));
    json_append(json, json_number(number_format((float)point.y)));
    json_append(json, json_number(number_format((float)point.z)));
    return json;
}

static cJSON *describe_spot(muster_spot spot)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "area", json_count(spot.area));
    json_set(json, "point", describe_point(spot.point));
    return json;
}

static cJSON *describe_leg(const muster_leg *leg)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString(travel_word(leg->kind)));
    json_set(json, "area", json_count(leg->area));
    json_set(json, "start", describe_point(leg->start));
    json_set(json, "end", describe_point(leg->end));
    json_set(json, "time", json_count(ticks_of(leg->time)));
    return json;
}

static void print_json(const Route *route, bool is_predicted)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "time", route->exists ? json_count(ticks_of(route->time)) : cJSON_CreateNull());
    cJSON *areas = json_set(json, "areas", cJSON_CreateArray());
    json_set(json, "from", describe_spot(route->from.spot));
    json_set(json, "to", describe_spot(route->to.spot));
    cJSON *legs = json_set(json, "legs", cJSON_CreateArray());
    if (route->exists) json_append(areas, json_count(route->from.spot.area));
    for (size_t i = 0; i < route->leg_count; i++) {
        json_append(areas, json_count(route->legs[i].area));
        json_append(legs, describe_leg(&route->legs[i]));
    }
    if (is_predicted) json_set(json, "predicted", cJSON_CreateTrue());
    json_print_line(stdout, json);
}

// Text

static void print_end(Arena *arena, const char *role, const RouteEnd *end)
{
    print_line(stdout, "%-4s %s%sarea %u, at %s", role, end->label, *end->label ? ", in " : "",
               (unsigned)end->spot.area, point_word(arena, end->spot.point));
}

// Stepping over the border between two areas has one point that matters.
static bool is_step(const muster_leg *leg)
{
    return leg->kind == MUSTER_TRAVEL_WALK || leg->kind == MUSTER_TRAVEL_SWIM;
}

static void print_legs(Arena *arena, const Route *route)
{
    Table table = {arena, .alignment = "><><<"};
    table_cells(&table, "Seconds|Move|Into area|At|Landing at");
    for (size_t i = 0; i < route->leg_count; i++) {
        const muster_leg *leg = &route->legs[i];
        table_cell(&table, "%.2f", seconds_of(leg->time));
        table_cell(&table, "%s", travel_word(leg->kind));
        table_cell(&table, "%u", (unsigned)leg->area);
        table_cell(&table, "%s", point_word(arena, leg->start));
        table_cell(&table, "%s", is_step(leg) ? "" : point_word(arena, leg->end));
    }
    table_print(&table, stdout, 0);
}

static void print_total(const Route *route)
{
    double length = 0;
    Vec3 at = vec3_from_host(route->from.spot.point);
    for (size_t i = 0; i < route->leg_count; i++) {
        const muster_leg *leg = &route->legs[i];
        length += vec3_distance(at, vec3_from_host(leg->start));
        at = vec3_from_host(leg->end);
        if (leg->kind != MUSTER_TRAVEL_TELEPORT)
            length += vec3_distance(vec3_from_host(leg->start), at);
    }
    printf("\nThe fastest route takes %.2f s: %.0f units, through %zu areas.\n",
           seconds_of(route->time), length, route->leg_count + 1);
}

static bool has_route(const Router *router, const Route *route, uint32_t travel)
{
    return muster_navigator_route(router->navigator, route->from.spot, route->to.spot, travel,
                                  NULL) == MUSTER_OK;
}

// Names a set of flags that gives a route, and of which none can be spared.
static void print_missing_travel(const Router *router, const Route *route)
{
    uint32_t travel = route->travel | router->map->graph.needs;
    const char *separator = "There is one with --allow ";
    for (uint32_t flag = 1U << (NAV_TRAVEL_BITS - 1); flag != 0; flag >>= 1) {
        if (!(travel & ~route->travel & flag)) continue;
        if (has_route(router, route, travel & ~flag)) {
            travel &= ~flag;
            continue;
        }
        printf("%s%s", separator, travel_word(flag));
        separator = ",";
    }
    puts(".");
}

static void print_why_not(const Router *router, const Route *route)
{
    const NavArea *areas = router->map->graph.areas;
    fputs("There is no route. ", stdout);
    if (areas[route->from.spot.area].exit_count == 0) {
        printf("No link leads out of area %u.\n", (unsigned)route->from.spot.area);
    } else if (areas[route->to.spot.area].arrival_count == 0) {
        printf("No link leads into area %u.\n", (unsigned)route->to.spot.area);
    } else if (has_route(router, route, NAV_ALL_TRAVEL)) {
        print_missing_travel(router, route);
    } else {
        const bool has_closures = argument_is_given(router->arguments, &off_option);
        printf("No way of travel gives one%s.\n", has_closures ? " past what is off" : "");
    }
}

static void print_text_form(const Router *router, const Route *route)
{
    Arena *arena = router->arguments->arena;
    print_end(arena, "From", &route->from);
    print_end(arena, "To", &route->to);
    putchar('\n');
    if (!route->exists) {
        print_why_not(router, route);
    } else if (route->leg_count == 0) {
        puts("Both are in the same area, so the way is straight.");
    } else {
        print_legs(arena, route);
        print_total(route);
    }
}

static ExitStatus show(const Arguments *arguments, const Project *project, bool as_json)
{
    const char *const *operands = arguments->operands.items;
    Router router;
    Route route;
    ExitStatus status = router_open(&router, arguments, project);
    if (status == STATUS_FINE) status = router_find(&router, operands[1], operands[2], &route);
    if (status == STATUS_FINE && as_json)
        print_json(&route, project->map && map_is_predicted(project->map));
    if (status == STATUS_FINE && !as_json)
        (router.terrain ? terrain_route_print : print_text_form)(&router, &route);
    router_close(&router);
    return status;
}

static ExitStatus run(const Arguments *arguments)
{
    bool as_json = false;
    if (!wants_json(arguments, &as_json)) return STATUS_CANNOT_WORK;
    Project *project = open_inputs(arguments, (ProjectRequest){{arguments->operands.items, 1},
                                                               .overrides.lowest = SEVERITY_WARNING,
                                                               .stage = STAGE_READ});
    const ExitStatus status = project ? show(arguments, project, as_json) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command route_command = {
    "route",
    "MAP FROM TO",
    3,
    3,
    "find the fastest way across a map or a terrain",
    "Reads a Quake 3 map's .map, .bsp, .aas or .pk3, or a bundle, and lists each move of the "
    "fastest route that a bot can take. FROM and TO are area numbers, points written x,y,z, or "
    "entities by targetname or classname; NAME:2 is the second of that name. Over a heightmap or a "
    "terrain's bundle the route is on foot, and an end is x,y in metres or the name of a zone.",
    "muster route examples/halls.map info_player_deathmatch item_armor_body\n"
    "muster route examples/halls.map 128,128,24 item_armor_body --allow rocket-jump\n"
    "muster route examples/heath/heath.asc 420,380 1120,1520",
    (const Option *const[]){ROUTING_OPTIONS, MAP_OPTIONS, &text_or_json_option, &config_option,
                            NULL},
    run,
};
