#include "compile/area_solids.h"

#include "parser/map/aas.h"

#define MODEL_SHIFT 24
#define MODEL_MARKS ((Marks)0xFF << MODEL_SHIFT)
#define LEAST_SHARD 0.05 // square units
#define SAME_WAY 0.999   // a cosine

// Hiding only saves work later, so it may stop short where bodies are heaped up.
enum { BODIES_IN_A_STEP = 128, MOST_NEIGHBOURS = 512, MOST_PIECES = 64 };

// Marks

static Marks marks_of(const MapSpace *space, const Body *body, uint32_t model)
{
    static const struct {
        unsigned matter;
        Marks marks;
    } meanings[] = {
        {MATTER_WATER, AREA_WATER},
        {MATTER_SLIME, AREA_SLIME},
        {MATTER_LAVA | MATTER_HURT, AREA_LAVA},
        {MATTER_CLUSTERPORTAL | MATTER_AREAPORTAL, AREA_CLUSTERPORTAL | AREA_VIEWPORTAL},
        {MATTER_DONOTENTER, AREA_DONOTENTER},
        {MATTER_JUMP_PAD, AREA_JUMPPAD},
        {MATTER_TELEPORTER, AREA_TELEPORTER}};
    if (body->entity == LEVEL_NO_ENTITY || !hull_is_in_bounds(&body->hull)) return 0;
    if (body->matter & MATTER_OBSTACLE) return MARK_SOLID;
    if (body->matter & MATTER_MOVER) {
        const bool is_door = entity_is(&space->level->entities[body->entity], "func_door");
        return is_door ? AREA_MOVER | model << MODEL_SHIFT : 0;
    }
    Marks marks = 0;
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (body->matter & meanings[i].matter) marks |= meanings[i].marks;
    }
    return marks;
}

// The map compiler numbers the models in the order of their entities.
static uint32_t *number_models(Arena *arena, const Level *level)
{
    uint32_t *models = ARENA_ARRAY(arena, uint32_t, level->entity_count);
    for (uint32_t i = 1, count = 0; models && i < level->entity_count; i++) {
        const Entity *entity = &level->entities[i];
        if (entity->brush_count + entity->patch_count > 0 && !entity_is_world(entity))
            models[i] = ++count;
    }
    return models;
}

bool solids_of_space(Arena *arena, const MapSpace *space, Solids *solids)
{
    const uint32_t *models = number_models(arena, space->level);
    Marks *marks = ARENA_ARRAY(arena, Marks, space->body_count);
    if (!models || !marks) return false;
    *solids = (Solids){space, marks, EMPTY_BOX};
    for (size_t i = 0; i < space->body_count; i++) {
        const Body *body = &space->bodies[i];
        marks[i] =
            marks_of(space, body, body->entity == LEVEL_NO_ENTITY ? 0 : models[body->entity]);
        if (marks[i]) solids->bounds = box_join(solids->bounds, body->hull.bounds);
    }
    return true;
}

typedef struct {
    const Solids *solids;
    Vec3 origin, normal;
    Marks found;
} Probe;

// A slit that is too thin to have shards must count as closed.
static bool touches(const Probe *probe, const Body *body, Box box)
{
    return hull_meets(&body->hull, box_moved(box, probe->origin), -AREA_GRAIN / 2);
}

static bool gather_marks(void *context, const Body *body)
{
    Probe *probe = context;
    Marks marks = probe->solids->marks[body - probe->solids->space->bodies];
    if (!marks || !touches(probe, body, STANDING_BOX)) return true;
    if (marks == MARK_SOLID && !touches(probe, body, CROUCHED_BOX)) marks = MARK_LOW;
    if (probe->found & AREA_MOVER) marks &= ~MODEL_MARKS;
    probe->found = marks == MARK_SOLID ? marks : probe->found | marks;
    return marks != MARK_SOLID;
}

static Marks probe_at(Probe probe, unsigned matter, BodyVisitor *visit)
{
    const Box reach = box_grown(box_moved(STANDING_BOX, probe.origin), AREA_GRAIN);
    space_visit(probe.solids->space, reach, matter, visit, &probe);
    return probe.found;
}

Marks solids_marks_at(const Solids *solids, Vec3 origin)
{
    return probe_at((Probe){solids, .origin = origin}, ~0U, gather_marks);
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
    return probe_at((Probe){solids, origin, .normal = normal}, MATTER_OBSTACLE, seek_ladder) != 0;
}

// Shards

// A body as it is grown by one box.
typedef struct {
    const Hull *hull;
    Box box, bounds;
    Marks marks;
} Grown;

static Grown grown(const Body *body, Marks marks)
{
    const Box box = marks == MARK_SOLID ? CROUCHED_BOX : STANDING_BOX;
    const Box bounds = body->hull.bounds;
    return (Grown){&body->hull,
                   box,
                   {vec3_subtract(bounds.low, box.high), vec3_subtract(bounds.high, box.low)},
                   marks};
}

typedef struct {
    const Solids *solids;
    Arena *arena;
    Arena scratch;
    Grown subject;
    VEC(Grown) hiders; // those near the subject, inside which its surface changes nothing
    VEC(Polygon) pieces;
    Shards shards;
} Carver;

static bool note_hider(void *context, const Body *body)
{
    Carver *c = context;
    Marks marks = c->solids->marks[body - c->solids->space->bodies];
    if (marks == MARK_SOLID && c->subject.marks == MARK_LOW) marks = MARK_LOW;
    if (&body->hull != c->subject.hull && (marks == MARK_SOLID || !(c->subject.marks & ~marks)))
        VEC_PUSH(c->arena->memory, &c->hiders, grown(body, marks));
    return c->hiders.count < MOST_NEIGHBOURS;
}

// A piece in the hider's own surface is hidden only if the two face each other.
static Lie lie_from(Polygon piece, Vec3 normal, Plane plane)
{
    const Lie lie = polygon_lie(piece, plane, AREA_GRAIN / 2);
    if (lie != LIES_ON) return lie;
    return vec3_dot(normal, plane.normal) > -SAME_WAY ? LIES_IN_FRONT : LIES_BEHIND;
}

// Appends the parts of the piece that are outside the hider. False, with none, if that is all of
// it.
static bool carve(Carver *c, Polygon piece, Vec3 normal, const Grown *hider)
{
    const Hull *hull = hider->hull;
    bool is_cut = false;
    for (size_t i = 0; i < hull->plane_count; i++) {
        const Lie lie = lie_from(piece, normal, plane_grown(hull->planes[i], hider->box));
        if (lie == LIES_IN_FRONT) return false;
        is_cut |= lie == LIES_ACROSS;
    }
    const size_t earlier = c->pieces.count;
    Winding parts[2][2];
    for (size_t i = 0, turn = 0; is_cut && i < hull->plane_count; i++) {
        const Plane plane = plane_grown(hull->planes[i], hider->box);
        const Lie lie = lie_from(piece, normal, plane);
        if (lie == LIES_IN_FRONT) {
            c->pieces.count = earlier;
            return false;
        }
        if (lie != LIES_ACROSS) continue;
        polygon_split(piece, plane, AREA_GRAIN / 2, parts[turn]);
        VEC_PUSH(c->arena->memory, &c->pieces,
                 polygon_copy(&c->scratch, winding_view(&parts[turn][0])));
        piece = winding_view(&parts[turn][1]);
        turn = !turn;
    }
    return true;
}

static void keep_bare_parts(Carver *c, Polygon face, Plane plane)
{
    const Box bounds = box_grown(polygon_bounds(face), AREA_GRAIN);
    c->pieces.count = 0;
    VEC_PUSH(c->arena->memory, &c->pieces, face);
    for (size_t i = 0; i < c->hiders.count && c->pieces.count > 0; i++) {
        const Grown *hider = &c->hiders.items[i];
        if (!boxes_meet(bounds, hider->bounds)) continue;
        for (size_t j = c->pieces.count; j-- > 0 && c->pieces.count < MOST_PIECES;) {
            if (carve(c, c->pieces.items[j], plane.normal, hider))
                c->pieces.items[j] = c->pieces.items[--c->pieces.count];
        }
    }
    for (size_t i = 0; i < c->pieces.count; i++) {
        const Polygon piece = c->pieces.items[i];
        const double size = polygon_area(piece);
        if (size < LEAST_SHARD) continue;
        VEC_PUSH(c->arena->memory, &c->shards,
                 (Shard){polygon_copy(c->arena, piece), plane, polygon_bounds(piece), size,
                         c->subject.marks});
    }
}

static bool face_of(const Grown *body, size_t side, Winding *face)
{
    const Hull *hull = body->hull;
    winding_of_plane(face, plane_grown(hull->planes[side], body->box));
    for (size_t i = 0; i < hull->plane_count; i++) {
        if (i != side && !winding_clip(face, plane_grown(hull->planes[i], body->box), 0))
            return false;
    }
    return true;
}

static void shatter(Carver *c, const Body *body, Marks marks)
{
    c->subject = grown(body, marks);
    c->hiders.count = 0;
    const Box reach = {vec3_add(c->subject.bounds.low, STANDING_BOX.low),
                       vec3_add(c->subject.bounds.high, STANDING_BOX.high)};
    space_visit(c->solids->space, box_grown(reach, AREA_GRAIN), ~0U, note_hider, c);
    for (size_t i = 0; i < body->hull.plane_count; i++) {
        const Plane plane = plane_grown(body->hull.planes[i], c->subject.box);
        Winding face;
        // What faces up is the same for both boxes.
        if (marks == MARK_LOW && plane.normal.z > 1 - SAME_WAY) continue;
        if (face_of(&c->subject, i, &face)) keep_bare_parts(c, winding_view(&face), plane);
    }
}

typedef struct {
    const Solids *solids;
    Shards *batches;
} Search;

static void shatter_batch(void *context, size_t index, Arena *arena)
{
    const Search *search = context;
    const MapSpace *space = search->solids->space;
    Carver c = {search->solids, arena, .scratch.memory = arena->memory};
    const size_t first = index * BODIES_IN_A_STEP;
    for (size_t i = first; i < first + BODIES_IN_A_STEP && i < space->body_count; i++) {
        const Marks marks = search->solids->marks[i];
        if (marks) shatter(&c, &space->bodies[i], marks);
        if (marks == MARK_SOLID) shatter(&c, &space->bodies[i], MARK_LOW);
    }
    if (arena_adopt(arena, c.shards.items)) search->batches[index] = c.shards;
    VEC_FREE(arena->memory, &c.hiders);
    VEC_FREE(arena->memory, &c.pieces);
    arena_free(&c.scratch);
}

void solids_find_shards(Arena *arena, const Solids *solids, const Workers *workers, Shards *shards)
{
    const size_t count = solids->space->body_count / BODIES_IN_A_STEP + 1;
    Search search = {solids, ARENA_ARRAY(arena, Shards, count)};
    if (!search.batches || !workers_run(workers, arena, count, shatter_batch, &search)) return;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < search.batches[i].count; j++)
            VEC_PUSH(arena->memory, shards, search.batches[i].items[j]);
    }
}
