#include "cli/run/simulation.h"

#include <math.h>

#include "cli/console.h"

enum { TIME_DECIMALS = 6, MEASURE_DECIMALS = 3 };

NumberText seconds_text(int64_t microseconds)
{
    return number_format_decimals((double)microseconds / MICROSECONDS_PER_SECOND, TIME_DECIMALS);
}

static const char *text_with_unit(Arena *arena, Quantity quantity, double value, int decimals)
{
    static const char *const units[] = {
        [UNIT_NONE] = "", [UNIT_SECONDS] = " s", [UNIT_PERCENT] = "%"};
    if (isinf(value)) return "never";
    const char *text = arena_format(arena, "%s%s", number_format_decimals(value, decimals).text,
                                    units[quantities[quantity].unit]);
    return text ? text : "";
}

const char *measure_text(Arena *arena, Quantity quantity, double value)
{
    return text_with_unit(arena, quantity, value, fabs(value) < 10 ? 2 : 1);
}

const char *exact_measure_text(Arena *arena, Quantity quantity, double value)
{
    return text_with_unit(arena, quantity, value, MEASURE_DECIMALS);
}

cJSON *measure_json(double value)
{
    return isinf(value) ? cJSON_CreateNull()
                        : json_number(number_format_decimals(value, MEASURE_DECIMALS));
}

void simulation_print_title(const Simulation *simulation)
{
    const Scenario *scenario = &simulation->scenario;
    const char *title =
        scenario->title.text.length > 0 ? scenario->title.text.start : simulation->path;
    const unsigned long long seed = scenario->seed;
    if (title) print_line(stdout, "%s", title);
    if (simulation->runs == 1) {
        printf("%s s with seed %llu.\n", seconds_text(scenario->duration).text, seed);
    } else {
        printf("%u runs of %s s, with the seeds %llu to %llu.\n", (unsigned)simulation->runs,
               seconds_text(scenario->duration).text, seed, seed + simulation->runs - 1);
    }
}

void simulation_print_summary(const Simulation *simulation, const Play *play, Arena *arena)
{
    if (simulation->path) simulation_print_title(simulation);
    if (play->cast.ambient) wildlife_print_summary(simulation, play, arena);
    if (play->cast.ambient && play->cast.patrols && !simulation->path) putchar('\n');
    if (play->cast.patrols) patrols_print_summary(simulation, play, arena);
    if (play->scenario->group_count > 0) groups_print_summary(play, arena);
}

cJSON *simulation_describe(const Simulation *simulation, const Play *play)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "seed", json_count(play->seed));
    json_set(json, "duration", json_number(seconds_text(play->scenario->duration)));
    if (play->cast.ambient) wildlife_describe(play, json);
    if (play->cast.patrols) patrols_describe(simulation, play, json);
    if (play->scenario->group_count > 0) groups_describe(play, json);
    return json;
}
