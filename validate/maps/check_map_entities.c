// The checks of items and of the entities that move players.
#include "validate/maps/map_check.h"

#include "base/maths.h"
#include "base/number.h"
#include "base/suggest.h"
#include "compile/maps/geometry/flight.h"

// Items, and the two entities that are there for bots alone.

#define CAMP_CLEARANCE 31.9
#define HIGHEST_GOOD_WEIGHT 400
#define SUSPENDED_REACH 32.0 // an item this near to a floor counts as standing on it
#define TOUCHING 0.1

bool item_is_in_solid(const MapSpace *space, const Entity *item)
{
    return !entity_has_flag(item, ITEM_IS_SUSPENDED) &&
           space_find(space, box_moved(ITEM_BOX, entity_origin(item)), MATTER_WALL, TOUCHING);
}

bool item_is_in_mid_air(const MapSpace *space, const Entity *item)
{
    const Vec3 origin = entity_origin(item);
    Box below = box_moved(ITEM_BOX, origin);
    below.low.z -= SUSPENDED_REACH;
    return entity_has_flag(item, ITEM_IS_SUSPENDED) &&
           !space_find(space, (Box){origin, origin}, MATTER_WATER, 0) &&
           !space_find(space, below, MATTER_OBSTACLE, 0);
}

// The places that jump pads throw a player through.
typedef struct {
    VEC(Vec3) points;
    bool is_known;
} Flights;

static void fly_all(const MapCheck *check, Flights *flights)
{
    const MapSpace *space = check->space;
    for (size_t i = 0; i < space->level->entity_count; i++) {
        const Entity *pad = &space->level->entities[i];
        Flight flight = {.space = space};
        if (!entity_is(pad, "trigger_push") || !jump_pad_velocity(space, pad, &flight.velocity))
            continue;
        flight.at = jump_pad_start(space, pad);
        while (flight_step(&flight)) VEC_PUSH(check->scratch->memory, &flights->points, flight.at);
    }
    flights->is_known = true;
}

static void check_suspended(const MapCheck *check, const Entity *item, Flights *flights)
{
    if (!item_is_in_mid_air(check->space, item) || entity_number(item, "notbot") != 0) return;
    if (!flights->is_known) fly_all(check, flights);
    const Box reach = box_grown(box_moved(ITEM_BOX, entity_origin(item)), SUSPENDED_REACH / 2);
    for (size_t i = 0; i < flights->points.count; i++) {
        if (boxes_meet(reach, box_moved(STANDING_BOX, flights->points.items[i]))) return;
    }
    Diagnostic *diag = report_entity(check, RULE_MAP_SUSPENDED_ITEM, item,
                                     "hangs where no jump pad throws a player, so bots ignore it");
    diag_help(diag, "if that is meant, give it \"notbot\" \"1\"");
}

static void check_item(const MapCheck *check, const Entity *item, Flights *flights)
{
    check_suspended(check, item, flights);
    // One that has a name is only there for a target_give to hand out.
    if (entity_has_flag(item, ITEM_IS_SUSPENDED) || entity_value(item, "targetname").length > 0)
        return;
    const Body *solid = find_certain_solid(check->space, box_moved(ITEM_BOX, entity_origin(item)),
                                           MATTER_WALL, TOUCHING);
    if (!solid) return;
    Diagnostic *diag = report_entity(check, RULE_MAP_ITEM_IN_SOLID, item,
                                     "starts in solid, so the game removes it");
    diag_help(rests_on_contents(check, diag), "it needs 16 free units on every side, and below");
    note_body(check, diag, solid, "it reaches into this brush");
}

static void check_camp(const MapCheck *check, const Entity *camp)
{
    const Vec3 origin = entity_origin(camp);
    const Body *near = find_certain_solid(
        check->space, box_grown((Box){origin, origin}, CAMP_CLEARANCE), MATTER_OBSTACLE, 0);
    if (!near) return;
    note_body(check,
              report_entity(check, RULE_MAP_CAMP_NEAR_SURFACE, camp,
                            "is nearer than 32 units to a surface"),
              near, "this brush is too near");
}

static void check_roam(const MapCheck *check, const Entity *roam)
{
    const double weight = entity_number(roam, "weight");
    if (weight <= 0) {
        diag_help(report_entity(check, RULE_MAP_BOTROAM_WEIGHT, roam,
                                "has no weight above 0, so bots ignore it"),
                  "give it a \"weight\" from 1 to 400");
    } else if (weight > HIGHEST_GOOD_WEIGHT) {
        report_entity(check, RULE_MAP_BOTROAM_WEIGHT, roam,
                      "has a weight of %s; above 400 it draws bots away from real items",
                      number_format_rounded(weight, 6).text);
    }
}

void check_map_items(const MapCheck *check)
{
    Flights flights = {0};
    for (size_t i = 0; i < check->space->level->entity_count; i++) {
        const Entity *entity = &check->space->level->entities[i];
        if (entity_is_item(entity)) check_item(check, entity, &flights);
        if (entity_is(entity, "info_camp")) check_camp(check, entity);
        if (entity_is(entity, "item_botroam")) check_roam(check, entity);
    }
    VEC_FREE(check->scratch->memory, &flights.points);
}

// Jump pads, teleporters and platforms: what bspc complains of when it links them.

#define RESTING_DEPTH 2.0 // the game lifts an arrival by a unit, and shakes him free of another

enum { MOST_CONSIDERED = 2048 };

// NULL after reporting that there is none.
static const Entity *require_target(const MapCheck *check, const Entity *entity, const char *result)
{
    const Entity *target = space_target(check->space, entity);
    const Str name = entity_value(entity, "target");
    if (target && !map_is_by_muster(check->model) &&
        !str_equal(name, entity_value(target, "targetname"))) {
        note_entity(check,
                    report_entity(check, RULE_MAP_TARGET_CASE, entity,
                                  "aims at '%.*s' in another letter case, so bspc does not link it",
                                  STR_ARG(name)),
                    target, "this is the target");
    }
    if (target) return target;
    if (name.length == 0) {
        report_entity(check, RULE_MAP_MISSING_TARGET, entity, "has no target, so %s", result);
        return NULL;
    }
    const Level *level = check->space->level;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < level->entity_count && i < MOST_CONSIDERED; i++) {
        const Str other = entity_value(&level->entities[i], "targetname");
        if (other.length > 0) suggest_consider(&suggestion, other);
    }
    diag_suggest(report_entity(check, RULE_MAP_MISSING_TARGET, entity,
                               "aims at '%.*s', which is no entity's targetname, so %s",
                               STR_ARG(name), result),
                 suggestion.best);
    return NULL;
}

static void check_jump_pad(const MapCheck *check, const Entity *pad)
{
    const MapSpace *space = check->space;
    const Entity *target = require_target(check, pad, "the game removes it");
    if (!target || pad->brush_count == 0) return;
    Vec3 velocity;
    if (!jump_pad_velocity(space, pad, &velocity) && !space_next_target(space, target)) {
        Diagnostic *diag =
            report_entity(check, RULE_MAP_PUSH_WITHOUT_HEIGHT, pad,
                          "cannot throw anyone, because its target is not above its centre");
        note_entity(check, diag, target, "the target is the highest point of the flight");
    }
    if (map_is_by_muster(check->model)) return;
    const Vec3 start = vec3_add(space_entity_centre(space, pad), (Vec3){0, 0, PAD_LIFT});
    if (find_certain_solid(space, box_moved(CROUCHED_BOX, start), MATTER_OBSTACLE, 0.1)) {
        Diagnostic *diag =
            report_entity(check, RULE_MAP_PUSH_START_SOLID, pad,
                          "has solid 64 units above its centre, where bspc starts the flight");
        diag_help(diag, "make the trigger larger, or move it");
    }
}

static void check_landing(const MapCheck *check, const Entity *destination)
{
    const double angle = entity_number(destination, "angle");
    const double speed = angle != 0 ? TELEPORT_SPEED : 0;
    Flight flight = {.space = check->space,
                     .at = entity_origin(destination),
                     .velocity = {speed * maths_cos(angle), speed * maths_sin(angle), 0}};
    flight.at.z += RESTING_DEPTH;
    while (flight_step(&flight)) {
        const Vec3 feet = vec3_add(flight.at, (Vec3){0, 0, STANDING_BOX.low.z + 2});
        const Body *liquid = space_find(check->space, (Box){feet, feet}, MATTER_LIQUID, 0);
        if (!liquid) continue;
        if (liquid->matter & (MATTER_LAVA | MATTER_SLIME)) {
            report_entity(check, RULE_MAP_TELEPORT_INTO_HAZARD, destination,
                          "drops players into %s at %s",
                          liquid->matter & MATTER_LAVA ? "lava" : "slime", point_text(check, feet));
        }
        return;
    }
}

static void check_destination(const MapCheck *check, const Entity *destination)
{
    if (!entity_value(destination, "origin").start) {
        report_entity(check, RULE_MAP_BAD_DESTINATION, destination,
                      "is a teleporter's destination, and has no origin");
        return;
    }
    const Box arrival = box_moved(CROUCHED_BOX, entity_origin(destination));
    const Body *solid = find_certain_solid(check->space, arrival, MATTER_OBSTACLE, RESTING_DEPTH);
    if (!solid || !solid->brush) {
        check_landing(check, destination);
        return;
    }
    Diagnostic *diag = report_entity(check, RULE_MAP_BAD_DESTINATION, destination,
                                     "is a teleporter's destination, and puts players in solid");
    diag_help(rests_on_contents(check, diag),
              "a player reaches 24 units below it, and 15 to each side");
    note_body(check, diag, solid, "they arrive in this brush");
}

static bool has_model(const Entity *entity)
{
    return !entity->has_bad_model && entity->brush_count + entity->patch_count > 0;
}

void check_map_triggers(const MapCheck *check)
{
    const MapSpace *space = check->space;
    for (size_t i = 0; i < space->level->entity_count; i++) {
        const Entity *entity = &space->level->entities[i];
        const Entity *teleporter = space_teleporter(space, entity);
        const Entity *destination =
            teleporter ? require_target(check, teleporter, "it teleports nobody") : NULL;
        if (destination) check_destination(check, destination);
        if (entity_is(entity, "trigger_push")) check_jump_pad(check, entity);
        if (entity_is(entity, "trigger_multiple") && entity_value(entity, "target").length == 0)
            report_entity(check, RULE_MAP_IDLE_TRIGGER, entity,
                          "has no target, so it does nothing");
        if ((entity_is(entity, "func_plat") || entity_is(entity, "func_bobbing")) &&
            !has_model(entity)) {
            report_entity(check, RULE_MAP_MISSING_MODEL, entity, "%s",
                          entity->has_bad_model ? "names a model that the .bsp does not have"
                                                : "has no brushes");
        }
    }
}

static bool meets_area(const MapCheck *check, const Entity *trigger, uint32_t contents)
{
    const Aas *aas = check->model->areas;
    const Box bounds = space_entity_bounds(check->space, trigger);
    if (box_is_empty(bounds)) return true;
    AreaList areas = {0};
    const Box reach = box_touching_origins(bounds, STANDING_BOX);
    areas_meeting(check->scratch->memory, aas, reach, &areas);
    bool is_met = false;
    for (size_t i = 0; i < areas.count; i++)
        is_met |= contents == 0 || aas->areas[areas.items[i]].contents & contents;
    VEC_FREE(check->scratch->memory, &areas);
    return is_met;
}

void check_map_trigger_areas(const MapCheck *check)
{
    for (size_t i = 0; i < check->space->level->entity_count; i++) {
        const Entity *entity = &check->space->level->entities[i];
        const bool is_pad = entity_is(entity, "trigger_push");
        if (!is_pad && !space_teleporter(check->space, entity)) continue;
        if (meets_area(check, entity, is_pad ? AREA_JUMPPAD : 0)) continue;
        Diagnostic *diag = report_entity(check, RULE_MAP_TRIGGER_WITHOUT_AREA, entity,
                                         "is in no area, so bots do not use it");
        diag_help(diag, "make the trigger larger, or move it out of the wall or the clip");
    }
}
