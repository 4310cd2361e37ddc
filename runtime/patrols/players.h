// Where the players are, and which of them have gone so far that a patrol may care.
// watches.h says how far that is.
#ifndef RUNTIME_PATROLS_PLAYERS_H
#define RUNTIME_PATROLS_PLAYERS_H

#include <math.h>

#include "base/vec.h"
#include "runtime/patrols/slabs.h"
#include "runtime/tables.h"

#define FAR_AWAY 1e15F // metres; beyond any place

enum { PLAYER_LANES = 32 }; // of a block that is laid out for vector instructions

// Lanes that hold nobody are far away.
typedef struct {
    // State.
    float x[PLAYER_LANES], y[PLAYER_LANES], z[PLAYER_LANES];
    float has_height[PLAYER_LANES]; // 1 or 0, as a factor on the difference in height

    // Derived, by the watches. Each move is taken off these distances.
    float leeway[PLAYER_LANES], leash[PLAYER_LANES];
    uint32_t out_of_leeway, off_leash; // a bit for each that the last placing left below 0
    uint32_t first_watch[PLAYER_LANES];
} PlayerBlock;

// There is always a first block, and those that are no longer used stay.
typedef struct {
    VEC(PlayerBlock) blocks;
    size_t count;

    // Derived.
    size_t moved_blocks;  // by the last placing
    VEC(Slabs) stakes;    // where each was when its leash was last renewed
    VEC(uint32_t) listed; // scratch for the watches, with room for all and one more
    VEC(float) distances; // of those
} Players;

// Without players. False if memory ran out.
bool players_start(Players *players, Memory *memory);

// False if memory ran out, with nothing changed.
bool players_place(Players *players, Memory *memory, const muster_point *places, size_t count);
void players_free(Players *players, Memory *memory);

static inline PlayerBlock *players_block(const Players *players, size_t player)
{
    return &players->blocks.items[player / PLAYER_LANES];
}

// One end of a distance, which is horizontal unless both have a height.
typedef struct {
    float x, y, z, has_height;
} End;

// Otherwise 0. A branch would keep compilers from making vector code.
static inline float only_if(bool condition, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits &= 0U - condition;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

static inline End end_at(float x, float y, float z)
{
    const bool has_height = z > (float)MUSTER_ON_GROUND;
    return (End){.x = x, .y = y, .z = only_if(has_height, z), .has_height = only_if(has_height, 1)};
}

static inline End players_end(const Players *players, size_t player)
{
    const PlayerBlock *block = players_block(players, player);
    const size_t lane = player % PLAYER_LANES;
    return (End){.x = block->x[lane],
                 .y = block->y[lane],
                 .z = block->z[lane],
                 .has_height = block->has_height[lane]};
}

static inline float end_distance(End a, End b)
{
    const float east = a.x - b.x;
    const float north = a.y - b.y;
    const float up = (a.z - b.z) * a.has_height * b.has_height;
    return sqrtf(east * east + north * north + up * up);
}

#endif
