#include "output/answers.h"

#include "base/unicode.h"
#include "output/prose.h"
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

cJSON *route_json(const Route *route, bool is_predicted)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "time",
             route_exists(route) ? json_count(ticks_of(route->time)) : cJSON_CreateNull());
    cJSON *areas = json_set_array(json, "areas");
    json_set(json, "from", describe_spot(route->from.spot));
    json_set(json, "to", describe_spot(route->to.spot));
    cJSON *legs = json_set_array(json, "legs");
    if (route_exists(route)) json_append(areas, json_count(route->from.spot.area));
    for (size_t i = 0; i < route->leg_count; i++) {
        json_append(areas, json_count(route->legs[i].area));
        const muster_leg *leg = &route->legs[i];
        cJSON *item = json_append_object(legs);
        json_set(item, "kind", cJSON_CreateString(travel_word(leg->kind)));
        json_set(item, "area", json_count(leg->area));
        json_set(item, "start", describe_point(leg->start));
        json_set(item, "end", describe_point(leg->end));
        json_set(item, "time", json_count(ticks_of(leg->time)));
    }
    if (is_predicted) json_set(json, "predicted", cJSON_CreateTrue());
    return json;
}

// Text

// In whole units, as an end may be written.
static const char *point_word(Arena *arena, muster_point point)
{
    return text_format(arena, "%lld,%lld,%lld", llround(point.x), llround(point.y),
                       llround(point.z));
}

static void append_end(Buffer *out, Arena *arena, const char *role, const RouteEnd *end)
{
    buffer_format(out, "%-4s ", role);
    unicode_append_printable(out, str_from(end->label));
    buffer_format(out, "%sarea %u, at %s\n", *end->label ? ", in " : "", (unsigned)end->spot.area,
                  point_word(arena, end->spot.point));
}

// Stepping over the border between two areas has one point that matters.
static bool is_step(const muster_leg *leg)
{
    return leg->kind == MUSTER_TRAVEL_WALK || leg->kind == MUSTER_TRAVEL_SWIM;
}

static void append_map_legs(Buffer *out, Arena *arena, const Route *route)
{
    if (route->leg_count == 0) {
        buffer_append(out, STR("Both are in the same area, so the way is straight.\n"));
        return;
    }
    Table table = {.arena = arena, .alignment = "><><<"};
    table_cells(&table, "Seconds|Move|Into area|At|Landing at");
    for (size_t i = 0; i < route->leg_count; i++) {
        const muster_leg *leg = &route->legs[i];
        table_cells(&table, "%.2f|%s|%u|%s|%s", seconds_of(leg->time), travel_word(leg->kind),
                    (unsigned)leg->area, point_word(arena, leg->start),
                    is_step(leg) ? "" : point_word(arena, leg->end));
    }
    table_append(out, &table, 0);
    buffer_format(out, "\nThe fastest route takes %.2f s: %.0f units, through %zu areas.\n",
                  seconds_of(route->time), route->length, route->leg_count + 1);
}

static void add_waypoint(Table *table, int64_t time, double length, muster_point at)
{
    table_cells(table, "%.0f|%.0f|%.0f,%.0f|%.1f", seconds_of(time), length, at.x, at.y, at.z);
}

static void append_terrain_legs(Buffer *out, Arena *arena, const Route *route)
{
    Table table = {.arena = arena, .alignment = ">><>"};
    table_cells(&table, "Seconds|Metres|At|Height");
    add_waypoint(&table, 0, 0, route->from.spot.point);
    double length = 0;
    for (size_t i = 0; i < route->leg_count; i++) {
        length += leg_ground_length(&route->legs[i]);
        add_waypoint(&table, route->legs[i].time, length, route->legs[i].end);
    }
    table_append(out, &table, 0);
    buffer_format(out, "\nThe walk takes %.0f s: %.0f m in %zu straight leg%s.\n",
                  seconds_of(route->time), length, route->leg_count, plural(route->leg_count));
}

static void append_missing_travel(Buffer *out, uint32_t missing)
{
    const char *separator = "There is one with --allow ";
    for (uint32_t flag = 1U << (NAV_TRAVEL_BITS - 1); flag != 0; flag >>= 1) {
        if (!(missing & flag)) continue;
        buffer_format(out, "%s%s", separator, travel_word(flag));
        separator = ",";
    }
}

static void append_obstacle(Buffer *out, const Route *route)
{
    static const char *const texts[] = {
        [OBSTACLE_NO_EXIT] = "No link leads out of area",
        [OBSTACLE_NO_ENTRANCE] = "No link leads into area",
        [OBSTACLE_TRAVEL] = "",
        [OBSTACLE_DISCONNECTED] = "No way of travel gives one",
        [OBSTACLE_DISCONNECTED_OR_OFF] = "No way of travel gives one past what is off",
        [OBSTACLE_END_IN_SEA] = " is in the sea",
        [OBSTACLE_END_TOO_STEEP] = " is on too steep a slope",
        [OBSTACLE_GROUND] = "Water or steep ground is in the way",
        [OBSTACLE_GROUND_OR_ZONE] = "Water, steep ground or a closed zone is in the way",
    };
    const RouteObstacle obstacle = route->obstacle;
    const RouteEnd *from = &route->from;
    const RouteEnd *to = &route->to;
    buffer_append(out, STR("There is no route. "));
    if (obstacle == OBSTACLE_END_IN_SEA || obstacle == OBSTACLE_END_TOO_STEEP)
        unicode_append_printable(out, str_from((from->spot.area == 0 ? from : to)->label));
    buffer_append(out, str_from(texts[obstacle]));
    if (obstacle == OBSTACLE_NO_EXIT) buffer_format(out, " %u", (unsigned)from->spot.area);
    if (obstacle == OBSTACLE_NO_ENTRANCE) buffer_format(out, " %u", (unsigned)to->spot.area);
    append_missing_travel(out, route->missing_travel);
    buffer_append(out, STR(".\n"));
}

void route_append_text(Buffer *out, Arena *arena, const Route *route)
{
    if (!route->is_on_terrain) {
        append_end(out, arena, "From", &route->from);
        append_end(out, arena, "To", &route->to);
        buffer_push(out, '\n');
    }
    if (!route_exists(route)) {
        append_obstacle(out, route);
    } else if (route->is_on_terrain) {
        append_terrain_legs(out, arena, route);
    } else {
        append_map_legs(out, arena, route);
    }
}
