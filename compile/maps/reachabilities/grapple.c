// The grappling hook. From the middle of a floor, a bot aims just over a higher ledge. The hook
// holds in the wall or ceiling behind it and pulls him there in a straight line. He lets go, and
// drops. The end of the reachability is where the hook holds, which is in no area.
#include "compile/maps/reachabilities/builder.h"

#define RANGE 768.0
#define LEAST_RISE 64.0
#define LOW_AIM 64.0 // above the middle of the floor that he makes for
#define HIGH_AIM 128.0
#define AIM_BEYOND 256.0 // how far behind that the hook may hold
#define HOOK_REACH 64.0  // from where his box is stopped
#define LETTING_GO 40.0  // he must come this near to the hook, seen from above
#define LONGEST_DROP 160.0
#define NARROWEST 32.0
#define AIM_ERROR 0.04 // as a share of the distance
#define AIMING_TIME 400
#define CHANCE_COST 800

enum { MOST_TRIED = 32, MOST_GRAPPLES = 6 };

static bool holds_a_hook(const Impact *impact)
{
    if (!impact->body) return false;
    const Brush *brush = impact->body->brush;
    for (size_t i = 0; brush && i < brush->side_count; i++) {
        const BrushSide *side = &brush->sides[i];
        if (vec3_dot(side->plane.normal, impact->normal) > 0.999 &&
            side->surface_flags & (SURFACE_SKY | SURFACE_NO_IMPACT))
            return false;
    }
    return true;
}

typedef struct {
    Vec3 hook;
    uint32_t area; // that he drops into; 0 if the hook does not hold, or he gets no higher
} Pull;

static Pull pull_towards(const ReachBuilder *builder, Vec3 start, Vec3 aim)
{
    const Aas *aas = builder->aas;
    const Vec3 direction = vec3_unit(vec3_subtract(aim, start));
    const Mover mover = {PRESENCE_STANDING, AREA_CLUSTERPORTAL | AREA_TRIGGER | AREA_LIQUID};
    const Trace pull = area_trace(aas, mover, start, vec3_along(aim, direction, AIM_BEYOND));
    if (pull.end != TRACE_BLOCKED || pull.area == 0) return (Pull){0};
    const Trace drop = area_drop(aas, mover, pull.at, LONGEST_DROP);
    if (!trace_has_landed(aas, &drop) || drop.at.z < start.z + LEAST_RISE) return (Pull){0};
    const Vec3 way = vec3_scale(direction, HOOK_REACH);
    const Impact impact = space_sweep(builder->space, (Box){pull.at, pull.at}, way, MATTER_SOLID);
    const Vec3 hook = vec3_along(pull.at, way, impact.fraction);
    if (!holds_a_hook(&impact) || level_distance(pull.at, hook) > LETTING_GO) return (Pull){0};
    return (Pull){.hook = hook, .area = drop.area};
}

// It costs more unless it also works when he aims a little high, low or wide.
static bool try_grapple(ReachBuilder *builder, uint32_t from, Vec3 start, Vec3 aim)
{
    const Pull pull = pull_towards(builder, start, aim);
    if (!reach_is_wanted(builder, from, pull.area)) return false;
    const double distance = vec3_distance(start, pull.hook);
    const Vec3 errors[] = {right_of(heading_to(start, aim)), {0, 0, 1}};
    bool is_sure = true;
    for (size_t i = 0; i < 2 * COUNT_OF(errors) && is_sure; i++) {
        const double error = (i % 2 ? AIM_ERROR : -AIM_ERROR) * distance;
        is_sure =
            pull_towards(builder, start, vec3_along(pull.hook, errors[i / 2], error)).area != 0;
    }
    reach_add(builder, from,
              (AasReachability){
                  .start = start,
                  .end = pull.hook,
                  .to = pull.area,
                  .type = TRAVEL_GRAPPLE,
                  .time = travel_time(AIMING_TIME + distance / 4 + (is_sure ? 0 : CHANCE_COST))});
    return true;
}

static bool is_wide(const Floor *floor)
{
    const Vec3 size = vec3_subtract(floor->bounds.high, floor->bounds.low);
    return floor->edge_count > 0 && fmin(size.x, size.y) >= NARROWEST;
}

// Where there are many ledges in range, an even spread of them is tried.
void add_grapples(ReachBuilder *builder, uint32_t area)
{
    const Floor *floors = builder->floors->of;
    if (!is_wide(&floors[area]) || !can_stand_in(builder, area) || is_liquid(builder, area)) return;
    const Vec3 start = raised(floors[area].centre, 1);
    Box range = box_grown((Box){start, start}, RANGE);
    range.low.z = start.z + LEAST_RISE;
    floors_meeting(builder->memory, &builder->floors->with_ledges, range, &builder->near);
    size_t count = 0;
    for (size_t i = 0; i < builder->near.count; i++) {
        if (is_wide(&floors[builder->near.items[i]]))
            builder->near.items[count++] = builder->near.items[i];
    }
    const size_t stride = count / MOST_TRIED + 1;
    for (size_t i = area % stride, made = 0; i < count && made < MOST_GRAPPLES; i += stride) {
        const Vec3 floor = floors[builder->near.items[i]].centre;
        made += try_grapple(builder, area, start, raised(floor, LOW_AIM)) ||
                try_grapple(builder, area, start, raised(floor, HIGH_AIM));
    }
}
