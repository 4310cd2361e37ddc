// What play.c and play_players.c share.
#ifndef RUNTIME_SCENARIOS_PLAY_PARTS_H
#define RUNTIME_SCENARIOS_PLAY_PARTS_H

#include "runtime/scenarios/play.h"

static inline double play_seconds(int64_t microseconds)
{
    return (double)microseconds / MICROSECONDS_PER_SECOND;
}

static inline muster_point point_scaled(muster_point point, double factor)
{
    return (muster_point){point.x * factor, point.y * factor, point.z * factor};
}

static inline void play_announce(Play *play, PlayEventKind kind, const char *name, muster_point at)
{
    VEC_PUSH(&play->memory, &play->events, (PlayEvent){kind, name, .at = at});
}

// On a terrain, the point on its surface; elsewhere the point as it is.
muster_point play_grounded(const Play *play, muster_point point);

void walkers_start(Play *play);

// Patrols look at their triggers once a second, so nothing is gained by moving players more often.
static inline bool walkers_are_due(const Play *play)
{
    return play->now >= play->next_player_change ||
           (play->walkers.count > 0 &&
            play->now - play->players_moved_at >= MICROSECONDS_PER_SECOND);
}

// Lets them join, leave and move as far as is due, and tells the world.
muster_status walkers_update(Play *play);

#endif
