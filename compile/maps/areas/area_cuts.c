#include "compile/maps/areas/area_cuts.h"

#define BALANCE_MATTERS_FROM 50.0 // shards

enum { PLANES_TRIED = 12, SHARDS_SAMPLED = 128, FEWEST_HALVED = 512 };

int planes_compare(Plane a, Plane b)
{
    const double keys[][2] = {{a.distance, b.distance},
                              {a.normal.z, b.normal.z},
                              {a.normal.y, b.normal.y},
                              {a.normal.x, b.normal.x}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    }
    return 0;
}

static bool is_axial(Plane plane)
{
    return fabs(plane.normal.x) == 1 || fabs(plane.normal.y) == 1 || fabs(plane.normal.z) == 1;
}

Lie shard_lie(const Shard *shard, Plane plane)
{
    if (box_lowest_along(shard->bounds, plane.normal) > plane.distance + AREA_GRAIN)
        return LIES_IN_FRONT;
    if (box_lowest_along(shard->bounds, vec3_scale(plane.normal, -1)) > AREA_GRAIN - plane.distance)
        return LIES_BEHIND;
    return polygon_lie(shard->polygon, plane, AREA_GRAIN);
}

typedef struct {
    const Shard *shard;
    double weight;
} Option;

// Solids go before marks. Upright planes go first, which gives areas from floor to ceiling.
static double weight_of(const Shard *shard)
{
    const bool is_upright = fabs(shard->plane.normal.z) < 0.01;
    return shard->size * (shard->marks == MARK_SOLID ? 20 : 1) * (is_upright ? 8 : 1) *
           (is_axial(shard->plane) ? 4 : 1);
}

// The planes with the most surface in them, the heaviest first.
static size_t list_options(ShardList shards, Option *options)
{
    size_t count = 0;
    for (size_t i = 0; i < shards.count;) {
        Option option = {shards.items[i], 0};
        for (; i < shards.count && !planes_compare(shards.items[i]->plane, option.shard->plane);
             i++)
            option.weight += weight_of(shards.items[i]);
        if (count == PLANES_TRIED && option.weight <= options[count - 1].weight) continue;
        size_t place = count < PLANES_TRIED ? count++ : count - 1;
        for (; place > 0 && options[place - 1].weight < option.weight; place--)
            options[place] = options[place - 1];
        options[place] = option;
    }
    return count;
}

// A good plane is mostly wall, cuts few shards and, among many, halves them.
static double merit_of(ShardList shards, Option option)
{
    const size_t stride = shards.count / SHARDS_SAMPLED + 1;
    double counts[LIES_ACROSS + 1] = {0};
    for (size_t i = 0; i < shards.count; i += stride)
        counts[shard_lie(shards.items[i], option.shard->plane)] += (double)stride;
    const double fewer = fmin(counts[LIES_IN_FRONT], counts[LIES_BEHIND]);
    return option.weight * (BALANCE_MATTERS_FROM + fewer) / (2 + counts[LIES_ACROSS]);
}

Plane cut_along_shard(ShardList shards)
{
    Option options[PLANES_TRIED];
    const size_t count = list_options(shards, options);
    const Shard *best = shards.items[0];
    double most = 0;
    for (size_t i = 0; count > 1 && i < count; i++) {
        const double merit = merit_of(shards, options[i]);
        if (merit > most) best = options[i].shard;
        most = fmax(most, merit);
    }
    return best->plane;
}

bool cut_in_half(ShardList shards, Plane *plane)
{
    if (shards.count < FEWEST_HALVED) return false;
    Box centres = EMPTY_BOX;
    for (size_t i = 0; i < shards.count; i++)
        centres = box_including(centres, box_centre(shards.items[i]->bounds));
    const int axis = vec3_longest_axis(vec3_subtract(centres.high, centres.low));
    *plane = (Plane){vec3_on_axis(axis, 1), vec3_at(box_centre(centres), axis)};
    size_t across = 0;
    for (size_t i = 0; i < shards.count; i++)
        across += shard_lie(shards.items[i], *plane) == LIES_ACROSS;
    return across < shards.count / 4;
}
