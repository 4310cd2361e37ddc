// Items, and the two entities that are there for bots alone.
#include "base/number.h"
#include "compile/maps/geometry/flight.h"
#include "validate/maps/map_check.h"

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
