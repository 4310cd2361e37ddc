// On the ground, friction slows a player and he speeds up quickly. In the air he falls, and can
// change his course only a tenth as fast. He slides along what he hits, and steps up on to anything
// low, even as he falls past it.
#include "compile/maps/reachabilities/player.h"

#define FRICTION 6.0
#define STOPPING_SPEED 100.0 // below this, friction does not weaken
#define GROUND_ACCELERATION 10.0
#define AIR_ACCELERATION 1.0
#define GROUND_GAP 0.25
#define LIFT_OFF_SPEED 10.0 // away from the ground

enum { MOST_SLIDES = 4 };

static Vec3 clipped(Vec3 velocity, Vec3 normal)
{
    // A little more than the speed into the surface is taken away, so that he comes free of it.
    return vec3_along(velocity, normal, -1.001 * fmin(vec3_dot(velocity, normal), 0));
}

static void follow_trace(Player *p, const Trace *trace)
{
    p->at = trace->at;
    p->area = trace->area;
    p->passed |= trace->passed;
    p->has_stopped = trace->end == TRACE_STOPPED || trace->area == 0;
}

// Returns whether he hit a wall.
static bool slide(Player *p)
{
    bool has_hit_wall = false;
    double seconds = FRAME_SECONDS;
    for (int i = 0; i < MOST_SLIDES; i++) {
        const Trace trace =
            area_trace(p->aas, p->mover, p->at, vec3_along(p->at, p->velocity, seconds));
        follow_trace(p, &trace);
        if (trace.end != TRACE_BLOCKED || p->has_stopped) break;
        if (trace.normal.z > GROUND_NORMAL) {
            p->impact = fmax(p->impact, -p->velocity.z);
            p->ground = trace.normal;
        } else {
            has_hit_wall |= trace.normal.z > -GROUND_NORMAL;
        }
        seconds *= 1 - trace.fraction;
        p->velocity = clipped(p->velocity, trace.normal);
    }
    return has_hit_wall;
}

// The same move again from a step higher, and back down. It counts if that ends on a floor.
static void try_stepping(Player *p, Player before)
{
    const Trace up = area_trace(p->aas, p->mover, before.at, raised(before.at, HIGHEST_STEP));
    if (up.area == 0) return;
    const double height = up.at.z - before.at.z;
    before.at = up.at;
    slide(&before);
    if (before.has_stopped) return;
    const Trace down = area_drop(p->aas, p->mover, before.at, height);
    if (!trace_has_landed(p->aas, &down)) return;
    *p = before;
    follow_trace(p, &down);
    p->ground = down.normal;
    p->impact = fmax(p->impact, -p->velocity.z);
    p->velocity = clipped(p->velocity, down.normal);
}

// Only the speed along the push is limited, so a player who is going fast can still turn.
static Vec3 accelerated(Vec3 velocity, Vec3 push, double acceleration)
{
    const double wanted = vec3_length(push);
    const Vec3 heading = vec3_unit(push);
    const double lack = fmax(wanted - vec3_dot(velocity, heading), 0);
    return vec3_along(velocity, heading, fmin(lack, acceleration * wanted * FRAME_SECONDS));
}

Vec3 running_velocity(Vec3 velocity, Vec3 push)
{
    const double speed = vec3_length(flattened(velocity));
    const double slower = fmax(speed - fmax(speed, STOPPING_SPEED) * FRICTION * FRAME_SECONDS, 0);
    return accelerated(vec3_scale(vec3_unit(flattened(velocity)), slower), push,
                       GROUND_ACCELERATION);
}

void player_move(Player *player, Vec3 push)
{
    const bool was_grounded = is_grounded(player);
    const double half_pull = was_grounded ? 0 : player->gravity * FRAME_SECONDS / 2;
    if (was_grounded) {
        player->velocity = running_velocity(player->velocity, push);
        player->velocity.z = -vec3_dot(player->velocity, player->ground) / player->ground.z;
    } else {
        player->velocity =
            raised(accelerated(player->velocity, push, AIR_ACCELERATION), -half_pull);
    }
    const Player before = *player;
    if (slide(player) && !player->has_stopped) {
        player->has_hit_wall = true;
        if (was_grounded || before.velocity.z <= 0) try_stepping(player, before);
    }
    if (is_grounded(player)) {
        const Trace floor = area_drop(player->aas, player->mover, player->at, GROUND_GAP);
        const bool holds = trace_has_landed(player->aas, &floor) &&
                           vec3_dot(player->velocity, floor.normal) < LIFT_OFF_SPEED;
        player->ground = holds ? floor.normal : (Vec3){0};
    }
    if (!is_grounded(player)) player->velocity.z -= half_pull;
    player->frames++;
}
