// A flood along the reachabilities, in their direction: that one can fall from a roof does not make
// it playable. Players get to more places than bots do, so the flood starts wherever the mapper
// expects one: at each spawn point and item, and at both ends of each jump pad and teleporter.
#include "analysis/playable.h"

#include "compile/maps/geometry/flight.h"

// The grapple reaches every roof, and the game gives it to nobody by default.
#define PLAYED_TRAVEL (ALL_TRAVEL & ~(TRAVEL_BIT(TRAVEL_GRAPPLE) | TRAVEL_BIT(TRAVEL_INVALID)))

#define ENDS_A_FALL \
    (MATTER_OBSTACLE | MATTER_MOVER | MATTER_HURT | MATTER_JUMP_PAD | MATTER_TELEPORTER)

// A little narrower than a player, so that a wall beside it does not hold it up.
#define SOLES ((Box){{-14, -14, -1}, {14, 14, 0}})

// Where the origin of a player may be who stands at a point of the ground, be that a slope or the
// foot of a wall.
#define STANDING_NEAR ((Box){{-16, -16, 20}, {16, 16, 44}})

#define STEERING_REACH 96.0

typedef struct {
    Memory *memory;
    const MapModel *map;
    bool *is_playable;
    AreaList reached;
} Flood;

static void mark(Flood *flood, uint32_t area)
{
    if (flood->is_playable[area]) return;
    flood->is_playable[area] = true;
    VEC_PUSH(flood->memory, &flood->reached, area);
}

static void start_in(Flood *flood, Box origins)
{
    AreaList near = {0};
    areas_meeting(flood->memory, flood->map->areas, origins, &near);
    for (size_t i = 0; i < near.count; i++) mark(flood, near.items[i]);
    VEC_FREE(flood->memory, &near);
}

static void start_below(Flood *flood, Vec3 point)
{
    Vec3 ground;
    if (space_drop(flood->map->judged, SOLES, point, ENDS_A_FALL, &ground))
        start_in(flood, box_moved(STANDING_NEAR, ground));
}

static void start_at_entity(Flood *flood, const Entity *entity)
{
    const Vec3 origin = entity_origin(entity);
    // One that has a name is mostly handed out by a target_give, from a box outside the map.
    const bool is_item = entity_is_item(entity) && entity_value(entity, "targetname").length == 0;
    if (is_item && entity_has_flag(entity, ITEM_IS_SUSPENDED)) {
        start_in(flood, box_moved(ITEM_BOX, origin));
    } else if (is_item || entity_is_spawn_point(entity)) {
        start_below(flood, origin);
    }
}

// On the floors that a player can steer to from the top of a flight.
static void start_round(Flood *flood, Vec3 top)
{
    for (int side = 0; side < 4; side++) {
        const Vec3 way = vec3_on_axis(side / 2, side % 2 ? STEERING_REACH : -STEERING_REACH);
        const Impact wall =
            space_sweep(flood->map->judged, box_moved(CROUCHED_BOX, top), way, MATTER_OBSTACLE);
        start_below(flood, vec3_along(top, way, wall.fraction));
    }
}

static void start_at_trigger(Flood *flood, const Trigger *trigger)
{
    const Vec3 centre = box_centre(trigger->bounds);
    start_in(flood, box_moved(STANDING_NEAR, centre));
    if (trigger_has_exit(trigger)) start_below(flood, trigger->end);
    if (trigger->outcome == TRIGGER_RETURNS) start_round(flood, trigger->top);
}

// An area in no cluster has no way out. Most that one can fall into are the bottom of the sky.
static void spread(Flood *flood)
{
    const Aas *aas = flood->map->areas;
    for (size_t i = 0; i < flood->reached.count; i++) {
        const AasArea *area = &aas->areas[flood->reached.items[i]];
        for (uint32_t j = 0; j < area->reachability_count; j++) {
            const AasReachability *reach = &aas->reachabilities[area->first_reachability + j];
            if (TRAVEL_BIT(reach->type) & PLAYED_TRAVEL && aas->areas[reach->to].cluster != 0)
                mark(flood, reach->to);
        }
    }
}

const bool *playable_areas(Arena *arena, const MapModel *map, Triggers triggers)
{
    if (!map->judged) return NULL;
    Flood flood = {.memory = arena->memory,
                   .map = map,
                   .is_playable = ARENA_ARRAY(arena, bool, map->areas->area_count)};
    if (!flood.is_playable) return NULL;
    const Level *level = map->judged->level;
    for (size_t i = 0; i < level->entity_count; i++) start_at_entity(&flood, &level->entities[i]);
    const bool has_start = flood.reached.count > 0;
    for (size_t i = 0; i < triggers.count; i++) start_at_trigger(&flood, &triggers.items[i]);
    spread(&flood);
    VEC_FREE(flood.memory, &flood.reached);
    return has_start ? flood.is_playable : NULL;
}
