#include "compile/maps/geometry/map_space.h"

#include <stdlib.h>

#include "base/map.h"

// Searches
//
// A bounding volume hierarchy over the bodies of a MapSpace. Each node is split at the median of
// its bodies' centres, along the axis on which those are most spread out. A node also knows all the
// matter below it, so a search skips subtrees of the wrong kind.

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

// The searches need this.
static void space_index_bodies(Arena *arena, MapSpace *space)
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

// Patches
//
// A curved patch as flat facets, about as coarse as the game's own for collisions.
//
// A patch is a grid of biquadratic Bezier pieces. Each row and column of pieces is cut into as many
// steps as keep its facets near the curve, and each step of the grid gives a quadrilateral, or two
// triangles if that is not flat.

#define LARGEST_ERROR 8.0 // units between a facet and the curve
#define FLAT 0.1

enum { MOST_CUTS = 8 };

// Three by three control points.
typedef struct {
    const Vec3 *corner;
    size_t stride;
    Vec3 offset;
} Piece;

static Vec3 on_curve(Vec3 a, Vec3 b, Vec3 c, double t)
{
    return vec3_between(vec3_between(a, b, t), vec3_between(b, c, t), t);
}

static Vec3 on_piece(const Piece *piece, double across, double down)
{
    Vec3 rows[3];
    for (size_t i = 0; i < 3; i++) {
        const Vec3 *row = piece->corner + i * piece->stride;
        rows[i] = on_curve(row[0], row[1], row[2], across);
    }
    return vec3_add(on_curve(rows[0], rows[1], rows[2], down), piece->offset);
}

// How far a curve strays from its chord.
static double bulge(Vec3 a, Vec3 b, Vec3 c)
{
    const Vec3 chord = vec3_unit(vec3_subtract(c, a));
    const Vec3 out = vec3_subtract(b, a);
    return vec3_length(vec3_along(out, chord, -vec3_dot(out, chord))) / 2;
}

// For `count` curves that lie `between` apart, each with its points `step` apart. All pieces of a
// row or a column are cut alike, so that they meet without cracks.
static int cuts_for(const Vec3 *first, size_t step, size_t between, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        const Vec3 *curve = first + i * between;
        largest = fmax(largest, bulge(curve[0], curve[step], curve[2 * step]));
    }
    return (int)fmax(1, fmin(ceil(sqrt(largest / LARGEST_ERROR)), MOST_CUTS));
}

static bool is_flat_and_convex(const Vec3 *quad)
{
    const Vec3 normal =
        vec3_unit(vec3_cross(vec3_subtract(quad[2], quad[0]), vec3_subtract(quad[3], quad[1])));
    for (size_t i = 0; i < 4; i++) {
        const Vec3 in = vec3_subtract(quad[(i + 1) % 4], quad[i]);
        const Vec3 out = vec3_subtract(quad[(i + 2) % 4], quad[(i + 1) % 4]);
        if (fabs(vec3_dot(in, normal)) > FLAT || vec3_dot(vec3_cross(in, out), normal) <= 0)
            return false;
    }
    return true;
}

// Building

typedef struct {
    Arena *arena;
    MapSpace *space;
    VEC(Body) bodies;
    VEC(BadBrush) bad_brushes;
    Box *entity_bounds;
    Arena scratch;
    Map first_by_bounds; // of a .map's brushes
    Body facet;          // what the facets of the current patch share
} Builder;

// Names

static const Entity *entity_at(const MapSpace *space, uint32_t index)
{
    return index == LEVEL_NO_ENTITY ? NULL : &space->level->entities[index];
}

const Entity *space_target(const MapSpace *space, const Entity *entity)
{
    return entity_at(space, space->targets[entity - space->level->entities]);
}

const Entity *space_next_target(const MapSpace *space, const Entity *target)
{
    return entity_at(space, space->next_same_name[target - space->level->entities]);
}

static uint32_t index_named(const Level *level, const Map *names, Str name)
{
    const Entity *entity = name.length > 0 ? map_get(names, name) : NULL;
    return entity ? (uint32_t)(entity - level->entities) : LEVEL_NO_ENTITY;
}

static bool link_names(Arena *arena, MapSpace *space)
{
    const Level *level = space->level;
    uint32_t *next = ARENA_ARRAY(arena, uint32_t, level->entity_count);
    uint32_t *targets = ARENA_ARRAY(arena, uint32_t, level->entity_count);
    if (!next || !targets) return false;
    Map names = {arena->memory, .ignores_case = true};
    for (size_t i = level->entity_count; i-- > 0;) {
        const Str name = entity_value(&level->entities[i], "targetname");
        next[i] = index_named(level, &names, name);
        if (name.length > 0) map_put(&names, name, &level->entities[i]);
    }
    for (size_t i = 0; i < level->entity_count; i++)
        targets[i] = index_named(level, &names, entity_value(&level->entities[i], "target"));
    map_free(&names);
    space->next_same_name = next;
    space->targets = targets;
    return true;
}

const Entity *space_teleporter(const MapSpace *space, const Entity *trigger)
{
    enum { MOST_FIRED = 256 };
    if (entity_is(trigger, "trigger_teleport")) return trigger;
    const Entity *fired =
        entity_is(trigger, "trigger_multiple") ? space_target(space, trigger) : NULL;
    for (int i = 0; fired && i < MOST_FIRED; i++, fired = space_next_target(space, fired)) {
        if (entity_is(fired, "target_teleporter")) return fired;
    }
    return NULL;
}

Vec3 space_entity_centre(const MapSpace *space, const Entity *entity)
{
    const Box bounds = space_entity_bounds(space, entity);
    return box_is_empty(bounds) ? entity_origin(entity) : box_centre(bounds);
}

double space_lift_height(const MapSpace *space, const Entity *entity)
{
    const Box bounds = space_entity_bounds(space, entity);
    if (box_is_empty(bounds) || !entity_is(entity, "func_plat")) return 0;
    const double lip = entity_number_or(entity, "lip", 8);
    return entity_number_or(entity, "height", bounds.high.z - bounds.low.z - lip);
}

// Bodies

// What an entity makes of its brushes, and where it puts them.
typedef struct {
    unsigned solid_as; // the matter of a solid one
    unsigned trigger;  // the matter of any one, or 0
    Vec3 offset;
} Owner;

static Owner owner_of(const MapSpace *space, const Entity *entity)
{
    const bool is_world = entity == space->level->entities || entity_is_world(entity);
    Owner owner = {.offset =
                       space->level->is_compiled && !is_world ? entity_origin(entity) : (Vec3){0}};
    if (is_world) {
        owner.solid_as = MATTER_WALL;
    } else if (entity_is(entity, "func_static")) {
        owner.solid_as = MATTER_FIXED;
    } else if (str_starts_with_nocase(entity_class(entity), STR("func_"))) {
        owner.solid_as = MATTER_MOVER;
    }
    if (entity_is(entity, "trigger_hurt")) owner.trigger = MATTER_HURT;
    if (entity_is(entity, "trigger_push")) owner.trigger = MATTER_JUMP_PAD;
    if (space_teleporter(space, entity)) owner.trigger = MATTER_TELEPORTER;
    return owner;
}

static unsigned matter_of(uint32_t contents, const Owner *owner)
{
    static const struct {
        uint32_t contents;
        Matter matter;
    } meanings[] = {{CONTENTS_WATER, MATTER_WATER},
                    {CONTENTS_SLIME, MATTER_SLIME},
                    {CONTENTS_LAVA, MATTER_LAVA},
                    {CONTENTS_CLUSTERPORTAL, MATTER_CLUSTERPORTAL},
                    {CONTENTS_AREAPORTAL, MATTER_AREAPORTAL},
                    {CONTENTS_DONOTENTER, MATTER_DONOTENTER},
                    {CONTENTS_NODROP, MATTER_NODROP}};
    if (owner->trigger) return owner->trigger;
    unsigned matter = contents & CONTENTS_SOLID ? owner->solid_as : 0;
    if (!matter && contents & (CONTENTS_PLAYERCLIP | CONTENTS_BOTCLIP))
        matter = owner->solid_as & MATTER_SOLID ? MATTER_CLIP : owner->solid_as;
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (contents & meanings[i].contents) matter |= meanings[i].matter;
    }
    return matter;
}

// Only the first brush with the same bounds is compared, which keeps the work in step with the map.
static bool is_duplicate(Builder *b, const Body *body)
{
    const Level *level = b->space->level;
    if (level->is_compiled || !body->matter) return false;
    const Body *first =
        map_get(&b->first_by_bounds, (Str){(const char *)&body->hull.bounds, sizeof(Box)});
    if (!first) {
        Body *kept = arena_copy(&b->scratch, body, 1, sizeof *body);
        if (kept)
            map_put(&b->first_by_bounds, (Str){(char *)&kept->hull.bounds, sizeof(Box)}, kept);
        return false;
    }
    const bool has_same_owner =
        first->entity == body->entity || (entity_is_world(&level->entities[first->entity]) &&
                                          entity_is_world(&level->entities[body->entity]));
    return has_same_owner && first->matter == body->matter &&
           hulls_are_alike(&first->hull, &body->hull);
}

static void add_brush(Builder *b, const Brush *brush, const Owner *owner)
{
    Body body = {
        .matter = matter_of(brush->contents, owner), .brush = brush, .entity = brush->entity};
    HullFault fault = hull_of_brush(b->arena, brush, owner->offset, &body.hull);
    if (fault == HULL_VALID && is_duplicate(b, &body)) fault = HULL_DUPLICATE;
    if (fault != HULL_VALID) {
        VEC_PUSH(b->arena->memory, &b->bad_brushes, (BadBrush){brush, fault});
    } else if (!(brush->contents & CONTENTS_ORIGIN)) {
        VEC_PUSH(b->arena->memory, &b->bodies, body);
        if (brush->entity == LEVEL_NO_ENTITY) return;
        b->entity_bounds[brush->entity] =
            box_join(b->entity_bounds[brush->entity], body.hull.bounds);
    }
}

// Takes a triangle, or a flat convex quadrilateral. It may have no area.
static void add_facet(Builder *b, const Vec3 *points, size_t count)
{
    if (hull_of_polygon(b->arena, points, count, &b->facet.hull))
        VEC_PUSH(b->arena->memory, &b->bodies, b->facet);
}

static void add_piece(Builder *b, const Piece *piece, int columns, int rows)
{
    for (int cell = 0; cell < columns * rows; cell++) {
        const int row = cell / columns;
        const double left = (double)(cell % columns) / columns;
        const double right = (double)(cell % columns + 1) / columns;
        const double top = (double)row / rows;
        const double bottom = (double)(row + 1) / rows;
        const Vec3 quad[] = {on_piece(piece, left, top), on_piece(piece, right, top),
                             on_piece(piece, right, bottom), on_piece(piece, left, bottom),
                             on_piece(piece, left, top)};
        if (is_flat_and_convex(quad)) {
            add_facet(b, quad, 4);
        } else {
            add_facet(b, quad, 3);
            add_facet(b, quad + 2, 3);
        }
    }
}

static void add_facets(Builder *b, const Patch *patch, Vec3 offset)
{
    const size_t width = patch->width;
    for (size_t x = 0; x + 2 < width; x += 2) {
        const int columns = cuts_for(patch->points + x, 1, width, patch->height);
        for (size_t y = 0; y + 2 < patch->height; y += 2) {
            const int rows = cuts_for(patch->points + y * width, width, 1, width);
            add_piece(b,
                      &(Piece){.corner = patch->points + y * width + x,
                               .stride = width,
                               .offset = offset},
                      columns, rows);
        }
    }
}

static void add_patch(Builder *b, const Patch *patch, const Owner *owner)
{
    const unsigned matter = matter_of(patch->contents, owner) & (MATTER_OBSTACLE | MATTER_MOVER);
    b->facet =
        (Body){.matter = matter == MATTER_WALL ? MATTER_FIXED : matter, .entity = patch->entity};
    if (matter) add_facets(b, patch, owner->offset);
}

static void add_bodies(Builder *b)
{
    const Level *level = b->space->level;
    Owner *owners = ARENA_ARRAY(b->arena, Owner, level->entity_count);
    if (!owners) return;
    for (size_t i = 0; i < level->entity_count; i++) {
        owners[i] = owner_of(b->space, &level->entities[i]);
        b->entity_bounds[i] = EMPTY_BOX;
    }
    const Owner nobody = {0};
    for (size_t i = 0; i < level->brush_count; i++) {
        const Brush *brush = &level->brushes[i];
        add_brush(b, brush, brush->entity == LEVEL_NO_ENTITY ? &nobody : &owners[brush->entity]);
    }
    for (size_t i = 0; i < level->patch_count; i++) {
        const Patch *patch = &level->patches[i];
        if (patch->entity != LEVEL_NO_ENTITY) add_patch(b, patch, &owners[patch->entity]);
    }
}

const MapSpace *map_space_build(Arena *arena, const Level *level)
{
    MapSpace *space = arena_copy(arena, &(MapSpace){.level = level}, 1, sizeof *space);
    Builder b = {.arena = arena,
                 .space = space,
                 .entity_bounds = ARENA_ARRAY(arena, Box, level->entity_count),
                 .scratch.memory = arena->memory,
                 .first_by_bounds.memory = arena->memory};
    if (!space || !b.entity_bounds || !link_names(arena, space)) return NULL;
    add_bodies(&b);
    map_free(&b.first_by_bounds);
    arena_free(&b.scratch);
    space->entity_bounds = b.entity_bounds;
    space->models = level_model_numbers(arena, level);
    space->bodies = arena_adopt(arena, b.bodies.items);
    space->body_count = b.bodies.count;
    space->bad_brushes = arena_adopt(arena, b.bad_brushes.items);
    space->bad_brush_count = b.bad_brushes.count;
    if (!arena->memory->exhausted) space_index_bodies(arena, space);
    return arena->memory->exhausted ? NULL : space;
}
