// The grappling hook. From the middle of a floor, a bot aims just over a higher ledge. The hook
// holds in the wall or ceiling behind it and pulls him there in a straight line. He lets go, and
// drops. The end of the reachability is where the hook holds, which is in no area.
#include "compile/maps/reachabilities/builder.h"

#define RANGE 768.0
#define LEAST_RISE 64.0
#define AIM_HEIGHT 64.0  // above the middle of the floor that he makes for
#define AIM_BEYOND 256.0 // how far behind that the hook may hold
#define HOOK_REACH 64.0  // from where his box is stopped
#define LETTING_GO 40.0  // he must come this near to the hook, seen from above
#define LONGEST_DROP 160.0
#define NARROWEST 32.0
#define AIMING_TIME 200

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

static bool try_grapple(ReachBuilder *builder, uint32_t from, Vec3 start, Vec3 aim)
{
    const Aas *aas = builder->aas;
    const Vec3 direction = vec3_unit(vec3_subtract(aim, start));
    const Mover mover = {PRESENCE_STANDING, AREA_CLUSTERPORTAL | AREA_TRIGGER | AREA_LIQUID};
    const Trace pull = area_trace(aas, mover, start, vec3_along(aim, direction, AIM_BEYOND));
    if (pull.end != TRACE_BLOCKED || pull.area == 0) return false;
    const Trace drop = area_drop(aas, mover, pull.at, LONGEST_DROP);
    if (!trace_has_landed(aas, &drop) || drop.at.z < start.z + LEAST_RISE ||
        !reach_is_wanted(builder, from, drop.area))
        return false;
    const Vec3 way = vec3_scale(direction, HOOK_REACH);
    const Impact impact = space_sweep(builder->space, (Box){pull.at, pull.at}, way, MATTER_SOLID);
    const Vec3 hook = vec3_along(pull.at, way, impact.fraction);
    if (!holds_a_hook(&impact) || level_distance(pull.at, hook) > LETTING_GO) return false;
    reach_add(builder, from,
              (AasReachability){.start = start,
                                .end = hook,
                                .to = drop.area,
                                .type = TRAVEL_GRAPPLE,
                                .time = travel_time(AIMING_TIME + vec3_distance(start, hook) / 4)});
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
    for (size_t i = area % stride, made = 0; i < count && made < MOST_GRAPPLES; i += stride)
        made += try_grapple(builder, area, start,
                            raised(floors[builder->near.items[i]].centre, AIM_HEIGHT));
}
