#include "runtime/patrols/patrol_limits.h"

#include <stdlib.h>

static int compare_starts(const void *a, const void *b)
{
    const int32_t left = ((const LimitStep *)a)->first;
    const int32_t right = ((const LimitStep *)b)->first;
    return (left > right) - (left < right);
}

static uint32_t index_at(const LimitStep *steps, uint32_t count, int32_t players)
{
    uint32_t low = 0;
    while (count - low > 1) {
        const uint32_t middle = low + (count - low) / 2;
        if (steps[middle].first <= players) {
            low = middle;
        } else {
            count = middle;
        }
    }
    return low;
}

// Cuts the player counts wherever a range starts or ends. Returns the number of pieces.
static uint32_t cut(const CategoryTable *category, LimitStep *steps)
{
    uint32_t cuts = 1;
    for (uint32_t i = 0; i < category->range_count; i++) {
        const PlayerRange *range = &category->ranges[i];
        if (range->min_players > 0) steps[cuts++].first = range->min_players;
        if (range_last(range) < MOST_PLAYERS) steps[cuts++].first = range_last(range) + 1;
    }
    qsort(steps, cuts, sizeof *steps, compare_starts);
    uint32_t count = 1;
    for (uint32_t i = 1; i < cuts; i++) {
        if (steps[i].first != steps[count - 1].first) steps[count++].first = steps[i].first;
    }
    return count;
}

// `skip` leads over pieces that are taken, so that each is visited once however many ranges
// overlap.
static uint32_t next_free(uint32_t *skip, uint32_t piece)
{
    while (skip[piece] != piece) piece = skip[piece] = skip[skip[piece]];
    return piece;
}

static void assign(const CategoryTable *category, LimitStep *steps, uint32_t count, uint32_t *skip)
{
    for (uint32_t i = 0; i <= count; i++) skip[i] = i;
    for (uint32_t i = 0; i < category->range_count; i++) {
        const PlayerRange *range = &category->ranges[i];
        uint32_t piece = next_free(skip, index_at(steps, count, range->min_players));
        for (; piece < count && steps[piece].first <= range_last(range);
             piece = next_free(skip, piece)) {
            steps[piece].range = range;
            skip[piece] = piece + 1;
        }
    }
}

static uint32_t join(LimitStep *steps, uint32_t count)
{
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        if (steps[i].range == steps[kept - 1].range) continue;
        steps[kept - 1].last = steps[i].first - 1;
        steps[kept++] = steps[i];
    }
    steps[kept - 1].last = MOST_PLAYERS;
    return kept;
}

LimitSteps limit_steps(Arena *arena, const CategoryTable *category)
{
    const size_t most = 2 * (size_t)category->range_count + 1;
    LimitStep *steps = ARENA_ARRAY(arena, LimitStep, most);
    uint32_t *skip = ARENA_ARRAY(arena, uint32_t, most + 1);
    if (!steps || !skip) return (LimitSteps){0};
    const uint32_t count = cut(category, steps);
    assign(category, steps, count, skip);
    return (LimitSteps){steps, join(steps, count)};
}

const LimitStep *limit_step_at(const LimitSteps *steps, int32_t players)
{
    return &steps->steps[index_at(steps->steps, steps->count, players)];
}

int32_t limit_at(const LimitSteps *steps, int32_t players)
{
    return steps->count == 0 ? NO_LIMIT : step_limit(limit_step_at(steps, players));
}
