// Where the players are, and how far they can have come since any earlier time.
#ifndef RUNTIME_PATROLS_PLAYERS_H
#define RUNTIME_PATROLS_PLAYERS_H

#include <muster/runtime.h>

#include "base/vec.h"

enum { PLAYER_LANES = 4 };

// Laid out for vector instructions. Lanes that hold nobody are infinitely far away.
typedef struct {
    float x[PLAYER_LANES], y[PLAYER_LANES], z[PLAYER_LANES];
    float has_height[PLAYER_LANES]; // 1 or 0, as a factor on the difference in height
} PlayerBlock;

// All zero, it has no players.
//
// While their count stays the same, no player's distance from a point changes by more than that
// player's odometer does, or than `travel`, which adds up the longest move of each change.
typedef struct {
    VEC(PlayerBlock) blocks;
    VEC(double) odometers;
    double travel;
} Players;

// False if memory ran out, with nothing changed.
bool players_place(Players *players, Memory *memory, const muster_point *places, size_t count);
void players_free(Players *players, Memory *memory);

// A distance is infinite if there is no such player.
typedef struct {
    double nearest, second_nearest;
    const double *odometer; // of the nearest, if any; valid until the count changes
} Sighting;

// Distances are horizontal where the z of either end is MUSTER_ON_GROUND.
Sighting players_sight(const Players *players, muster_point from);

#endif
