// A player's movement through a map's areas, as the game's server works it out.
#ifndef COMPILE_MAPS_REACHABILITIES_PLAYER_H
#define COMPILE_MAPS_REACHABILITIES_PLAYER_H

#include "compile/maps/reachabilities/trace.h"

#define FRAME_SECONDS 0.05
#define HIGHEST_STEP 18.0

// Start one with the fields up to `ground`.
typedef struct {
    const Aas *aas;
    double gravity;
    Mover mover;
    Vec3 at, velocity;
    Vec3 ground; // its normal; all 0 in the air

    uint32_t area;
    uint32_t passed;  // the contents of the areas on the way
    bool has_stopped; // by the mover's contents, or in solid
    bool has_hit_wall;
    int frames;
    double impact; // the greatest speed at which he has hit a floor
} Player;

static inline bool is_grounded(const Player *player)
{
    return player->ground.z > 0;
}

// One frame. `push` is the level velocity that he wants.
void player_move(Player *player, Vec3 push);

// What one frame on level ground makes of his velocity.
Vec3 running_velocity(Vec3 velocity, Vec3 push);

#endif
