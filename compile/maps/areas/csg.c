// Each brush or patch facet is expanded by moving its planes out by the player's box. An obstacle
// is expanded twice: by the crouching box, which gives solid, and by the standing box, which gives
// the space where a player must crouch.
//
// Then each face of an expanded body is clipped against the bodies that overlap it, and the parts
// inside them are thrown away. What is left are the face fragments: the exposed faces of the
// expanded brushes, where the contents of space change.
#include <stdlib.h>

#include "base/limits.h"
#include "compile/maps/areas/cells.h"
#include "parser/map/aas.h"

// The contents at a point

#define MODEL_BITS ((LeafContents)AREA_LAST_MODEL << AREA_MODEL_SHIFT)
#define SAME_WAY 0.999 // a cosine

static LeafContents contents_of(const MapSpace *space, const Body *body)
{
    static const struct {
        unsigned matter;
        LeafContents contents;
    } meanings[] = {
        {MATTER_WATER, AREA_WATER},
        {MATTER_SLIME, AREA_SLIME},
        {MATTER_LAVA | MATTER_HURT, AREA_LAVA},
        {MATTER_CLUSTERPORTAL | MATTER_AREAPORTAL, AREA_CLUSTERPORTAL | AREA_VIEWPORTAL},
        {MATTER_DONOTENTER, AREA_DONOTENTER},
        {MATTER_JUMP_PAD, AREA_JUMPPAD},
        {MATTER_TELEPORTER, AREA_TELEPORTER}};
    if (body->entity == LEVEL_NO_ENTITY) return 0;
    if (body->matter & MATTER_OBSTACLE) return LEAF_SOLID;
    if (body->matter & MATTER_MOVER) {
        if (!entity_is(&space->level->entities[body->entity], "func_door")) return 0;
        const uint32_t model = space->models[body->entity];
        return AREA_MOVER | (model <= AREA_LAST_MODEL ? model << AREA_MODEL_SHIFT : 0);
    }
    if (body->matter & MATTER_HURT) {
        const uint8_t teams = entity_barred_teams(&space->level->entities[body->entity]);
        if (teams) return teams == 1 ? AREA_NOT_TEAM_1 : AREA_NOT_TEAM_2;
    }
    LeafContents contents = 0;
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (body->matter & meanings[i].matter) contents |= meanings[i].contents;
    }
    return contents;
}

bool solids_of_space(Arena *arena, const MapSpace *space, Solids *solids)
{
    LeafContents *contents = ARENA_ARRAY(arena, LeafContents, space->body_count);
    if (!contents) return false;
    *solids = (Solids){.space = space, .contents = contents, .bounds = EMPTY_BOX};
    for (size_t i = 0; i < space->body_count; i++) {
        const Body *body = &space->bodies[i];
        contents[i] = contents_of(space, body);
        if (contents[i]) solids->bounds = box_join(solids->bounds, body->hull.bounds);
    }
    return true;
}

typedef struct {
    const Solids *solids;
    Vec3 origin, normal;
    LeafContents found;
} Probe;

// A slit that is too thin to have face fragments must count as closed.
static bool touches(const Probe *probe, const Body *body, Box box)
{
    return hull_meets(&body->hull, box_moved(box, probe->origin), -AREA_GRAIN / 2);
}

static bool gather_contents(void *context, const Body *body)
{
    Probe *probe = context;
    LeafContents contents = probe->solids->contents[body - probe->solids->space->bodies];
    if (!contents || !touches(probe, body, STANDING_BOX)) return true;
    if (contents == LEAF_SOLID && !touches(probe, body, CROUCHED_BOX)) contents = LEAF_CROUCH;
    if (probe->found & AREA_MOVER) contents &= ~MODEL_BITS;
    probe->found = contents == LEAF_SOLID ? contents : probe->found | contents;
    return contents != LEAF_SOLID;
}

static LeafContents probe_at(Probe probe, unsigned matter, BodyVisitor *visit)
{
    const Box reach = box_grown(box_moved(STANDING_BOX, probe.origin), AREA_GRAIN);
    space_visit(probe.solids->space, reach, matter, visit, &probe);
    return probe.found;
}

LeafContents solids_contents_at(const Solids *solids, Vec3 origin)
{
    return probe_at((Probe){.solids = solids, .origin = origin}, ~0U, gather_contents);
}

static bool seek_ladder(void *context, const Body *body)
{
    Probe *probe = context;
    for (size_t i = 0; body->brush && i < body->brush->side_count; i++) {
        const BrushSide *side = &body->brush->sides[i];
        if (side->surface_flags & SURFACE_LADDER &&
            vec3_dot(side->plane.normal, probe->normal) > SAME_WAY)
            probe->found = touches(probe, body, STANDING_BOX);
    }
    return !probe->found;
}

bool solids_have_ladder_at(const Solids *solids, Vec3 origin, Vec3 normal)
{
    return probe_at((Probe){.solids = solids, .origin = origin, .normal = normal}, MATTER_OBSTACLE,
                    seek_ladder) != 0;
}

// Face fragments

#define LEAST_FRAGMENT 0.05 // square units

enum { BODIES_IN_A_STEP = 64, STEPS_IN_A_ROUND = 64 };

// Clipping only saves work later, so it may stop early where many bodies overlap.
enum { MOST_NEIGHBOURS = 512, MOST_PIECES = 64 };

// A body, expanded by one box.
typedef struct {
    const Plane *planes;
    size_t plane_count;
    Box bounds;
    LeafContents contents;
} ExpandedBody;

typedef struct {
    ExpandedBody whole, low; // only an obstacle has the second
} Expansions;

// The game takes a thing on the floor to be an eighth of a unit above it. Mappers lay trim that
// much above the floor too, and its plane would leave all things near it in an area of mid-air.
static Plane with_height_rounded(Plane plane)
{
    if (fabs(plane.normal.z) == 1) plane.distance = floor(2 * plane.distance + AREA_GRAIN) / 2;
    return plane;
}

static ExpandedBody expand(Arena *arena, const Solids *solids, const Hull *hull,
                           LeafContents contents)
{
    const Box box = contents == LEAF_SOLID ? CROUCHED_BOX : STANDING_BOX;
    Plane *planes = ARENA_ARRAY(arena, Plane, hull->plane_count);
    for (size_t i = 0; planes && i < hull->plane_count; i++) {
        planes[i] = plane_expanded(hull->planes[i], box);
        if (solids->rounds_heights) planes[i] = with_height_rounded(planes[i]);
    }
    return (ExpandedBody){.planes = planes,
                          .plane_count = hull->plane_count,
                          .bounds = box_touching_origins(hull->bounds, box),
                          .contents = contents};
}

// A body inside which the surface of another changes nothing.
typedef struct {
    const ExpandedBody *body;
    double overlap;
} Occluder;

typedef struct {
    Polygon polygon;
    Box bounds;
} Piece;

typedef struct {
    const Solids *solids;
    const Expansions *expansions; // for each body
    Arena *arena;
    Arena scratch;
    const ExpandedBody *subject;
    VEC(Occluder) occluders;
    VEC(Piece) pieces;
    FaceFragments fragments;
} Clipper;

static double shared_volume(Box a, Box b)
{
    double volume = 1;
    for (int axis = 0; axis < 3; axis++) {
        volume *= fmin(vec3_at(a.high, axis), vec3_at(b.high, axis)) -
                  fmax(vec3_at(a.low, axis), vec3_at(b.low, axis));
    }
    return volume;
}

static bool note_occluder(void *context, const Body *body)
{
    Clipper *c = context;
    const ExpandedBody *subject = c->subject;
    const Expansions *expansions = &c->expansions[body - c->solids->space->bodies];
    const ExpandedBody *other =
        subject->contents == LEAF_CROUCH ? &expansions->low : &expansions->whole;
    if (other != subject &&
        (other->contents == LEAF_SOLID || !(subject->contents & ~other->contents))) {
        VEC_PUSH(c->arena->memory, &c->occluders,
                 (Occluder){other, shared_volume(subject->bounds, other->bounds)});
    }
    return c->occluders.count < MOST_NEIGHBOURS;
}

// Those that hide the most go first, which leaves fewer pieces for the rest.
static int compare_occluders(const void *a, const void *b)
{
    const Occluder *left = a;
    const Occluder *right = b;
    if (left->overlap != right->overlap) return left->overlap > right->overlap ? -1 : 1;
    return (left->body > right->body) - (left->body < right->body);
}

// A piece in the occluder's own surface is hidden only if the two face each other.
static inline PlaneSides sides_of(Polygon piece, Vec3 normal, Plane plane)
{
    const PlaneSides sides = polygon_sides(piece, plane, AREA_GRAIN / 2);
    if (sides != SIDE_ON) return sides;
    return vec3_dot(normal, plane.normal) > -SAME_WAY ? SIDE_FRONT : SIDE_BACK;
}

static void add_piece(Clipper *c, Polygon polygon)
{
    VEC_PUSH(c->arena->memory, &c->pieces,
             (Piece){polygon, box_grown(polygon_bounds(polygon), AREA_GRAIN)});
}

static bool is_clear_of(Polygon piece, Vec3 normal, const ExpandedBody *occluder)
{
    for (size_t i = 0; i < occluder->plane_count; i++) {
        if (sides_of(piece, normal, occluder->planes[i]) == SIDE_FRONT) return true;
    }
    return false;
}

// Appends the parts of the piece that are outside the occluder. False, with none, if that is all of
// it.
static bool subtract(Clipper *c, Polygon piece, Vec3 normal, const ExpandedBody *occluder)
{
    if (is_clear_of(piece, normal, occluder)) return false;
    const size_t earlier = c->pieces.count;
    Winding parts[2][2];
    for (size_t i = 0, turn = 0; i < occluder->plane_count; i++) {
        const PlaneSides sides = sides_of(piece, normal, occluder->planes[i]);
        if (sides == SIDE_FRONT) {
            c->pieces.count = earlier;
            return false;
        }
        if (sides != SIDE_CROSS) continue;
        polygon_split(piece, occluder->planes[i], AREA_GRAIN / 2, parts[turn]);
        add_piece(c, polygon_copy(&c->scratch, winding_view(&parts[turn][0])));
        piece = winding_view(&parts[turn][1]);
        turn = !turn;
    }
    return true;
}

static void keep_exposed_parts(Clipper *c, Polygon face, Plane plane)
{
    c->pieces.count = 0;
    add_piece(c, face);
    for (size_t i = 0; i < c->occluders.count && c->pieces.count > 0; i++) {
        const ExpandedBody *occluder = c->occluders.items[i].body;
        for (size_t j = c->pieces.count; j-- > 0 && c->pieces.count < MOST_PIECES;) {
            const Piece *piece = &c->pieces.items[j];
            if (boxes_meet(piece->bounds, occluder->bounds) &&
                subtract(c, piece->polygon, plane.normal, occluder))
                c->pieces.items[j] = c->pieces.items[--c->pieces.count];
        }
    }
    for (size_t i = 0; i < c->pieces.count; i++) {
        const Polygon piece = c->pieces.items[i].polygon;
        const double size = polygon_area(piece);
        if (size < LEAST_FRAGMENT) continue;
        VEC_PUSH(c->arena->memory, &c->fragments,
                 (FaceFragment){.polygon = polygon_copy(c->arena, piece),
                                .plane = plane,
                                .bounds = polygon_bounds(piece),
                                .size = size,
                                .contents = c->subject->contents});
    }
}

static bool face_of(const ExpandedBody *body, size_t side, Winding *face)
{
    winding_of_plane(face, body->planes[side]);
    for (size_t i = 0; i < body->plane_count; i++) {
        if (i != side && !winding_clip(face, body->planes[i], 0)) return false;
    }
    return true;
}

static void fragment_body(Clipper *c, const ExpandedBody *body)
{
    if (!body->contents) return;
    c->subject = body;
    c->occluders.count = 0;
    const Box reach = {vec3_add(body->bounds.low, STANDING_BOX.low),
                       vec3_add(body->bounds.high, STANDING_BOX.high)};
    space_visit(c->solids->space, box_grown(reach, AREA_GRAIN), ~0U, note_occluder, c);
    if (c->occluders.count > 1)
        qsort(c->occluders.items, c->occluders.count, sizeof(Occluder), compare_occluders);
    for (size_t i = 0; i < body->plane_count; i++) {
        Winding face;
        if (face_of(body, i, &face)) keep_exposed_parts(c, winding_view(&face), body->planes[i]);
    }
    arena_free(&c->scratch);
}

typedef struct {
    const Solids *solids;
    Expansions *expansions;
    size_t first_body;
    FaceFragments batches[STEPS_IN_A_ROUND];
} Round;

static void fragment_batch(void *context, size_t index, Arena *arena)
{
    Round *round = context;
    Clipper c = {.solids = round->solids,
                 .expansions = round->expansions,
                 .arena = arena,
                 .scratch.memory = arena->memory};
    const size_t first = round->first_body + index * BODIES_IN_A_STEP;
    for (size_t i = first; i < first + BODIES_IN_A_STEP && i < c.solids->space->body_count; i++) {
        fragment_body(&c, &round->expansions[i].whole);
        fragment_body(&c, &round->expansions[i].low);
    }
    round->batches[index] =
        arena_adopt(arena, c.fragments.items) ? c.fragments : (FaceFragments){0};
    VEC_FREE(arena->memory, &c.occluders);
    VEC_FREE(arena->memory, &c.pieces);
}

static Expansions *expand_all(Arena *arena, const Solids *solids)
{
    const MapSpace *space = solids->space;
    Expansions *expansions = ARENA_ARRAY(arena, Expansions, space->body_count);
    for (size_t i = 0; expansions && i < space->body_count; i++) {
        const LeafContents contents = solids->contents[i];
        if (contents) expansions[i].whole = expand(arena, solids, &space->bodies[i].hull, contents);
        if (contents == LEAF_SOLID)
            expansions[i].low = expand(arena, solids, &space->bodies[i].hull, LEAF_CROUCH);
    }
    return expansions;
}

bool solids_find_fragments(Arena *arena, const Solids *solids, const Workers *workers,
                           FaceFragments *fragments)
{
    Round round = {.solids = solids, .expansions = expand_all(arena, solids)};
    while (round.first_body < solids->space->body_count) {
        if (arena->memory->exhausted ||
            !workers_run(workers, arena, STEPS_IN_A_ROUND, fragment_batch, &round))
            return false;
        for (size_t i = 0; i < STEPS_IN_A_ROUND; i++) {
            for (size_t j = 0; j < round.batches[i].count; j++)
                VEC_PUSH(arena->memory, fragments, round.batches[i].items[j]);
        }
        if (fragments->count > LIMIT_AREA_CELLS) return false;
        round.first_body += (size_t)STEPS_IN_A_ROUND * BODIES_IN_A_STEP;
    }
    return true;
}
