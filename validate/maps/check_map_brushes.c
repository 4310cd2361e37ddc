// Brushes: those that are no solid, those out of bounds, hazards, and those of some gametypes only.
#include "validate/maps/map_check.h"

#define COVER_REACH 64.0 // how far above or below a hazard its cover may lie
#define DEADLY_DAMAGE 100

static void report_bad_brush(const MapCheck *check, const BadBrush *bad)
{
    static const char *const faults[] = {
        [HULL_FLAT] = "has no volume",
        [HULL_OPEN] = "is open on one side",
        [HULL_VOID_FACE] = "is open, because the three points of a face are on one line",
        [HULL_TOO_MANY_SIDES] = "has more sides than the limit of 1024",
        [HULL_ENORMOUS] = "reaches beyond 65535, where bspc cannot store a corner",
        [HULL_DUPLICATE] = "is a duplicate of an earlier brush"};
    const RuleId rule = bad->fault == HULL_ENORMOUS ? RULE_MAP_OUT_OF_BOUNDS : RULE_MAP_BAD_BRUSH;
    const Brush *brush = bad->brush;
    if (!check->space->level->is_compiled) {
        diag_report(check->diagnostics, rule, brush->place,
                    "brush %u of entity %u %s, so it is left out", (unsigned)brush->number,
                    (unsigned)brush->entity, faults[bad->fault]);
    } else if (bad->fault != HULL_FLAT && !check->model->source) { // models give flat ones
        diag_report(check->diagnostics, rule, brush->place,
                    "brush %u of the .bsp %s, so it is left out", (unsigned)brush->number,
                    faults[bad->fault]);
    }
}

// Hazards

// NULL if it is none.
static const char *hazard_name(const MapSpace *space, const Body *body)
{
    if (body->matter & MATTER_LAVA) return "lava";
    if (body->matter & MATTER_SLIME) return "slime";
    const bool is_deadly =
        body->matter & MATTER_HURT &&
        entity_number(&space->level->entities[body->entity], "dmg") >= DEADLY_DAMAGE;
    return is_deadly ? "the deadly trigger_hurt" : NULL;
}

static bool is_bare(const MapSpace *space, const Body *body, Matter cover)
{
    Box reach = body->hull.bounds;
    reach.low.z -= COVER_REACH + 1;
    reach.high.z += COVER_REACH + 1;
    return hazard_name(space, body) && !space_find(space, reach, cover, 0);
}

// A pool is often many brushes, and gets one finding.
typedef struct {
    const MapSpace *space;
    Matter cover;
    bool *is_taken;
    VEC(const Body *) bodies;
    Memory *memory;
} Pool;

static bool join_pool(void *context, const Body *body)
{
    Pool *pool = context;
    bool *is_taken = &pool->is_taken[body - pool->space->bodies];
    if (!*is_taken && is_bare(pool->space, body, pool->cover)) {
        *is_taken = true;
        VEC_PUSH(pool->memory, &pool->bodies, body);
    }
    return true;
}

static void report_pool(const MapCheck *check, const Pool *pool)
{
    const Body *first = pool->bodies.items[0];
    const bool lacks_nodrop = pool->cover == MATTER_NODROP;
    Diagnostic *diag = report_body(
        check, lacks_nodrop ? RULE_MAP_HAZARD_WITHOUT_NODROP : RULE_MAP_HAZARD_WITHOUT_DONOTENTER,
        hazard_name(check->space, first), first, "has no %s",
        lacks_nodrop
            ? "nodrop brush, so a flag or a weapon that falls in stays there and lures bots"
            : "donotenter brush");
    if (pool->bodies.count > 1)
        diag_help(diag, "this holds for all %zu brushes of the pool", pool->bodies.count);
}

static void check_hazards(const MapCheck *check, Matter cover)
{
    const MapSpace *space = check->space;
    Pool pool = {space, cover, ARENA_ARRAY(check->scratch, bool, space->body_count),
                 .memory = check->scratch->memory};
    for (size_t i = 0; pool.is_taken && i < space->body_count; i++) {
        pool.bodies.count = 0;
        join_pool(&pool, &space->bodies[i]);
        for (size_t j = 0; j < pool.bodies.count; j++) {
            space_visit(space, box_grown(pool.bodies.items[j]->hull.bounds, 1),
                        MATTER_LAVA | MATTER_SLIME | MATTER_HURT, join_pool, &pool);
        }
        if (pool.bodies.count > 0) report_pool(check, &pool);
    }
    VEC_FREE(pool.memory, &pool.bodies);
}

static void check_gametypes(const MapCheck *check, const Entity *entity)
{
    static const char *const keys[] = {"gametype", "!gametype", "notfree", "notteam", "notsingle"};
    if (entity->brush_count + entity->patch_count == 0 || entity_is_world(entity)) return;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const bool is_list = i < 2;
        if (is_list ? entity_value(entity, keys[i]).length == 0
                    : entity_number(entity, keys[i]) == 0)
            continue;
        report_entity(check, RULE_MAP_GAMETYPE_BRUSH, entity,
                      "has the key '%s', but bots take it to be there in every gametype", keys[i]);
        return;
    }
}

void check_map_brushes(const MapCheck *check)
{
    const MapSpace *space = check->space;
    for (size_t i = 0; i < space->bad_brush_count; i++)
        report_bad_brush(check, &space->bad_brushes[i]);
    check_hazards(check, MATTER_NODROP);
    check_hazards(check, MATTER_DONOTENTER);
    for (size_t i = 1; i < space->level->entity_count; i++)
        check_gametypes(check, &space->level->entities[i]);
}
