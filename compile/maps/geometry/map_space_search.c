// A bounding volume hierarchy over the bodies of a MapSpace. Each node is split at the median of
// its bodies' centres, along the axis on which those are most spread out. A node also knows all the
// matter below it, so a search skips subtrees of the wrong kind.
#include <stdlib.h>

#include "compile/maps/geometry/map_space.h"

enum { BODIES_IN_A_LEAF = 4 };

// A tree of bounding boxes. A node's first child follows it.
struct BodyNode {
    Box bounds;
    unsigned matter;
    uint32_t first, count; // in by_place
    uint32_t second_child; // 0 in a leaf
};

// Building

typedef struct {
    double key;
    const Body *body;
} Keyed;

typedef struct {
    Keyed *bodies;
    struct BodyNode *nodes;
    uint32_t node_count;
} TreeBuilder;

static int compare_keys(const void *a, const void *b)
{
    const Keyed *left = a;
    const Keyed *right = b;
    if (left->key != right->key) return left->key < right->key ? -1 : 1;
    return (left->body > right->body) - (left->body < right->body);
}

static void build_node(TreeBuilder *t, uint32_t first, uint32_t count)
{
    struct BodyNode *node = &t->nodes[t->node_count++];
    *node = (struct BodyNode){.bounds = EMPTY_BOX, .first = first, .count = count};
    Keyed *bodies = t->bodies + first;
    Box centres = EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        node->bounds = box_join(node->bounds, bodies[i].body->hull.bounds);
        node->matter |= bodies[i].body->matter;
        centres = box_including(centres, box_centre(bodies[i].body->hull.bounds));
    }
    if (count <= BODIES_IN_A_LEAF) return;
    const int axis = vec3_longest_axis(vec3_subtract(centres.high, centres.low));
    for (size_t i = 0; i < count; i++)
        bodies[i].key = vec3_at(box_centre(bodies[i].body->hull.bounds), axis);
    qsort(bodies, count, sizeof *bodies, compare_keys);
    build_node(t, first, count / 2);
    node->second_child = t->node_count;
    build_node(t, first + count / 2, count - count / 2);
}

void space_index_bodies(Arena *arena, MapSpace *space)
{
    const size_t count = space->body_count;
    TreeBuilder t = {.bodies = memory_zeroed(arena->memory, count + 1, sizeof(Keyed)),
                     .nodes = ARENA_ARRAY(arena, struct BodyNode, count + 1)};
    const Body **by_place = ARENA_ARRAY(arena, const Body *, count);
    if (t.bodies && t.nodes && by_place) {
        for (size_t i = 0; i < count; i++) t.bodies[i].body = &space->bodies[i];
        build_node(&t, 0, (uint32_t)count);
        for (size_t i = 0; i < count; i++) by_place[i] = t.bodies[i].body;
    }
    memory_free(arena->memory, t.bodies);
    space->nodes = t.nodes;
    space->by_place = by_place;
}

// Questions

typedef struct {
    Box box;
    unsigned matter;
    BodyVisitor *visit;
    void *context;
} Search;

static bool search_node(const MapSpace *space, const Search *search, uint32_t index)
{
    const struct BodyNode *node = &space->nodes[index];
    if (!(node->matter & search->matter) || !boxes_meet(node->bounds, search->box)) return true;
    if (node->second_child)
        return search_node(space, search, index + 1) &&
               search_node(space, search, node->second_child);
    for (size_t i = node->first; i < node->first + node->count; i++) {
        const Body *body = space->by_place[i];
        if ((body->matter & search->matter) && boxes_meet(body->hull.bounds, search->box) &&
            !search->visit(search->context, body))
            return false;
    }
    return true;
}

void space_visit(const MapSpace *space, Box box, unsigned matter, BodyVisitor *visit, void *context)
{
    search_node(space, &(Search){.box = box, .matter = matter, .visit = visit, .context = context},
                0);
}

typedef struct {
    Box box;
    double depth;
    const Body *found;
} Finding;

static bool try_meeting(void *context, const Body *body)
{
    Finding *finding = context;
    if (hull_meets(&body->hull, finding->box, finding->depth)) finding->found = body;
    return !finding->found;
}

const Body *space_find(const MapSpace *space, Box box, unsigned matter, double depth)
{
    Finding finding = {.box = box, .depth = depth};
    space_visit(space, box_grown(box, fmax(-depth, 0)), matter, try_meeting, &finding);
    return finding.found;
}

typedef struct {
    Box box;
    Vec3 way;
    Impact first;
} Sweep;

static bool try_sweeping(void *context, const Body *body)
{
    Sweep *sweep = context;
    Impact impact = {.body = body};
    impact.fraction = hull_sweep(&body->hull, sweep->box, sweep->way, &impact.normal);
    if (impact.fraction < sweep->first.fraction) sweep->first = impact;
    return true;
}

Impact space_sweep(const MapSpace *space, Box box, Vec3 way, unsigned matter)
{
    Sweep sweep = {.box = box, .way = way, .first = {.fraction = 1}};
    space_visit(space, box_join(box, box_moved(box, way)), matter, try_sweeping, &sweep);
    return sweep.first;
}
