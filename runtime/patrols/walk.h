// A patrol's waypoints, and its leader's walk along them.
//
// Where a leader is depends on the time alone, and not on when or how often that is asked.
#ifndef RUNTIME_PATROLS_WALK_H
#define RUNTIME_PATROLS_WALK_H

#include <math.h>

#include "base/random.h"
#include "runtime/host.h"
#include "runtime/patrols/paths.h"

// What all routes of a world share.
typedef struct {
    const LocationTable *locations;
    uint32_t location_count;
    const ServerWorld *world;
    const Terrain *terrain;                           // or NULL
    double (*ground)(void *user, double x, double y); // or NULL; it wins over the terrain
    void *user;
    Paths *paths; // over the terrain; NULL if legs are straight
} Land;

// Waypoints are worked out when they are needed, so a route takes no memory for them.
typedef struct muster_waypoints {
    // Links. The rest is state.
    const Land *land;
    const PatrolTable *table;

    bool lacks_height;   // its object is on a ground whose height is not known
    bool is_blocked;     // its start is in a dangerous area, where it may not spawn
    muster_point origin; // of its object, or else 0
    Point forward;       // the way that its object faces, or else north
    uint64_t key;        // decides the spread
    uint32_t count, start;
} PatrolRoute;

// A leg leads from one waypoint to the next, and is walked in straight stretches. Without a terrain
// it is a single one. All of this is state.
typedef struct {
    Behaviour behaviour; // with any choice made
    Random random;
    uint32_t target; // a waypoint
    bool is_backwards;

    // The leg.
    Point origin;
    muster_point goal;
    int64_t set_off;
    uint32_t corner; // of its path: the next one that no stretch has led to
    bool is_last_stretch;

    // The stretch. A leader who stands never arrives.
    muster_point from, to;
    Point facing;
    double speed;
    int64_t departs, arrives;
} Walk;

double point_distance(muster_point a, muster_point b);

// On the ground, if the host or the terrain says where that is; or else at the given height.
muster_point land_surface(const Land *land, muster_point at);

// `heading` is in degrees, clockwise from north. The origin's z may be MUSTER_ON_GROUND.
PatrolRoute route_lay(const Land *land, const PatrolTable *table, muster_point origin,
                      double heading, Random *random);

// `index` is below the route's count.
muster_point route_waypoint(const PatrolRoute *route, uint32_t index);

// About how many different legs it is worth keeping paths for.
uint64_t route_leg_count(const PatrolRoute *route);

static inline bool route_draws_start(const PatrolRoute *route)
{
    return route->table->starts_anywhere || route->table->object_class.length > 0;
}

// Settles the start until this is called again. A patrol that starts at any waypoint draws which.
void route_draw_start(PatrolRoute *route, Random *random);

// The same, for a given waypoint.
void route_set_start(PatrolRoute *route, uint32_t index);

// Stands at the route's start point.
Walk walk_at_start(const PatrolRoute *route, Random *random);

// Sets off from where it stands, with the behaviour and speed drawn anew.
void walk_begin(Walk *walk, const PatrolRoute *route, int64_t now);

// The same, with those that it has.
void walk_resume(Walk *walk, const PatrolRoute *route, int64_t now);

// Goes from where it stands to the route's start point, at a walk at least, and halts there.
void walk_to_post(Walk *walk, const PatrolRoute *route, int64_t now);

// `now` is not before any time that was given earlier.
muster_point walk_position(Walk *walk, const PatrolRoute *route, int64_t now);

void walk_stand(Walk *walk, muster_point at);

// Whether the behaviour or the speed that it has drawn keeps it from following its route.
static inline bool walk_halts(const Walk *walk)
{
    return walk->behaviour == BEHAVIOUR_HALT || walk->speed == 0;
}

// The leader goes no faster than this until it is told to stand or to begin.
static inline double walk_speed(const Walk *walk)
{
    return walk->arrives == NEVER ? 0 : walk->speed;
}

#endif
