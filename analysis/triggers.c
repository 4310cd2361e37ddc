#include "analysis/triggers.h"

#include "compile/maps/geometry/flight.h"

#define MATTER_DEADLY (MATTER_LAVA | MATTER_SLIME | MATTER_HURT)

enum { MOST_DESTINATIONS = 32 }; // that the game chooses among

typedef struct {
    Memory *memory;
    VEC(Trigger) found;
} Search;

// From the entities

// Follows a player who does not steer. The game throws him anew for as long as he touches the pad.
static void fly(const MapSpace *space, const Entity *entity, Vec3 velocity, Trigger *pad)
{
    Flight flight = {.space = space, .at = jump_pad_start(space, entity), .velocity = velocity};
    const Body *met = NULL;
    bool has_left = false;
    pad->top = flight.at;
    while (!met && flight_step(&flight)) {
        if (flight.at.z > pad->top.z) pad->top = flight.at;
        const Box player = box_moved(STANDING_BOX, flight.at);
        has_left |= !boxes_meet(player, pad->bounds);
        if (has_left) {
            const unsigned pools = flight.velocity.z < 0 ? MATTER_WATER | MATTER_DEADLY : 0;
            met = space_find(space, player, MATTER_JUMP_PAD | MATTER_TELEPORTER | pools, 0);
        } else {
            flight.velocity = velocity;
        }
    }
    pad->end = flight.at;
    if (!has_left || (met && met->entity == (uint32_t)(entity - space->level->entities))) {
        pad->outcome = TRIGGER_RETURNS;
    } else {
        const bool survives = met ? !(met->matter & MATTER_DEADLY) : flight.has_landed;
        pad->outcome = survives ? TRIGGER_ARRIVES : TRIGGER_KILLS;
    }
}

// Takes the highest of the floors that bots steer to from the pad, if there are any.
static void steer(Memory *memory, const Aas *aas, Trigger *pad)
{
    AreaList areas = {0};
    const Box origins = box_touching_origins(pad->bounds, CROUCHED_BOX);
    areas_meeting(memory, aas, origins, &areas);
    for (size_t i = 0; i < areas.count; i++) {
        const AasArea *area = &aas->areas[areas.items[i]];
        if (!box_holds(origins, area->centre)) continue; // it may be the next pad's
        for (uint32_t j = 0; j < area->reachability_count; j++) {
            const AasReachability *reach = &aas->reachabilities[area->first_reachability + j];
            if (reach->type != TRAVEL_JUMP_PAD || reach->end.z <= pad->end.z + STEP_HEIGHT)
                continue;
            pad->end = reach->end;
            pad->outcome = TRIGGER_NEEDS_STEERING;
        }
    }
    VEC_FREE(memory, &areas);
}

static void add_entity(Search *search, const MapModel *map, const Entity *entity)
{
    const MapSpace *space = map->judged;
    const Entity *teleporter = space_teleporter(space, entity);
    const Box bounds = space_entity_bounds(space, entity);
    if (box_is_empty(bounds) || !(teleporter || entity_is(entity, "trigger_push"))) return;
    Trigger trigger = {.kind = teleporter ? TRIGGER_TELEPORTER : TRIGGER_JUMP_PAD,
                       .outcome = TRIGGER_LEADS_NOWHERE,
                       .bounds = bounds,
                       .end = box_centre(bounds)};
    Vec3 velocity;
    if (!teleporter && jump_pad_velocity(space, entity, &velocity))
        fly(space, entity, velocity, &trigger);
    if (trigger.outcome == TRIGGER_RETURNS) steer(search->memory, map->areas, &trigger);
    const Entity *target = teleporter ? space_target(space, teleporter) : NULL;
    if (!target) VEC_PUSH(search->memory, &search->found, trigger);
    for (int i = 0; target && i < MOST_DESTINATIONS; i++) {
        trigger.outcome = TRIGGER_ARRIVES;
        trigger.end = entity_origin(target);
        VEC_PUSH(search->memory, &search->found, trigger);
        target = space_next_target(space, target);
    }
}

// From the reachabilities

// The areas of one trigger have numbers close to each other, so the search for it can be short.
enum { MOST_RECALLED = 64 };

#define SAME_PLACE 32.0

// An area that touches a known trigger, and leads where that does, is a part of it.
static void add_part(Search *search, Trigger part)
{
    for (size_t i = 0; i < search->found.count && i < MOST_RECALLED; i++) {
        Trigger *known = &search->found.items[search->found.count - 1 - i];
        if (known->kind != part.kind || vec3_distance(known->end, part.end) > SAME_PLACE ||
            !boxes_meet(box_grown(known->bounds, SAME_PLACE), part.bounds))
            continue;
        known->bounds = box_join(known->bounds, part.bounds);
        return;
    }
    VEC_PUSH(search->memory, &search->found, part);
}

// Of a pad's landings, the one that needs no steering takes the least time.
static void add_area(Search *search, const Aas *aas, const AasArea *area)
{
    const AasReachability *best = NULL;
    for (uint32_t i = 0; i < area->reachability_count; i++) {
        const AasReachability *reach = &aas->reachabilities[area->first_reachability + i];
        if (reach->type != TRAVEL_JUMP_PAD && reach->type != TRAVEL_TELEPORT) continue;
        if (!best || reach->time < best->time) best = reach;
    }
    if (!best) return;
    add_part(search, (Trigger){.kind = best->type == TRAVEL_TELEPORT ? TRIGGER_TELEPORTER
                                                                     : TRIGGER_JUMP_PAD,
                               .outcome = TRIGGER_ARRIVES,
                               .bounds = area->bounds,
                               .end = best->end});
}

bool triggers_find(Arena *arena, const MapModel *map, Triggers *triggers)
{
    Search search = {.memory = arena->memory};
    if (map->judged) {
        const Level *level = map->judged->level;
        for (size_t i = 0; i < level->entity_count; i++)
            add_entity(&search, map, &level->entities[i]);
    } else {
        for (size_t i = 1; i < map->areas->area_count; i++)
            add_area(&search, map->areas, &map->areas->areas[i]);
    }
    *triggers = (Triggers){
        .items = arena_copy(arena, search.found.items, search.found.count, sizeof(Trigger)),
        .count = search.found.count};
    VEC_FREE(search.memory, &search.found);
    return !arena->memory->exhausted;
}
