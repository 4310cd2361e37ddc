// Rocket jumps, which bspc tries only up to jump pads and to the best items. From the centre of
// each floor in range below such a goal, the flight is simulated, and it must land near the goal.
#include "compile/maps/reachabilities/builder.h"

#define UP_SPEED 670.0
#define LEVEL_SPEED 300.0
#define SPEED_LOSS 20.0 // bspc's flights peak lower than it aims for
#define OVERSHOOT 1.03
#define WIDEST_MISS 80.0 // so that a large area is not an easier target
#define LOWEST 64.0
#define HIGHEST (UP_SPEED * UP_SPEED / (2 * MAP_GRAVITY))

static bool is_worth_a_rocket(const Entity *entity)
{
    static const char *const classes[] = {
        "item_armor_body",  "item_armor_combat", "item_health_mega", "item_invulnerability",
        "item_quad",        "item_regen",        "weapon_bfg",       "weapon_grenadelauncher",
        "weapon_lightning", "weapon_plasmagun",  "weapon_railgun",   "weapon_rocketlauncher"};
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (entity_is(entity, classes[i])) return true;
    }
    return false;
}

// Where a player stands to take the item, which may be nearer to a floor or wall than a player can
// be. The area is 0 if there is no such place, or it is not worth a rocket.
static Trace find_item_spot(const Aas *aas, const Entity *item)
{
    static const Vec3 nudges[] = {{0, 0, 0}, {4, 0, 0}, {-4, 0, 0}, {0, 4, 0}, {0, -4, 0}};
    if (!is_worth_a_rocket(item)) return (Trace){0};
    const double depth = entity_has_flag(item, ITEM_IS_SUSPENDED) ? 50 : ANY_DEPTH;
    for (size_t i = 0; i < COUNT_OF(nudges); i++) {
        const Vec3 from = clear_of_floor(aas, vec3_add(entity_origin(item), nudges[i]));
        const Trace fall = area_drop(aas, CROUCHING, from, depth);
        if (fall.area != 0) return fall;
    }
    return (Trace){0};
}

void flag_rocket_targets(const Level *level, Aas *aas)
{
    for (uint32_t i = 1; i < aas->area_count; i++) {
        if (aas->areas[i].contents & AREA_JUMPPAD) aas->areas[i].flags |= AREA_IS_ROCKET_TARGET;
    }
    for (uint32_t i = 0; i < level->entity_count; i++) {
        const uint32_t area = find_item_spot(aas, &level->entities[i]).area;
        if (area != 0) aas->areas[area].flags |= AREA_IS_ROCKET_TARGET;
    }
}

static void try_rocket_jump(ReachBuilder *builder, uint32_t from, uint32_t to, Vec3 end)
{
    const Vec3 start = raised(builder->floors->of[from].centre, CLEARANCE);
    const Vec3 way = vec3_subtract(end, start);
    const double seconds = seconds_in_air(MAP_GRAVITY, UP_SPEED, way.z);
    if (way.z < LOWEST || seconds <= 0 || vec3_length(flattened(way)) > LEVEL_SPEED * seconds)
        return;
    const Trajectory flight = {.mover = {PRESENCE_STANDING, AREA_LIQUID | AREA_JUMPPAD},
                               .at = start,
                               .velocity = {0, 0, UP_SPEED - SPEED_LOSS},
                               .most_seconds = 3,
                               .steering = vec3_scale(flattened(way), OVERSHOOT / seconds)};
    const Landing landing = area_fly(builder->aas, flight);
    if (landing.area == to && vec3_distance(landing.at, end) < WIDEST_MISS)
        reach_add(
            builder, from,
            (AasReachability){
                .start = start, .end = end, .to = to, .type = TRAVEL_ROCKET_JUMP, .time = 500});
}

static void add_rocket_jumps(ReachBuilder *builder, uint32_t to, Vec3 end)
{
    if (builder->floors->of[to].edge_count == 0 || is_liquid(builder, to)) return;
    Box range =
        box_grown((Box){end, end}, LEVEL_SPEED * seconds_in_air(MAP_GRAVITY, UP_SPEED, LOWEST));
    range.low.z = end.z - HIGHEST;
    range.high.z = end.z - LOWEST;
    floors_meeting(builder->memory, &builder->floors->all, range, &builder->near);
    for (size_t i = 0; i < builder->near.count; i++) {
        const uint32_t from = builder->near.items[i];
        if (from != to && can_stand_in(builder, from) && !is_liquid(builder, from) &&
            !(builder_area(builder, from)->contents & AREA_TRIGGER))
            try_rocket_jump(builder, from, to, end);
    }
}

void add_rocket_jumps_to_item(ReachBuilder *builder, const Entity *entity)
{
    const Trace spot = find_item_spot(builder->aas, entity);
    if (spot.area != 0) add_rocket_jumps(builder, spot.area, raised(spot.at, CLEARANCE));
}

void add_rocket_jumps_to_pad(ReachBuilder *builder, uint32_t area)
{
    if (builder_area(builder, area)->contents & AREA_JUMPPAD)
        add_rocket_jumps(builder, area, raised(builder->floors->of[area].centre, CLEARANCE));
}
