// Tries a flight out: a player is moved by the game's physics, and steered as its bots steer.
#ifndef COMPILE_MAPS_REACHABILITIES_REHEARSAL_H
#define COMPILE_MAPS_REACHABILITIES_REHEARSAL_H

#include "compile/maps/reachabilities/builder.h"

// How a flight ended.
typedef struct {
    uint32_t area; // 0 if the bot died, stuck fast, slid off again or crossed a clusterportal
    Vec3 at;
    double cost; // in 1/100 s: its time, and more if the landing hurts or is in water
    bool has_hit_wall;
} Arrival;

// A player who is in the air at some speed: off a jump pad, a ledge or a teleporter.
typedef struct {
    Vec3 at, velocity;
    const AreaList *pad; // the trigger's areas, which keep up the velocity; or NULL
    const Vec3 *aim;     // where he steers to; NULL if he does not
} Launch;

Arrival rehearse_launch(const ReachBuilder *builder, Launch launch);

// Whether he is in the area that the reachability leads to, or a short straight walk from it.
bool arrival_fits(const ReachBuilder *builder, Arrival arrival, const AasReachability *reach);

typedef enum {
    REHEARSAL_FAILS,
    REHEARSAL_CHANCY, // it works only if he comes at it just right
    REHEARSAL_SURE,
} Rehearsal;

// These set the reachability's time, unless it fails. A chancy one costs more, so that it is taken
// only where there is no other way nearby.
Rehearsal rehearse_fall(const ReachBuilder *builder, AasReachability *reach);
Rehearsal rehearse_jump(const ReachBuilder *builder, uint32_t from, AasReachability *reach);

#endif
