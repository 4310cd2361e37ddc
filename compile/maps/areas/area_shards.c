#include "compile/maps/areas/area_shards.h"

#include <stdlib.h>

#include "base/limits.h"

#define LEAST_SHARD 0.05 // square units
#define SAME_WAY 0.999   // a cosine

enum { BODIES_IN_A_STEP = 64, STEPS_IN_A_ROUND = 64 };

// Hiding only saves work later, so it may stop short where bodies are heaped up.
enum { MOST_NEIGHBOURS = 512, MOST_PIECES = 64 };

// A body as it is grown by one box.
typedef struct {
    const Plane *planes;
    size_t plane_count;
    Box bounds;
    Marks marks;
} Grown;

typedef struct {
    Grown whole, low; // only an obstacle has the second
} Growths;

static Grown grow(Arena *arena, const Hull *hull, Marks marks)
{
    const Box box = marks == MARK_SOLID ? CROUCHED_BOX : STANDING_BOX;
    Plane *planes = ARENA_ARRAY(arena, Plane, hull->plane_count);
    for (size_t i = 0; planes && i < hull->plane_count; i++)
        planes[i] = plane_grown(hull->planes[i], box);
    return (Grown){planes, hull->plane_count, box_touching_origins(hull->bounds, box), marks};
}

// A body inside which the surface of another changes nothing.
typedef struct {
    const Grown *body;
    double overlap;
} Hider;

typedef struct {
    Polygon polygon;
    Box bounds;
} Piece;

typedef struct {
    const Solids *solids;
    const Growths *growths; // for each body
    Arena *arena;
    Arena scratch;
    const Grown *subject;
    VEC(Hider) hiders;
    VEC(Piece) pieces;
    Shards shards;
} Carver;

static double shared_volume(Box a, Box b)
{
    double volume = 1;
    for (int axis = 0; axis < 3; axis++) {
        volume *= fmin(vec3_at(a.high, axis), vec3_at(b.high, axis)) -
                  fmax(vec3_at(a.low, axis), vec3_at(b.low, axis));
    }
    return volume;
}

static bool note_hider(void *context, const Body *body)
{
    Carver *c = context;
    const Grown *subject = c->subject;
    const Growths *growths = &c->growths[body - c->solids->space->bodies];
    const Grown *other = subject->marks == MARK_LOW ? &growths->low : &growths->whole;
    if (other != subject && (other->marks == MARK_SOLID || !(subject->marks & ~other->marks))) {
        VEC_PUSH(c->arena->memory, &c->hiders,
                 (Hider){other, shared_volume(subject->bounds, other->bounds)});
    }
    return c->hiders.count < MOST_NEIGHBOURS;
}

// Those that hide the most go first, which leaves fewer pieces for the rest.
static int compare_hiders(const void *a, const void *b)
{
    const Hider *left = a;
    const Hider *right = b;
    if (left->overlap != right->overlap) return left->overlap > right->overlap ? -1 : 1;
    return (left->body > right->body) - (left->body < right->body);
}

// A piece in the hider's own surface is hidden only if the two face each other.
static inline Lie lie_from(Polygon piece, Vec3 normal, Plane plane)
{
    const Lie lie = polygon_lie(piece, plane, AREA_GRAIN / 2);
    if (lie != LIES_ON) return lie;
    return vec3_dot(normal, plane.normal) > -SAME_WAY ? LIES_IN_FRONT : LIES_BEHIND;
}

static void add_piece(Carver *c, Polygon polygon)
{
    VEC_PUSH(c->arena->memory, &c->pieces,
             (Piece){polygon, box_grown(polygon_bounds(polygon), AREA_GRAIN)});
}

static bool is_clear_of(Polygon piece, Vec3 normal, const Grown *hider)
{
    for (size_t i = 0; i < hider->plane_count; i++) {
        if (lie_from(piece, normal, hider->planes[i]) == LIES_IN_FRONT) return true;
    }
    return false;
}

// Appends the parts of the piece that are outside the hider. False, with none, if that is all of
// it.
static bool carve(Carver *c, Polygon piece, Vec3 normal, const Grown *hider)
{
    if (is_clear_of(piece, normal, hider)) return false;
    const size_t earlier = c->pieces.count;
    Winding parts[2][2];
    for (size_t i = 0, turn = 0; i < hider->plane_count; i++) {
        const Lie lie = lie_from(piece, normal, hider->planes[i]);
        if (lie == LIES_IN_FRONT) {
            c->pieces.count = earlier;
            return false;
        }
        if (lie != LIES_ACROSS) continue;
        polygon_split(piece, hider->planes[i], AREA_GRAIN / 2, parts[turn]);
        add_piece(c, polygon_copy(&c->scratch, winding_view(&parts[turn][0])));
        piece = winding_view(&parts[turn][1]);
        turn = !turn;
    }
    return true;
}

static void keep_bare_parts(Carver *c, Polygon face, Plane plane)
{
    c->pieces.count = 0;
    add_piece(c, face);
    for (size_t i = 0; i < c->hiders.count && c->pieces.count > 0; i++) {
        const Grown *hider = c->hiders.items[i].body;
        for (size_t j = c->pieces.count; j-- > 0 && c->pieces.count < MOST_PIECES;) {
            const Piece *piece = &c->pieces.items[j];
            if (boxes_meet(piece->bounds, hider->bounds) &&
                carve(c, piece->polygon, plane.normal, hider))
                c->pieces.items[j] = c->pieces.items[--c->pieces.count];
        }
    }
    for (size_t i = 0; i < c->pieces.count; i++) {
        const Polygon piece = c->pieces.items[i].polygon;
        const double size = polygon_area(piece);
        if (size < LEAST_SHARD) continue;
        VEC_PUSH(c->arena->memory, &c->shards,
                 (Shard){polygon_copy(c->arena, piece), plane, polygon_bounds(piece), size,
                         c->subject->marks});
    }
}

static bool face_of(const Grown *body, size_t side, Winding *face)
{
    winding_of_plane(face, body->planes[side]);
    for (size_t i = 0; i < body->plane_count; i++) {
        if (i != side && !winding_clip(face, body->planes[i], 0)) return false;
    }
    return true;
}

static void shatter(Carver *c, const Grown *body)
{
    if (!body->marks) return;
    c->subject = body;
    c->hiders.count = 0;
    const Box reach = {vec3_add(body->bounds.low, STANDING_BOX.low),
                       vec3_add(body->bounds.high, STANDING_BOX.high)};
    space_visit(c->solids->space, box_grown(reach, AREA_GRAIN), ~0U, note_hider, c);
    if (c->hiders.count > 1) qsort(c->hiders.items, c->hiders.count, sizeof(Hider), compare_hiders);
    for (size_t i = 0; i < body->plane_count; i++) {
        Winding face;
        if (face_of(body, i, &face)) keep_bare_parts(c, winding_view(&face), body->planes[i]);
    }
    arena_free(&c->scratch);
}

typedef struct {
    const Solids *solids;
    Growths *growths;
    size_t first_body;
    Shards batches[STEPS_IN_A_ROUND];
} Round;

static void shatter_batch(void *context, size_t index, Arena *arena)
{
    Round *round = context;
    Carver c = {round->solids, round->growths, arena, .scratch.memory = arena->memory};
    const size_t first = round->first_body + index * BODIES_IN_A_STEP;
    for (size_t i = first; i < first + BODIES_IN_A_STEP && i < c.solids->space->body_count; i++) {
        shatter(&c, &round->growths[i].whole);
        shatter(&c, &round->growths[i].low);
    }
    round->batches[index] = arena_adopt(arena, c.shards.items) ? c.shards : (Shards){0};
    VEC_FREE(arena->memory, &c.hiders);
    VEC_FREE(arena->memory, &c.pieces);
}

static Growths *grow_all(Arena *arena, const Solids *solids)
{
    const MapSpace *space = solids->space;
    Growths *growths = ARENA_ARRAY(arena, Growths, space->body_count);
    for (size_t i = 0; growths && i < space->body_count; i++) {
        const Marks marks = solids->marks[i];
        if (marks) growths[i].whole = grow(arena, &space->bodies[i].hull, marks);
        if (marks == MARK_SOLID) growths[i].low = grow(arena, &space->bodies[i].hull, MARK_LOW);
    }
    return growths;
}

bool solids_find_shards(Arena *arena, const Solids *solids, const Workers *workers, Shards *shards)
{
    Round round = {solids, .growths = grow_all(arena, solids)};
    while (round.first_body < solids->space->body_count) {
        if (arena->memory->exhausted ||
            !workers_run(workers, arena, STEPS_IN_A_ROUND, shatter_batch, &round))
            return false;
        for (size_t i = 0; i < STEPS_IN_A_ROUND; i++) {
            for (size_t j = 0; j < round.batches[i].count; j++)
                VEC_PUSH(arena->memory, shards, round.batches[i].items[j]);
        }
        if (shards->count > LIMIT_AREA_CELLS) return false;
        round.first_body += (size_t)STEPS_IN_A_ROUND * BODIES_IN_A_STEP;
    }
    return true;
}
