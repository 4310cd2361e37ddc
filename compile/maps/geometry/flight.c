// The player's box is swept through the brushes in short steps of time. Gravity is applied half
// before and half after each step, and the velocity is clipped at each surface that is hit.
#include "compile/maps/geometry/flight.h"

#define STEP_SECONDS 0.025
#define LONGEST_DROP 4096.0

enum { MOST_STEPS = 400, MOST_SLIDES = 3 };

bool jump_pad_velocity(const MapSpace *space, const Entity *pad, Vec3 *velocity)
{
    const Entity *target = space_target(space, pad);
    if (!target) return false;
    const Vec3 way = vec3_subtract(entity_origin(target), space_entity_centre(space, pad));
    if (way.z <= 0) return false;
    const double seconds = sqrt(2 * way.z / MAP_GRAVITY);
    *velocity = (Vec3){way.x / seconds, way.y / seconds, seconds * MAP_GRAVITY};
    return true;
}

Vec3 jump_pad_start(const MapSpace *space, const Entity *pad)
{
    const Vec3 lift = {0, 0, PAD_LIFT};
    const Vec3 above = vec3_add(space_entity_centre(space, pad), lift);
    const Impact floor =
        space_sweep(space, box_moved(CROUCHED_BOX, above), vec3_scale(lift, -1), MATTER_OBSTACLE);
    return vec3_along(above, lift, -floor.fraction);
}

bool flight_step(Flight *flight)
{
    if (flight->has_landed || flight->steps++ >= MOST_STEPS) return false;
    const double half_pull = MAP_GRAVITY * STEP_SECONDS / 2;
    flight->velocity.z -= half_pull;
    double seconds = STEP_SECONDS;
    for (int slide = 0; slide < MOST_SLIDES && seconds > 0 && !flight->has_landed; slide++) {
        const Vec3 way = vec3_scale(flight->velocity, seconds);
        const Impact impact =
            space_sweep(flight->space, box_moved(STANDING_BOX, flight->at), way, MATTER_OBSTACLE);
        flight->at = vec3_along(flight->at, way, impact.fraction);
        seconds *= 1 - impact.fraction;
        flight->has_landed = impact.normal.z > GROUND_NORMAL && flight->velocity.z <= 0;
        flight->velocity =
            vec3_along(flight->velocity, impact.normal, -vec3_dot(flight->velocity, impact.normal));
    }
    flight->velocity.z -= half_pull;
    return true;
}

bool space_drop(const MapSpace *space, Box box, Vec3 from, unsigned matter, Vec3 *rest)
{
    const Vec3 way = {0, 0, -LONGEST_DROP};
    const Impact floor = space_sweep(space, box_moved(box, from), way, matter);
    *rest = floor.body ? vec3_along(from, way, floor.fraction) : from;
    return floor.body != NULL;
}
