#include "runtime/scenarios/play.h"

#include <math.h>

#include <muster/terrain.h>

#include "base/maths.h"
#include "runtime/scenarios/play_parts.h"
#include "runtime/world.h"

// The groups of a scenario, and their orders.

static const ScenarioGroup *source_of(const Play *play, const Squad *squad)
{
    return &play->scenario->groups[squad - play->squads];
}

static void announce(Play *play, PlayEventKind kind, const Squad *squad, muster_point at)
{
    play_announce(play, kind, source_of(play, squad)->name.text.start, at);
}

static muster_status send(Play *play, Squad *squad, muster_point goal)
{
    squad->state = MUSTER_GROUP_MOVING;
    return muster_crowd_set_goal(play->crowd, squad->group, goal);
}

// NULL at the end of the path.
static const ScenarioPlace *goal_number(const ScenarioPath *path, uint32_t number)
{
    if (path->count == 0 ||
        (number >= path->count && (path->repeat == REPEAT_NOT || path->count == 1)))
        return NULL;
    if (path->repeat != REPEAT_ALTERNATE || path->count == 1)
        return &path->places[number % path->count];
    const uint32_t round_trip = 2 * (path->count - 1);
    number %= round_trip;
    return &path->places[number < path->count ? number : round_trip - number];
}

static muster_status start_squad(Play *play, Squad *squad)
{
    const ScenarioGroup *source = source_of(play, squad);
    muster_group_options options = muster_group_options_default();
    options.name = source->name.text.start;
    options.pattern = &source->formation.pattern;
    options.count = source->size;
    options.roles = source->roles;
    options.anchor = source->at.point;
    options.facing_x = maths_sin(source->heading);
    options.facing_y = maths_cos(source->heading);
    options.speed = source->goals.speed;
    if (source->flies) options.travel = 0;
    if (source->assigns_greedily) options.assignment = MUSTER_ASSIGN_GREEDY;

    *squad = (Squad){.arrival = NEVER};
    const muster_status status = muster_crowd_add_group(play->crowd, &options, &squad->group);
    if (status != MUSTER_OK || source->goals.count == 0) return status;
    return send(play, squad, source->goals.places[squad->goals_given++].point);
}

static muster_status squads_start(Play *play)
{
    play->squads = ARENA_ARRAY(&play->arena, Squad, play->scenario->group_count);
    muster_status status = play->squads ? MUSTER_OK : MUSTER_OUT_OF_MEMORY;
    for (size_t i = 0; status == MUSTER_OK && i < play->scenario->group_count; i++)
        status = start_squad(play, &play->squads[i]);
    return status;
}

// A group on a path has arrived when it first comes to the last place.
static muster_status arrive(Play *play, Squad *squad, muster_point at)
{
    const ScenarioPath *path = &source_of(play, squad)->goals;
    announce(play, PLAY_GROUP_ARRIVES, squad, at);
    if (squad->goals_given == 0 || squad->goals_given == path->count) squad->arrival = play->now;
    const ScenarioPlace *next =
        squad->goals_given > 0 ? goal_number(path, squad->goals_given) : NULL;
    if (!next) return MUSTER_OK;
    squad->goals_given++;
    return send(play, squad, next->point);
}

// After a step of the crowd: takes note of arrivals, and gives the next goals.
static muster_status squads_follow(Play *play, int64_t step)
{
    muster_status status = MUSTER_OK;
    for (size_t i = 0; status == MUSTER_OK && i < play->scenario->group_count; i++) {
        Squad *squad = &play->squads[i];
        // In the other states it stays until it is sent on.
        if (squad->state != MUSTER_GROUP_MOVING && squad->state != MUSTER_GROUP_UNREACHABLE)
            continue;
        const muster_group *group = muster_crowd_group(play->crowd, squad->group);
        if (group->state == MUSTER_GROUP_MOVING) {
            squad->time_moving += step;
            squad->lag_over_time += group->lag * (double)step;
        }
        if (group->state == squad->state) continue;
        squad->state = group->state;
        if (group->state == MUSTER_GROUP_UNREACHABLE) {
            squad->unreachable_goals++;
            announce(play, PLAY_GOAL_IS_UNREACHABLE, squad, group->anchor);
        } else if (group->state == MUSTER_GROUP_ARRIVED) {
            status = arrive(play, squad, group->anchor);
        }
    }
    return status;
}

// The last to join go first. All are picked before any is removed, since a look at a member after
// a removal would have the slots assigned again.
static muster_status suffer_casualties(Play *play, const Squad *squad, const ScenarioAction *action)
{
    const muster_group group = *muster_crowd_group(play->crowd, squad->group);
    VEC(uint64_t) fallen = {0};
    for (size_t i = group.count; fallen.count < action->casualties && i-- > 0;) {
        const muster_member *member = muster_crowd_member(play->crowd, squad->group, i);
        if (action->role.text.length > 0 && !str_is(action->role.text, member->role)) continue;
        VEC_PUSH(&play->memory, &fallen, member->id);
        announce(play, PLAY_CASUALTY, squad, member->position);
    }
    for (size_t i = 0; i < fallen.count; i++)
        muster_crowd_remove_member(play->crowd, squad->group, fallen.items[i]);
    const bool is_wiped_out = fallen.count == group.count;
    VEC_FREE(&play->memory, &fallen);
    return is_wiped_out ? muster_crowd_lead(play->crowd, squad->group, group.anchor, 0, 0)
                        : MUSTER_OK;
}

static muster_status squad_act(Play *play, const ScenarioAction *action)
{
    Squad *squad = &play->squads[action->index];
    if (muster_crowd_group(play->crowd, squad->group)->count == 0) return MUSTER_OK;
    switch (action->kind) {
    case ACTION_FORMATION:
        announce(play, PLAY_GROUP_REFORMS, squad,
                 muster_crowd_group(play->crowd, squad->group)->anchor);
        return muster_crowd_set_pattern(play->crowd, squad->group, &action->formation.pattern);
    case ACTION_GOAL:
        squad->goals_given = 0;
        squad->arrival = NEVER;
        return send(play, squad, action->at.point);
    case ACTION_SPEED: return muster_crowd_set_speed(play->crowd, squad->group, action->speed);
    default: return suffer_casualties(play, squad, action);
    }
}

// The patrols that are up in a play. The balancer moves each leader, and soldiers follow him in
// the patrol's formation.

enum { MOST_SOLDIERS_SHOWN = 256 };

static muster_point leader_of(const Play *play, const muster_patrol *patrol)
{
    return play_grounded(play, point_scaled(patrol->leader, 1 / play->metres_per_unit));
}

// A leader may spawn where there is no ground for soldiers.
static muster_status add_soldiers(Play *play, const muster_patrol *patrol, uint64_t *group)
{
    muster_pattern pattern = muster_pattern_default();
    muster_bundle_patrol_pattern(play->cast.bundle, patrol->index, &pattern);
    pattern.name = patrol->formation;
    pattern.looseness /= play->metres_per_unit;
    muster_group_options options = muster_group_options_default();
    options.pattern = &pattern;
    options.count = patrol->soldiers < MOST_SOLDIERS_SHOWN ? patrol->soldiers : MOST_SOLDIERS_SHOWN;
    options.anchor = leader_of(play, patrol);
    options.facing_x = patrol->facing_x;
    options.facing_y = patrol->facing_y;
    const muster_status status = muster_crowd_add_group(play->soldiers, &options, group);
    if (status != MUSTER_NOT_FOUND) return status;
    options.travel = 0;
    return muster_crowd_add_group(play->soldiers, &options, group);
}

static void forget(Play *play, size_t index)
{
    Escort *escorts = play->escorts.items;
    if (escorts[index].group) muster_crowd_remove_group(play->soldiers, escorts[index].group);
    escorts[index] = escorts[--play->escorts.count];
}

static muster_status take_spawns(Play *play, bool *has_despawns)
{
    muster_status status = MUSTER_OK;
    for (size_t i = 0; status == MUSTER_OK && muster_world_event(play->world, i); i++) {
        const muster_event event = *muster_world_event(play->world, i);
        *has_despawns |= event.kind == MUSTER_EVENT_PATROL_DESPAWN;
        const muster_patrol *patrol = event.kind == MUSTER_EVENT_PATROL_SPAWN
                                          ? muster_world_patrol(play->world, event.id)
                                          : NULL;
        if (!patrol) continue;
        Escort escort = {event.id, .index = event.index};
        if (play->soldiers) status = add_soldiers(play, patrol, &escort.group);
        VEC_PUSH(&play->memory, &play->escorts, escort);
    }
    return status;
}

// Before a step of the crowd: follows the world's events and its patrols' leaders.
static muster_status escorts_follow(Play *play)
{
    bool has_despawns = false;
    muster_status status = take_spawns(play, &has_despawns);
    if (!has_despawns && !play->soldiers) return status;
    for (size_t i = play->escorts.count; status == MUSTER_OK && i-- > 0;) {
        const Escort *escort = &play->escorts.items[i];
        const muster_patrol *patrol = muster_world_patrol(play->world, escort->patrol);
        if (!patrol) {
            forget(play, i);
        } else if (escort->group) {
            status =
                muster_crowd_lead(play->soldiers, escort->group, leader_of(play, patrol), 0, 0);
        }
    }
    return status;
}

// One that is not up, or is leaving, is spared.
static void escorts_wipe_out(Play *play, const ScenarioAction *action)
{
    const PatrolTable *entry = &play->cast.patrols->patrols[action->index];
    for (size_t i = play->escorts.count; i-- > 0;) {
        const Escort *escort = &play->escorts.items[i];
        const muster_patrol *patrol = muster_world_patrol(play->world, escort->patrol);
        if (escort->index != entry->index || !patrol) continue;
        const PlayEvent event = {PLAY_PATROL_IS_WIPED_OUT, entry->name.start,
                                 leader_of(play, patrol), *patrol};
        if (muster_world_remove(play->world, escort->patrol) != MUSTER_OK) continue;
        VEC_PUSH(&play->memory, &play->events, event);
        forget(play, i);
    }
}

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

// The sites are evenly spaced in their list, from one that the seed picks. So each is as likely as
// any other, and none is taken twice. Without sites, all stand at 0, 0.
static muster_status add_supply(Play *play, Str class_name, const ObjectSupply *supply)
{
    Random random = random_stream(play->seed + supply->site_count, class_name);
    const uint64_t sites = supply->site_count;
    const uint64_t first = sites > supply->count ? random_bits(&random) % sites : 0;
    muster_status status = MUSTER_OK;
    for (uint64_t i = 0; i < supply->count && status == MUSTER_OK; i++) {
        ObjectSite site = {0};
        if (sites > 0) {
            const uint64_t drawn = (first + i * sites / supply->count) % sites;
            site = play->cast.patrols->world.sites[supply->first_site + drawn];
        }
        const muster_point at = {(double)site.at.x, (double)site.at.y,
                                 site.at.z == 0 ? MUSTER_ON_GROUND : (double)site.at.z};
        status =
            muster_world_add_object(play->world, class_name.start, at, (double)site.heading, NULL);
    }
    return status;
}

static muster_status furnish(Play *play)
{
    const Scenario *scenario = play->scenario;
    muster_status status = muster_world_set_quest_patrols(play->world, scenario->quest_patrols);
    for (size_t i = 0; i < scenario->object_count; i++) {
        const ScenarioObject *object = &scenario->objects[i];
        for (size_t j = 0; j < object->supply_count && status == MUSTER_OK; j++)
            status = add_supply(play, object->class_name.text, &object->supplies[j]);
        if (object->supply_count > 0) continue;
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
    play->is_camera_still = scenario_path_is_over(path, seconds);
}

double play_cost(const Play *play)
{
    return play->world ? play->world->spawner.population.cost : 0;
}

size_t play_roster_size(const Play *play)
{
    return play->world ? play->world->balancer.roster.count : 0;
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
    return earlier(earlier(play->step_end, scenario->duration),
                   earlier(action, play->next_player_change));
}

static muster_status step_world(Play *play, int64_t step)
{
    if (!play->is_camera_still) move_camera(play);
    muster_status status = muster_world_step(play->world, step);
    if (play_cost(play) > play->peak_cost) play->peak_cost = play_cost(play);
    if (status == MUSTER_OK && play->cast.patrols) status = escorts_follow(play);
    if (status == MUSTER_OK && play->soldiers) status = muster_crowd_step(play->soldiers, step);
    return status;
}

muster_status play_step(Play *play)
{
    const int64_t step = next_pause(play) - play->now;
    play->now += step;
    if (play->now == play->step_end) play->step_end += play->scenario->step;
    play->events.count = 0;
    muster_status status = play->world ? step_world(play, step) : MUSTER_OK;
    if (status == MUSTER_OK && play->scenario->group_count > 0) {
        status = muster_crowd_step(play->crowd, step);
        if (status == MUSTER_OK) status = squads_follow(play, step);
    }
    if (status == MUSTER_OK && walkers_are_due(play)) status = walkers_update(play);
    if (status == MUSTER_OK) status = act(play);
    return play->memory.exhausted ? MUSTER_OUT_OF_MEMORY : status;
}

muster_status play_start(Play *play, const Scenario *scenario, const PlayCast *cast, uint64_t seed)
{
    *play = (Play){.arena.memory = &play->memory,
                   .scenario = scenario,
                   .cast = *cast,
                   .seed = seed,
                   .step_end = scenario->step,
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
