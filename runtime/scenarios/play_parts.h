// The parts of a play, which play.c calls in turn.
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

// Lets them join, leave and move as far as is due, and tells the world.
muster_status walkers_update(Play *play);

muster_status squads_start(Play *play);

// After a step of the crowd: takes note of arrivals, and gives the next goals.
muster_status squads_follow(Play *play, int64_t step);
muster_status squad_act(Play *play, const ScenarioAction *action);

// Before a step of the crowd: follows the world's events and its patrols' leaders.
muster_status escorts_follow(Play *play);
void escorts_wipe_out(Play *play, const ScenarioAction *action);

#endif
