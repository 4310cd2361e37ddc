#include "cli/plot/plot_colours.h"

#include <stdlib.h>

#include "compile/maps/area_graph.h"

#define NEARBY 128.0

// What it costs to give a cluster the colour of another, or one like it.
enum {
    COST_ELSEWHERE = 1,
    COST_NEARBY = 1 << 8,
    COST_JOINED_ALIKE = 1 << 16,
    COST_JOINED = 1 << 24
};

// Only the largest clusters are looked at for being nearby, so that the work stays linear.
enum { MOST_RIVALS = 128 };

typedef struct {
    const Aas *aas;
    const AasCluster **order;
    const Box *bounds;
    Colour *colours; // 0 until chosen
} Colouring;

static int compare_sizes(const void *left, const void *right)
{
    const AasCluster *a = *(const AasCluster *const *)left;
    const AasCluster *b = *(const AasCluster *const *)right;
    if (a->area_count != b->area_count) return a->area_count > b->area_count ? -1 : 1;
    return (a > b) - (a < b);
}

const AasCluster **clusters_by_size(Arena *arena, const Aas *aas)
{
    const AasCluster **order = ARENA_ARRAY(arena, const AasCluster *, aas->cluster_count);
    if (!order || aas->cluster_count == 0) return order;
    for (size_t i = 1; i < aas->cluster_count; i++) order[i - 1] = &aas->clusters[i];
    qsort(order, aas->cluster_count - 1, sizeof(const AasCluster *), compare_sizes);
    return order;
}

static bool are_near(Box a, Box b)
{
    a.low.z = -HUGE_VAL;
    a.high.z = HUGE_VAL;
    return boxes_meet(box_grown(a, NEARBY), b);
}

static uint64_t cost_of(const Colouring *c, size_t rank, size_t choice)
{
    const Colour colour = svg_palette[choice];
    const Colour alike = svg_palette[(choice + SVG_PALETTE_SIZE / 2) % SVG_PALETTE_SIZE];
    const Aas *aas = c->aas;
    const AasCluster *cluster = c->order[rank];
    const ptrdiff_t number = cluster - aas->clusters;
    uint64_t cost = 0;
    for (size_t i = 0; i < cluster->portal_count; i++) {
        const AasPortal *portal = &aas->portals[aas->portal_index[cluster->first_portal + i]];
        const Colour beyond = c->colours[portal->clusters[portal->clusters[0] == number]];
        if (beyond == colour) cost += COST_JOINED;
        if (beyond == alike) cost += COST_JOINED_ALIKE;
    }
    for (size_t i = 0; i < rank && i < MOST_RIVALS; i++) {
        const ptrdiff_t other = c->order[i] - aas->clusters;
        if (c->colours[other] != colour) continue;
        cost += are_near(c->bounds[number], c->bounds[other]) ? COST_NEARBY : COST_ELSEWHERE;
    }
    return cost;
}

const Colour *colour_clusters(Arena *arena, const Aas *aas)
{
    const Colouring c = {aas, clusters_by_size(arena, aas), cluster_bounds(arena, aas),
                         ARENA_ARRAY(arena, Colour, aas->cluster_count)};
    if (!c.order || !c.bounds || !c.colours) return NULL;
    for (size_t rank = 0; rank + 1 < aas->cluster_count; rank++) {
        Colour best = 0;
        uint64_t least = UINT64_MAX;
        for (size_t i = 0; i < SVG_PALETTE_SIZE; i++) {
            const uint64_t cost = cost_of(&c, rank, i);
            if (cost >= least) continue;
            best = svg_palette[i];
            least = cost;
        }
        c.colours[c.order[rank] - aas->clusters] = best;
    }
    return c.colours;
}
