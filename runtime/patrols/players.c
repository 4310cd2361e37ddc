#include "runtime/patrols/players.h"

// A move counts as longer than it is, by more than rounding can take off it or off the distances
// that it is subtracted from: by this factor, and by these metres.
#define CAUTION 1.001F
#define MARGIN 0.0001F

// The bit of a lane if the condition holds, or else 0. A shift or a branch would keep compilers
// from making vector code.
static uint32_t lane_bit_if(bool condition, size_t lane)
{
#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
    static const uint32_t bits[PLAYER_LANES] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),
                                                FOUR_BITS(12), FOUR_BITS(16), FOUR_BITS(20),
                                                FOUR_BITS(24), FOUR_BITS(28)};
#undef FOUR_BITS
    return bits[lane] & (0U - condition);
}

// One who joins starts far away, so its first move is longer than any leash.
static bool make_room(Players *players, Memory *memory, size_t count)
{
    const size_t needed = (count + PLAYER_LANES - 1) / PLAYER_LANES;
    if (needed <= players->blocks.count) return true;
    const size_t sets = (count + SLAB_ITEMS - 1) / SLAB_ITEMS;
    if (!VEC_RESERVE(memory, &players->blocks, needed - players->blocks.count) ||
        !VEC_RESERVE(memory, &players->stakes, sets - players->stakes.count) ||
        !VEC_RESERVE(memory, &players->listed, needed * PLAYER_LANES + 1) ||
        !VEC_RESERVE(memory, &players->distances, needed * PLAYER_LANES)) {
        return false;
    }
    while (players->stakes.count < sets)
        players->stakes.items[players->stakes.count++] = (Slabs){0};
    while (players->blocks.count < needed) {
        PlayerBlock *block = &players->blocks.items[players->blocks.count++];
        memset(block, 0, sizeof *block);
        for (size_t lane = 0; lane < PLAYER_LANES; lane++)
            block->x[lane] = block->y[lane] = FAR_AWAY;
    }
    return true;
}

bool players_start(Players *players, Memory *memory)
{
    *players = (Players){0};
    return make_room(players, memory, 1);
}

// The new places for one block.
typedef struct {
    float x[PLAYER_LANES], y[PLAYER_LANES], z[PLAYER_LANES];
} Moves;

static void read_moves(Moves *moves, const muster_point *places, size_t first, size_t count)
{
    if (first + PLAYER_LANES > count) {
        for (size_t lane = 0; lane < PLAYER_LANES; lane++) {
            moves->x[lane] = moves->y[lane] = FAR_AWAY;
            moves->z[lane] = (float)MUSTER_ON_GROUND;
        }
        for (size_t lane = 0; first + lane < count; lane++) {
            moves->x[lane] = (float)places[first + lane].x;
            moves->y[lane] = (float)places[first + lane].y;
            moves->z[lane] = (float)places[first + lane].z;
        }
        return;
    }
#pragma GCC unroll 4
    for (size_t lane = 0; lane < PLAYER_LANES; lane++) {
        moves->x[lane] = (float)places[first + lane].x;
        moves->y[lane] = (float)places[first + lane].y;
        moves->z[lane] = (float)places[first + lane].z;
    }
}

// To gain or lose a height can change a distance by any amount.
static void move_block(PlayerBlock *block, const Moves *moves)
{
    uint32_t out_of_leeway = 0;
    uint32_t off_leash = 0;
    for (size_t lane = 0; lane < PLAYER_LANES; lane++) {
        const End to = end_at(moves->x[lane], moves->y[lane], moves->z[lane]);
        const float east = to.x - block->x[lane];
        const float north = to.y - block->y[lane];
        const float up =
            to.z - block->z[lane] + (to.has_height - block->has_height[lane]) * FAR_AWAY;
        const float length = sqrtf(east * east + north * north + up * up);
        const float move = only_if(length > 0, length * CAUTION + MARGIN);
        block->leeway[lane] -= move;
        block->leash[lane] -= move;
        out_of_leeway |= lane_bit_if(block->leeway[lane] < 0, lane);
        off_leash |= lane_bit_if(block->leash[lane] < 0, lane);
        block->x[lane] = to.x;
        block->y[lane] = to.y;
        block->z[lane] = to.z;
        block->has_height[lane] = to.has_height;
    }
    block->out_of_leeway = out_of_leeway;
    block->off_leash = off_leash;
}

bool players_place(Players *players, Memory *memory, const muster_point *places, size_t count)
{
    if (!make_room(players, memory, count)) return false;
    players->moved_blocks =
        ((count > players->count ? count : players->count) + PLAYER_LANES - 1) / PLAYER_LANES;
    players->count = count;
    for (size_t i = 0; i < players->moved_blocks; i++) {
        Moves moves;
        read_moves(&moves, places, i * PLAYER_LANES, count);
        move_block(&players->blocks.items[i], &moves);
    }
    return true;
}

void players_free(Players *players, Memory *memory)
{
    VEC_FREE(memory, &players->blocks);
    VEC_FREE(memory, &players->stakes);
    VEC_FREE(memory, &players->listed);
    VEC_FREE(memory, &players->distances);
}
