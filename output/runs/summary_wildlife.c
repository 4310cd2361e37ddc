// A run's results for each species.
#include <muster/terrain.h>

#include "analysis/census.h"
#include "base/unicode.h"
#include "output/runs/summary.h"
#include "output/table.h"
#include "project/settings/assumptions.h"
#include "runtime/terrain/terrain.h"

enum { REASON_COUNT = 6 };

typedef struct {
    const char *key; // in JSON
    const char *words;
    uint64_t turns;
} Reason;

typedef struct {
    Reason reasons[REASON_COUNT];
    uint64_t turns; // all of them, those that it won included
} Obstacles;

static Obstacles obstacles_of(const muster_species_summary *species)
{
    Obstacles obstacles = {
        .reasons = {{"expression", "expression", species->turns_unwanted},
                    {"circle_full", "circle full", species->turns_circle_full},
                    {"world_limit", "world limit", species->turns_at_world_limit},
                    {"budget", "budget", species->turns_over_budget},
                    {"altitude", "altitude", species->turns_outside_altitude},
                    {"other_species", "other species", species->turns_outdrawn}},
        .turns = species->turns_drawn};
    for (size_t i = 0; i < REASON_COUNT; i++) obstacles.turns += obstacles.reasons[i].turns;
    return obstacles;
}

// Text

// The reasons that took at least one turn in a hundred, the largest first.
static void obstacles_cell(Table *table, Obstacles obstacles)
{
    Buffer text = {.memory = table->arena->memory};
    for (;;) {
        Reason *largest = obstacles.reasons;
        for (size_t i = 1; i < REASON_COUNT; i++) {
            if (obstacles.reasons[i].turns > largest->turns) largest = &obstacles.reasons[i];
        }
        if (largest->turns == 0 || largest->turns * 100 < obstacles.turns) break;
        buffer_format(
            &text, "%s%s %s%%", text.count > 0 ? ", " : "", largest->words,
            number_format_decimals(100 * (double)largest->turns / (double)obstacles.turns, 0).text);
        largest->turns = 0;
    }
    table_cells(table, "%s", text.count > 0 ? buffer_terminated(&text) : "-");
    buffer_free(&text);
}

static void append_camera_start(Buffer *out, const Terrain *terrain, muster_point at)
{
    const double altitude = terrain_altitude(terrain, at.x, at.y);
    buffer_format(out, "It starts at %.0f,%.0f, %s %.0f m %s; --camera moves it.\n", at.x, at.y,
                  altitude < 0 ? "over" : "on land", fabs(altitude),
                  altitude < 0 ? "of water" : "above the sea");
}

static void append_environment(Buffer *out, const Scenario *scenario, bool has_terrain)
{
    if (scenario->weather_count == 0) {
        buffer_format(out, "%s; --set changes them.\n",
                      has_terrain ? "The terrain gives its variables, and the rest are 0"
                                  : "Everywhere all variables are 0");
        return;
    }
    buffer_append(out, STR("Everywhere "));
    for (size_t i = 0; i < scenario->weather_count; i++) {
        const WeatherTrack *track = &scenario->weather[i];
        unicode_append_printable(out, track->variable.text);
        buffer_format(out, " = %s, ", number_format((float)track->points->value).text);
    }
    buffer_format(out, "and %s.\n",
                  has_terrain ? "the terrain gives the rest" : "all other variables are 0");
}

static bool has_ground(const Scenario *scenario)
{
    for (size_t i = 0; i < scenario->weather_count; i++) {
        if (describes_ground(scenario->weather[i].variable.text)) return true;
    }
    return false;
}

static void append_flat_run(Buffer *out, const Play *play)
{
    const Scenario *scenario = play->scenario;
    unicode_append_printable(out, play->cast.ambient->name);
    buffer_format(out, " for %s s with seed %llu. The camera is %s m up and moves at %s m/s.\n",
                  seconds_text(scenario->duration).text, (unsigned long long)play->seed,
                  number_format_rounded(scenario->altitude, 9).text,
                  number_format_rounded(scenario->camera.speed, 9).text);
    const Terrain *terrain = muster_bundle_terrain(play->cast.bundle);
    if (terrain) append_camera_start(out, terrain, scenario->camera_start);
    append_environment(out, scenario, terrain != NULL);
    if (!terrain && !has_ground(scenario))
        buffer_append(out, STR("That is no real place, neither meadow, forest, town nor sea; "
                               "--place picks one.\n"));
}

static void append_misplaced(Buffer *out, const Play *play)
{
    for (size_t i = 0; i < play->cast.ambient->kind_count; i++) {
        const muster_species_summary *species = muster_world_species(play->world, i);
        if (species->misplaced == 0) continue;
        const bool lives_on_land = play->cast.ambient->kinds[i].habitat == HABITAT_LAND;
        unicode_append_printable(out, str_from(species->name));
        buffer_format(out, " was placed %s %llu time%s.\n",
                      lives_on_land ? "in water" : "on dry land",
                      (unsigned long long)species->misplaced, plural(species->misplaced));
    }
}

static Str setting_text(Arena *arena, const muster_spawner_options *options, size_t index)
{
    Buffer text = {.memory = arena->memory};
    buffer_format(&text, "%s = ", assumption_name(index));
    assumption_append_value(&text, options, index);
    return buffer_finish(&text, arena);
}

SpawnerSetting spawner_setting(Arena *arena, const muster_spawner_options *options, size_t index)
{
    const muster_spawner_options defaults = muster_spawner_options_default();
    const Str text = setting_text(arena, options, index);
    return (SpawnerSetting){.text = text.start,
                            .is_changed = !str_equal(text, setting_text(arena, &defaults, index))};
}

static void append_assumptions(Buffer *out, Arena *arena, const muster_spawner_options *options)
{
    buffer_append(
        out,
        STR("Where the game is not documented, this follows the assumptions in docs/ambient.md"));
    size_t changed = 0;
    for (size_t i = 0; assumption_name(i); i++) {
        const SpawnerSetting setting = spawner_setting(arena, options, i);
        if (setting.is_changed)
            buffer_format(out, ", %s%s", changed++ == 0 ? "but with " : "", setting.text);
    }
    buffer_append(out, STR(".\n"));
}

void wildlife_append(Buffer *out, const Run *run)
{
    const Play *play = &run->first;
    Table table = {.arena = run->arena, .alignment = "<>>>>><"};
    table_cells(&table, "species|mean|peak|spawns|removals|cost|held back by (share of its turns)");
    double cost = 0;
    for (size_t i = 0; i < play->cast.ambient->kind_count; i++) {
        const muster_species_summary *species = muster_world_species(play->world, i);
        table_cells(&table, "%s|%.1f|%llu|%llu|%llu|%.1f", species->name, species->mean,
                    (unsigned long long)species->peak, (unsigned long long)species->spawns,
                    (unsigned long long)species->removals, species->mean_cost);
        obstacles_cell(&table, obstacles_of(species));
        cost += species->mean_cost;
    }
    if (!run->simulation->path) append_flat_run(out, play);
    buffer_push(out, '\n');
    table_append(out, &table, 0);
    buffer_format(out, "\nThe mean cost is %.1f, of a budget of %s.\n", cost,
                  number_format(play->cast.ambient->max_cost).text);
    append_misplaced(out, play);
    append_assumptions(out, run->arena, &play->cast.spawner);
}

// JSON

static cJSON *describe_species(const muster_species_summary *species)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name", json_text(str_from(species->name)));
    json_set(json, "mean", json_measure(species->mean));
    json_set(json, "peak", json_count(species->peak));
    json_set(json, "spawns", json_count(species->spawns));
    json_set(json, "removals", json_count(species->removals));
    json_set(json, "cost", json_measure(species->mean_cost));
    json_set(json, "misplaced", json_count(species->misplaced));

    const Obstacles obstacles = obstacles_of(species);
    json_set(json, "turns", json_count(obstacles.turns));
    cJSON *held_back = json_set_object(json, "held_back");
    for (size_t i = 0; i < REASON_COUNT; i++) {
        json_set(held_back, obstacles.reasons[i].key, json_count(obstacles.reasons[i].turns));
    }
    return json;
}

void wildlife_describe(const Run *run, cJSON *json)
{
    const Play *play = &run->first;
    json_set(json, "world", json_text(play->cast.ambient->name));
    json_set(json, "max_cost", json_number(number_format(play->cast.ambient->max_cost)));
    cJSON *species = json_set_array(json, "species");
    for (size_t i = 0; i < play->cast.ambient->kind_count; i++) {
        json_append(species, describe_species(muster_world_species(play->world, i)));
    }
}
