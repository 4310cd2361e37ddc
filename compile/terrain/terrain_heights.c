#include "compile/terrain/terrain_heights.h"

#include <math.h>

Relief relief_of(const Heightmap *map)
{
    Relief relief = {INFINITY, -INFINITY, 0, 0};
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++) {
        const float height = map->heights[i];
        if (height < relief.lowest) relief.lowest = height;
        if (height > relief.highest) relief.highest = height;
        if (isnan(height) && relief.gap_count++ == 0) relief.first_gap = i;
    }
    return relief;
}

// The nearest step on the same side of the sea level.
static int32_t steps_of(double altitude, double steps_per_metre)
{
    const double steps = altitude * steps_per_metre;
    if (steps >= 0) return (int32_t)(steps + 0.5);
    return steps > -1 ? -1 : (int32_t)(steps - 0.5);
}

// A round one, so that whole metres stay whole.
static uint16_t choose_step(double span)
{
    static const uint16_t steps[] = {1, 2, 5, 10, 20, 50, 100};
    const double most_steps = UINT16_MAX - 2; // each end may be rounded outwards
    size_t i = 0;
    while (i + 1 < COUNT_OF(steps) && span * 100 > steps[i] * most_steps) i++;
    return steps[i];
}

bool terrain_set_heights(Terrain *terrain, Arena *arena, const Heightmap *map, Relief relief)
{
    const double sea = (double)terrain->sea_level;
    double lowest = (double)relief.lowest - sea;
    double highest = (double)relief.highest - sea;
    if (relief.gap_count > 0) {
        lowest = fmin(lowest, -NO_DATA_DEPTH);
        highest = fmax(highest, -NO_DATA_DEPTH);
    }
    terrain->columns = map->columns;
    terrain->rows = map->rows;
    terrain->step_centimetres = choose_step(highest - lowest);
    const double steps_per_metre = 100.0 / terrain->step_centimetres;
    terrain->sea_steps = -steps_of(lowest, steps_per_metre);

    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, terrain_height_bytes(terrain));
    if (!bytes) return false;
    terrain->heights = bytes;
    for (size_t row = map->rows; row-- > 0;) {
        const float *heights = map->heights + row * map->columns;
        for (size_t column = 0; column < map->columns; column++) {
            const float height = heights[column];
            const double altitude = isnan(height) ? -NO_DATA_DEPTH : (double)height - sea;
            const int32_t stored = steps_of(altitude, steps_per_metre) + terrain->sea_steps;
            *bytes++ = (uint8_t)stored;
            *bytes++ = (uint8_t)(stored >> 8);
        }
    }
    terrain->extent = terrain_measure(terrain);
    return true;
}
