// Whether bots can get from the spawn points to each item and camp.
#include "compile/maps/geometry/flight.h"
#include "validate/maps/doors.h"
#include "validate/maps/map_check.h"

#define TRICK_TRAVEL                                                                             \
    (TRAVEL_BIT(TRAVEL_GRAPPLE) | TRAVEL_BIT(TRAVEL_BFG_JUMP) | TRAVEL_BIT(TRAVEL_DOUBLE_JUMP) | \
     TRAVEL_BIT(TRAVEL_RAMP_JUMP) | TRAVEL_BIT(TRAVEL_STRAFE_JUMP) | TRAVEL_BIT(TRAVEL_INVALID))

#define NEAR_ENOUGH 8.0
#define SWITCH_HEIGHT 100.0 // how far below a button or a trigger bots look for a floor

// What it takes to get to an area, from the least to the most.
typedef enum {
    ACCESS_PLAIN,
    ACCESS_DONOTENTER,
    ACCESS_HAZARD,
    ACCESS_TRICK,
    ACCESS_DOOR,
    ACCESS_NONE
} Access;

// A list of numbers for each of many owners.
typedef struct {
    uint32_t value;
    size_t next; // counts from 1, as `first` does; 0 at the end
} ListItem;

typedef struct {
    size_t *first;
    VEC(ListItem) items;
} Lists;

typedef struct {
    const MapCheck *check;
    const Aas *aas;
    Memory *memory;
    uint8_t *access; // an Access for each area
    AreaList reached;
    AreaList near;
    Doors doors;
    Lists switches;     // for each area, the entities that fire when a bot gets there
    Lists waiting;      // for each shut door, the reachabilities that it blocks
    uint32_t *blockers; // for each area of ACCESS_DOOR, a door on the way there
} Flood;

static void list_add(Memory *memory, Lists *lists, uint32_t owner, uint32_t value)
{
    if (VEC_PUSH(memory, &lists->items, (ListItem){.value = value, .next = lists->first[owner]}))
        lists->first[owner] = lists->items.count;
}

// False if the list is empty.
static bool list_take(Lists *lists, uint32_t owner, uint32_t *value)
{
    if (lists->first[owner] == 0) return false;
    const ListItem item = lists->items.items[lists->first[owner] - 1];
    lists->first[owner] = item.next;
    *value = item.value;
    return true;
}

static Access access_of(const Aas *aas, const AasReachability *reach)
{
    const uint32_t contents = aas->areas[reach->to].contents;
    if (TRAVEL_BIT(reach->type) & TRICK_TRAVEL) return ACCESS_TRICK;
    if (contents & (AREA_LAVA | AREA_SLIME) && !(contents & AREA_WATER)) return ACCESS_HAZARD;
    return contents & AREA_DONOTENTER ? ACCESS_DONOTENTER : ACCESS_PLAIN;
}

static void mark(Flood *f, uint32_t area, Access access)
{
    if (f->access[area] != ACCESS_NONE) return;
    f->access[area] = (uint8_t)access;
    VEC_PUSH(f->memory, &f->reached, area);
}

static void follow(Flood *f, uint32_t from, uint32_t number, Access allowed)
{
    const AasReachability *reach = &f->aas->reachabilities[number];
    if (f->access[reach->to] != ACCESS_NONE || access_of(f->aas, reach) > allowed) return;
    const uint32_t door = door_across(&f->doors, f->aas, reach);
    if (door && allowed < ACCESS_DOOR) {
        list_add(f->memory, &f->waiting, door, number);
        return;
    }
    f->blockers[reach->to] = f->blockers[from] ? f->blockers[from] : door;
    mark(f, reach->to, allowed);
}

static void press_switches(Flood *f, uint32_t area, Access allowed)
{
    for (uint32_t entity = 0; list_take(&f->switches, area, &entity);)
        doors_fire(&f->doors, &f->check->space->level->entities[entity]);
    while (f->doors.opened.count > 0) {
        const uint32_t door = f->doors.opened.items[--f->doors.opened.count];
        for (uint32_t reach = 0; list_take(&f->waiting, door, &reach);)
            follow(f, area, reach, allowed);
    }
}

static void spread(Flood *f, Access allowed)
{
    for (size_t i = 0; i < f->reached.count; i++) {
        const uint32_t number = f->reached.items[i];
        const AasArea *area = &f->aas->areas[number];
        if (allowed < ACCESS_DOOR) press_switches(f, number, allowed);
        for (uint32_t j = 0; j < area->reachability_count; j++)
            follow(f, number, area->first_reachability + j, allowed);
    }
}

static void list_touching(Flood *f, Box box)
{
    f->near.count = 0;
    areas_meeting(f->memory, f->aas,
                  box_grown(box_touching_origins(box, STANDING_BOX), NEAR_ENOUGH), &f->near);
}

// Lists the areas from which a player touches `box`, once it has fallen from `origin` to the floor.
static void list_near(Flood *f, Box box, Vec3 origin, unsigned floor)
{
    Vec3 rest;
    space_drop(f->check->space, box, origin, floor, &rest);
    list_touching(f, box_join(box_moved(box, origin), box_moved(box, rest)));
}

static void find_switches(Flood *f)
{
    const MapSpace *space = f->check->space;
    for (uint32_t i = 0; f->doors.has_shut_door && i < space->level->entity_count; i++) {
        const Entity *entity = &space->level->entities[i];
        if (!entity_fires_on_touch(entity) || !space_target(space, entity)) continue;
        Box bounds = space_entity_bounds(space, entity);
        if (box_is_empty(bounds)) {
            list_near(f, ITEM_BOX, entity_origin(entity), MATTER_SOLID);
        } else {
            bounds.low.z -= SWITCH_HEIGHT;
            list_touching(f, bounds);
        }
        for (size_t j = 0; j < f->near.count; j++)
            list_add(f->memory, &f->switches, f->near.items[j], i);
    }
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
        for (size_t j = 0; j < f->near.count; j++) mark(f, f->near.items[j], ACCESS_PLAIN);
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

// Of the areas in `near`, the one that is easiest to get to; or 0 if there is none.
static uint32_t easiest_area(const Flood *f, Access *best)
{
    uint32_t easiest = 0;
    *best = ACCESS_NONE;
    for (size_t i = 0; i < f->near.count; i++) {
        const uint32_t area = f->near.items[i];
        Access access = (Access)f->access[area];
        // For a goal that is in donotenter itself, bots disregard all of it.
        if (access == ACCESS_DONOTENTER && f->aas->areas[area].contents & AREA_DONOTENTER)
            access = ACCESS_PLAIN;
        if (access > *best) continue;
        *best = access;
        easiest = area;
    }
    return easiest;
}

#define OUT_OF_REACH "is out of the bots' reach from every spawn point: "

static void report_door(const MapCheck *check, const Entity *goal, const Entity *door)
{
    Diagnostic *diag = report_entity(check, RULE_MAP_UNREACHABLE, goal,
                                     OUT_OF_REACH "it is behind %s, which they cannot open",
                                     entity_text(check, door));
    note_entity(check, diag, door, "a door with a \"targetname\" opens only when it is fired");
    diag_help(diag, "put a func_button or a trigger_multiple for it where bots can get to");
}

static void check_goal(Flood *f, const Entity *goal)
{
    static const char *const reasons[] = {
        [ACCESS_DONOTENTER] = "every way there leads through donotenter",
        [ACCESS_HAZARD] = "every way there leads through lava, slime or a trigger_hurt",
        [ACCESS_TRICK] = "every way there needs the grapple or a BFG jump",
        [ACCESS_NONE] = "no walk, jump or rocket jump leads there"};
    const Level *level = f->check->space->level;
    list_near(f, ITEM_BOX, entity_origin(goal), MATTER_SOLID);
    Access access = ACCESS_NONE;
    const uint32_t area = easiest_area(f, &access);
    // What is in the way may be a pool that was taken for solid.
    if (access == ACCESS_PLAIN || (access == ACCESS_NONE && level->may_hide_liquid)) return;
    if (access == ACCESS_DOOR) {
        report_door(f->check, goal, &level->entities[f->blockers[area]]);
        return;
    }
    Diagnostic *diag = report_entity(f->check, RULE_MAP_UNREACHABLE, goal, OUT_OF_REACH "%s",
                                     area ? reasons[access] : "it is walled in by solid or clip");
    if (entity_is_item(goal)) diag_help(diag, "if that is meant, give it \"notbot\" \"1\"");
}

static bool is_sought(const MapSpace *space, const Entity *entity)
{
    if (entity_number(entity, "notbot") != 0) return false;
    if (entity_is(entity, "info_camp") || entity_is(entity, "item_botroam")) return true;
    return entity_is_item(entity) && entity_value(entity, "targetname").length == 0 &&
           !item_is_in_solid(space, entity) && !item_is_in_mid_air(space, entity);
}

static void check_goals(Flood *f)
{
    const MapSpace *space = f->check->space;
    memset(f->access, ACCESS_NONE, f->aas->area_count);
    if (!start_at_spawn_points(f)) return;
    find_switches(f);
    for (Access allowed = ACCESS_PLAIN; allowed < ACCESS_NONE; allowed++) spread(f, allowed);
    for (size_t i = 0; i < space->level->entity_count; i++) {
        if (is_sought(space, &space->level->entities[i])) check_goal(f, &space->level->entities[i]);
    }
}

void check_map_reach(const MapCheck *check)
{
    Arena *scratch = check->scratch;
    const Aas *aas = check->model->areas;
    Flood f = {.check = check,
               .aas = aas,
               .memory = scratch->memory,
               .access = ARENA_ARRAY(scratch, uint8_t, aas->area_count),
               .switches.first = ARENA_ARRAY(scratch, size_t, aas->area_count),
               .waiting.first = ARENA_ARRAY(scratch, size_t, check->space->level->entity_count),
               .blockers = ARENA_ARRAY(scratch, uint32_t, aas->area_count)};
    if (doors_start(scratch, check->space, &f.doors) && f.access && f.switches.first &&
        f.waiting.first && f.blockers)
        check_goals(&f);
    doors_free(&f.doors);
    VEC_FREE(f.memory, &f.switches.items);
    VEC_FREE(f.memory, &f.waiting.items);
    VEC_FREE(f.memory, &f.reached);
    VEC_FREE(f.memory, &f.near);
}
