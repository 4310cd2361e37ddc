// The patrols that are up in a play. The balancer moves each leader, and soldiers follow him in
// the patrol's formation.
#include "runtime/scenarios/play_parts.h"

enum { MOST_SOLDIERS_SHOWN = 256 };

static muster_point leader_of(const Play *play, const muster_patrol *patrol)
{
    return play_grounded(play, point_scaled(patrol->leader, 1 / play->metres_per_unit));
}

// A leader goes straight between his waypoints, even where there is no ground for soldiers.
static muster_status add_soldiers(Play *play, const muster_patrol *patrol, uint64_t *group)
{
    muster_pattern pattern = muster_pattern_default();
    muster_bundle_patrol_pattern(play->cast.bundle, patrol->index, &pattern);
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

muster_status escorts_follow(Play *play)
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
void escorts_wipe_out(Play *play, const ScenarioAction *action)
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
