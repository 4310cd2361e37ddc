// Steering behaviours, for a game that moves its own bodies. Part of libmuster-runtime.
//
// Each gives an acceleration of at most the body's limit. They work in any unit, with seconds.
// A time or distance that is not above 0 switches off what it governs; none divides by zero.
#ifndef MUSTER_STEERING_H
#define MUSTER_STEERING_H

#include <muster/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct muster_body {
    muster_vector position, velocity;
    double max_speed, max_acceleration;
} muster_body;

// Moves it at its old velocity, and then accelerates it.
MUSTER_API void muster_body_step(muster_body *body, muster_vector acceleration, double seconds);

// Straight at the target, as hard as it can.
MUSTER_API muster_vector muster_steer_seek(const muster_body *body, muster_vector target);

// Makes up the difference from `velocity` in `seconds`.
MUSTER_API muster_vector muster_steer_match_velocity(const muster_body *body,
                                                     muster_vector velocity, double seconds);

// Matches a velocity towards the target, which falls off within `slow_radius` and is 0 within
// `target_radius`.
MUSTER_API muster_vector muster_steer_arrive(const muster_body *body, muster_vector target,
                                             double target_radius, double slow_radius,
                                             double seconds);

// Pushes bodies[index] away from the others: by `strength` from one on the same spot, falling to 0
// at `threshold`.
MUSTER_API muster_vector muster_steer_separate(const muster_body *bodies, size_t count,
                                               size_t index, double threshold, double strength);

// The weighted sum. A flock is a blend of separating, seeking the centre and matching velocity.
MUSTER_API muster_vector muster_steer_blend(const muster_body *body,
                                            const muster_vector *accelerations,
                                            const double *weights, size_t count);

#ifdef __cplusplus
}
#endif

#endif
