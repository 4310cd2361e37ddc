// Rides on a func_plat or a func_bobbing, which are in no area. The floors beside the platform are
// listed at both ends of its travel, and each at one end is joined to each at the other.
#include "compile/maps/reachabilities/builder.h"

#define DECK_REACH 16.0 // how wide a gap a player crosses to get on or off

enum { BOBS_ALONG_X = 1, BOBS_ALONG_Y = 2 }; // spawn flags
enum { MOST_STOPS = 128 };                   // at each end, as every pair gets a reachability

// Where a player's origin can be on top of a platform that is moved by `offset`.
static Box deck_of(const ReachBuilder *builder, const Entity *platform, Vec3 offset)
{
    const Box bounds = space_entity_bounds(builder->space, platform);
    Box deck = box_touching_origins(bounds, STANDING_BOX);
    deck.low.z = deck.high.z;
    return box_moved(deck, offset);
}

static Vec3 deck_nearest(Box deck, Vec3 point)
{
    return (Vec3){fmin(fmax(point.x, deck.low.x), deck.high.x),
                  fmin(fmax(point.y, deck.low.y), deck.high.y), deck.high.z};
}

// A place from which to get on a platform, or at which to get off.
typedef struct {
    uint32_t area;
    Vec3 at;
} Stop;

typedef VEC(Stop) StopList;

// The point of an area's floor that is under the deck, or else nearest to it.
static Vec3 floor_nearest(const ReachBuilder *builder, uint32_t area, Box deck)
{
    const Floor *floor = &builder->floors->of[area];
    const Vec3 point = deck_nearest(deck, floor->centre);
    const Vec3 above = raised(flattened(point), floor->bounds.high.z + CLEARANCE);
    const Trace fall = area_drop(builder->aas, CROUCHING, above, ANY_DEPTH);
    if (fall.area == area) return fall.at;
    Vec3 nearest = floor->centre;
    for (uint32_t i = 0; i < floor->edge_count; i++) {
        const Vec3 other = edge_nearest(&floor->edges[i], point);
        if (vec3_distance(other, point) < vec3_distance(nearest, point)) nearest = other;
    }
    return nearest;
}

// The floors that are beside the deck, about as high, and have a clear way to its middle.
static void list_stops(ReachBuilder *builder, Box deck, StopList *stops)
{
    Box range = box_grown(deck, DECK_REACH);
    range.low.z = deck.low.z - BARRIER_HEIGHT;
    range.high.z = deck.high.z + BARRIER_HEIGHT;
    floors_meeting(builder->memory, &builder->floors->all, range, &builder->near);
    for (size_t i = 0; i < builder->near.count && stops->count < MOST_STOPS; i++) {
        const uint32_t area = builder->near.items[i];
        const Vec3 nearest = floor_nearest(builder, area, deck);
        const Vec3 at = on_floor(builder, area, nearest);
        Vec3 middle = box_centre(deck);
        middle.z = fmax(middle.z, at.z) + CLEARANCE;
        const Vec3 over = {at.x, at.y, middle.z};
        if (box_holds(range, nearest) && !(builder_area(builder, area)->contents & AREA_TRIGGER) &&
            area_trace(builder->aas, CROUCHING, at, over).end == TRACE_CLEAR &&
            area_trace(builder->aas, CROUCHING, over, middle).end == TRACE_CLEAR)
            VEC_PUSH(builder->memory, stops, (Stop){area, at});
    }
}

// From each floor beside one deck to each beside the other.
static void add_rides(ReachBuilder *builder, Box first, Box last, AasReachability reach)
{
    StopList on = {0};
    StopList off = {0};
    list_stops(builder, first, &on);
    list_stops(builder, last, &off);
    for (size_t i = 0; i < on.count; i++) {
        for (size_t j = 0; j < off.count; j++) {
            reach.start = on.items[i].at;
            reach.end = off.items[j].at;
            reach.to = off.items[j].area;
            if (reach_is_wanted(builder, on.items[i].area, reach.to))
                reach_add(builder, on.items[i].area, reach);
        }
    }
    VEC_FREE(builder->memory, &on);
    VEC_FREE(builder->memory, &off);
}

static double number_or(const Entity *entity, const char *key, double otherwise)
{
    const double number = entity_number(entity, key);
    return number != 0 ? number : otherwise;
}

// An .aas keeps this in place of a face.
static int32_t model_number(const MapSpace *space, const Entity *entity)
{
    return (int32_t)(space->models[entity - space->level->entities] & UINT16_MAX);
}

// It is drawn at the top, and waits at the bottom.
void add_elevator(ReachBuilder *builder, const Entity *entity)
{
    if (!entity_is(entity, "func_plat")) return;
    const Box bounds = space_entity_bounds(builder->space, entity);
    const double height =
        number_or(entity, "height", bounds.high.z - bounds.low.z - number_or(entity, "lip", 8));
    const double speed = number_or(entity, "speed", 200);
    if (height <= 0 || speed <= 0) return;
    add_rides(builder, deck_of(builder, entity, (Vec3){0, 0, -height}),
              deck_of(builder, entity, (Vec3){0}),
              (AasReachability){.type = TRAVEL_ELEVATOR,
                                .time = travel_time(50 + 100 * height / speed),
                                .face = model_number(builder->space, entity),
                                .edge = travel_time(height)});
}

// It swings by "height" to either side of where it is drawn.
void add_bobbing(ReachBuilder *builder, const Entity *entity)
{
    if (!entity_is(entity, "func_bobbing")) return;
    const int axis =
        entity_has_flag(entity, BOBS_ALONG_X) ? 0 : (entity_has_flag(entity, BOBS_ALONG_Y) ? 1 : 2);
    const int flags = (const int[]){BOBS_ALONG_X, BOBS_ALONG_Y, 0}[axis];
    const double middle = vec3_at(space_entity_centre(builder->space, entity), axis);
    for (int side = -1; side <= 1; side += 2) {
        const double swing = side * number_or(entity, "height", 32);
        // In place of an edge: where its centre is on the axis at both ends, in 16 bits each.
        const uint32_t ends = (uint32_t)(uint16_t)(int64_t)(middle - swing) << 16 |
                              (uint16_t)(int64_t)(middle + swing);
        add_rides(builder, deck_of(builder, entity, vec3_on_axis(axis, -swing)),
                  deck_of(builder, entity, vec3_on_axis(axis, swing)),
                  (AasReachability){.type = TRAVEL_BOBBING,
                                    .time = 300,
                                    .face = flags << 16 | model_number(builder->space, entity),
                                    .edge = (int32_t)ends});
    }
}
