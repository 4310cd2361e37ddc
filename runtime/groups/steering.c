// The steering behaviours that a host applies to bodies of its own.
#include <muster/steering.h>

#include "runtime/groups/vector.h"

void muster_body_step(muster_body *body, muster_vector acceleration, double seconds)
{
    if (!(seconds > 0)) return;
    body->position = vec2_along(body->position, body->velocity, seconds);
    body->velocity =
        vec2_capped(vec2_along(body->velocity, acceleration, seconds), body->max_speed);
}

muster_vector muster_steer_seek(const muster_body *body, muster_vector target)
{
    return vec2_scale(vec2_unit(vec2_subtract(target, body->position)),
                      greater(body->max_acceleration, 0));
}

muster_vector muster_steer_match_velocity(const muster_body *body, muster_vector velocity,
                                          double seconds)
{
    if (!(seconds > 0)) return (Vec2){0, 0};
    const Vec2 change = vec2_subtract(velocity, body->velocity);
    return vec2_capped((Vec2){change.x / seconds, change.y / seconds}, body->max_acceleration);
}

muster_vector muster_steer_arrive(const muster_body *body, muster_vector target,
                                  double target_radius, double slow_radius, double seconds)
{
    const Vec2 gap = vec2_subtract(target, body->position);
    const double distance = vec2_length(gap);
    double speed = body->max_speed;
    if (distance < slow_radius) speed *= distance / slow_radius;
    if (distance < target_radius) speed = 0;
    return muster_steer_match_velocity(body, vec2_scale(vec2_unit(gap), speed), seconds);
}

muster_vector muster_steer_separate(const muster_body *bodies, size_t count, size_t index,
                                    double threshold, double strength)
{
    Vec2 push = {0, 0};
    if (index >= count) return push;
    for (size_t i = 0; i < count; i++) {
        const Vec2 gap = vec2_subtract(bodies[index].position, bodies[i].position);
        const double distance = vec2_length(gap);
        if (i == index || !(distance < threshold)) continue;
        // Two on the same spot have only their order to tell them apart.
        const Vec2 away = distance > 0 ? vec2_unit(gap) : (Vec2){index < i ? -1 : 1, 0};
        push = vec2_along(push, away, strength * (1 - distance / threshold));
    }
    return vec2_capped(push, lesser(strength, bodies[index].max_acceleration));
}

muster_vector muster_steer_blend(const muster_body *body, const muster_vector *accelerations,
                                 const double *weights, size_t count)
{
    Vec2 sum = {0, 0};
    for (size_t i = 0; i < count; i++) sum = vec2_along(sum, accelerations[i], weights[i]);
    return vec2_capped(sum, body->max_acceleration);
}
