// What a run assumed, from its scenario, options and settings, in words for its report.
#include <math.h>
#include <muster/terrain.h>

#include "base/map.h"
#include "output/report/parts.h"
#include "project/settings/assumptions.h"

enum { MOST_VALUES = 48, DECIMALS = 3 };

typedef struct {
    Arena *arena;
    const Scenario *scenario;
    const PlayCast *cast;
    cJSON *list;
    cJSON *last;        // the assumption that values are added to
    size_t value_count; // that were offered to it
} Writer;

// The text is our own. Users' names go in values, which are bounded in number and length.
PRINTF_LIKE(3) static void state(Writer *w, const char *topic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(w->arena, format, arguments);
    va_end(arguments);
    w->last = json_append(w->list, cJSON_CreateObject());
    w->value_count = 0;
    json_set(w->last, "topic", cJSON_CreateString(topic));
    json_set(w->last, "text", cJSON_CreateString(text ? text : ""));
    json_set_array(w->last, "values");
}

PRINTF_LIKE(2) static void add_value(Writer *w, const char *format, ...)
{
    if (w->value_count++ > MOST_VALUES) return;
    va_list arguments;
    va_start(arguments, format);
    const char *text =
        w->value_count > MOST_VALUES ? "and more" : arena_vformat(w->arena, format, arguments);
    va_end(arguments);
    json_append(cJSON_GetObjectItem(w->last, "values"), json_name(str_from(text ? text : "")));
}

static NumberText decimal(double value)
{
    return number_format_decimals(value, DECIMALS);
}

static const char *speed_unit(const Writer *w)
{
    return w->cast->bundle->map ? "units/s" : "m/s";
}

static void append_motion(Buffer *out, const Writer *w, const ScenarioPath *path)
{
    const muster_point start = path->places[0].point;
    buffer_format(out, "%s (%s, %s)", path->count > 1 ? "on a path from" : "standing at",
                  decimal(start.x).text, decimal(start.y).text);
    if (path->count > 1) buffer_format(out, " at %s %s", decimal(path->speed).text, speed_unit(w));
}

// The run as a whole

static void state_time(Writer *w, uint32_t runs)
{
    const Scenario *scenario = w->scenario;
    const unsigned long long seed = scenario->seed;
    state(w, "Time", "A run lasts %s s, in steps of %s s.", seconds_text(scenario->duration).text,
          seconds_text(scenario->step).text);
    if (runs == 1) {
        state(w, "Luck", "This is one run, with seed %llu. Another seed may give other results.",
              seed);
    } else {
        state(w, "Luck", "There are %u runs, with the seeds %llu to %llu.", (unsigned)runs, seed,
              seed + runs - 1);
    }
}

static void state_ground(Writer *w)
{
    const muster_terrain *terrain = muster_bundle_terrain(w->cast->bundle);
    if (terrain) {
        const muster_extent *extent = muster_terrain_extent(terrain);
        state(w, "Ground", "A terrain of %s by %s m, with a height every %s m.",
              decimal(extent->east).text, decimal(extent->north).text, decimal(extent->cell).text);
    } else if (w->cast->bundle->map) {
        state(w, "Ground", "A Quake map. Places and speeds are in its own units.");
    } else {
        state(w, "Ground",
              "It is flat and has no obstacles, since no terrain was given. A place without a "
              "height is level with each patrol.");
    }
}

// Wildlife

static void state_camera(Writer *w)
{
    const Scenario *scenario = w->scenario;
    const muster_point start = scenario->camera_start;
    Buffer motion = {.memory = w->arena->memory};
    if (scenario->camera.count > 0) {
        append_motion(&motion, w, &scenario->camera);
    } else if (scenario->camera.speed == 0) {
        buffer_format(&motion, "standing at (%s, %s)", decimal(start.x).text,
                      decimal(start.y).text);
    } else {
        buffer_format(&motion, "going north from (%s, %s) at %s %s", decimal(start.x).text,
                      decimal(start.y).text, decimal(scenario->camera.speed).text, speed_unit(w));
    }
    state(w, "Camera", "It is %s, at an altitude of %s m.", buffer_terminated(&motion),
          decimal(scenario->altitude).text);
    buffer_free(&motion);
}

static void add_variable(Writer *w, const WeatherTrack *track)
{
    double least = track->points[0].value;
    double most = least;
    for (size_t i = 1; i < track->count; i++) {
        least = fmin(least, track->points[i].value);
        most = fmax(most, track->points[i].value);
    }
    const Str name = track->variable.text;
    if (least == most) {
        add_value(w, "%.*s = %s", STR_ARG(name), number_format((float)least).text);
    } else {
        add_value(w, "%.*s varies between %s and %s", STR_ARG(name),
                  number_format((float)least).text, number_format((float)most).text);
    }
}

// Of several tracks for one variable, the last is in force.
static void state_environment(Writer *w)
{
    const Scenario *scenario = w->scenario;
    state(w, "Environment", "Every variable is %s%s",
          muster_bundle_terrain(w->cast->bundle) ? "what the terrain gives, or else 0" : "0",
          scenario->weather_count > 0 ? ", except these, which are the same everywhere:" : ".");
    Map in_force = {.memory = w->arena->memory, .ignores_case = true};
    for (size_t i = 0; i < scenario->weather_count; i++)
        map_put(&in_force, scenario->weather[i].variable.text, &scenario->weather[i]);
    for (size_t i = 0; i < scenario->weather_count; i++) {
        if (map_get(&in_force, scenario->weather[i].variable.text) == &scenario->weather[i])
            add_variable(w, &scenario->weather[i]);
    }
    map_free(&in_force);
}

static void state_spawner(Writer *w)
{
    state(w, "Spawner",
          "Bohemia's documentation leaves these open. muster's docs/ambient.md explains each:");
    for (size_t i = 0; assumption_name(i); i++) {
        const SpawnerSetting setting = spawner_setting(w->arena, &w->cast->spawner, i);
        add_value(w, "%s%s", setting.text, setting.is_changed ? " (changed)" : "");
    }
}

// Patrols

static void add_band(Writer *w, const PlayerBand *band)
{
    Buffer text = {.memory = w->arena->memory};
    buffer_format(&text, "%u from %s s", (unsigned)band->count, seconds_text(band->joins).text);
    if (band->leaves < w->scenario->duration)
        buffer_format(&text, " to %s s", seconds_text(band->leaves).text);
    if (band->roams) {
        buffer_format(&text, ", roaming at %s %s", decimal(band->path.speed).text, speed_unit(w));
    } else if (band->path.count > 0) {
        buffer_append(&text, STR(", "));
        append_motion(&text, w, &band->path);
    } else if (scenario_places_players(w->scenario)) {
        buffer_append(&text, STR(", who only count towards the caps"));
    }
    add_value(w, "%s", buffer_terminated(&text));
    buffer_free(&text);
}

static void state_players(Writer *w)
{
    const Scenario *scenario = w->scenario;
    state(w, "Players", "%s Online are:",
          scenario_places_players(scenario)
              ? "A patrol spawns only where a player comes in range."
              : "They have no places: while anyone is online, every patrol has one in range.");
    for (size_t i = 0; i < scenario->band_count; i++) {
        const PlayerBand *band = &scenario->bands[i];
        if (band->count > 0 && band->joins <= scenario->duration) add_band(w, band);
    }
    if (w->value_count == 0) add_value(w, "nobody");
}

// The count for each class that some patrol belongs to.
static void state_objects(Writer *w)
{
    Map totals = {.memory = w->arena->memory, .ignores_case = true};
    VEC(Str) classes = {0};
    for (size_t i = 0; i < w->cast->patrols->patrol_count; i++) {
        const Str name = w->cast->patrols->patrols[i].object_class;
        if (name.length == 0 || map_get(&totals, name)) continue;
        uint64_t *total = ARENA_NEW(w->arena, uint64_t);
        if (total && map_put(&totals, name, total)) VEC_PUSH(w->arena->memory, &classes, name);
    }
    bool are_placed = false;
    for (size_t i = 0; i < w->scenario->object_count; i++) {
        const ScenarioObject *object = &w->scenario->objects[i];
        uint64_t *total = map_get(&totals, object->class_name.text);
        if (total) *total += object->count;
        are_placed |=
            object->supply_count > 0 || !points_equal(object->at.point, (muster_point){0});
    }
    if (classes.count > 0)
        state(w, "Objects",
              "The map has these for patrols to guard%s:", are_placed ? "" : ", all at (0, 0)");
    for (size_t i = 0; i < classes.count; i++) {
        const uint64_t *total = map_get(&totals, classes.items[i]);
        add_value(w, "%llu of %.*s", (unsigned long long)*total, STR_ARG(classes.items[i]));
    }
    VEC_FREE(w->arena->memory, &classes);
    map_free(&totals);
}

static void state_deaths(Writer *w)
{
    const Scenario *scenario = w->scenario;
    size_t count = 0;
    for (size_t i = 0; i < scenario->action_count; i++) {
        const ScenarioAction *action = &scenario->actions[i];
        count += action->kind == ACTION_WIPE_OUT && action->time <= scenario->duration;
    }
    if (count == 0) {
        state(w, "Deaths", "No patrol fights or is killed.");
        return;
    }
    state(w, "Deaths", "No patrol fights. The scenario orders %zu wipe-out%s.", count,
          plural(count));
    state(w, "Bodies",
          "Those of a wiped-out patrol go after about 32 minutes, even with a player near.");
}

static void state_patrols(Writer *w)
{
    const uint32_t quests = w->scenario->quest_patrols;
    state_players(w);
    state_objects(w);
    state(w, "Quests", "The run asks for %u quest patrol%s throughout.", (unsigned)quests,
          plural(quests));
    state_deaths(w);
    state(w, "Patrols",
          "They walk %s from waypoint to waypoint, %s. Nothing delays one that a cap sends "
          "away, and %s. muster's docs/balancer.md has the details.",
          w->cast->bundle->terrain ? "by the router's path" : "straight",
          w->cast->patrols->location_count > 0
              ? "and those that roam go between the places in AILocationSettings.json"
              : "and those that would roam stay put, since no AILocationSettings.json gives them "
                "places",
          w->cast->patrols->world.area_count > 0
              ? "a dangerous area stops only those that start in it"
              : "no area is contaminated");
}

cJSON *assumptions_describe(const Simulation *simulation, Arena *arena)
{
    Writer w = {.arena = arena,
                .scenario = &simulation->scenario,
                .cast = &simulation->cast,
                .list = cJSON_CreateArray()};
    state_time(&w, simulation->runs);
    state_ground(&w);
    if (w.cast->ambient) {
        state_camera(&w);
        state_environment(&w);
        state(&w, "Animals", "They stand still and do not die.");
        state_spawner(&w);
    }
    if (w.cast->patrols) state_patrols(&w);
    return w.list;
}
