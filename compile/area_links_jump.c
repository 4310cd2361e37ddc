// Links through the air from one floor to another: jumps, running falls and rocket jumps.
#include "compile/area_links_families.h"

#define LONGEST_JUMP 464.0 // along either axis
#define HIGHEST_JUMP (JUMP_SPEED * JUMP_SPEED / (2 * MAP_GRAVITY))
#define LONGEST_STRIDE 48.0 // a gap that he runs over
#define STRIDE_HEIGHT 8.0
#define AS_NEAR 0.5

#define ROCKET_SPEED 680.0
#define LOWEST_ROCKET_JUMP 64.0
#define LONGEST_ROCKET_JUMP 512.0

// The shortest way between two floors

typedef struct {
    Vec3 start, end;
} Gap;

// Between rims that run side by side there are many; these are the outermost.
typedef struct {
    double length;
    Gap first, last;
} Shortest;

static double sideways(const Gap *gap, Vec3 point)
{
    return vec3_cross(vec3_subtract(gap->end, gap->start), vec3_subtract(point, gap->start)).z;
}

static void consider(Shortest *shortest, Gap gap)
{
    const Vec3 way = vec3_subtract(gap.end, gap.start);
    const double bound = shortest->length + AS_NEAR;
    if (vec3_dot(way, way) > bound * bound) return;
    const double length = vec3_length(way);
    if (length < shortest->length - AS_NEAR) shortest->first = shortest->last = gap;
    if (sideways(&shortest->first, gap.start) < 0) shortest->first = gap;
    if (sideways(&shortest->last, gap.start) > 0) shortest->last = gap;
    shortest->length = fmin(shortest->length, length);
}

static Gap shortest_gap(const Floor *from, const Floor *to)
{
    Shortest shortest = {.length = HUGE_VAL};
    for (const Rim *near = from->rims; near < from->rims + from->rim_count; near++) {
        for (const Rim *far = to->rims; far < to->rims + to->rim_count; far++) {
            consider(&shortest, (Gap){near->from, rim_nearest(far, near->from)});
            consider(&shortest, (Gap){rim_nearest(near, far->from), far->from});
        }
    }
    return (Gap){vec3_between(shortest.first.start, shortest.last.start, 0.5),
                 vec3_between(shortest.first.end, shortest.last.end, 0.5)};
}

// Jumps

// A point of a floor's rim, moved just inside it.
static Vec3 on_floor(const Linker *linker, uint32_t area, Vec3 point)
{
    const Vec3 inwards = vec3_unit(vec3_subtract(linker->floors->of[area].centre, point));
    return area_step_inside(linker->aas, area, raised(point, CLEARANCE), inwards, 0.5);
}

// Whether there is a floor to walk on one unit from the point.
static bool floor_goes_on(const Linker *linker, Vec3 point, Vec3 heading)
{
    const Vec3 ahead = vec3_add(point, heading);
    const Trace trace = area_drop(linker->aas, STANDING, ahead, BARRIER_HEIGHT);
    if (trace.area == 0) return 1;
    return trace.end == TRACE_BLOCKED && trace.normal.z > 0.7 &&
           !(linker_area(linker, trace.area)->contents & (AREA_LAVA | AREA_SLIME));
}

static bool lands_in(const Linker *linker, const Landing *landing, Vec3 heading, uint32_t area)
{
    if (landing->area == 0) return false;
    if (landing->area == area) return true;
    for (double back = 0; back <= 32; back += 8) {
        if (area_at(linker->aas, raised(vec3_along(landing->at, heading, -back), CLEARANCE)) ==
            area)
            return true;
    }
    return false;
}

static void link_jump(Linker *linker, uint32_t from, uint32_t to)
{
    const Gap gap = shortest_gap(&linker->floors->of[from], &linker->floors->of[to]);
    const Vec3 way = vec3_subtract(gap.end, gap.start);
    const double distance = vec3_length(flattened(way));
    if (distance < 1) return;
    const bool strides = vec3_length(way) <= LONGEST_STRIDE && fabs(way.z) < STRIDE_HEIGHT;
    const bool runs = strides || distance <= RUN_SPEED * seconds_in_air(0, way.z);
    const double seconds = seconds_in_air(runs ? 0 : JUMP_SPEED, way.z);
    if (!strides && distance > RUN_SPEED * seconds) return;
    const Vec3 heading = vec3_unit(flattened(way));
    if (floor_goes_on(linker, raised(gap.start, 0.125), heading) ||
        floor_goes_on(linker, raised(gap.end, 0.125), vec3_scale(heading, -1)))
        return;
    const double speed = strides ? 400 : fmin(distance / seconds * (runs ? 1.2 : 1.05), 400);
    const Vec3 start = on_floor(linker, from, gap.start);
    const Throw flight = {
        {PRESENCE_STANDING, AREA_LIQUID | AREA_CLUSTERPORTAL},
        raised(start, 1),
        raised(vec3_scale(heading, speed), runs ? (strides ? 60 : 0) : JUMP_SPEED),
        .most_seconds = 3};
    Landing landing = area_fly(linker->aas, flight);
    if (!lands_in(linker, &landing, heading, to) || landing.passed & (AREA_LAVA | AREA_SLIME))
        return;
    const double time = 300 + 0.75 * vec3_length(way) + fall_penalty(linker, -way.z, to);
    link_add(linker, from,
             (AasLink){start, on_floor(linker, to, gap.end), to, runs ? TRAVEL_LEDGE : TRAVEL_JUMP,
                       .time = link_time(time)});
}

static bool can_jump_in(const Linker *linker, uint32_t area)
{
    return linker->floors->of[area].rim_count > 0 && can_stand_in(linker, area);
}

void link_jumps(Linker *linker, uint32_t area)
{
    if (!can_jump_in(linker, area)) return;
    const Box bounds = linker->floors->of[area].bounds;
    Box reach = box_grown(bounds, LONGEST_JUMP);
    reach.low.z = bounds.low.z - 900;
    reach.high.z = bounds.high.z + HIGHEST_JUMP;
    floors_meeting(linker->memory, linker->floors, reach, &linker->near);
    for (size_t i = 0; i < linker->near.count; i++) {
        const uint32_t to = linker->near.items[i];
        if (can_jump_in(linker, to) && link_is_wanted(linker, area, to))
            link_jump(linker, area, to);
    }
}

// Rocket jumps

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

// Where a player stands to take the item, which may be nearer to a floor or wall than he can be.
static uint32_t item_area(const Aas *aas, const Entity *item)
{
    static const Vec3 nudges[] = {{0, 0, 0}, {4, 0, 0}, {-4, 0, 0}, {0, 4, 0}, {0, -4, 0}};
    const double depth = entity_has_flag(item, 1) ? 50 : ANY_DEPTH;
    for (size_t i = 0; i < COUNT_OF(nudges); i++) {
        for (int lift = 0; lift <= 32; lift += 4) {
            const Vec3 from = raised(vec3_add(entity_origin(item), nudges[i]), lift + CLEARANCE);
            const uint32_t area = area_drop(aas, CROUCHING, from, depth).area;
            if (area != 0) return area;
        }
    }
    return 0;
}

void flag_rocket_targets(const MapSpace *space, Aas *aas)
{
    for (uint32_t i = 1; i < aas->area_count; i++) {
        if (aas->areas[i].contents & AREA_JUMPPAD) aas->areas[i].flags |= AREA_IS_ROCKET_TARGET;
    }
    for (uint32_t i = 0; i < space->level->entity_count; i++) {
        const Entity *entity = &space->level->entities[i];
        const uint32_t area = is_worth_a_rocket(entity) ? item_area(aas, entity) : 0;
        if (area != 0) aas->areas[area].flags |= AREA_IS_ROCKET_TARGET;
    }
}

static void link_rocket_jump(Linker *linker, uint32_t from, uint32_t to)
{
    const Vec3 start = raised(linker->floors->of[from].centre, CLEARANCE);
    const Vec3 end = raised(linker->floors->of[to].centre, CLEARANCE);
    const Vec3 way = vec3_subtract(end, start);
    const double seconds = seconds_in_air(ROCKET_SPEED, way.z);
    if (way.z < LOWEST_ROCKET_JUMP || vec3_length(flattened(way)) > 320 * seconds) return;
    const Vec3 level = vec3_scale(flattened(way), 1 / seconds);
    Throw flight = {{PRESENCE_STANDING, AREA_LIQUID | AREA_JUMPPAD},
                    start,
                    raised(vec3_scale(level, 0), ROCKET_SPEED),
                    .most_seconds = 3,
                    .steering = vec3_scale(level, 1)};
    const Landing landing = area_fly(linker->aas, flight);
    if (landing.area != to) return;
    link_add(linker, from, (AasLink){start, end, to, TRAVEL_ROCKET_JUMP, .time = 500});
}

void link_rocket_jumps(Linker *linker, uint32_t area)
{
    if (!can_jump_in(linker, area) || is_liquid(linker, area)) return;
    const Vec3 start = linker->floors->of[area].centre;
    Box reach = box_grown((Box){start, start}, LONGEST_ROCKET_JUMP);
    reach.low.z = start.z + LOWEST_ROCKET_JUMP;
    reach.high.z = start.z + ROCKET_SPEED * ROCKET_SPEED / (2 * MAP_GRAVITY);
    floors_meeting(linker->memory, linker->floors, reach, &linker->near);
    for (size_t i = 0; i < linker->near.count; i++) {
        const uint32_t to = linker->near.items[i];
        if (linker_area(linker, to)->flags & AREA_IS_ROCKET_TARGET && !is_liquid(linker, to) &&
            link_is_wanted(linker, area, to))
            link_rocket_jump(linker, area, to);
    }
}
