// Areas and reachabilities are made as if all doors were open. In the game, a func_door with a
// "targetname" opens only when it is fired or shot. Where it is not clear whether bots manage that,
// as with a button that they must shoot, the door counts as open.
#include "validate/maps/doors.h"

#include "base/map.h"

enum { DOOR_STARTS_OPEN = 1 }; // a spawn flag

#define JUMP_HEIGHT 45.0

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

bool entity_fires_on_touch(const Entity *entity)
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

void doors_fire(Doors *doors, const Entity *entity)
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

bool doors_start(Arena *arena, const MapSpace *space, Doors *doors)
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

void doors_free(Doors *doors)
{
    VEC_FREE(doors->memory, &doors->opened);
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

uint32_t door_across(const Doors *doors, const Aas *aas, const AasReachability *reach)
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
