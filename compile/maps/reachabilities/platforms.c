// Rides on a func_plat or a func_bobbing, which are in no area. The floors beside the platform are
// listed at both ends of its travel, and each at one end is joined to each at the other.
#include "compile/maps/reachabilities/builder.h"

// How wide a gap is crossed to get on or off: as bspc has it, and as far as a bot's stride goes.
#define DECK_REACH 16.0
#define LONGEST_STRIDE 48.0

#define WAITING_ROOM 12.0 // between a bot who waits and the deck
#define HOP_DOWN 64.0
#define SETTING_OFF 24.0  // before the end of a swing, he gets off; at half that he gets on
#define BOARDING_TIME 300 // with the wait for a lift, and getting off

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
    bool is_under_deck;
} Stop;

typedef VEC(Stop) StopList;

// In our own files, a bot waits beside the shaft and not in it, where the platform would come down
// on him. Returns `at` if the area has no such place.
static Vec3 clear_of_deck(const ReachBuilder *builder, uint32_t area, Box deck, Vec3 at)
{
    const Box shaft = box_grown(deck, WAITING_ROOM);
    const Vec3 centre = box_centre(deck);
    const Vec3 sides[] = {{shaft.low.x, centre.y, 0},
                          {shaft.high.x, centre.y, 0},
                          {centre.x, shaft.low.y, 0},
                          {centre.x, shaft.high.y, 0}};
    Vec3 best = at;
    double least = LONGEST_STRIDE;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const Vec3 spot = floor_nearest(builder, area, sides[i]);
        const double miss = level_distance(spot, sides[i]);
        if (miss < least && level_distance(spot, deck_nearest(deck, spot)) > 1) {
            best = spot;
            least = miss;
        }
    }
    return best;
}

// Whether a bot gets from one height to another over the gap between a deck and a floor.
static bool can_cross(double gravity, double gap, double rise)
{
    const double seconds = gap / RUN_SPEED;
    if (gap <= DECK_REACH) return rise < BARRIER_HEIGHT;
    return gap <= LONGEST_STRIDE && rise + gravity * seconds * seconds / 2 < STEP_HEIGHT - 1;
}

static bool has_clear_way(const Aas *aas, Vec3 at, Box deck)
{
    Vec3 middle = box_centre(deck);
    middle.z = fmax(middle.z, at.z) + CLEARANCE;
    const Vec3 over = {at.x, at.y, middle.z};
    return area_trace(aas, CROUCHING, at, over).end == TRACE_CLEAR &&
           area_trace(aas, CROUCHING, over, middle).end == TRACE_CLEAR;
}

// The floors that are beside the deck, about as high, and have a clear way to its middle.
static void list_stops(ReachBuilder *builder, Box deck, bool is_boarding, StopList *stops)
{
    const bool for_bots = is_for_bots(builder);
    Box range = box_grown(deck, for_bots ? LONGEST_STRIDE : DECK_REACH);
    range.low.z = deck.low.z - (for_bots && !is_boarding ? HOP_DOWN : BARRIER_HEIGHT);
    range.high.z = deck.high.z + BARRIER_HEIGHT;
    floors_meeting(builder->memory, &builder->floors->all, range, &builder->near);
    for (size_t i = 0; i < builder->near.count && stops->count < MOST_STOPS; i++) {
        const uint32_t area = builder->near.items[i];
        const Vec3 nearest =
            floor_nearest(builder, area, deck_nearest(deck, builder->floors->of[area].centre));
        const double gap = level_distance(nearest, deck_nearest(deck, nearest));
        const double rise = is_boarding ? deck.high.z - nearest.z : nearest.z - deck.high.z;
        if (!box_holds(range, nearest) || builder_area(builder, area)->contents & AREA_TRIGGER ||
            (for_bots && !can_cross(builder->gravity, gap, rise)))
            continue;
        const Vec3 spot =
            for_bots && is_boarding ? clear_of_deck(builder, area, deck, nearest) : nearest;
        const Stop stop = {.area = area,
                           .at = on_floor(builder, area, spot),
                           .is_under_deck = level_distance(spot, deck_nearest(deck, spot)) < 1};
        if (has_clear_way(builder->aas, stop.at, deck)) VEC_PUSH(builder->memory, stops, stop);
    }
}

// From each floor beside one deck to each beside the other.
static void add_rides(ReachBuilder *builder, Box first, Box last, AasReachability reach)
{
    StopList on = {0};
    StopList off = {0};
    list_stops(builder, first, true, &on);
    list_stops(builder, last, false, &off);
    const uint16_t time = reach.time;
    for (size_t i = 0; i < on.count; i++) {
        for (size_t j = 0; j < off.count; j++) {
            reach.start = on.items[i].at;
            reach.end = off.items[j].at;
            reach.to = off.items[j].area;
            reach.time = travel_time(
                time + (is_for_bots(builder) && on.items[i].is_under_deck ? SHAFT_PENALTY : 0));
            if (reach_is_wanted(builder, on.items[i].area, reach.to))
                reach_add(builder, on.items[i].area, reach);
        }
    }
    VEC_FREE(builder->memory, &on);
    VEC_FREE(builder->memory, &off);
}

// An .aas keeps this in place of a face.
static int32_t model_number(const MapSpace *space, const Entity *entity)
{
    return (int32_t)(space->models[entity - space->level->entities] & UINT16_MAX);
}

void lifts_list(Memory *memory, const MapSpace *space, Lifts *lifts)
{
    for (uint32_t i = 0; i < space->level->entity_count && lifts->count < AREA_LAST_MODEL; i++) {
        const double height = space_lift_height(space, &space->level->entities[i]);
        if (height <= 0) continue;
        const Box raised_lift = box_touching_origins(space->entity_bounds[i], STANDING_BOX);
        const Box resting = box_moved(raised_lift, (Vec3){0, 0, -height});
        VEC_PUSH(memory, lifts,
                 (Lift){.resting = resting, .shaft = box_join(resting, raised_lift)});
    }
}

double height_on_lift(const ReachBuilder *builder, Vec3 point)
{
    for (size_t i = 0; i < builder->lifts->count; i++) {
        const Box *resting = &builder->lifts->items[i].resting;
        if (box_holds(*resting, point)) return resting->high.z;
    }
    return point.z;
}

bool is_in_shaft(const ReachBuilder *builder, Vec3 point)
{
    for (size_t i = 0; i < builder->lifts->count; i++) {
        if (box_holds(builder->lifts->items[i].shaft, point)) return true;
    }
    return false;
}

void add_elevator(ReachBuilder *builder, const Entity *entity)
{
    const double height = space_lift_height(builder->space, entity);
    const double speed = entity_number_or(entity, "speed", 200);
    if (height <= 0 || speed <= 0) return;
    add_rides(builder, deck_of(builder, entity, (Vec3){0, 0, -height}),
              deck_of(builder, entity, (Vec3){0}),
              (AasReachability){.type = TRAVEL_ELEVATOR,
                                .not_teams = entity_barred_teams(entity),
                                .time = travel_time((is_for_bots(builder) ? BOARDING_TIME : 50) +
                                                    100 * height / speed),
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
    // On average he waits for half a swing, and then rides for the other half.
    const uint16_t time =
        is_for_bots(builder) ? travel_time(100 * entity_number_or(entity, "speed", 4)) : 300;
    for (int side = -1; side <= 1; side += 2) {
        const double swing = side * entity_number_or(entity, "height", 32);
        // In place of an edge: where its centre is on the axis at both ends, in 16 bits each.
        const uint32_t ends = (uint32_t)(uint16_t)(int64_t)(middle - swing) << 16 |
                              (uint16_t)(int64_t)(middle + swing);
        const double early =
            is_for_bots(builder) ? copysign(fmin(fabs(swing), SETTING_OFF), swing) : 0;
        add_rides(builder, deck_of(builder, entity, vec3_on_axis(axis, early / 2 - swing)),
                  deck_of(builder, entity, vec3_on_axis(axis, swing - early)),
                  (AasReachability){.type = TRAVEL_BOBBING,
                                    .not_teams = entity_barred_teams(entity),
                                    .time = time,
                                    .face = flags << 16 | model_number(builder->space, entity),
                                    .edge = (int32_t)ends});
    }
}
