#include "cli/simulation.h"

#include "cli/json.h"

enum { TIME_DECIMALS = 6, PLACE_DECIMALS = 3 };

static void sample_flat(void *user, double x, double y, float *variables)
{
    (void)x;
    (void)y;
    const Simulation *simulation = user;
    memcpy(variables, simulation->environment, simulation->variable_count * sizeof *variables);
}

muster_status simulation_start(Simulation *simulation, Arena *arena, const muster_bundle *bundle)
{
    muster_world_options options = muster_world_options_default();
    options.name = simulation->ambient->name.start;
    options.seed = simulation->seed;
    options.spawner = &simulation->spawner;
    options.user = simulation;
    options.sample = sample_flat;
    const muster_status status = muster_world_create(bundle, &options, &simulation->world);
    if (status != MUSTER_OK) return status;

    while (muster_world_variable(simulation->world, simulation->variable_count))
        simulation->variable_count++;
    simulation->environment = ARENA_ARRAY(arena, float, simulation->variable_count);
    return simulation->environment ? MUSTER_OK : MUSTER_OUT_OF_MEMORY;
}

static double seconds(int64_t microseconds)
{
    return (double)microseconds / MICROSECONDS_PER_SECOND;
}

static void write_event(FILE *stream, const muster_event *event)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "t", json_number(number_format_decimals(seconds(event->time), TIME_DECIMALS)));
    json_set(json, "event",
             cJSON_CreateString(event->kind == MUSTER_EVENT_SPAWN ? "spawn" : "remove"));
    json_set(json, "id", json_count(event->id));
    json_set(json, "species", json_text(str_from(event->name)));
    json_set(json, "x", json_number(number_format_decimals(event->x, PLACE_DECIMALS)));
    json_set(json, "y", json_number(number_format_decimals(event->y, PLACE_DECIMALS)));
    json_print_line(stream, json);
}

muster_status simulation_play(const Simulation *simulation, FILE *events)
{
    muster_status status = MUSTER_OK;
    for (int64_t now = 0; now < simulation->duration && status == MUSTER_OK;) {
        const int64_t left = simulation->duration - now;
        const int64_t step = left < simulation->step ? left : simulation->step;
        now += step;
        const muster_camera camera = {0, simulation->speed * seconds(now), simulation->altitude, 0,
                                      1};
        muster_world_set_camera(simulation->world, &camera);
        status = muster_world_step(simulation->world, step);

        for (size_t i = 0; events && muster_world_event(simulation->world, i); i++) {
            write_event(events, muster_world_event(simulation->world, i));
        }
        if (events && ferror(events)) break; // whoever opened the stream reports it
    }
    return status;
}
