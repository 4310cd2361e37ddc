// Links over the rim of a floor: walks, steps, barrier jumps and falls.
#include "compile/maps/reachabilities/families.h"

#define CROUCH_PENALTY 300
#define LEDGE_TIME 70
#define LEVEL 0.1       // a rise that is no step
#define LEDGE_DEPTH 2.0 // how far out from the rim he falls along a wall
#define FALL_DEPTH 8.0  // and how far otherwise
#define LONG_FALL 375.0
#define LONG_FALL_PENALTY 500
#define LONGEST_FALL 1000.0

// The best way found so far from one floor to another.
typedef struct {
    const Rim *rim;
    Seam seam;
} Crossing;

static bool is_better(const Seam *seam, const Crossing *best)
{
    if (!best->rim) return true;
    const double gain = fabs(best->seam.rise) - fabs(seam->rise);
    return gain > 1 || (gain > -1 && seam->length > best->seam.length);
}

// Whether there is room to go over at the height of the upper floor.
static bool is_open(const Linker *linker, const Rim *rim, const Seam *seam)
{
    if (fabs(seam->rise) < LEVEL) return true;
    const Vec3 top = raised(seam->at, fmax(seam->rise, 0) + CLEARANCE);
    const Vec3 aside = vec3_along(top, rim->outwards, seam->rise > 0 ? -0.05 : 0.05);
    return area_drop(linker->aas, CROUCHING, aside, fabs(seam->rise) - CLEARANCE).end ==
           TRACE_CLEAR;
}

static Crossing best_crossing(const Linker *linker, const Floor *near, const Floor *far)
{
    Crossing best = {0};
    for (const Rim *rim = near->rims; rim < near->rims + near->rim_count; rim++) {
        for (uint32_t i = 0; i < far->rim_count; i++) {
            Seam seam;
            if (rims_meet(rim, &far->rims[i], &seam) && seam.rise < BARRIER_HEIGHT &&
                is_better(&seam, &best) && is_open(linker, rim, &seam))
                best = (Crossing){rim, seam};
        }
    }
    return best;
}

// `worst` is added for a long fall.
static uint16_t fall_time(const Linker *linker, double height, uint32_t into, int worst)
{
    const bool is_soft =
        is_liquid(linker, into) || linker_area(linker, into)->contents & AREA_JUMPPAD;
    const int penalty = FALL_PENALTY * (height > HARMLESS_FALL) + worst * (height > LONG_FALL);
    return link_time(LEDGE_TIME + height / 16 + (is_soft ? 0 : penalty));
}

static bool can_fall_to(const Aas *aas, const Crossing *crossing, uint32_t to)
{
    const Vec3 beyond =
        vec3_along(raised(crossing->seam.at, CLEARANCE), crossing->rim->outwards, LEDGE_DEPTH);
    const Trace fall = area_drop(aas, CROUCHING, beyond, 1 - crossing->seam.rise);
    return fall.area == to && !(fall.passed & AREA_CLUSTERPORTAL);
}

// Sets the type and the time; false if he cannot go that way.
static bool choose_travel(const Linker *linker, uint32_t from, const Crossing *crossing,
                          AasLink *link)
{
    const double rise = crossing->seam.rise;
    if (rise >= STEP_HEIGHT) {
        link->type = TRAVEL_BARRIER_JUMP;
        link->time = 100;
        return can_stand_in(linker, from) && can_stand_in(linker, link->to) &&
               !is_liquid(linker, from);
    }
    if (rise > -STEP_HEIGHT) {
        const bool ducks = can_stand_in(linker, from) && !can_stand_in(linker, link->to);
        link->type = TRAVEL_WALK;
        link->time = link_time((rise < LEVEL) + (ducks ? CROUCH_PENALTY : 0));
        return true;
    }
    link->type = TRAVEL_LEDGE;
    link->time = fall_time(linker, -rise, link->to, LONG_FALL_PENALTY);
    return can_fall_to(linker->aas, crossing, link->to);
}

static void link_floors(Linker *linker, uint32_t from, uint32_t to)
{
    const Floor *floors = linker->floors->of;
    const Crossing best = best_crossing(linker, &floors[from], &floors[to]);
    if (!best.rim || !link_is_wanted(linker, from, to)) return;
    const Vec3 outwards = best.rim->outwards;
    const double depth = best.seam.rise > -STEP_HEIGHT ? LINK_DEPTH : LEDGE_DEPTH;
    AasLink link = {
        area_step_inside(linker->aas, from, best.seam.at, vec3_scale(outwards, -1), CLEARANCE),
        area_step_inside(linker->aas, to, raised(best.seam.at, best.seam.rise), outwards, depth),
        to, .edge = best.rim->edge};
    if (choose_travel(linker, from, &best, &link)) link_add(linker, from, link);
}

void link_steps(Linker *linker, uint32_t area)
{
    const Floor *floor = &linker->floors->of[area];
    if (floor->rim_count == 0) return;
    Box reach = box_grown(floor->bounds, CLEARANCE);
    reach.low.z -= ANY_DEPTH;
    reach.high.z += BARRIER_HEIGHT;
    floors_meeting(linker->memory, &linker->floors->all, reach, &linker->near);
    for (size_t i = 0; i < linker->near.count; i++) {
        if (linker->near.items[i] != area) link_floors(linker, area, linker->near.items[i]);
    }
}

// Off the middle of a rim, to wherever that leads.
static void link_fall(Linker *linker, uint32_t area, const Rim *rim)
{
    const Aas *aas = linker->aas;
    const Vec3 middle = raised(vec3_between(rim->from, rim->to, 0.5), CLEARANCE);
    const Vec3 just_beyond = vec3_along(middle, rim->outwards, 0.1);
    if (area_drop(aas, CROUCHING, just_beyond, 3 * CLEARANCE).end != TRACE_CLEAR) return;
    const Vec3 start =
        area_step_inside(aas, area, middle, vec3_scale(rim->outwards, -1), CLEARANCE);
    const Vec3 beyond = vec3_along(middle, rim->outwards, FALL_DEPTH);
    if (area_trace(aas, CROUCHING, start, beyond).end != TRACE_CLEAR) return;
    const Trace fall = area_drop(aas, CROUCHING, beyond, LONGEST_FALL);
    if (!link_is_wanted(linker, area, fall.area) || fall.passed & AREA_CLUSTERPORTAL) return;
    if (!trace_has_landed(aas, &fall) && !is_liquid(linker, fall.area)) return;
    link_add(linker, area,
             (AasLink){start, fall.at, fall.area, TRAVEL_LEDGE,
                       .time = fall_time(linker, middle.z - fall.at.z, fall.area, 0),
                       .edge = rim->edge});
}

void link_falls(Linker *linker, uint32_t area)
{
    const Floor *floor = &linker->floors->of[area];
    if (is_liquid(linker, area)) return;
    for (uint32_t i = 0; i < floor->rim_count; i++) link_fall(linker, area, &floor->rims[i]);
}
