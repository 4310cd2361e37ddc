// Jump pads, for our own files. However many reachabilities a pad's area has, a bot in the air
// steers for the last of them. So a pad gets just one, and the work is to choose where it ends.
//
// The throw is rehearsed from each side on which a bot can step on to the pad. The place where it
// comes down by itself is taken if bots arrive there, unless that is back beside the pad or at the
// foot of a wall that was in the way. Otherwise the floors in range are tried, those nearest to the
// peak of the flight first.
#include <stdlib.h>

#include "compile/maps/geometry/flight.h"
#include "compile/maps/reachabilities/rehearsal.h"

#define ENTRY_DEPTH 6.0 // how far in he is when the pad first throws him
#define ENTRIES_APART 24.0
#define LANDING_INSET 32.0
#define STEERING_RANGE 480.0
#define BESIDE 160.0 // a landing as near to the pad as this leads nowhere
#define NARROW_FLOOR 48.0
#define NARROW_PENALTY 96.0
#define ITEM_REACH 64.0

#define PAD_TIME 60 // to get on to it, and to get going again

enum { MOST_ENTRIES = 8, MOST_FLOORS_TRIED = 48, MOST_WAYS_IN = 32 };

typedef struct {
    ReachBuilder *builder;
    AreaList areas;
    Vec3 velocity;
    Vec3 middle, peak;
    Vec3 entries[MOST_ENTRIES];
    size_t entry_count;
    uint32_t doorstep;       // a floor beside it; 0 if there is none
    AasReachability step_on; // from there
} Pad;

static void add_entry(Pad *pad, Vec3 entry)
{
    for (size_t i = 0; i < pad->entry_count; i++) {
        if (vec3_distance(pad->entries[i], entry) < ENTRIES_APART) return;
    }
    if (pad->entry_count < MOST_ENTRIES) pad->entries[pad->entry_count++] = entry;
}

// Its middle counts too, for those who fall on to it.
static void find_entries(Pad *pad)
{
    const ReachBuilder *builder = pad->builder;
    add_entry(pad, pad->middle);
    double widest = 0;
    for (size_t i = 0; i < pad->areas.count; i++) {
        const Floor *floor = &builder->floors->of[pad->areas.items[i]];
        for (uint32_t j = 0; j < floor->edge_count; j++) {
            const FloorEdge *edge = &floor->edges[j];
            const Vec3 at = vec3_between(edge->from, edge->to, 0.5);
            const Trace outside = area_drop(
                builder->aas, CROUCHING, vec3_along(raised(at, 1), edge->outwards, 1), STEP_HEIGHT);
            if (!trace_has_landed(builder->aas, &outside) || outside.passed & AREA_JUMPPAD)
                continue;
            const Vec3 entry = area_step_inside(builder->aas, pad->areas.items[i], at,
                                                vec3_scale(edge->outwards, -1), ENTRY_DEPTH);
            add_entry(pad, entry);
            if (edge->length <= widest) continue;
            widest = edge->length;
            pad->doorstep = outside.area;
            pad->step_on = (AasReachability){
                .start = outside.at, .end = entry, .type = TRAVEL_WALK, .time = PAD_TIME};
        }
    }
}

// A place to steer for, and how that went.
typedef struct {
    AasReachability reach;
    size_t arrivals;
} Trial;

static Trial try_landing(const Pad *pad, uint32_t area, Vec3 end)
{
    Trial trial = {.reach = {.end = end, .to = area}};
    double cost = 0;
    for (size_t i = 0; i < pad->entry_count; i++) {
        const Arrival arrival = rehearse_launch(pad->builder, (Launch){.at = pad->entries[i],
                                                                       .velocity = pad->velocity,
                                                                       .pad = &pad->areas,
                                                                       .aim = &end});
        if (trigger_has_area(&pad->areas, arrival.area) ||
            !arrival_fits(pad->builder, arrival, &trial.reach))
            continue;
        trial.arrivals++;
        cost = fmax(cost, arrival.cost);
    }
    trial.reach.time = travel_time(PAD_TIME + cost);
    return trial;
}

static Trial better_of(Trial first, Trial second)
{
    return second.arrivals > first.arrivals ? second : first;
}

// At the point, or further in from the floor's edge if that is surer.
static Trial try_floor(const Pad *pad, uint32_t area, Vec3 point)
{
    const Floor *floor = &pad->builder->floors->of[area];
    if (floor->edge_count == 0) return try_landing(pad, area, point);
    const Trial inset =
        try_landing(pad, area, floor_inset(pad->builder, area, point, LANDING_INSET));
    return inset.arrivals == pad->entry_count ? inset
                                              : better_of(inset, try_landing(pad, area, point));
}

static bool is_sure(const Pad *pad, const Trial *trial)
{
    return 4 * trial->arrivals >= 3 * pad->entry_count;
}

static bool leads_away(const Pad *pad, Vec3 end)
{
    const Vec3 way = vec3_subtract(end, pad->middle);
    return way.z > BARRIER_HEIGHT || vec3_length(way) > BESIDE;
}

// Steering to another floor

typedef struct {
    double remoteness;
    uint32_t area;
    Vec3 at;
} Option;

static int compare_options(const void *a, const void *b)
{
    const Option *left = a;
    const Option *right = b;
    if (left->remoteness != right->remoteness) return left->remoteness < right->remoteness ? -1 : 1;
    return (left->area > right->area) - (left->area < right->area);
}

static Option option_at(const Pad *pad, uint32_t area)
{
    const Floor *floor = &pad->builder->floors->of[area];
    const double seconds =
        seconds_in_air(pad->builder->gravity, pad->velocity.z, floor->centre.z - pad->middle.z);
    const Vec3 unsteered = vec3_along(pad->middle, flattened(pad->velocity), fmax(seconds, 0));
    const Vec3 at = floor_nearest(pad->builder, area, unsteered);
    const Vec3 size = vec3_subtract(floor->bounds.high, floor->bounds.low);
    return (Option){.remoteness = vec3_length(flattened(vec3_subtract(at, unsteered))) +
                                  fabs(pad->peak.z - at.z) +
                                  (fmin(size.x, size.y) < NARROW_FLOOR ? NARROW_PENALTY : 0),
                    .area = area,
                    .at = on_floor(pad->builder, area, at)};
}

static Trial try_other_floors(const Pad *pad)
{
    ReachBuilder *builder = pad->builder;
    const Vec3 far = vec3_along(pad->middle, flattened(vec3_subtract(pad->peak, pad->middle)), 2);
    Box range = box_grown(box_including((Box){pad->middle, pad->middle}, far), STEERING_RANGE);
    range.high.z = pad->peak.z + STANDING_BOX.high.z - STANDING_BOX.low.z;
    floors_meeting(builder->memory, &builder->floors->all, range, &builder->near);
    VEC(Option) options = {0};
    for (size_t i = 0; i < builder->near.count; i++) {
        const uint32_t area = builder->near.items[i];
        if (can_stand_in(builder, area) && !trigger_has_area(&pad->areas, area) &&
            !(builder_area(builder, area)->contents & (AREA_DEADLY | AREA_DONOTENTER)))
            VEC_PUSH(builder->memory, &options, option_at(pad, area));
    }
    if (options.count > 0) qsort(options.items, options.count, sizeof(Option), compare_options);
    Trial best = {0};
    for (size_t i = 0; i < options.count && i < MOST_FLOORS_TRIED && !is_sure(pad, &best); i++)
        best = better_of(best, try_floor(pad, options.items[i].area, options.items[i].at));
    VEC_FREE(builder->memory, &options);
    return best;
}

static Trial choose_landing(const Pad *pad)
{
    Trial natural = {0};
    bool is_deflected = false;
    for (size_t i = 0; i < pad->entry_count && !is_sure(pad, &natural); i++) {
        const Arrival arrival = rehearse_launch(
            pad->builder,
            (Launch){.at = pad->entries[i], .velocity = pad->velocity, .pad = &pad->areas});
        if (arrival.area == 0 || trigger_has_area(&pad->areas, arrival.area) ||
            !leads_away(pad, arrival.at))
            continue;
        natural = better_of(natural, try_floor(pad, arrival.area, arrival.at));
        is_deflected = arrival.has_hit_wall;
        // Mappers aim a pad from its middle.
        if (i == 0 && !is_deflected && 2 * natural.arrivals >= pad->entry_count) return natural;
    }
    if (is_sure(pad, &natural) && !is_deflected) return natural;
    const Trial steered = try_other_floors(pad);
    const bool is_higher = steered.reach.end.z > natural.reach.end.z + BARRIER_HEIGHT;
    return is_sure(pad, &steered) && is_higher ? steered : better_of(natural, steered);
}

static bool may_throw_at_item(const Pad *pad, Vec3 landing)
{
    const Level *level = pad->builder->space->level;
    const Box flight = box_grown(
        box_including(box_including((Box){landing, landing}, pad->middle), pad->peak), ITEM_REACH);
    for (const Entity *item = level->entities; item < level->entities + level->entity_count;
         item++) {
        if (entity_has_flag(item, ITEM_IS_SUSPENDED) && box_holds(flight, entity_origin(item)) &&
            entity_is_bot_goal(item))
            return true;
    }
    return false;
}

// For an item in a pad's flight, the game picks any one of the pad's areas as the goal, even one in
// mid-air. So each of them needs a way in.
static void add_ways_in(const Pad *pad)
{
    AasReachability reach = pad->step_on;
    for (size_t i = 0; pad->doorstep != 0 && i < pad->areas.count && i < MOST_WAYS_IN; i++) {
        reach.to = pad->areas.items[i];
        reach_add(pad->builder, pad->doorstep, reach);
    }
}

void add_rehearsed_jump_pad(ReachBuilder *builder, const Entity *entity)
{
    Pad pad = {.builder = builder};
    if (!entity_is(entity, "trigger_push") ||
        !jump_pad_velocity(builder->space, entity, &pad.velocity))
        return;
    pad.velocity = vec3_scale(pad.velocity, sqrt(builder->gravity / MAP_GRAVITY));
    pad.middle = clear_of_floor(builder->aas, jump_pad_start(builder->space, entity));
    pad.peak = entity_origin(space_target(builder->space, entity));
    list_trigger_areas(builder, entity, AREA_JUMPPAD, &pad.areas);
    find_entries(&pad);
    Trial trial = choose_landing(&pad);
    trial.reach.type = TRAVEL_JUMP_PAD;
    trial.reach.not_teams = entity_barred_teams(entity);
    if (trial.arrivals > 0) {
        add_from_all(builder, &pad.areas, trial.reach);
        if (may_throw_at_item(&pad, trial.reach.end)) add_ways_in(&pad);
    }
    VEC_FREE(builder->memory, &pad.areas);
}
