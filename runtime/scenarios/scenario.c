#include "runtime/scenarios/scenario.h"

#include <math.h>

#include "base/limits.h"

ScenarioObject scenario_supplied_object(const PatrolSet *set, uint32_t first_supply)
{
    const ObjectSupply *supplies = &set->world.supplies[first_supply];
    const Str name = set->patrols[supplies->patrol].object_class;
    ScenarioObject object = {.class_name = {.text = name, .place = STR("")}, .supplies = supplies};
    uint64_t count = 0;
    while (first_supply + object.supply_count < set->world.supply_count &&
           supplies[object.supply_count].patrol == supplies->patrol)
        count += supplies[object.supply_count++].count;
    object.count = count < LIMIT_COUNT ? (uint32_t)count : LIMIT_COUNT;
    return object;
}

bool scenario_places_players(const Scenario *scenario)
{
    for (size_t i = 0; i < scenario->band_count; i++) {
        if (band_has_places(&scenario->bands[i])) return true;
    }
    return false;
}

static muster_point between(const ScenarioPlace *from, muster_point to, double length, double along,
                            muster_point *heading)
{
    const muster_point way = {to.x - from->point.x, to.y - from->point.y, to.z - from->point.z};
    if (length <= 0) return to;
    *heading = way;
    const double share = (along - from->along) / length;
    return (muster_point){from->point.x + share * way.x, from->point.y + share * way.y,
                          from->point.z + share * way.z};
}

// `along` is at most the last place's.
static muster_point point_along(const ScenarioPath *path, double along, muster_point *heading)
{
    uint32_t low = 0;
    for (uint32_t high = path->count - 1; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        if (path->places[middle].along <= along) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const ScenarioPlace *from = &path->places[low];
    return between(from, from[1].point, from[1].along - from->along, along, heading);
}

muster_point scenario_path_at(const ScenarioPath *path, double seconds, muster_point *heading)
{
    const ScenarioPlace *first = path->places;
    const ScenarioPlace *last = &path->places[path->count - 1];
    double along = path->speed * seconds;
    if (last->along <= 0) return first->point;
    if (path->repeat == REPEAT_NOT) return point_along(path, fmin(along, last->along), heading);

    const double east = first->point.x - last->point.x;
    const double north = first->point.y - last->point.y;
    const double back =
        path->repeat == REPEAT_LOOP ? sqrt(east * east + north * north) : last->along;
    along = fmod(along, last->along + back);
    if (along <= last->along) return point_along(path, along, heading);
    if (path->repeat == REPEAT_LOOP) return between(last, first->point, back, along, heading);
    const muster_point point = point_along(path, 2 * last->along - along, heading);
    *heading = (muster_point){-heading->x, -heading->y, -heading->z};
    return point;
}

bool scenario_path_is_over(const ScenarioPath *path, double seconds)
{
    if (path->speed == 0) return true;
    if (path->count == 0) return false;
    const double length = path->places[path->count - 1].along;
    return length <= 0 || (path->repeat == REPEAT_NOT && path->speed * seconds >= length);
}

double weather_at(const WeatherTrack *track, int64_t time)
{
    uint32_t low = 0;
    for (uint32_t high = track->count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        if (track->points[middle].time <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const WeatherPoint *from = &track->points[low];
    if (time <= from->time || low + 1 == track->count) return from->value;
    return from->value + (from[1].value - from->value) * (double)(time - from->time) /
                             (double)(from[1].time - from->time);
}

bool expectation_holds(const Expectation *expectation, double value)
{
    switch (expectation->comparison) {
    case IS_BELOW: return value < expectation->bound;
    case IS_AT_MOST: return value <= expectation->bound;
    case IS_EQUAL: return value == expectation->bound;
    case IS_AT_LEAST: return value >= expectation->bound;
    case IS_ABOVE: return value > expectation->bound;
    }
    return false;
}
