#include "runtime/players.h"

#include <math.h>

#define RELATIVE_TOLERANCE 1e-6 // several roundings of a float
#define LEAST_TOLERANCE 0.01

static bool resize(Players *players, Memory *memory, size_t count)
{
    const size_t blocks = (count + PLAYER_LANES - 1) / PLAYER_LANES;
    const size_t extra = blocks > players->blocks.count ? blocks - players->blocks.count : 0;
    if (!VEC_RESERVE(memory, &players->blocks, extra)) return false;
    players->blocks.count = blocks;
    players->count = count;
    for (size_t i = 0; i < blocks; i++) {
        PlayerBlock *block = &players->blocks.items[i];
        for (size_t lane = 0; lane < PLAYER_LANES; lane++)
            block->x[lane] = block->y[lane] = block->z[lane] = INFINITY;
    }
    return true;
}

bool players_place(Players *players, Memory *memory, const muster_point *places, size_t count)
{
    const bool is_same_count = count == players->count;
    if (!is_same_count && !resize(players, memory, count)) return false;

    float longest_squared = 0;
    for (size_t i = 0; i < count; i++) {
        PlayerBlock *block = &players->blocks.items[i / PLAYER_LANES];
        const size_t lane = i % PLAYER_LANES;
        const float east = (float)places[i].x - block->x[lane];
        const float north = (float)places[i].y - block->y[lane];
        const float up = (float)places[i].z - block->z[lane];
        const float squared = east * east + north * north + up * up;
        if (squared > longest_squared) longest_squared = squared;
        block->x[lane] = (float)places[i].x;
        block->y[lane] = (float)places[i].y;
        block->z[lane] = (float)places[i].z;
    }
    if (is_same_count && longest_squared > 0) {
        // Rounded up, so that even a short move after a very long one is not lost.
        const double longest = sqrt((double)longest_squared) * (1 + RELATIVE_TOLERANCE);
        players->travel = nextafter(players->travel + longest, HUGE_VAL);
    }
    return true;
}

double players_distance(const Players *players, muster_point from)
{
    const float x = (float)from.x;
    const float y = (float)from.y;
    const float z = (float)from.z;
    float least[PLAYER_LANES];
    for (size_t lane = 0; lane < PLAYER_LANES; lane++) least[lane] = INFINITY;

    for (size_t i = 0; i < players->blocks.count; i++) {
        const PlayerBlock *block = &players->blocks.items[i];
        for (size_t lane = 0; lane < PLAYER_LANES; lane++) {
            const float east = block->x[lane] - x;
            const float north = block->y[lane] - y;
            const float up = block->z[lane] - z;
            const float squared = east * east + north * north + up * up;
            least[lane] = least[lane] < squared ? least[lane] : squared;
        }
    }
    float nearest = least[0];
    for (size_t lane = 1; lane < PLAYER_LANES; lane++)
        nearest = nearest < least[lane] ? nearest : least[lane];
    return (double)sqrtf(nearest);
}

double players_tolerance(muster_point from, double distance)
{
    return LEAST_TOLERANCE +
           RELATIVE_TOLERANCE * (fabs(from.x) + fabs(from.y) + fabs(from.z) + distance);
}
