#include "runtime/scenarios/play.h"

#include <math.h>
#include <muster/terrain.h>

#include "runtime/scenarios/play_parts.h"
#include "runtime/world.h"

#define NO_VARIABLE UINT32_MAX

// The world

static void sample_weather(void *user, double x, double y, float *variables)
{
    (void)x;
    (void)y;
    const Play *play = user;
    for (size_t i = 0; i < play->scenario->weather_count; i++) {
        if (play->weather_variables[i] != NO_VARIABLE)
            variables[play->weather_variables[i]] =
                (float)weather_at(&play->scenario->weather[i], play->now);
    }
}

static uint32_t variable_named(const muster_world *world, Str name)
{
    for (uint32_t i = 0; muster_world_variable(world, i); i++) {
        if (str_is(name, muster_world_variable(world, i))) return i;
    }
    return NO_VARIABLE;
}

muster_point play_grounded(const Play *play, muster_point point)
{
    const muster_terrain *terrain = muster_bundle_terrain(play->cast.bundle);
    if (terrain) point.z = muster_terrain_height(terrain, point.x, point.y);
    return point;
}

static muster_status furnish(Play *play)
{
    const Scenario *scenario = play->scenario;
    muster_status status = muster_world_set_quest_patrols(play->world, scenario->quest_patrols);
    for (size_t i = 0; i < scenario->object_count; i++) {
        const ScenarioObject *object = &scenario->objects[i];
        muster_point at = point_scaled(object->at.point, play->metres_per_unit);
        if (!object->at.has_height) at.z = MUSTER_ON_GROUND;
        for (size_t j = 0; j < object->count && status == MUSTER_OK; j++) {
            status = muster_world_add_object(play->world, object->class_name.text.start, at,
                                             object->heading, NULL);
        }
    }
    return status;
}

static muster_status start_world(Play *play)
{
    const PlayCast *cast = &play->cast;
    muster_balancer_options balancer = muster_balancer_options_default();
    balancer.players_everywhere = !scenario_places_players(play->scenario);
    muster_world_options options = muster_world_options_default();
    options.systems =
        (cast->ambient ? MUSTER_WILDLIFE : 0U) | (cast->patrols ? MUSTER_PATROLS : 0U);
    options.name = cast->ambient ? cast->ambient->name.start : NULL;
    options.seed = play->seed;
    options.spawner = &cast->spawner;
    options.balancer = &balancer;
    options.user = play;
    options.sample = sample_weather;
    if (options.systems == 0) return MUSTER_OK;

    play->weather_variables = ARENA_ARRAY(&play->arena, uint32_t, play->scenario->weather_count);
    if (!play->weather_variables) return MUSTER_OUT_OF_MEMORY;
    const muster_status status = muster_world_create(cast->bundle, &options, &play->world);
    for (size_t i = 0; status == MUSTER_OK && i < play->scenario->weather_count; i++)
        play->weather_variables[i] =
            variable_named(play->world, play->scenario->weather[i].variable.text);
    return status == MUSTER_OK && cast->patrols ? furnish(play) : status;
}

static void move_camera(Play *play)
{
    const ScenarioPath *path = &play->scenario->camera;
    const double seconds = play_seconds(play->now);
    const muster_point start = play->scenario->camera_start;
    play->camera = path->count > 0 ? scenario_path_at(path, seconds, &play->camera_heading)
                                   : (muster_point){start.x, start.y + path->speed * seconds, 0};
    const muster_point at = point_scaled(play->camera, play->metres_per_unit);
    const muster_point heading = play->camera_heading;
    muster_world_set_camera(
        play->world, &(muster_camera){at.x, at.y, play->scenario->altitude, heading.x, heading.y});
}

double play_cost(const Play *play)
{
    return play->world ? play->world->spawner.population.cost : 0;
}

// The ground

static muster_status start_crowd(Play *play)
{
    const muster_status status = muster_navigator_create(play->cast.bundle, NULL, &play->navigator);
    if (status != MUSTER_OK && status != MUSTER_NOT_FOUND) return status;
    if (play->navigator) play->metres_per_unit = muster_navigator_metres_per_unit(play->navigator);
    muster_crowd_options options = muster_crowd_options_default();
    options.seed = play->seed;
    options.bundle = play->cast.bundle;
    options.navigator = play->navigator;
    const muster_status made = muster_crowd_create(&options, &play->crowd);
    return made == MUSTER_OK && play->cast.shows_soldiers
               ? muster_crowd_create(&options, &play->soldiers)
               : made;
}

// A name stands for all the doors that have it, and each gets an event. Any other place is the area
// that it is in.
static void work_door(Play *play, const ScenarioAction *action)
{
    const bool opens = action->kind == ACTION_OPEN;
    const PlayEventKind kind = opens ? PLAY_DOOR_OPENS : PLAY_DOOR_CLOSES;
    const Str name = action->at.name.text;
    bool is_door = false;
    for (size_t i = 0; muster_navigator_place(play->navigator, i); i++) {
        const muster_place *place = muster_navigator_place(play->navigator, i);
        const bool is_named =
            name.length > 0 && (str_is(name, place->name) || str_is(name, place->kind));
        if (place->door == 0 || !(is_named || points_equal(place->point, action->at.point)))
            continue;
        muster_navigator_set_door(play->navigator, place->door, opens);
        play_announce(play, kind, name.start, place->point);
        is_door = true;
    }
    if (is_door) return;
    muster_navigator_set_area(play->navigator, action->index, opens);
    play_announce(play, kind, name.start, action->at.point);
}

// Time

static muster_status act(Play *play)
{
    const Scenario *scenario = play->scenario;
    muster_status status = MUSTER_OK;
    while (status == MUSTER_OK && play->next_action < scenario->action_count &&
           scenario->actions[play->next_action].time <= play->now) {
        const ScenarioAction *action = &scenario->actions[play->next_action++];
        if (action_is_for_group(action)) {
            status = squad_act(play, action);
        } else if (action->kind == ACTION_WIPE_OUT) {
            escorts_wipe_out(play, action);
        } else {
            work_door(play, action);
        }
    }
    return status;
}

static int64_t earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

// What is due at 0 happens in a first step of no length.
static int64_t next_pause(const Play *play)
{
    const Scenario *scenario = play->scenario;
    const int64_t action = play->next_action < scenario->action_count
                               ? scenario->actions[play->next_action].time
                               : NEVER;
    const int64_t step_end = play->now + scenario->step - play->now % scenario->step;
    return earlier(earlier(step_end, scenario->duration),
                   earlier(action, play->next_player_change));
}

static muster_status step_world(Play *play, int64_t step)
{
    move_camera(play);
    muster_status status = muster_world_step(play->world, step);
    play->peak_cost = fmax(play->peak_cost, play_cost(play));
    if (status == MUSTER_OK && play->cast.patrols) status = escorts_follow(play);
    if (status == MUSTER_OK && play->soldiers) status = muster_crowd_step(play->soldiers, step);
    return status;
}

muster_status play_step(Play *play)
{
    const int64_t step = next_pause(play) - play->now;
    play->now += step;
    play->events.count = 0;
    muster_status status = play->world ? step_world(play, step) : MUSTER_OK;
    if (status == MUSTER_OK && play->scenario->group_count > 0) {
        status = muster_crowd_step(play->crowd, step);
        if (status == MUSTER_OK) status = squads_follow(play, step);
    }
    if (status == MUSTER_OK) status = walkers_update(play);
    if (status == MUSTER_OK) status = act(play);
    return play->memory.exhausted ? MUSTER_OUT_OF_MEMORY : status;
}

muster_status play_start(Play *play, const Scenario *scenario, const PlayCast *cast, uint64_t seed)
{
    *play = (Play){.arena.memory = &play->memory,
                   .scenario = scenario,
                   .cast = *cast,
                   .seed = seed,
                   .metres_per_unit = 1,
                   .camera_heading.y = 1};
    muster_status status = start_crowd(play);
    if (status == MUSTER_OK) status = start_world(play);
    if (status == MUSTER_OK) status = squads_start(play);
    if (status != MUSTER_OK) return status;
    if (play->world) move_camera(play);
    walkers_start(play);
    status = walkers_update(play);
    return play->memory.exhausted ? MUSTER_OUT_OF_MEMORY : status;
}

void play_end(Play *play)
{
    muster_crowd_free(play->crowd);
    muster_crowd_free(play->soldiers);
    muster_navigator_free(play->navigator);
    muster_world_free(play->world);
    VEC_FREE(&play->memory, &play->events);
    VEC_FREE(&play->memory, &play->walkers);
    VEC_FREE(&play->memory, &play->places);
    VEC_FREE(&play->memory, &play->escorts);
    arena_free(&play->arena);
}
