// Where the players are, and how far they can have come since any earlier time.
#ifndef RUNTIME_PLAYERS_H
#define RUNTIME_PLAYERS_H

#include <muster/runtime.h>

#include "base/vec.h"

enum { PLAYER_LANES = 8 };

// Laid out for vector instructions. Lanes that hold nobody are infinitely far away.
typedef struct {
    float x[PLAYER_LANES], y[PLAYER_LANES], z[PLAYER_LANES];
} PlayerBlock;

// All zero, it has no players.
typedef struct {
    VEC(PlayerBlock) blocks;
    size_t count;
    // An odometer that adds the longest move of each change. While the count stays the same, the
    // distance from a point to its nearest player changes by no more than this does.
    double travel;
} Players;

// False if memory ran out, with nothing changed.
bool players_place(Players *players, Memory *memory, const muster_point *places, size_t count);

// Infinite if there are none.
double players_distance(const Players *players, muster_point from);

// More than rounding can make that distance wrong by.
double players_tolerance(muster_point from, double distance);

#endif
