#include "runtime/patrols/walk.h"

#include "base/maths.h"

#define CLOSED_ROUTE_GAP 1.5 // metres between the ends, for LOOP_OR_ALTERNATE
#define OBJECT_RING_RADIUS 10.0
#define LONGEST_STRETCH 16.0 // metres on a terrain, so that the leader keeps to its surface

enum {
    SHORTEST_LEG = MICROSECONDS_PER_SECOND, // so that time passes on a route of equal waypoints
    ROAMING_CHOICES = 3,
    ROAMING_LEGS = 64, // as a share of the cache of paths, since such legs are many and long
};

// Metres a second with a rifle in hand.
static const double speeds[] = {
    [PACE_STATIC] = 0, [PACE_WALK] = 1.36, [PACE_JOG] = 3.64, [PACE_SPRINT] = 6.71};

double point_distance(muster_point a, muster_point b)
{
    const muster_point gap = {b.x - a.x, b.y - a.y, b.z - a.z};
    return sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
}

muster_point land_surface(const Land *land, muster_point at)
{
    double ground = at.z;
    if (land->ground) {
        ground = land->ground(land->user, at.x, at.y);
    } else if (land->terrain) {
        ground = muster_terrain_height(land->terrain, at.x, at.y);
    }
    return (muster_point){at.x, at.y, is_host_number(ground) ? ground : at.z};
}

static muster_point raised(const Land *land, muster_point at)
{
    return (muster_point){at.x, at.y, fmax(at.z, land_surface(land, at).z)};
}

static muster_point point_of(Waypoint waypoint)
{
    return (muster_point){(double)waypoint.x, (double)waypoint.y, (double)waypoint.z};
}

static muster_point moved(muster_point at, double bearing, double distance)
{
    return (muster_point){at.x + distance * maths_sin(bearing),
                          at.y + distance * maths_cos(bearing), at.z};
}

// An object without waypoints gets a ring of them.
static muster_point relative_waypoint(const PatrolRoute *route, uint32_t index)
{
    const PatrolTable *table = route->table;
    const bool is_listed = table->waypoint_count > 0;
    const muster_point at = is_listed ? point_of(table->waypoints[index]) : (muster_point){0};
    if (is_listed && table->max_spread == 0) return at;

    const double turn = is_listed ? (double)random_draw(route->key + index, 0)
                                  : (double)index / (double)route->count;
    const float spread = table->min_spread + (table->max_spread - table->min_spread) *
                                                 random_draw(route->key + index, 1);
    return moved(at, 360 * turn, table->max_spread > 0 ? (double)spread : OBJECT_RING_RADIUS);
}

muster_point route_waypoint(const PatrolRoute *route, uint32_t index)
{
    const muster_point at = relative_waypoint(route, index);
    const Point forward = route->forward;
    return raised(route->land, (muster_point){route->origin.x + at.x * forward.y + at.y * forward.x,
                                              route->origin.y - at.x * forward.x + at.y * forward.y,
                                              route->origin.z + at.z});
}

uint64_t route_leg_count(const PatrolRoute *route)
{
    if (!patrol_walks(route->table)) return 0;
    return route->table->behaviour == BEHAVIOUR_ROAMING ? ROAMING_LEGS : 2 * (uint64_t)route->count;
}

PatrolRoute route_lay(const Land *land, const PatrolTable *table, muster_point origin,
                      double heading, Random *random)
{
    if (origin.z == MUSTER_ON_GROUND) origin = land_surface(land, origin);
    const bool lacks_height = origin.z == MUSTER_ON_GROUND;
    PatrolRoute route = {.land = land,
                         .table = table,
                         .origin = {origin.x, origin.y, lacks_height ? 0 : origin.z},
                         .forward = {maths_sin(heading), maths_cos(heading)},
                         .key = random_bits(random),
                         .count = table->waypoint_count,
                         .lacks_height = lacks_height};
    if (route.count == 0) {
        const bool is_zone = str_starts_with_nocase(table->object_class, STR("ContaminatedArea"));
        route.count = is_zone ? random_between(random, 4, 8) : random_between(random, 8, 10);
    }
    route_draw_start(&route, random);
    return route;
}

void route_draw_start(PatrolRoute *route, Random *random)
{
    const bool draws = route_draws_start(route);
    route_set_start(route, draws ? random_between(random, 0, route->count - 1) : 0);
}

void route_set_start(PatrolRoute *route, uint32_t index)
{
    route->start = index;
    const ServerWorld *world = route->land->world;
    if (world->area_count == 0 || route->table->spawns_in_contamination) return;
    const muster_point start = route_waypoint(route, route->start);
    route->is_blocked = dangerous_area_at(world, start.x, start.y) != NULL;
}

void walk_stand(Walk *walk, muster_point at)
{
    walk->from = walk->to = at;
    walk->arrives = NEVER;
}

Walk walk_at_start(const PatrolRoute *route, Random *random)
{
    Walk walk = {.random = {random_bits(random)}, .target = route->start, .facing = {0, 1}};
    walk.is_backwards = route->start > 0 && random_unit(random) < 0.5;
    walk_stand(&walk, route_waypoint(route, route->start));
    return walk;
}

// The nearest of a few that are drawn at random. False if there is nowhere else to go.
static bool choose_location(Walk *walk, const Land *land)
{
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < ROAMING_CHOICES && land->location_count > 0; i++) {
        uint32_t drawn = random_between(&walk->random, 0, land->location_count - 1);
        muster_point at = raised(land, point_of(land->locations[drawn].at));
        if (point_distance(walk->from, at) == 0) {
            drawn = (drawn + 1) % land->location_count;
            at = raised(land, point_of(land->locations[drawn].at));
        }
        const double distance = point_distance(walk->from, at);
        if (distance == 0 || distance >= nearest) continue;
        nearest = distance;
        walk->goal = at;
    }
    return nearest < HUGE_VAL;
}

// False at the end of a walk.
static bool choose_waypoint(Walk *walk, const PatrolRoute *route)
{
    const uint32_t last = route->count - 1;
    const bool is_at_end = walk->target == (walk->is_backwards ? 0 : last);
    if (last == 0 || (is_at_end && walk->behaviour == BEHAVIOUR_ONCE)) return false;
    if (is_at_end && walk->behaviour == BEHAVIOUR_LOOP) {
        walk->target = last - walk->target;
    } else {
        walk->is_backwards ^= is_at_end;
        walk->target = walk->is_backwards ? walk->target - 1 : walk->target + 1;
    }
    walk->goal = route_waypoint(route, walk->target);
    return true;
}

// Ends the stretch further along the leg's path. With no way, it ends where it starts.
static void follow_path(Walk *walk, const Land *land)
{
    const Point goal = {walk->goal.x, walk->goal.y};
    const Path path = paths_find(land->paths, walk->origin, goal);
    walk->is_last_stretch = walk->corner >= path.count;
    if (walk->is_last_stretch) return;

    Point end = path.corners[walk->corner];
    const Point way = {end.x - walk->from.x, end.y - walk->from.y};
    const double stretches = ceil(sqrt(way.x * way.x + way.y * way.y) / LONGEST_STRETCH);
    if (stretches > 1) {
        end = (Point){walk->from.x + way.x / stretches, walk->from.y + way.y / stretches};
    } else {
        walk->is_last_stretch = ++walk->corner == path.count;
    }
    walk->to = is_same_point(end, goal)
                   ? walk->goal
                   : land_surface(land, (muster_point){end.x, end.y, walk->from.z});
}

static void begin_stretch(Walk *walk, const Land *land, int64_t now)
{
    if (land->paths) {
        follow_path(walk, land);
    } else {
        walk->to = walk->goal;
        walk->is_last_stretch = true;
    }
    walk->departs = now;
    walk->arrives = now + (int64_t)ceil(point_distance(walk->from, walk->to) / walk->speed *
                                        MICROSECONDS_PER_SECOND);
    if (walk->is_last_stretch && walk->arrives < walk->set_off + SHORTEST_LEG)
        walk->arrives = walk->set_off + SHORTEST_LEG;

    const Point way = {walk->to.x - walk->from.x, walk->to.y - walk->from.y};
    const double length = sqrt(way.x * way.x + way.y * way.y);
    if (length > 0) walk->facing = (Point){way.x / length, way.y / length};
}

// From where it stands to its goal.
static void begin_leg(Walk *walk, const Land *land, int64_t now)
{
    walk->origin = (Point){walk->from.x, walk->from.y};
    walk->set_off = now;
    walk->corner = 0;
    begin_stretch(walk, land, now);
}

static void begin_next_leg(Walk *walk, const PatrolRoute *route, int64_t now)
{
    if (walk->behaviour == BEHAVIOUR_HALT) return; // it has got to its post
    const bool goes_on = walk->behaviour == BEHAVIOUR_ROAMING ? choose_location(walk, route->land)
                                                              : choose_waypoint(walk, route);
    if (goes_on) begin_leg(walk, route->land, now);
}

static void arrive(Walk *walk, const PatrolRoute *route)
{
    const int64_t now = walk->arrives;
    walk_stand(walk, walk->to);
    if (walk->is_last_stretch) {
        begin_next_leg(walk, route, now);
    } else {
        begin_stretch(walk, route->land, now);
    }
}

// One of HALT, ONCE, LOOP, ALTERNATE and ROAMING.
static Behaviour choose_behaviour(const PatrolRoute *route, Random *random)
{
    switch (route->table->behaviour) {
    case BEHAVIOUR_HALT_OR_LOOP: return random_unit(random) < 0.5 ? BEHAVIOUR_HALT : BEHAVIOUR_LOOP;
    case BEHAVIOUR_HALT_OR_ALTERNATE:
        return random_unit(random) < 0.5 ? BEHAVIOUR_HALT : BEHAVIOUR_ALTERNATE;
    case BEHAVIOUR_LOOP_OR_ALTERNATE: {
        const double gap =
            point_distance(relative_waypoint(route, 0), relative_waypoint(route, route->count - 1));
        return gap <= CLOSED_ROUTE_GAP ? BEHAVIOUR_LOOP : BEHAVIOUR_ALTERNATE;
    }
    case BEHAVIOUR_ROAMING_LOCAL: return BEHAVIOUR_HALT;
    case BEHAVIOUR_MIXED: return BEHAVIOUR_ONCE;
    default: return route->table->behaviour;
    }
}

static double choose_speed(Pace pace, Random *random)
{
    if (pace <= PACE_SPRINT) return speeds[pace];
    const Pace slowest = pace == PACE_RANDOM ? PACE_STATIC : PACE_WALK;
    return speeds[random_between(random, slowest, PACE_SPRINT)];
}

void walk_begin(Walk *walk, const PatrolRoute *route, int64_t now)
{
    walk->behaviour = choose_behaviour(route, &walk->random);
    walk->speed = choose_speed(route->table->pace, &walk->random);
    walk_resume(walk, route, now);
}

void walk_resume(Walk *walk, const PatrolRoute *route, int64_t now)
{
    if (walk_halts(walk)) return;

    // A persistent patrol may stand between two waypoints, and first finishes that leg.
    const bool roams = walk->behaviour == BEHAVIOUR_ROAMING;
    walk->goal = roams ? walk->from : route_waypoint(route, walk->target);
    if (point_distance(walk->from, walk->goal) > 0) {
        begin_leg(walk, route->land, now);
    } else {
        begin_next_leg(walk, route, now);
    }
}

void walk_to_post(Walk *walk, const PatrolRoute *route, int64_t now)
{
    walk->behaviour = BEHAVIOUR_HALT;
    walk->speed = fmax(walk->speed, speeds[PACE_WALK]);
    walk->target = route->start;
    walk->goal = route_waypoint(route, route->start);
    if (walk->goal.x == walk->from.x && walk->goal.y == walk->from.y) {
        walk_stand(walk, walk->goal);
    } else {
        begin_leg(walk, route->land, now);
    }
}

muster_point walk_position(Walk *walk, const PatrolRoute *route, int64_t now)
{
    while (now >= walk->arrives) arrive(walk, route);
    if (walk->arrives == NEVER) return walk->from;

    const double part = (double)(now - walk->departs) / (double)(walk->arrives - walk->departs);
    return (muster_point){walk->from.x + part * (walk->to.x - walk->from.x),
                          walk->from.y + part * (walk->to.y - walk->from.y),
                          walk->from.z + part * (walk->to.z - walk->from.z)};
}
