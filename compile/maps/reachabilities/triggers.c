// Teleporters, and jump pads as bspc links them. The flight from the destination, or from the pad,
// is simulated until it lands. Every area of the trigger then gets a reachability to the area of
// the landing.
#include <stdlib.h>

#include "base/maths.h"
#include "compile/maps/geometry/flight.h"
#include "compile/maps/reachabilities/rehearsal.h"

#define LONGEST_FLIGHT 10.0 // seconds
#define STEERING_SPEED 150.0
#define LOWEST_STEERED 32.0

// A pad's speed along either level axis.
#define LEAST_DRIFT 2.0
#define STEERABLE_DRIFT 100.0

// bspc's flights are not quite the game's. With these, ours end where its files say.
#define TELEPORT_SINKING 40.0
#define TELEPORT_RUN 40.0
#define PAD_SPEED_LOSS 10.0
#define PAD_OVERSHOOT 1.1

static int compare_areas(const void *a, const void *b)
{
    const uint32_t left = *(const uint32_t *)a;
    const uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

void list_trigger_areas(const ReachBuilder *builder, const Entity *trigger, uint32_t contents,
                        AreaList *areas)
{
    const Box bounds = space_entity_bounds(builder->space, trigger);
    const Box origins =
        box_touching_origins(bounds, is_for_bots(builder) ? STANDING_BOX : CROUCHED_BOX);
    areas_meeting(builder->memory, builder->aas, box_grown(origins, -CLEARANCE), areas);
    if (areas->count > 1) qsort(areas->items, areas->count, sizeof *areas->items, compare_areas);
    size_t count = 0;
    for (size_t i = 0; i < areas->count; i++) {
        const uint32_t area = areas->items[i];
        const bool is_new = count == 0 || areas->items[count - 1] != area;
        if (is_new && builder_area(builder, area)->contents & contents)
            areas->items[count++] = area;
    }
    areas->count = count;
}

bool trigger_has_area(const AreaList *areas, uint32_t area)
{
    return areas->count > 0 &&
           bsearch(&area, areas->items, areas->count, sizeof area, compare_areas) != NULL;
}

void add_from_all(ReachBuilder *builder, const AreaList *areas, AasReachability reach)
{
    for (size_t i = 0; i < areas->count; i++) {
        const uint32_t area = areas->items[i];
        const Floor *floor = &builder->floors->of[area];
        reach.start = floor->edge_count > 0 ? raised(floor->centre, CLEARANCE)
                                            : builder_area(builder, area)->centre;
        if (area != reach.to) reach_add(builder, area, reach);
    }
}

// Teleporters

// A player comes out running if the destination has an angle, and slides on a little even after
// landing at once.
static Landing arrive(const Aas *aas, const Entity *destination)
{
    const double angle = entity_number(destination, "angle");
    const Vec3 heading = angle != 0 ? (Vec3){maths_cos(angle), maths_sin(angle), 0} : (Vec3){0};
    const Vec3 origin = clear_of_floor(aas, entity_origin(destination));
    const Landing landing = area_fly(
        aas,
        (Trajectory){.mover = {PRESENCE_CROUCHED, AREA_LIQUID | AREA_TRIGGER},
                     .at = origin,
                     .velocity = raised(vec3_scale(heading, TELEPORT_SPEED), -TELEPORT_SINKING),
                     .most_seconds = LONGEST_FLIGHT,
                     .leaves = AREA_TELEPORTER});
    const double rest = TELEPORT_RUN - vec3_dot(heading, vec3_subtract(landing.at, origin));
    if (landing.area == 0 || rest <= 0) return landing;
    const Trace run = area_trace(aas, CROUCHING, landing.at, vec3_along(landing.at, heading, rest));
    const Trace floor = area_drop(aas, CROUCHING, run.at, STEP_HEIGHT);
    if (!trace_has_landed(aas, &floor)) return landing;
    return (Landing){.area = floor.area, .at = floor.at, .passed = landing.passed | floor.passed};
}

static Landing rehearse_arrival(const ReachBuilder *builder, const Entity *destination)
{
    const double angle = entity_yaw(destination);
    const Vec3 heading = {maths_cos(angle), maths_sin(angle), 0};
    const Arrival arrival = rehearse_launch(
        builder, (Launch){.at = clear_of_floor(builder->aas, raised(entity_origin(destination), 1)),
                          .velocity = vec3_scale(heading, TELEPORT_SPEED)});
    return arrival.area ? (Landing){.area = arrival.area, .at = arrival.at}
                        : arrive(builder->aas, destination);
}

void add_teleporter(ReachBuilder *builder, const Entity *entity)
{
    const Entity *teleporter = space_teleporter(builder->space, entity);
    const Entity *destination = teleporter ? space_target(builder->space, teleporter) : NULL;
    if (!destination) return;
    const Landing landing = is_for_bots(builder) ? rehearse_arrival(builder, destination)
                                                 : arrive(builder->aas, destination);
    if (landing.area == 0 || landing.passed & AREA_DEADLY) return;
    AreaList areas = {0};
    list_trigger_areas(builder, entity, AREA_TELEPORTER, &areas);
    add_from_all(builder, &areas,
                 (AasReachability){.end = landing.at,
                                   .to = landing.area,
                                   .type = TRAVEL_TELEPORT,
                                   .not_teams = entity_barred_teams(entity),
                                   .time = 50});
    VEC_FREE(builder->memory, &areas);
}

// Jump pads

// An .aas keeps the speeds of the throw in place of a face and an edge.
static AasReachability pad_reach(const Entity *pad, Vec3 velocity, const Landing *landing,
                                 uint16_t time)
{
    return (AasReachability){.end = landing->at,
                             .to = landing->area,
                             .type = TRAVEL_JUMP_PAD,
                             .not_teams = entity_barred_teams(pad),
                             .time = time,
                             .face = (int32_t)fmin(velocity.z, INT32_MAX),
                             .edge = (int32_t)fmin(vec3_length(flattened(velocity)), INT32_MAX)};
}

static bool is_good_landing(const AreaList *pad, const Landing *landing)
{
    return landing->area != 0 && !trigger_has_area(pad, landing->area);
}

// A pad that throws nearly straight up lets a player choose among the floors around.
static void add_steered(ReachBuilder *builder, const Entity *entity, const AreaList *pad,
                        Trajectory flight, double speed, uint32_t unsteered)
{
    Box range = box_grown((Box){flight.at, flight.at},
                          STEERING_SPEED * seconds_in_air(MAP_GRAVITY, speed, 0));
    range.low.z = flight.at.z + LOWEST_STEERED;
    range.high.z = flight.at.z + speed * speed / (2 * MAP_GRAVITY);
    floors_meeting(builder->memory, &builder->floors->all, range, &builder->near);
    for (size_t i = 0; i < builder->near.count; i++) {
        const uint32_t to = builder->near.items[i];
        const Vec3 way = vec3_subtract(builder->floors->of[to].centre, flight.at);
        const double seconds = seconds_in_air(MAP_GRAVITY, speed, way.z);
        if (to == unsteered || seconds <= 0) continue;
        const Vec3 level = vec3_scale(flattened(way), 1 / seconds);
        if (vec3_length(level) > STEERING_SPEED) continue;
        flight.steering = vec3_scale(level, PAD_OVERSHOOT);
        const Landing landing = area_fly(builder->aas, flight);
        if (landing.area == to && is_good_landing(pad, &landing))
            add_from_all(builder, pad, pad_reach(entity, raised(level, speed), &landing, 300));
    }
}

void add_jump_pad(ReachBuilder *builder, const Entity *entity)
{
    Trajectory flight = {.mover = {PRESENCE_CROUCHED, AREA_LIQUID | AREA_TRIGGER},
                         .most_seconds = LONGEST_FLIGHT,
                         .leaves = AREA_LIQUID | AREA_TRIGGER};
    Vec3 velocity;
    if (!entity_is(entity, "trigger_push") || !jump_pad_velocity(builder->space, entity, &velocity))
        return;
    flight.velocity =
        raised(vec3_scale(flattened(velocity), PAD_OVERSHOOT), velocity.z - PAD_SPEED_LOSS);
    flight.at = clear_of_floor(builder->aas, jump_pad_start(builder->space, entity));
    AreaList pad = {0};
    list_trigger_areas(builder, entity, AREA_JUMPPAD, &pad);
    const Landing landing = area_fly(builder->aas, flight);
    if (is_good_landing(&pad, &landing))
        add_from_all(builder, &pad, pad_reach(entity, velocity, &landing, 250));
    // bspc gives up on a pad that throws a player at a wall and so back on to itself.
    const double drift = fmax(fabs(flight.velocity.x), fabs(flight.velocity.y));
    if (drift <= (trigger_has_area(&pad, landing.area) ? LEAST_DRIFT : STEERABLE_DRIFT))
        add_steered(builder, entity, &pad, flight, velocity.z, landing.area);
    VEC_FREE(builder->memory, &pad);
}
