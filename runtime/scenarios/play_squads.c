// The groups of a scenario, and their orders.
#include "base/maths.h"
#include "runtime/scenarios/play_parts.h"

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

muster_status squads_start(Play *play)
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

muster_status squads_follow(Play *play, int64_t step)
{
    muster_status status = MUSTER_OK;
    for (size_t i = 0; status == MUSTER_OK && i < play->scenario->group_count; i++) {
        Squad *squad = &play->squads[i];
        const muster_group group = *muster_crowd_group(play->crowd, squad->group);
        if (group.state == MUSTER_GROUP_MOVING) {
            squad->time_moving += step;
            squad->lag_over_time += group.lag * (double)step;
        }
        if (group.state == squad->state) continue;
        squad->state = group.state;
        if (group.state == MUSTER_GROUP_UNREACHABLE) {
            squad->unreachable_goals++;
            announce(play, PLAY_GOAL_IS_UNREACHABLE, squad, group.anchor);
        } else if (group.state == MUSTER_GROUP_ARRIVED) {
            status = arrive(play, squad, group.anchor);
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

muster_status squad_act(Play *play, const ScenarioAction *action)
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
