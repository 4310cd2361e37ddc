// Whether bots can get from the spawn points to each item and camp.
#include "compile/maps/flight.h"
#include "validate/maps/map_check.h"

#define TRICK_TRAVEL                                                                             \
    (TRAVEL_BIT(TRAVEL_GRAPPLE) | TRAVEL_BIT(TRAVEL_BFG_JUMP) | TRAVEL_BIT(TRAVEL_DOUBLE_JUMP) | \
     TRAVEL_BIT(TRAVEL_RAMP_JUMP) | TRAVEL_BIT(TRAVEL_STRAFE_JUMP) | TRAVEL_BIT(TRAVEL_INVALID))

#define NEAR_ENOUGH 8.0

// What it takes to get to an area, from the least to the most.
typedef enum { REACH_PLAIN, REACH_DONOTENTER, REACH_HAZARD, REACH_TRICK, REACH_NONE } Reach;

typedef struct {
    const MapCheck *check;
    const Aas *aas;
    Memory *memory;
    uint8_t *reaches; // a Reach for each area
    AreaList reached;
    AreaList near;
} Flood;

static Reach reach_of(const Aas *aas, const AasLink *link)
{
    const uint32_t contents = aas->areas[link->to].contents;
    if (TRAVEL_BIT(link->type) & TRICK_TRAVEL) return REACH_TRICK;
    if (contents & (AREA_LAVA | AREA_SLIME) && !(contents & AREA_WATER)) return REACH_HAZARD;
    return contents & AREA_DONOTENTER ? REACH_DONOTENTER : REACH_PLAIN;
}

static void mark(Flood *f, uint32_t area, Reach reach)
{
    if (f->reaches[area] != REACH_NONE) return;
    f->reaches[area] = (uint8_t)reach;
    VEC_PUSH(f->memory, &f->reached, area);
}

static void spread(Flood *f, Reach allowed)
{
    for (size_t i = 0; i < f->reached.count; i++) {
        const AasArea *area = &f->aas->areas[f->reached.items[i]];
        for (size_t j = area->first_link; j < area->first_link + area->link_count; j++) {
            if (reach_of(f->aas, &f->aas->links[j]) <= allowed)
                mark(f, f->aas->links[j].to, allowed);
        }
    }
}

// Lists the areas from which a player touches `box`, once it has fallen from `origin` to the floor.
static void list_near(Flood *f, Box box, Vec3 origin, unsigned floor)
{
    Vec3 rest;
    space_drop(f->check->space, box, origin, floor, &rest);
    const Box swept = box_join(box_moved(box, origin), box_moved(box, rest));
    const Box reach = box_touching_origins(swept, STANDING_BOX);
    f->near.count = 0;
    areas_meeting(f->memory, f->aas, box_grown(reach, NEAR_ENOUGH), &f->near);
}

// False if there is nowhere to start, or after reporting that the .aas is of no use at all.
static bool start_at_spawn_points(Flood *f)
{
    const MapCheck *check = f->check;
    size_t count = 0;
    size_t lost = 0;
    for (size_t i = 0; i < check->space->level->entity_count; i++) {
        const Entity *entity = &check->space->level->entities[i];
        if (!entity_is_spawn_point(entity)) continue;
        list_near(f, (Box){0}, entity_origin(entity), MATTER_OBSTACLE);
        for (size_t j = 0; j < f->near.count; j++) mark(f, f->near.items[j], REACH_PLAIN);
        count++;
        lost += f->near.count == 0;
    }
    if (2 * lost <= count) return count > 0;
    if (map_is_predicted(check->model)) return lost < count;
    Diagnostic *diag =
        diag_report(check->diagnostics, RULE_MAP_AAS_ALL_SOLID, check->model->files.aas_place,
                    "%zu of the %zu spawn points are in no area, so bots cannot move", lost, count);
    diag_help(diag, "run bspc with -forcesidesvisible, which a map compiled with -meta needs");
    return false;
}

static const char *why_not(const Flood *f)
{
    static const char *const reasons[] = {
        [REACH_DONOTENTER] = "every way there leads through donotenter",
        [REACH_HAZARD] = "every way there leads through lava, slime or a trigger_hurt",
        [REACH_TRICK] = "every way there needs the grapple or a BFG jump",
        [REACH_NONE] = "no walk, jump or rocket jump leads there"};
    Reach best = REACH_NONE;
    for (size_t i = 0; i < f->near.count; i++) {
        Reach reach = (Reach)f->reaches[f->near.items[i]];
        // For a goal that is in donotenter itself, bots disregard all of it.
        if (reach == REACH_DONOTENTER && f->aas->areas[f->near.items[i]].contents & AREA_DONOTENTER)
            reach = REACH_PLAIN;
        if (reach < best) best = reach;
    }
    return f->near.count == 0 ? "it is walled in by solid or clip" : reasons[best];
}

static bool is_sought(const MapSpace *space, const Entity *entity)
{
    if (entity_number(entity, "notbot") != 0) return false;
    if (entity_is(entity, "info_camp") || entity_is(entity, "item_botroam")) return true;
    return entity_is_item(entity) && entity_value(entity, "targetname").length == 0 &&
           !item_is_in_solid(space, entity) && !item_is_in_mid_air(space, entity);
}

void check_map_reach(const MapCheck *check)
{
    const Aas *aas = check->model->areas;
    Flood f = {check, aas, check->scratch->memory,
               .reaches = ARENA_ARRAY(check->scratch, uint8_t, aas->area_count)};
    if (!f.reaches) return;
    memset(f.reaches, REACH_NONE, aas->area_count);
    const bool has_start = start_at_spawn_points(&f);
    for (Reach allowed = REACH_PLAIN; allowed < REACH_NONE; allowed++) spread(&f, allowed);

    for (size_t i = 0; has_start && i < check->space->level->entity_count; i++) {
        const Entity *entity = &check->space->level->entities[i];
        if (!is_sought(check->space, entity)) continue;
        list_near(&f, ITEM_BOX, entity_origin(entity), MATTER_SOLID);
        const char *reason = why_not(&f);
        Diagnostic *diag =
            reason ? report_entity(check, RULE_MAP_UNREACHABLE, entity,
                                   "is out of the bots' reach from every spawn point: %s", reason)
                   : NULL;
        if (entity_is_item(entity)) diag_help(diag, "if that is meant, give it \"notbot\" \"1\"");
    }
    VEC_FREE(f.memory, &f.reached);
    VEC_FREE(f.memory, &f.near);
}
