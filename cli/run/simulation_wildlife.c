// What a run came to, for each species.
#include <muster/terrain.h>

#include "cli/console.h"
#include "cli/run/simulation.h"
#include "output/json.h"
#include "output/table.h"
#include "project/settings/assumptions.h"
#include "runtime/terrain/terrain.h"

enum { REASON_COUNT = 6, MEAN_DECIMALS = 3 };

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
    Obstacles obstacles = {{{"expression", "expression", species->turns_unwanted},
                            {"circle_full", "circle full", species->turns_circle_full},
                            {"world_limit", "world limit", species->turns_at_world_limit},
                            {"budget", "budget", species->turns_over_budget},
                            {"altitude", "altitude", species->turns_outside_altitude},
                            {"other_species", "other species", species->turns_outdrawn}},
                           species->turns_drawn};
    for (size_t i = 0; i < REASON_COUNT; i++) obstacles.turns += obstacles.reasons[i].turns;
    return obstacles;
}

// Text

// The reasons that took at least one turn in a hundred, the largest first.
static void obstacles_cell(Table *table, Obstacles obstacles)
{
    Buffer text = {.memory = console_memory()};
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
    table_cell(table, "%s", text.count > 0 ? buffer_terminated(&text) : "-");
    buffer_free(&text);
}

static void print_camera_start(const Terrain *terrain, muster_point at)
{
    const double altitude = terrain_altitude(terrain, at.x, at.y);
    printf("It starts at %.0f,%.0f, %s %.0f m %s; --camera moves it.\n", at.x, at.y,
           altitude < 0 ? "over" : "on land", fabs(altitude),
           altitude < 0 ? "of water" : "above the sea");
}

static void print_setting(const Play *play)
{
    const Scenario *scenario = play->scenario;
    Buffer set = {.memory = console_memory()};
    for (size_t i = 0; i < scenario->weather_count; i++) {
        const WeatherTrack *track = &scenario->weather[i];
        buffer_format(&set, "%.*s = %s, ", STR_ARG(track->variable.text),
                      number_format((float)track->points->value).text);
    }
    print_line(stdout, "%s for %s s with seed %llu. The camera is %s m up and moves at %s m/s.",
               play->cast.ambient->name.start, seconds_text(scenario->duration).text,
               (unsigned long long)play->seed, number_format_rounded(scenario->altitude, 9).text,
               number_format_rounded(scenario->camera.speed, 9).text);
    const Terrain *terrain = muster_bundle_terrain(play->cast.bundle);
    if (terrain) print_camera_start(terrain, scenario->camera_start);
    if (set.count > 0) {
        print_line(stdout, "Everywhere %sand %s.", buffer_terminated(&set),
                   terrain ? "the terrain gives the rest" : "all other variables are 0");
    } else {
        puts(terrain ? "The terrain gives its variables, and the rest are 0; --set changes them."
                     : "Everywhere all variables are 0; --set changes them.");
    }
    buffer_free(&set);
}

static void print_misplaced(const Play *play)
{
    for (size_t i = 0; i < play->cast.ambient->kind_count; i++) {
        const muster_species_summary *species = muster_world_species(play->world, i);
        if (species->misplaced == 0) continue;
        print_line(stdout, "%s was placed %s %llu time%s.", species->name,
                   play->cast.ambient->kinds[i].habitat == HABITAT_LAND ? "in water"
                                                                        : "on dry land",
                   (unsigned long long)species->misplaced, plural(species->misplaced));
    }
}

static void print_assumptions(const muster_spawner_options *options)
{
    const muster_spawner_options defaults = muster_spawner_options_default();
    Buffer changed = {.memory = console_memory()};
    Buffer values = {.memory = console_memory()};
    for (size_t i = 0; assumption_name(i); i++) {
        values.count = 0;
        assumption_append_value(&values, &defaults, i);
        const size_t split = values.count;
        assumption_append_value(&values, options, i);
        const Str chosen = str_skip(buffer_text(&values), split);
        if (str_equal((Str){buffer_text(&values).start, split}, chosen)) continue;
        buffer_format(&changed, "%s %s = %.*s", changed.count > 0 ? "," : ", but with",
                      assumption_name(i), STR_ARG(chosen));
    }
    printf("Where the game is not documented, this follows the assumptions in docs/ambient.md%s.\n",
           buffer_terminated(&changed));
    buffer_free(&changed);
    buffer_free(&values);
}

void wildlife_print_summary(const Simulation *simulation, const Play *play, Arena *arena)
{
    Table table = {arena, .alignment = "<>>>>><"};
    table_cells(&table, "species|mean|peak|spawns|removals|cost|held back by (share of its turns)");
    double cost = 0;
    for (size_t i = 0; i < play->cast.ambient->kind_count; i++) {
        const muster_species_summary *species = muster_world_species(play->world, i);
        table_cell(&table, "%s", species->name);
        table_cell(&table, "%.1f", species->mean);
        table_cell(&table, "%llu", (unsigned long long)species->peak);
        table_cell(&table, "%llu", (unsigned long long)species->spawns);
        table_cell(&table, "%llu", (unsigned long long)species->removals);
        table_cell(&table, "%.1f", species->mean_cost);
        obstacles_cell(&table, obstacles_of(species));
        cost += species->mean_cost;
    }
    if (!simulation->path) print_setting(play);
    putchar('\n');
    table_print(&table, stdout, 0);
    printf("\nThe mean cost is %.1f, of a budget of %s.\n", cost,
           number_format(play->cast.ambient->max_cost).text);
    print_misplaced(play);
    print_assumptions(&play->cast.spawner);
}

// JSON

static cJSON *describe_species(const muster_species_summary *species)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name", json_text(str_from(species->name)));
    json_set(json, "mean", json_number(number_format_decimals(species->mean, MEAN_DECIMALS)));
    json_set(json, "peak", json_count(species->peak));
    json_set(json, "spawns", json_count(species->spawns));
    json_set(json, "removals", json_count(species->removals));
    json_set(json, "cost", json_number(number_format_decimals(species->mean_cost, MEAN_DECIMALS)));
    json_set(json, "misplaced", json_count(species->misplaced));

    const Obstacles obstacles = obstacles_of(species);
    json_set(json, "turns", json_count(obstacles.turns));
    cJSON *held_back = json_set(json, "held_back", cJSON_CreateObject());
    for (size_t i = 0; i < REASON_COUNT; i++) {
        json_set(held_back, obstacles.reasons[i].key, json_count(obstacles.reasons[i].turns));
    }
    return json;
}

void wildlife_describe(const Play *play, cJSON *json)
{
    json_set(json, "world", json_text(play->cast.ambient->name));
    json_set(json, "max_cost", json_number(number_format(play->cast.ambient->max_cost)));
    cJSON *species = json_set(json, "species", cJSON_CreateArray());
    for (size_t i = 0; i < play->cast.ambient->kind_count; i++) {
        json_append(species, describe_species(muster_world_species(play->world, i)));
    }
}
