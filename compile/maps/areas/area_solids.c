#include "compile/maps/areas/area_solids.h"

#include "parser/map/aas.h"

#define MODEL_MARKS ((Marks)AREA_LAST_MODEL << AREA_MODEL_SHIFT)
#define SAME_WAY 0.999 // a cosine

static Marks marks_of(const MapSpace *space, const Body *body)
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
    if (body->entity == LEVEL_NO_ENTITY) return 0;
    if (body->matter & MATTER_OBSTACLE) return MARK_SOLID;
    if (body->matter & MATTER_MOVER) {
        if (!entity_is(&space->level->entities[body->entity], "func_door")) return 0;
        const uint32_t model = space->models[body->entity];
        return AREA_MOVER | (model <= AREA_LAST_MODEL ? model << AREA_MODEL_SHIFT : 0);
    }
    Marks marks = 0;
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (body->matter & meanings[i].matter) marks |= meanings[i].marks;
    }
    return marks;
}

bool solids_of_space(Arena *arena, const MapSpace *space, Solids *solids)
{
    Marks *marks = ARENA_ARRAY(arena, Marks, space->body_count);
    if (!marks) return false;
    *solids = (Solids){space, marks, EMPTY_BOX};
    for (size_t i = 0; i < space->body_count; i++) {
        const Body *body = &space->bodies[i];
        marks[i] = marks_of(space, body);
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
