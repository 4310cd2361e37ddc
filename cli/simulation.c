#include "cli/simulation.h"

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
    muster_balancer_options balancer = muster_balancer_options_default();
    balancer.players_everywhere = true;
    muster_world_options options = muster_world_options_default();
    if (simulation->ambient) {
        options.systems |= MUSTER_WILDLIFE;
        options.name = simulation->ambient->name.start;
    }
    if (simulation->patrols) options.systems |= MUSTER_PATROLS;
    options.balancer = &balancer;
    options.seed = simulation->seed;
    options.spawner = &simulation->spawner;
    options.user = simulation;
    options.sample = sample_flat;
    muster_status status = muster_world_create(bundle, &options, &simulation->world);
    if (status == MUSTER_OK) status = server_furnish(&simulation->server, simulation->world);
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

NumberText seconds_text(int64_t microseconds)
{
    return number_format_decimals(seconds(microseconds), TIME_DECIMALS);
}

static void write_event(FILE *stream, const muster_event *event)
{
    static const char *const kinds[] = {
        [MUSTER_EVENT_SPAWN] = "spawn",
        [MUSTER_EVENT_REMOVE] = "remove",
        [MUSTER_EVENT_PATROL_SPAWN] = "patrol-spawn",
        [MUSTER_EVENT_PATROL_LEAVE] = "patrol-leave",
        [MUSTER_EVENT_PATROL_DESPAWN] = "patrol-despawn",
    };
    cJSON *json = cJSON_CreateObject();
    json_set(json, "t", json_number(seconds_text(event->time)));
    json_set(json, "event", cJSON_CreateString(kinds[event->kind]));
    json_set(json, "id", json_count(event->id));
    if (event->category) {
        json_set(json, "index", json_count(event->index));
        json_set(json, "patrol", json_text(str_from(event->name)));
        json_set(json, "category", json_text(str_from(event->category)));
    } else {
        json_set(json, "species", json_text(str_from(event->name)));
    }
    json_set(json, "x", json_number(number_format_decimals(event->x, PLACE_DECIMALS)));
    json_set(json, "y", json_number(number_format_decimals(event->y, PLACE_DECIMALS)));
    json_print_line(stream, json);
}

// Makes the change of players that is due, if any. Returns when the next one is, or the run's end.
static int64_t change_players(const Simulation *simulation, int64_t now, size_t *next)
{
    const FlatServer *server = &simulation->server;
    if (*next < server->change_count && server->changes[*next].time == now)
        muster_world_set_players(simulation->world, server->changes[(*next)++].players, NULL, 0);
    const bool has_more =
        *next < server->change_count && server->changes[*next].time < simulation->duration;
    return has_more ? server->changes[*next].time : simulation->duration;
}

muster_status simulation_play(const Simulation *simulation, FILE *events)
{
    muster_status status = MUSTER_OK;
    size_t next_change = 0;
    int64_t pause = change_players(simulation, 0, &next_change);
    for (int64_t now = 0; now < simulation->duration && status == MUSTER_OK;) {
        const int64_t whole_step = simulation->step - now % simulation->step;
        const int64_t step = pause - now < whole_step ? pause - now : whole_step;
        now += step;
        const muster_camera camera = {0, simulation->speed * seconds(now), simulation->altitude, 0,
                                      1};
        muster_world_set_camera(simulation->world, &camera);
        status = muster_world_step(simulation->world, step);
        pause = change_players(simulation, now, &next_change);

        for (size_t i = 0; events && muster_world_event(simulation->world, i); i++) {
            write_event(events, muster_world_event(simulation->world, i));
        }
        if (events && ferror(events)) break; // whoever opened the stream reports it
    }
    return status;
}

void simulation_print_summary(const Simulation *simulation, Arena *arena, bool as_json)
{
    if (as_json) {
        cJSON *json = cJSON_CreateObject();
        json_set(json, "seed", json_count(simulation->seed));
        json_set(json, "duration", json_number(seconds_text(simulation->duration)));
        if (simulation->ambient) wildlife_describe(simulation, json);
        if (simulation->patrols) patrols_describe(simulation, json);
        json_print_line(stdout, json);
        return;
    }
    if (simulation->ambient) wildlife_print_summary(simulation, arena);
    if (simulation->ambient && simulation->patrols) putchar('\n');
    if (simulation->patrols) patrols_print_summary(simulation, arena);
}
