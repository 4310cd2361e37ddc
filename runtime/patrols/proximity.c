#include "runtime/patrols/proximity.h"

#include <float.h>

#define LEAST_MARGIN 0.01 // metres

static double distance_to_other_patrols(const Balancer *balancer, const Patrol *patrol,
                                        muster_point from, bool is_level)
{
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < balancer->handles.count; i++) {
        const Handle *handle = &balancer->handles.items[i];
        Patrol *other = handle->patrol;
        if (!other || other == patrol || other->id != handle->id || other->is_dead) continue;
        if (other->route.table->is_passive) continue;
        muster_point at = patrol_leader(balancer, other);
        if (is_level || other->route.lacks_height) at.z = from.z;
        nearest = fmin(nearest, point_distance(from, at));
    }
    return nearest;
}

// What the sum of two readings can grow to before a gap closes. It errs on the early side, by more
// than rounding can make up.
static double reach(double so_far, double gap, muster_point at, double distance)
{
    const double size = fabs(at.x) + fabs(at.y) + fabs(at.z) + distance;
    return so_far * (1 - 4 * DBL_EPSILON) + gap - size * 8 * (double)FLT_EPSILON - LEAST_MARGIN;
}

double proximity_distance(const Balancer *balancer, Patrol *patrol, Alarm *alarm, double inner,
                          double outer, Measuring measuring)
{
    if (balancer->options.players_everywhere) // but not in a range that has no extent
        return balancer->online > 0 && outer > 0 ? outer : HUGE_VAL;

    const muster_point at = patrol_leader(balancer, patrol);
    const bool is_level = measuring == HORIZONTALLY || patrol->route.lacks_height;
    const Sighting seen = players_sight(
        &balancer->players, (muster_point){at.x, at.y, is_level ? MUSTER_ON_GROUND : at.z});
    if (patrol->route.table->is_triggered_by_ai) {
        alarm->time = balancer->clock;
        return fmin(seen.nearest, distance_to_other_patrols(balancer, patrol, at, is_level));
    }
    if (!seen.odometer) return seen.nearest;

    alarm->speed = walk_speed(&patrol->walk) / MICROSECONDS_PER_SECOND;
    alarm->odometer = seen.odometer;
    const double walk = alarm->speed * (double)balancer->clock;
    const double to_inner = fabs(seen.nearest - inner);
    const double to_outer = fabs(seen.nearest - outer);
    alarm->near_reach =
        reach(walk + *seen.odometer, to_inner < to_outer ? to_inner : to_outer, at, seen.nearest);

    // The others matter only if they come inside a circle that is empty now.
    if (seen.nearest >= inner && !isinf(seen.second_nearest)) {
        const double gap = seen.second_nearest - (seen.nearest > outer ? outer : inner);
        alarm->far_reach = reach(walk + balancer->players.travel, gap, at, seen.second_nearest);
    }
    return seen.nearest;
}
