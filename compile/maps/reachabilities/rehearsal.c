// A bot decides which way to push only in every second frame. In a jump he pushes straight for the
// end of the reachability. In any other flight he works out where he would come down, and pushes
// against the error. He seldom leaves from exactly the start, so a jump or a fall is rehearsed from
// either side of it too.
#include "compile/maps/reachabilities/rehearsal.h"

#include "compile/maps/reachabilities/player.h"

enum { MOST_FRAMES = 200, FRAMES_TO_LEAVE = 12, FRAMES_TO_SETTLE = 4 };

// In 1/100 s.
enum { HURT_COST = 100, PLUNGE_COST = 150, CHANCE_COST = 200, FALL_COST = 20, JUMP_COST = 150 };

static Player player_at(const ReachBuilder *builder, Vec3 at, Vec3 velocity, uint32_t stops_in)
{
    return (Player){.aas = builder->aas,
                    .gravity = builder->gravity,
                    .mover = {PRESENCE_STANDING, AREA_LIQUID | AREA_TRIGGER | stops_in},
                    .at = at,
                    .velocity = velocity};
}

// Steering

#define CORRECTION 10.4 // a second: how hard he pushes for each unit of error
#define AIM_BEYOND 16.0 // the end of a fall

typedef Vec3 Steering(const Player *player, Vec3 aim);

static Vec3 steer_straight(const Player *player, Vec3 aim)
{
    return vec3_scale(heading_to(player->at, aim), RUN_SPEED);
}

static Vec3 steer_by_landing(const Player *player, Vec3 aim)
{
    const double rising = player->velocity.z;
    const double seconds = fmax(seconds_in_air(player->gravity, rising, aim.z - player->at.z),
                                fmax(rising, 0) / player->gravity);
    const Vec3 landing = vec3_along(player->at, player->velocity, seconds);
    return vec3_scale(heading_to(landing, aim),
                      fmin(CORRECTION * level_distance(landing, aim), RUN_SPEED));
}

static Vec3 steer_falling(const Player *player, Vec3 aim)
{
    const double beyond = level_distance(player->at, aim) > AIM_BEYOND ? AIM_BEYOND : 0;
    return steer_by_landing(player, vec3_along(aim, heading_to(player->at, aim), beyond));
}

// Flying

#define UNDERSHOOT 48.0 // a flight that is this far below its aim has missed

// The speeds at which a landing costs 5 and 10 points of health.
#define HARD_LANDING 632.0
#define HARDER_LANDING 775.0

// He slides on for a frame before he notices that he has landed, and then brakes.
static bool stays_on_floor(Player player)
{
    const double lowest = player.at.z - 2 * BARRIER_HEIGHT;
    for (int i = 0; i < FRAMES_TO_SETTLE && !player.has_stopped; i++) {
        const Vec3 heading = vec3_unit(flattened(player.velocity));
        player_move(&player, vec3_scale(heading, i == 0 ? 0 : -RUN_SPEED / 2));
    }
    if (player.passed & AREA_DEADLY) return false;
    if (player.has_stopped || is_grounded(&player)) return true;
    const Trace floor = area_drop(player.aas, CROUCHING, player.at, player.at.z - lowest);
    return trace_has_landed(player.aas, &floor) && !(floor.passed & AREA_DEADLY);
}

// `steer` may be NULL.
static Arrival fly(Player player, Steering *steer, Vec3 aim)
{
    Vec3 push = {0};
    for (int i = 0; !is_grounded(&player) && !player.has_stopped; i++) {
        const bool has_missed = steer && player.at.z < aim.z - UNDERSHOOT && player.velocity.z < 0;
        if (has_missed || player.frames >= MOST_FRAMES) return (Arrival){0};
        if (steer && i % 2 == 0) push = steer(&player, aim);
        player_move(&player, push);
    }
    const uint32_t barred = AREA_DEADLY | (player.mover.stops_in & AREA_CLUSTERPORTAL);
    if (player.passed & barred || (!player.has_stopped && !stays_on_floor(player)))
        return (Arrival){0};
    // In water he sinks on for a while before he can swim.
    const int plunge = player.aas->areas[player.area].contents & AREA_WATER ? PLUNGE_COST : 0;
    const int hurts = (player.impact > HARD_LANDING) + (player.impact > HARDER_LANDING);
    return (Arrival){.area = player.area,
                     .at = player.at,
                     .cost = 100 * player.frames * FRAME_SECONDS + HURT_COST * hurts + plunge,
                     .has_hit_wall = player.has_hit_wall};
}

// What he starts in does not stop him. A pad sets his velocity again in each frame that he is on
// it.
Arrival rehearse_launch(const ReachBuilder *builder, Launch launch)
{
    Player player = player_at(builder, launch.at, launch.velocity, 0);
    player.area = area_at(player.aas, player.at);
    if (player.area == 0) return (Arrival){0};
    if (!can_stand_in(builder, player.area)) player.mover.presence = PRESENCE_CROUCHED;
    const uint32_t starts_in = builder_area(builder, player.area)->contents & player.mover.stops_in;
    player.mover.stops_in &= ~starts_in;
    while (!player.has_stopped && builder_area(builder, player.area)->contents & starts_in) {
        const bool is_on_pad = launch.pad && trigger_has_area(launch.pad, player.area);
        if (player.frames >= (is_on_pad ? MOST_FRAMES : FRAMES_TO_LEAVE)) break;
        if (is_on_pad) {
            player.velocity = launch.velocity;
            player.ground = (Vec3){0};
        }
        player_move(&player, (Vec3){0});
    }
    player.mover.stops_in |= starts_in;
    return launch.aim ? fly(player, steer_by_landing, *launch.aim) : fly(player, NULL, player.at);
}

#define LONGEST_WALK_BACK 200.0
#define STRIDE 16.0

bool arrival_fits(const ReachBuilder *builder, Arrival arrival, const AasReachability *reach)
{
    if (arrival.area == 0 || arrival.area == reach->to) return arrival.area != 0;
    const double distance = vec3_distance(arrival.at, reach->end);
    if (distance > LONGEST_WALK_BACK) return false;
    const uint32_t wanted = builder_area(builder, reach->to)->contents;
    const uint32_t stopped_by =
        builder_area(builder, arrival.area)->contents & (AREA_TRIGGER | AREA_WATER);
    if (stopped_by) return (stopped_by & wanted) == stopped_by;
    const int strides = (int)(distance / STRIDE) + 1;
    double height = arrival.at.z;
    for (int i = 1; i <= strides; i++) {
        const Vec3 next = flattened(vec3_between(arrival.at, reach->end, (double)i / strides));
        const Trace floor = area_drop(builder->aas, CROUCHING, raised(next, height + HIGHEST_STEP),
                                      2 * HIGHEST_STEP + 1);
        if (!trace_has_landed(builder->aas, &floor) || floor.passed & AREA_DEADLY) return false;
        if (floor.area == reach->to) return true;
        height = floor.at.z;
    }
    return false;
}

// Where he stands at that distance behind and to the right of a reachability's start. False if
// there is no floor.
static bool find_footing(const Aas *aas, const AasReachability *reach, double behind, double right,
                         Vec3 *footing)
{
    const Vec3 heading = heading_to(reach->start, reach->end);
    const Vec3 at =
        vec3_along(vec3_along(reach->start, heading, -behind), right_of(heading), right);
    const Trace floor = area_drop(aas, STANDING, raised(at, HIGHEST_STEP), 2 * HIGHEST_STEP);
    *footing = floor.at;
    return trace_has_landed(aas, &floor);
}

static Rehearsal conclude(const ReachBuilder *builder, AasReachability *reach, double cost,
                          bool is_sure)
{
    const Vec3 below_ledge = raised(
        vec3_along(reach->start, heading_to(reach->start, reach->end), STRIDE), -STEP_HEIGHT);
    if (is_in_shaft(builder, below_ledge) || is_in_shaft(builder, reach->end)) is_sure = false;
    reach->time = travel_time(cost + (is_sure ? 0 : CHANCE_COST));
    return is_sure ? REHEARSAL_SURE : REHEARSAL_CHANCY;
}

// Falls

#define CREEPING_SPEED 80.0
#define CREEPING_WITHIN 20.0 // of a fall's end, seen from above
#define TURNING_WITHIN 48.0 // of its start: from there on he makes for the end, at the fall's speed
#define THROTTLE 0.8        // he asks for a speed on a scale up to 400, and gets up to 320
#define FALL_STRAYING 32.0

static double fall_speed(double gravity, const AasReachability *reach)
{
    const double distance = level_distance(reach->start, reach->end);
    if (distance < CREEPING_WITHIN) return CREEPING_SPEED;
    const double seconds = seconds_in_air(gravity, 0, reach->end.z - reach->start.z);
    return distance > RUN_SPEED * seconds ? RUN_SPEED : THROTTLE * distance / seconds;
}

static Arrival fall_from(const ReachBuilder *builder, const AasReachability *reach, Vec3 from,
                         Vec3 velocity)
{
    const double speed = fall_speed(builder->gravity, reach);
    Player player = player_at(builder, from, velocity, AREA_CLUSTERPORTAL);
    player.ground = (Vec3){0, 0, 1};
    while (is_grounded(&player) && !player.has_stopped && player.frames < FRAMES_TO_LEAVE)
        player_move(&player, vec3_scale(heading_to(player.at, reach->end), speed));
    return fly(player, steer_falling, reach->end);
}

// He may come running along the ledge from either side, and cut the corner.
static bool allows_for_straying(const ReachBuilder *builder, const AasReachability *reach)
{
    for (int side = -1; side <= 1; side += 2) {
        Vec3 from;
        if (!find_footing(builder->aas, reach, STRIDE, side * FALL_STRAYING, &from)) continue;
        const Vec3 velocity = vec3_scale(heading_to(from, reach->start), RUN_SPEED);
        if (!arrival_fits(builder, fall_from(builder, reach, from, velocity), reach)) return false;
    }
    return true;
}

Rehearsal rehearse_fall(const ReachBuilder *builder, AasReachability *reach)
{
    const double speed = fall_speed(builder->gravity, reach);
    const Vec3 velocity = vec3_scale(heading_to(reach->start, reach->end), speed);
    const Arrival arrival = fall_from(builder, reach, reach->start, velocity);
    if (!arrival_fits(builder, arrival, reach)) return REHEARSAL_FAILS;
    const bool is_sure = speed == CREEPING_SPEED || allows_for_straying(builder, reach);
    const double slowing = 100 * TURNING_WITHIN * (1 / speed - 1 / RUN_SPEED);
    return conclude(builder, reach, FALL_COST + slowing + arrival.cost, is_sure);
}

// Jumps

#define LONGEST_RUN_UP 80.0
#define RUN_UP_STEP 10.0
#define RUN_UP_TO_FULL_SPEED 64.0
#define EARLIEST_TAKE_OFF 32.0 // before the start
#define LATEST_TAKE_OFF 6.0
#define JUMP_DRIFT 0.04 // to the side, as a share of his speed
#define TURNING_ROOM 24.0

// He backs up for as long as he stays in the area.
static double run_up_for(const Aas *aas, uint32_t area, const AasReachability *reach)
{
    const Vec3 step = vec3_scale(heading_to(reach->end, reach->start), RUN_UP_STEP);
    int steps = 0;
    while (steps * RUN_UP_STEP < LONGEST_RUN_UP &&
           area_at(aas, vec3_along(raised(reach->start, 2), step, steps + 1)) == area)
        steps++;
    return steps * RUN_UP_STEP;
}

// He comes to the run-up at full speed from any side, and overshoots it before he turns.
static bool has_room_to_turn(const Aas *aas, const AasReachability *reach, double run_up)
{
    const Vec3 heading = heading_to(reach->start, reach->end);
    for (int half = 1; half <= 2; half++) {
        const Vec3 at = vec3_along(reach->start, heading, -run_up * half / 2);
        const Vec3 aside = vec3_scale(right_of(heading), TURNING_ROOM * half / 2);
        if (is_ledge(aas, at, aside) || is_ledge(aas, at, vec3_scale(aside, -1))) return false;
    }
    return !is_ledge(aas, reach->start, vec3_scale(heading, -run_up - TURNING_ROOM / 2));
}

static Arrival jump_from(const ReachBuilder *builder, const AasReachability *reach, double run_up,
                         double early, double drift)
{
    const Vec3 push = vec3_scale(heading_to(reach->start, reach->end), RUN_SPEED);
    Vec3 velocity = {0};
    for (double run = 0; run < run_up - early;) {
        velocity = running_velocity(velocity, push);
        run += vec3_length(velocity) * FRAME_SECONDS;
    }
    velocity = vec3_along(velocity, right_of(velocity), drift);
    Vec3 from;
    if (!find_footing(builder->aas, reach, early, 0, &from)) return (Arrival){0};
    return fly(player_at(builder, from, raised(velocity, JUMP_SPEED), AREA_CLUSTERPORTAL),
               steer_straight, reach->end);
}

// An area that is too short for a run-up will do, if he happens to run into it from behind.
static Rehearsal rehearse_flying_start(const ReachBuilder *builder, AasReachability *reach)
{
    const Vec3 back = vec3_scale(heading_to(reach->end, reach->start), RUN_UP_TO_FULL_SPEED);
    const Vec3 above = raised(reach->start, HIGHEST_STEP);
    if (is_ledge(builder->aas, above, back) ||
        area_trace(builder->aas, STANDING, above, vec3_add(above, back)).end != TRACE_CLEAR)
        return REHEARSAL_FAILS;
    const Arrival arrival = jump_from(builder, reach, 2 * LONGEST_RUN_UP, EARLIEST_TAKE_OFF, 0);
    if (!arrival_fits(builder, arrival, reach)) return REHEARSAL_FAILS;
    return conclude(builder, reach, JUMP_COST + arrival.cost, false);
}

Rehearsal rehearse_jump(const ReachBuilder *builder, uint32_t from, AasReachability *reach)
{
    const double run_up = run_up_for(builder->aas, from, reach);
    const double early = fmin(run_up, EARLIEST_TAKE_OFF);
    const double late = run_up > EARLIEST_TAKE_OFF ? LATEST_TAKE_OFF : run_up;
    const Arrival arrival = jump_from(builder, reach, run_up, early, 0);
    if (!arrival_fits(builder, arrival, reach))
        return run_up < RUN_UP_TO_FULL_SPEED ? rehearse_flying_start(builder, reach)
                                             : REHEARSAL_FAILS;
    bool is_sure = has_room_to_turn(builder->aas, reach, run_up);
    for (int side = -1; side <= 1 && is_sure; side += 2) {
        const Arrival astray = jump_from(builder, reach, run_up, late, side * JUMP_DRIFT);
        is_sure = arrival_fits(builder, astray, reach);
    }
    return conclude(builder, reach, JUMP_COST + arrival.cost, is_sure);
}
