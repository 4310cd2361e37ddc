// Whether bots can get from the spawn points to each item and camp.
#include "validate/maps/map_check.h"

#include "base/map.h"
#include "compile/maps/area_graph.h"
#include "compile/maps/geometry/flight.h"

// Areas and reachabilities are made as if all doors were open. In the game, a func_door with a
// "targetname" opens only when it is fired or shot. Where it is not clear whether bots manage that,
// as with a button that they must shoot, the door counts as open.

enum { DOOR_STARTS_OPEN = 1 }; // a spawn flag

#define JUMP_HEIGHT 45.0

// The doors of a team move as one, and are known by the number of the first. No door has number 0.
typedef struct {
    Memory *memory;
    const MapSpace *space;
    uint32_t *leaders;    // for each entity that is a door, the first of its team
    bool *is_shut;        // for each leader
    bool *is_fired;       // for each entity that is the first with its "targetname"
    bool has_shut_door;   // at the start
    VEC(uint32_t) opened; // leaders, for the caller to take off
} Doors;

static bool is_door(const Entity *entity)
{
    return entity_is(entity, "func_door");
}

static bool has_name(const Entity *entity)
{
    return entity_value(entity, "targetname").length > 0;
}

static bool can_be_shot(const Entity *entity)
{
    return entity_number(entity, "health") != 0;
}

// Whether the entity fires its target only when a player touches it.
static bool entity_fires_on_touch(const Entity *entity)
{
    return (entity_is(entity, "func_button") && !can_be_shot(entity)) ||
           entity_is(entity, "trigger_multiple") || entity_is_item(entity);
}

static bool fires_unprompted(const Doors *doors, uint32_t index)
{
    const Entity *entity = &doors->space->level->entities[index];
    if (is_door(entity)) return !doors->is_shut[doors->leaders[index]];
    return !entity_fires_on_touch(entity) &&
           !str_starts_with_nocase(entity_class(entity), STR("target_"));
}

static void open_door(Doors *doors, uint32_t leader)
{
    if (!doors->is_shut[leader]) return;
    doors->is_shut[leader] = false;
    VEC_PUSH(doors->memory, &doors->opened, leader);
}

// Fires the entity's targets, and theirs in turn.
static void doors_fire(Doors *doors, const Entity *entity)
{
    const MapSpace *space = doors->space;
    const Entity *entities = space->level->entities;
    VEC(const Entity *) firing = {0};
    VEC_PUSH(doors->memory, &firing, entity);
    while (firing.count > 0) {
        const Entity *target = space_target(space, firing.items[--firing.count]);
        if (!target || doors->is_fired[target - entities]) continue;
        doors->is_fired[target - entities] = true;
        for (; target; target = space_next_target(space, target)) {
            open_door(doors, doors->leaders[target - entities]);
            VEC_PUSH(doors->memory, &firing, target);
        }
    }
    VEC_FREE(doors->memory, &firing);
}

static void find_shut_doors(Doors *doors)
{
    const Level *level = doors->space->level;
    Map teams = {.memory = doors->memory};
    for (uint32_t i = 1; i < level->entity_count; i++) {
        Entity *door = &level->entities[i];
        if (!is_door(door)) continue;
        const Str team = entity_value(door, "team");
        const Entity *first = team.length > 0 ? map_get(&teams, team) : NULL;
        if (!first && team.length > 0) map_put(&teams, team, door);
        const uint32_t leader = first ? (uint32_t)(first - level->entities) : i;
        doors->leaders[i] = leader;
        if (!first) doors->is_shut[i] = has_name(door);
        if (can_be_shot(door) || entity_has_flag(door, DOOR_STARTS_OPEN))
            doors->is_shut[leader] = false;
    }
    map_free(&teams);
}

// As they are once all has fired that needs no player to come near. False if memory ran out.
static bool doors_start(Arena *arena, const MapSpace *space, Doors *doors)
{
    const uint32_t count = space->level->entity_count;
    *doors = (Doors){.memory = arena->memory,
                     .space = space,
                     .leaders = ARENA_ARRAY(arena, uint32_t, count),
                     .is_shut = ARENA_ARRAY(arena, bool, count),
                     .is_fired = ARENA_ARRAY(arena, bool, count)};
    if (!doors->leaders || !doors->is_shut || !doors->is_fired) return false;
    find_shut_doors(doors);
    for (uint32_t i = 0; i < count; i++) {
        if (fires_unprompted(doors, i)) doors_fire(doors, &space->level->entities[i]);
    }
    for (uint32_t i = 0; i < count; i++) doors->has_shut_door |= doors->is_shut[i];
    return true;
}

// Ways that a door blocks

typedef struct {
    const Doors *doors;
    Box box;
    Vec3 way; // of length 0 for a player who stands still
    uint32_t found;
} Probe;

static bool is_hit(const Body *body, Box box, Vec3 way)
{
    Vec3 normal;
    return hull_sweep(&body->hull, box, way, &normal) < 1;
}

static bool try_door(void *context, const Body *body)
{
    Probe *probe = context;
    const uint32_t leader =
        body->entity == LEVEL_NO_ENTITY ? 0 : probe->doors->leaders[body->entity];
    if (!probe->doors->is_shut[leader]) return true;
    const Box at_peak = box_moved(probe->box, (Vec3){0, 0, JUMP_HEIGHT});
    if (vec3_length(probe->way) > 0
            ? is_hit(body, probe->box, probe->way) && is_hit(body, at_peak, probe->way)
            : hull_meets(&body->hull, probe->box, 0))
        probe->found = leader;
    return probe->found == 0;
}

// Only the top of a crouching player counts, since he gets over anything lower.
static uint32_t door_met(const Doors *doors, Vec3 from, Vec3 to)
{
    Box top = CROUCHED_BOX;
    top.low.z += BARRIER_HEIGHT;
    Probe probe = {.doors = doors, .box = box_moved(top, from), .way = vec3_subtract(to, from)};
    space_visit(doors->space, box_join(probe.box, box_moved(top, to)), MATTER_MOVER, try_door,
                &probe);
    return probe.found;
}

// The leader of a shut door that is in the way of a bot who takes the reachability, or 0.
static uint32_t door_across(const Doors *doors, const Aas *aas, const AasReachability *reach)
{
    if (!doors->has_shut_door) return 0;
    const AasArea *area = &aas->areas[reach->to];
    if (area->contents & AREA_MOVER) {
        Vec3 standing = area->centre;
        if (area->flags & AREA_IS_GROUNDED) standing.z = reach->end.z;
        const uint32_t door = door_met(doors, standing, standing);
        if (door) return door;
    }
    // These skip the areas that they pass through.
    const bool is_flight = reach->type == TRAVEL_JUMP || reach->type == TRAVEL_LEDGE;
    return is_flight ? door_met(doors, reach->start, reach->end) : 0;
}

// The flood from the spawn points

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
    const Str place = map_is_for_writing(check->model) ? check->space->level->place
                                                       : check->model->files.aas_place;
    Diagnostic *diag =
        diag_report(check->diagnostics, RULE_MAP_AAS_ALL_SOLID, place,
                    "%zu of the %zu spawn points are in no area, so bots cannot move", lost, count);
    diag_help(diag, map_is_by_muster(check->model)
                        ? "move them out of solid and clip"
                        : "run 'muster aas', or bspc with -forcesidesvisible, which a map "
                          "compiled with -meta needs");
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

static const char *why_unreachable(const MapModel *model, Access access)
{
    switch (access) {
    case ACCESS_DONOTENTER: return "every way there leads through donotenter";
    case ACCESS_HAZARD: return "every way there leads through lava, slime or a trigger_hurt";
    case ACCESS_TRICK: return "every way there needs the grapple or a BFG jump";
    default: break;
    }
    // Our own files leave out the reachabilities that would tell these causes apart.
    return map_is_by_muster(model)
               ? "no walk, jump or rocket jump leads there, unless through donotenter or a hazard"
               : "no walk, jump or rocket jump leads there";
}

static void check_goal(Flood *f, const Entity *goal)
{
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
                                     area ? why_unreachable(f->check->model, access)
                                          : "it is walled in by solid or clip");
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
    // The game places items by the real map, whatever a simplified twin has there.
    const MapSpace *real = f->check->model->files.twin ? f->check->model->compiled : space;
    for (size_t i = 0; i < space->level->entity_count; i++) {
        if (is_sought(real, &real->level->entities[i])) check_goal(f, &space->level->entities[i]);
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
    VEC_FREE(f.memory, &f.doors.opened);
    VEC_FREE(f.memory, &f.switches.items);
    VEC_FREE(f.memory, &f.waiting.items);
    VEC_FREE(f.memory, &f.reached);
    VEC_FREE(f.memory, &f.near);
}
