#include "runtime/patrols/players.h"

#include <float.h>
#include <math.h>

#include "base/limits.h"

// No difference in height is more than this, so neither is the change when one stops counting.
#define GREATEST_HEIGHT_GAP (4 * (float)LIMIT_MAGNITUDE)

// One end of a distance.
typedef struct {
    float x, y, z, has_height;
} End;

static End end_at(muster_point point)
{
    const bool has_height = point.z != MUSTER_ON_GROUND;
    return (End){.x = (float)point.x,
                 .y = (float)point.y,
                 .z = has_height ? (float)point.z : 0,
                 .has_height = has_height ? 1 : 0};
}

static bool resize(Players *players, Memory *memory, size_t count)
{
    const size_t blocks = (count + PLAYER_LANES - 1) / PLAYER_LANES;
    const size_t added = count > players->odometers.count ? count - players->odometers.count : 0;
    const size_t added_blocks = added > 0 ? blocks - players->blocks.count : 0;
    if (!VEC_RESERVE(memory, &players->blocks, added_blocks) ||
        !VEC_RESERVE(memory, &players->odometers, added)) {
        return false;
    }
    players->blocks.count = blocks;
    players->odometers.count = count;
    for (size_t i = 0; i < count; i++) players->odometers.items[i] = 0;
    for (size_t i = 0; i < blocks * PLAYER_LANES; i++) {
        PlayerBlock *block = &players->blocks.items[i / PLAYER_LANES];
        const size_t lane = i % PLAYER_LANES;
        block->x[lane] = block->y[lane] = i < count ? 0 : INFINITY;
        block->z[lane] = block->has_height[lane] = 0;
    }
    return true;
}

static float squared_distance(const PlayerBlock *block, size_t lane, End end)
{
    const float east = block->x[lane] - end.x;
    const float north = block->y[lane] - end.y;
    const float up = (block->z[lane] - end.z) * block->has_height[lane] * end.has_height;
    return east * east + north * north + up * up;
}

// Rounds up, so that even a short move after a very long one is not lost.
static double advanced(double odometer, float move)
{
    return odometer * (1 + 2 * DBL_EPSILON) + (double)(move * (1 + 8 * FLT_EPSILON));
}

bool players_place(Players *players, Memory *memory, const muster_point *places, size_t count)
{
    const bool is_resized = count != players->odometers.count;
    if (is_resized && !resize(players, memory, count)) return false;
    float longest = 0;
    for (size_t i = 0; i < count; i++) {
        PlayerBlock *block = &players->blocks.items[i / PLAYER_LANES];
        const size_t lane = i % PLAYER_LANES;
        const End to = end_at(places[i]);
        float move = sqrtf(squared_distance(block, lane, to));
        if (!is_resized && to.has_height != block->has_height[lane]) move += GREATEST_HEIGHT_GAP;
        if (move > longest) longest = move;
        players->odometers.items[i] = advanced(players->odometers.items[i], move);
        block->x[lane] = to.x;
        block->y[lane] = to.y;
        block->z[lane] = to.z;
        block->has_height[lane] = to.has_height;
    }
    players->travel = advanced(players->travel, longest);
    return true;
}

void players_free(Players *players, Memory *memory)
{
    VEC_FREE(memory, &players->blocks);
    VEC_FREE(memory, &players->odometers);
}

// Unlike fminf and fmaxf, each of these is one instruction.
static float lesser(float a, float b)
{
    return a < b ? a : b;
}

static float greater(float a, float b)
{
    return a > b ? a : b;
}

// The two least squared distances of each lane, and the block of the first.
typedef struct {
    float first[PLAYER_LANES], second[PLAYER_LANES];
    uint32_t block[PLAYER_LANES];
} LaneBests;

static LaneBests search_lanes(const Players *players, End from)
{
    LaneBests best = {.block = {0}};
    for (size_t lane = 0; lane < PLAYER_LANES; lane++)
        best.first[lane] = best.second[lane] = INFINITY;
    uint32_t index[PLAYER_LANES] = {0}; // of the block, in every lane
    for (size_t i = 0; i < players->blocks.count; i++) {
        const PlayerBlock *block = &players->blocks.items[i];
        for (size_t lane = 0; lane < PLAYER_LANES; lane++) {
            const float squared = squared_distance(block, lane, from);
            const uint32_t if_first = squared <= best.first[lane] ? UINT32_MAX : 0;
            best.block[lane] ^= (best.block[lane] ^ index[lane]++) & if_first;
            best.second[lane] = lesser(best.second[lane], greater(best.first[lane], squared));
            best.first[lane] = lesser(best.first[lane], squared);
        }
    }
    return best;
}

Sighting players_sight(const Players *players, muster_point from)
{
    if (players->blocks.count == 0) return (Sighting){HUGE_VAL, HUGE_VAL, NULL};
    const LaneBests best = search_lanes(players, end_at(from));
    float first = INFINITY;
    float second = INFINITY;
    size_t nearest = 0;
    for (size_t lane = 0; lane < PLAYER_LANES; lane++) {
        const size_t if_first = best.first[lane] < first ? SIZE_MAX : 0;
        nearest ^= (nearest ^ ((size_t)best.block[lane] * PLAYER_LANES + lane)) & if_first;
        second = lesser(lesser(second, best.second[lane]), greater(first, best.first[lane]));
        first = lesser(first, best.first[lane]);
    }
    return (Sighting){(double)sqrtf(first), (double)sqrtf(second),
                      &players->odometers.items[nearest]};
}
